import { History } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { Brief, BriefVersion, Project } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { perform, say } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Choice } from '../ui/fields.tsx';
import { moment } from '../ui/format.ts';
import { Fold } from '../ui/layout.tsx';
import { WordDiff } from '../ui/word-diff.tsx';
import { sameBrief, useDraft } from './drafts.ts';

/** `briefs` has the newest first. Until the owner chooses, the newest is compared with the one before. */
function Comparison({ briefs }: { briefs: ReadonlyMap<string, Brief> }): ReactNode {
  const [chosen, setChosen] = useState({ from: '', to: '' });
  const options = [...briefs.keys()].map((name) => [name, name] as const);
  const [newest = '', previous = ''] = briefs.keys();
  const from = briefs.has(chosen.from) ? chosen.from : previous;
  const to = briefs.has(chosen.to) ? chosen.to : newest;
  const [before, after] = [briefs.get(from), briefs.get(to)];
  if (!before || !after) return <p className="faint">Edit the criteria, and the changed words appear here.</p>;
  const parts = (['criteria', 'prompt', 'guard'] as const).filter((part) => before[part] !== after[part]);
  return (
    <section className="card stack" aria-label="Comparison">
      <div className="columns">
        <Choice label="Compare" value={from} onChange={(name) => setChosen({ from: name, to })} options={options} />
        <Choice label="With" value={to} onChange={(name) => setChosen({ from, to: name })} options={options} />
      </div>
      {parts.length === 0 && <p className="faint">These two are the same. Choose another version.</p>}
      {parts.map((part) => (
        <div key={part}>
          <span className="eyebrow">{part}</span>
          <WordDiff from={before[part]} to={after[part]} />
        </div>
      ))}
    </section>
  );
}

export function Versions({ project }: { project: Project }): ReactNode {
  const projectId = project.id;
  const draft = useDraft(project);
  const versions = useLive(useCallback(() => api.briefVersions({ projectId }), [projectId])) ?? [];
  const briefs = new Map([
    ...(draft.edited ? [['Unsaved changes', draft.brief] as const] : []),
    ...versions.map(({ version, brief }) => [`Version ${version}`, brief] as const),
  ]);

  async function restore({ version, brief }: BriefVersion): Promise<void> {
    await api.saveBrief({ projectId, brief });
    if (!draft.edited) draft.discard();
    say(
      `Restored version ${version} as a new version.${draft.edited ? ' Your unsaved changes are still in the editor.' : ''}`,
    );
  }

  return (
    <Fold title="Versions" open={project.version > 1}>
      <ul className="versions" aria-label="Versions">
        {versions.map((saved) => (
          <li key={saved.version} className="row">
            <b className="figure">Version {saved.version}</b>
            <span className="faint small figure">{moment(saved.savedAt)}</span>
            <span className="grow clip faint" dir="auto">
              {saved.brief.criteria || 'No criteria'}
            </span>
            {saved.version === project.version ? (
              <span className="badge">In use</span>
            ) : (
              <Button
                look="quiet"
                icon={History}
                aria-label={`Restore version ${saved.version}`}
                isDisabled={!saved.brief.criteria || sameBrief(saved.brief, project.brief)}
                onPress={() => perform(restore(saved))}
              >
                Restore
              </Button>
            )}
          </li>
        ))}
      </ul>
      <Comparison briefs={briefs} />
    </Fold>
  );
}
