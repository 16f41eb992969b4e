import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Project, Trial } from '../../src-preload/contract.ts';
import { useDraft } from '../criteria/drafts.ts';
import { FindingList } from '../screening/findings.tsx';
import { HostileTest } from '../screening/hostile-test.tsx';
import { api } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/fields.tsx';
import { counted, number } from '../ui/format.ts';
import { Fold, Notice, Page } from '../ui/layout.tsx';
import { VerdictCard } from '../ui/verdict-card.tsx';
import './try.css';

/** Kept by project across screens, so that one text can be tried against several drafts of the criteria. */
const useTexts = create<Record<number, string | undefined>>(() => ({}));

export function Try({ project }: { project: Project }): ReactNode {
  const text = useTexts((texts) => texts[project.id]) ?? '';
  const { brief, edited } = useDraft(project);
  const [{ busy, result, problem }, start] = useTask<Trial>();
  return (
    <Page
      title="Try"
      lead={`See what the model makes of one text under ${edited ? 'your unsaved' : 'this project’s'} criteria. The text and the verdict are not stored.`}
    >
      <Field
        label="Text"
        shape="prose"
        autoFocus
        placeholder="Paste a message, an abstract or a ticket."
        value={text}
        onChange={(typed) => useTexts.setState({ [project.id]: typed })}
      />
      <div className="row">
        <Button
          look="primary"
          isPending={busy}
          isDisabled={!text.trim()}
          onPress={() => start(() => api.tryText({ projectId: project.id, brief, text }))}
        >
          Ask the model
        </Button>
        {project.confidential && (
          <span className="badge">
            <Lock />
            Confidential, like the project
          </span>
        )}
        <span className="faint" role="status">
          {busy && 'Reading. The first answer waits for the model to load.'}
        </span>
      </div>
      {problem && <Notice kind="problem">{problem}</Notice>}
      {result && (
        <VerdictCard standing={result.standing} ruleResults={result.ruleResults}>
          {result.evidence && (
            <blockquote className="evidence-quote" dir="auto">
              {result.evidence}
            </blockquote>
          )}
          <p className="aside small figure">
            {counted(result.tokensIn, 'token')} in · {number(result.tokensOut)} out · {result.seconds.toFixed(1)} s
          </p>
        </VerdictCard>
      )}
      {result && <FindingList findings={result.findings} />}
      {result?.request === null && <p className="faint">No request for a verdict was sent.</p>}
      {result?.request && (
        <Fold title="The fenced request" open>
          <p className="hint">
            Exactly as it was sent, with one last turn for each rule that was asked about. The text stands between the
            fence’s lines, with any flagged span blanked.
          </p>
          <pre className="request card">{result.request}</pre>
        </Fold>
      )}
      <HostileTest project={project} />
    </Page>
  );
}
