import { Cpu, Plus } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { BackendForm, Output, SettingsForm } from '../../src-preload/contract.ts';
import { api, messageOf } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { openSheet, say } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/fields.tsx';
import { Notice, Page } from '../ui/layout.tsx';
import { BackendCard } from './backend-card.tsx';
import { BackendFields, BLANK_BACKEND } from './backend-fields.tsx';
import { examine, newlyChosen, useExams } from './exam-store.ts';
import { allowing, LanQuestion, unasked } from './lan-question.tsx';
import { RouteFields } from './route-fields.tsx';
import { setForm, setNewBackendName, useSettingsDraft } from './settings-draft.ts';
import './settings.css';

type Saved = Output<'readSettings'>;

function without({ revision, backends, route }: SettingsForm, name: string, builtIn: string): SettingsForm {
  return {
    revision,
    backends: backends.filter((backend) => backend.name !== name),
    route: {
      ...route,
      backend: route.backend === name ? builtIn : route.backend,
      fallback: route.fallback.filter((other) => other !== name),
      escalate: route.escalate === name ? '' : route.escalate,
    },
  };
}

function AddBackend({ taken, onAdd }: { taken: string[]; onAdd: (backend: BackendForm) => void }): ReactNode {
  const typed = useSettingsDraft((draft) => draft.newBackendName);
  const name = typed.trim();
  return (
    <form
      className="add-backend row"
      onSubmit={(event) => {
        event.preventDefault();
        onAdd({ ...BLANK_BACKEND, name, plugin: 'ollama' });
        setNewBackendName('');
      }}
    >
      <div className="grow">
        <Field
          label="Add a backend"
          placeholder="A name for it, such as desk"
          value={typed}
          onChange={setNewBackendName}
        />
      </div>
      <Button type="submit" icon={Plus} isDisabled={!name || taken.includes(name)}>
        Add
      </Button>
    </form>
  );
}

function Editor({
  saved: { file, builtIn, form: initial },
  reread,
}: {
  saved: Saved;
  reread: () => Promise<void>;
}): ReactNode {
  const form = useSettingsDraft((draft) => draft.form) ?? initial;
  const [saving, start] = useTask();
  const { backends, route } = form;
  const names = [...new Set([builtIn, ...backends.map(({ name }) => name)])];

  /** While a save waits on the question of confidential items: the backends for which it has been answered. */
  const [answered, setAnswered] = useState<string[] | null>(null);
  const nextToAsk = (wanted: SettingsForm, done: string[]): BackendForm | undefined =>
    unasked(initial, wanted).find(({ name }) => !done.includes(name));
  const asking = answered && nextToAsk(form, answered);

  function askOrSave(wanted: SettingsForm, done: string[]): void {
    setForm(wanted);
    if (nextToAsk(wanted, done)) return setAnswered(done);
    setAnswered(null);
    start(() => save(wanted));
  }

  async function save(wanted: SettingsForm): Promise<void> {
    if (!(await api.saveSettings(wanted))) return say('Nothing was saved.');
    await reread();
    say('Settings saved.');
    examine(newlyChosen(initial, wanted));
  }

  return (
    <>
      <section className="stack">
        <div className="row">
          <h2 className="grow">Route</h2>
          <Button icon={Cpu} isDisabled={form !== initial} onPress={() => openSheet({ kind: 'model' })}>
            Choose a model
          </Button>
        </div>
        <RouteFields
          route={route}
          names={names}
          onChange={(change) => setForm({ ...form, route: { ...route, ...change } })}
        />
      </section>
      <section className="stack">
        <h2>Backends</h2>
        {names.length > backends.length && (
          <BackendCard name={builtIn} form={form} unsaved={false}>
            <p className="faint">Runs inside Winnow and needs no set-up. Its model downloads on first use.</p>
          </BackendCard>
        )}
        {backends.map((backend, index) => (
          <BackendCard
            key={backend.name}
            name={backend.name}
            form={form}
            unsaved={
              JSON.stringify(backend) !== JSON.stringify(initial.backends.find(({ name }) => name === backend.name))
            }
            onRemove={() => setForm(without(form, backend.name, builtIn))}
          >
            <BackendFields
              backend={backend}
              onChange={(change) => setForm({ ...form, backends: backends.with(index, { ...backend, ...change }) })}
            />
          </BackendCard>
        ))}
        <AddBackend taken={names} onAdd={(backend) => setForm({ ...form, backends: [...backends, backend] })} />
      </section>
      <div className="save-bar stack">
        {asking && (
          <LanQuestion
            key={asking.name}
            backend={asking}
            onAnswer={(allowed) => askOrSave(allowed ? allowing(form, asking.name) : form, [...answered, asking.name])}
          />
        )}
        {saving.problem && <Notice kind="problem">{saving.problem}</Notice>}
        <div className="row">
          <span className="faint small clip grow" title={file}>
            {file}
          </span>
          <Button isDisabled={form === initial} onPress={reread}>
            Revert
          </Button>
          <Button
            look="primary"
            isPending={saving.busy}
            isDisabled={form === initial || !!asking}
            onPress={() => askOrSave(form, [])}
          >
            Save
          </Button>
        </div>
      </div>
    </>
  );
}

export function Settings(): ReactNode {
  const [read, setRead] = useState<{ saved?: Saved; problem?: string }>({});
  const load = useCallback(
    () =>
      api.readSettings().then(
        (saved) => setRead({ saved }),
        (error: unknown) => setRead({ problem: messageOf(error) }),
      ),
    [],
  );
  // The form stays meanwhile, so the page keeps its place.
  const reread = (): Promise<void> => load().then(() => setForm(null));
  const writes = useExams((exams) => exams.writes);
  useEffect(() => void load(), [load, writes]);
  return (
    <Page
      title="Settings"
      lead="Choose which model reads your items. Winnow connects only to this machine and your own network."
    >
      {read.problem && (
        <Notice kind="problem" action={<Button onPress={reread}>Read it again</Button>}>
          {read.problem}
        </Notice>
      )}
      {read.saved && <Editor saved={read.saved} reread={reread} />}
    </Page>
  );
}
