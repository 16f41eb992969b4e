import { RotateCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Radio, RadioGroup } from 'react-aria-components';
import type { OfferedModel, Output, Project, SettingsForm } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLoaded, useTask } from '../state/hooks.ts';
import { closeSheet, refresh, say } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { bytes } from '../ui/format.ts';
import { Notice, Sheet, SheetActions } from '../ui/layout.tsx';
import { examine, noteFileChanged } from './exam-store.ts';
import { backendFor, selectBuiltInModel, sortingWith, sortingWithOllama } from './model-choice.ts';
import './settings.css';

interface Option {
  key: string;
  name: string;
  about: string;
  /** Undefined where an exam is not this list's business. */
  exam?: OfferedModel['exam'];
  /** The settings with this model in force. Null for no model. */
  form: SettingsForm | null;
}

type Known = Output<'readSettings'> & { builtInModels: Output<'listBuiltInModels'> };

async function readKnown(): Promise<Known> {
  return { ...(await api.readSettings()), builtInModels: await api.listBuiltInModels() };
}

function optionsFrom({ form, builtIn, builtInModels }: Known, ollama: Output<'ollamaModels'> | undefined): Option[] {
  const installed = (ollama?.models ?? []).map((model): Option => {
    const url = ollama?.url ?? '';
    return {
      key: `backend ${backendFor(form, url, model.name)?.name ?? `of ${model.name}`}`,
      name: model.name,
      about: `In Ollama on this machine${model.bytes ? ` · ${bytes(model.bytes)}` : ''}`,
      exam: model.exam,
      form: sortingWithOllama(form, url, model),
    };
  });
  const builtInOptions = builtInModels.map(({ name, model, isSelected, exam, bytes: size }): Option => ({
    key: isSelected ? `backend ${builtIn}` : `built-in ${name}`,
    name,
    about: `Built in, ${model === null ? 'the default' : 'with no set-up'}${size ? ` · downloads ${bytes(size)} once` : ''}`,
    exam,
    form: isSelected ? sortingWith(form, builtIn) : selectBuiltInModel(form, builtIn, model),
  }));
  const current = { key: `backend ${form.route.backend}`, name: form.route.backend, about: 'Set up in Settings', form };
  const listed = [...builtInOptions, ...installed];
  return listed.some(({ key }) => key === current.key) ? listed : [current, ...listed];
}

const NO_MODEL: Option = {
  key: 'none',
  name: 'No language model',
  about: 'In this project the learner sorts alone, and leaves what is unclear to you',
  form: null,
};

function ExamMark({ exam }: { exam: OfferedModel['exam'] }): ReactNode {
  if (!exam) return <span className="mark faint small">No exam yet</span>;
  return (
    <span className="mark small figure" data-tone={exam.passed ? 'accept' : 'reject'}>
      <b className="toned">{exam.passed ? 'Passed' : 'Failed'} the exam</b>
      <span className="hint">
        {exam.right} of {exam.items} · {Math.max(0.1, exam.secondsAnItem).toFixed(1)} s an item
      </span>
    </span>
  );
}

export function ModelChooser({ project }: { project: Project | undefined }): ReactNode {
  const [known] = useLoaded(readKnown);
  const [ollama, lookAgain] = useLoaded(api.ollamaModels);
  const [picked, setPicked] = useState<string>();
  const [saving, start] = useTask();
  const before = known.result?.form;
  const options = known.result ? [...optionsFrom(known.result, ollama.result), ...(project ? [NO_MODEL] : [])] : [];
  const inForce = project?.noModel ? NO_MODEL.key : `backend ${before?.route.backend ?? ''}`;
  const chosen = options.find(({ key }) => key === (picked ?? inForce));

  async function use({ key, name, form, exam }: Option): Promise<void> {
    if (form && key !== `backend ${before?.route.backend ?? ''}`) {
      if (!(await api.saveSettings(form))) return;
      noteFileChanged();
      if (!exam) examine([form.route.backend]);
    }
    if (project && project.noModel !== !form) {
      const { id: projectId, confidential, noShortcuts } = project;
      await api.updateProject({ projectId, name: project.name, confidential, noShortcuts, noModel: !form });
    }
    closeSheet();
    say(form ? `Sorting with ${name}.` : 'The learner now sorts this project alone.');
    await refresh();
  }

  return (
    <Sheet title="Choose a model" onClose={closeSheet}>
      <p className="faint">
        A model serves every project. A new one takes a short exam, and if it fails its scores count for less.
      </p>
      {known.problem && <Notice kind="problem">{known.problem}</Notice>}
      <RadioGroup className="models" aria-label="Model" value={chosen?.key ?? null} onChange={setPicked}>
        {options.map(({ key, name, about, exam }) => (
          <Radio key={key} value={key} className="model-option row">
            <span className="grow">
              <b>{name}</b>
              <span className="hint">{about}</span>
            </span>
            {exam !== undefined && <ExamMark exam={exam} />}
          </Radio>
        ))}
      </RadioGroup>
      {!ollama.result?.models.length && (
        <div className="row">
          <span className="hint grow" role="status">
            {ollama.busy && 'Looking for Ollama on this machine…'}
            {ollama.problem}
            {ollama.result &&
              'Ollama has no language model on this machine. Get one with “ollama pull”, and look again.'}
          </span>
          <Button icon={RotateCw} isPending={ollama.busy} onPress={lookAgain}>
            Look again
          </Button>
        </div>
      )}
      <SheetActions problem={saving.problem}>
        <Button onPress={closeSheet}>Cancel</Button>
        <Button
          look="primary"
          isPending={saving.busy}
          isDisabled={!chosen || chosen.key === inForce}
          onPress={() => chosen && start(() => use(chosen))}
        >
          Use this
        </Button>
      </SheetActions>
    </Sheet>
  );
}
