import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Project, ProjectOptions } from '../../src-preload/contract.ts';
import { CriteriaField } from '../criteria/criteria-field.tsx';
import { FormDialog } from '../shell/form-dialog.tsx';
import { api } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { closeSheet, openProject, refresh } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Field, Toggle } from '../ui/fields.tsx';
import { SheetActions } from '../ui/layout.tsx';

interface FormProps {
  title: string;
  action: string;
  initial: ProjectOptions;
  incomplete?: boolean;
  /** Whether the criteria field in `children` holds text. */
  hasCriteria?: boolean;
  /** Both resolve to false where the owner backed out. */
  onSave: (options: ProjectOptions) => Promise<boolean>;
  onDelete?: () => Promise<boolean>;
  children?: ReactNode;
  /** Further choices, which matter only with a language model. */
  modelOptions?: ReactNode;
}

function ProjectForm({
  title,
  action,
  initial,
  incomplete,
  hasCriteria,
  onSave,
  onDelete,
  children,
  modelOptions,
}: FormProps): ReactNode {
  const [options, setOptions] = useState(initial);
  const [task, start] = useTask();
  const finish = (work: () => Promise<boolean>): void =>
    start(async () => {
      if (await work()) closeSheet();
      await refresh();
    });
  return (
    <FormDialog title={title} wide isDirty={hasCriteria || JSON.stringify(options) !== JSON.stringify(initial)}>
      {(requestClose) => (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            finish(() => onSave(options));
          }}
        >
          <Field label="Name" autoFocus value={options.name} onChange={(name) => setOptions({ ...options, name })} />
          {children}
          <Toggle
            label="Confidential"
            hint="Items go only to this machine, or to a backend on your network that you have allowed."
            value={options.confidential}
            onChange={(confidential) => setOptions({ ...options, confidential })}
          />
          <Toggle
            label="No language model"
            hint="The learner sorts alone, in seconds. It files what is clear and leaves the rest to you."
            value={options.noModel}
            onChange={(noModel) => setOptions({ ...options, noModel })}
          />
          {!options.noModel && modelOptions}
          {!options.noModel && (
            <Toggle
              label="The model reads every item"
              hint="Slower. Otherwise, in a large project, the model reads the most informative items first and the learner sorts the rest provisionally."
              value={options.noShortcuts}
              onChange={(noShortcuts) => setOptions({ ...options, noShortcuts })}
            />
          )}
          <SheetActions
            problem={task.problem}
            aside={
              onDelete && (
                <Button look="quiet" icon={Trash2} tone="reject" onPress={() => finish(onDelete)}>
                  Delete project
                </Button>
              )
            }
          >
            <Button onPress={requestClose}>Cancel</Button>
            <Button look="primary" type="submit" isPending={task.busy} isDisabled={incomplete || !options.name.trim()}>
              {action}
            </Button>
          </SheetActions>
        </form>
      )}
    </FormDialog>
  );
}

export function NewProject(): ReactNode {
  const [criteria, setCriteria] = useState('');
  const [pilot, setPilot] = useState(true);
  async function create(options: ProjectOptions): Promise<boolean> {
    const id = await api.createProject({ ...options, criteria, pilot: pilot && !options.noModel });
    await refresh();
    openProject(id);
    return true;
  }
  return (
    <ProjectForm
      title="New project"
      action="Create"
      initial={{ name: '', confidential: false, noModel: false, noShortcuts: false }}
      incomplete={!criteria.trim()}
      hasCriteria={criteria.trim() !== ''}
      onSave={create}
      modelOptions={
        <Toggle
          label="Start with a pilot"
          hint="The model reads 20 items, then waits until you have checked them and seen how long the rest will take."
          value={pilot}
          onChange={setPilot}
        />
      }
    >
      <CriteriaField value={criteria} onChange={setCriteria} />
    </ProjectForm>
  );
}

export function EditProject({
  project: { id: projectId, name, confidential, noModel, noShortcuts },
}: {
  project: Project;
}): ReactNode {
  return (
    <ProjectForm
      title="Edit project"
      action="Save"
      initial={{ name, confidential, noModel, noShortcuts }}
      onSave={(options) => api.updateProject({ projectId, ...options })}
      onDelete={() => api.deleteProject({ projectId })}
    />
  );
}
