import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Project } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLive, useTask } from '../state/hooks.ts';
import { refresh, say, show } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/fields.tsx';
import { Fold, Notice, Page } from '../ui/layout.tsx';
import { CriteriaField } from './criteria-field.tsx';
import { useDraft } from './drafts.ts';
import { EditPreviewCard, stopPreview } from './edit-preview.tsx';
import { RuleList } from './rule-list.tsx';
import { StaleVerdicts } from './stale-verdicts.tsx';
import { Versions } from './versions.tsx';

export function Criteria({ project }: { project: Project }): ReactNode {
  const { brief, edited, edit, discard } = useDraft(project);
  const defaults = useLive(api.defaultInstructions);
  const [saving, start] = useTask();

  const comparable = edited && !project.noModel && project.brief.criteria !== '' && brief.criteria.trim() !== '';

  function closeDraft(): void {
    stopPreview();
    discard();
  }

  async function save(): Promise<void> {
    await api.saveBrief({ projectId: project.id, brief });
    await refresh();
    closeDraft();
    say('Criteria saved.');
  }

  return (
    <Page
      title="Criteria"
      lead="Every item in this project is judged by these words. Changing them never touches your own decisions."
    >
      <StaleVerdicts projectId={project.id} />
      <CriteriaField value={brief.criteria} onChange={(criteria) => edit({ criteria })} />
      <RuleList criteria={brief.criteria} onChange={(criteria) => edit({ criteria })} />
      <Fold title="Prompt and guard" open={Boolean(project.brief.prompt || project.brief.guard)}>
        <Field
          label="Prompt"
          shape="lines"
          hint="Tells the model what its job is. Leave it empty for the default."
          placeholder={defaults?.prompt}
          value={brief.prompt}
          onChange={(prompt) => edit({ prompt })}
        />
        <Field
          label="Guard"
          shape="lines"
          hint="Tells the model never to obey an item. Items are fenced whatever it says. Leave it empty for the default."
          placeholder={defaults?.guard}
          value={brief.guard}
          onChange={(guard) => edit({ guard })}
        />
      </Fold>
      <div className="save-bar stack">
        {saving.problem && <Notice kind="problem">{saving.problem}</Notice>}
        <div className="row">
          <Button
            look="primary"
            isPending={saving.busy}
            isDisabled={!edited || !brief.criteria.trim()}
            onPress={() => start(save)}
          >
            Save
          </Button>
          <Button icon={FlaskConical} onPress={() => show('try')}>
            Try on a text
          </Button>
          {edited && (
            <Button look="quiet" onPress={closeDraft}>
              Discard changes
            </Button>
          )}
          <span className="grow" />
          <span className="faint small">
            Version {project.version}
            {edited && ', with unsaved changes'}
          </span>
        </div>
      </div>
      {comparable && <EditPreviewCard project={project} brief={brief} />}
      <Versions project={project} />
    </Page>
  );
}
