import { Info, Pause, Play, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import type { Project, Status } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { perform, useProject, useWorkspace } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { counted, number } from '../ui/format.ts';
import { totalOf } from '../usage/totals.ts';
import { activityOf } from './activity.ts';

function remarksOn({ backends, notices }: Status, project: Project | undefined): string[] {
  const skipped = (project?.noModel ? [] : backends).flatMap(({ name, problem, confidential }) => [
    ...(problem ? [`Skipping ${name}: ${problem}`] : []),
    ...(confidential.allowed ? [] : [`Skipped for confidential items: ${confidential.why}`]),
  ]);
  return [...skipped, ...notices];
}

/** The first remark is always in view, and opens all of them in full. */
function Remarks({ remarks }: { remarks: string[] }): ReactNode {
  return (
    <DialogTrigger>
      <Button look="quiet" icon={Info} tone="unsure">
        <span className="clip">{remarks[0]}</span>
        {remarks.length > 1 && <span className="badge">+{remarks.length - 1}</span>}
      </Button>
      <Popover className="popover" placement="top start">
        <Dialog className="remarks-list stack" aria-label="Backends">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

export function StatusBar(): ReactNode {
  const overview = useWorkspace((state) => state.overview);
  const project = useProject();
  if (!overview) return <footer className="status-bar" />;
  const { status } = overview;
  // The embedder's tokens are many and cheap, and would swamp the language models'.
  const usage = overview.usage.filter(({ analyzer }) => analyzer !== 'embedder');
  const { tone, text, share } = activityOf(status, project);
  const backend = status.backends.find(({ problem }) => !problem) ?? status.backends[0];
  const remarks = remarksOn(status, project);
  return (
    <footer className="status-bar figure">
      <span className="lamp" data-tone={tone} />
      <b className="clip model">{project?.noModel || !backend ? 'No language model' : backend.model}</b>
      {backend?.weak && !project?.noModel && (
        <span className="badge" title="Its scores count for less, so more items go to Unsure.">
          Weak model
        </span>
      )}
      <span>{text}</span>
      {share !== undefined && <progress value={share} aria-label="Progress" />}
      {(status.paused || share !== undefined) && (
        <Button look="quiet" icon={status.paused ? Play : Pause} onPress={() => perform(api.setPaused(!status.paused))}>
          {status.paused ? 'Resume' : 'Pause'}
        </Button>
      )}
      {status.imported !== null && (
        <>
          <span>Importing: {number(status.imported)} read</span>
          <Button look="quiet" icon={X} onPress={() => perform(api.stopImport())}>
            Stop
          </Button>
        </>
      )}
      <div className="remarks grow row">{remarks.length > 0 && <Remarks remarks={remarks} />}</div>
      <span>
        {counted(totalOf(usage, 'calls'), 'call')} · {number(totalOf(usage, 'tokensIn'))} tokens in ·{' '}
        {number(totalOf(usage, 'tokensOut'))} out
      </span>
    </footer>
  );
}
