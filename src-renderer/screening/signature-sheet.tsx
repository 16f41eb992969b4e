import { useEffect, useState, type ReactNode } from 'react';
import type { Family, Signature, SignatureReach } from '../../src-preload/contract.ts';
import { FormDialog } from '../shell/form-dialog.tsx';
import { api, messageOf } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { closeSheet, report, say, type Marking } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Field } from '../ui/fields.tsx';
import { counted, number } from '../ui/format.ts';
import { More, Notice, SheetActions } from '../ui/layout.tsx';
import { FAMILY_NAMES } from './families.ts';

const TYPING_PAUSE_MS = 400;
const FAMILY_OPTIONS = Object.entries(FAMILY_NAMES).filter(([family]) => family !== 'build-hook');

interface Outcome<Value> {
  value?: Value | null;
  problem?: string;
}

function useProposal({ id, passage }: Marking): Outcome<Signature> {
  const [outcome, setOutcome] = useState<Outcome<Signature>>({});
  useEffect(() => {
    api.proposeSignature({ id, passage }).then(
      (value) => setOutcome({ value }),
      (error: unknown) => setOutcome({ problem: messageOf(error) }),
    );
    return () => void api.stopJob('proposal').catch(report);
  }, [id, passage]);
  return outcome;
}

/** Empty until this very signature has been checked. */
function useReach(projectId: number, signature: Signature): Outcome<SignatureReach> {
  const [outcome, setOutcome] = useState<Outcome<SignatureReach> & { signature?: Signature }>({});
  useEffect(() => {
    const timer = setTimeout(() => {
      api.signatureReach({ projectId, signature }).then(
        (value) => value && setOutcome({ signature, value }),
        (error: unknown) => setOutcome({ signature, problem: messageOf(error) }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      api.stopJob('reach').catch(report);
    };
  }, [projectId, signature]);
  return outcome.signature === signature ? outcome : {};
}

function Reach({ value, problem }: Outcome<SignatureReach>): ReactNode {
  if (problem) return <Notice kind="problem">{problem}</Notice>;
  if (!value) return <p className="faint">Checking your items.</p>;
  const { count, of, matches } = value;
  return (
    <>
      <h3>
        Would flag {number(count)} of {counted(of, 'item')} in this project
      </h3>
      {count === 0 && <p className="faint">Not even the one that you marked. Keep to words from one sentence.</p>}
      <ul>
        {matches.map(({ id, title, snippet }) => (
          <li key={id}>
            <div className="clip" dir="auto">
              {title || 'Untitled'}
            </div>
            <blockquote dir="auto">{snippet}</blockquote>
          </li>
        ))}
      </ul>
      <More of={{ shown: matches, total: count }} />
    </>
  );
}

function origin({ value, problem }: Outcome<Signature>, edited: boolean): string {
  if (problem) return `The security architect proposed nothing, so write your own. ${problem}`;
  if (!value) return 'Asking the security architect. You can write your own meanwhile.';
  return edited
    ? `The security architect proposed: ${value.pattern}`
    : 'Proposed by the security architect. Edit it as you like.';
}

export function SignatureSheet({ marking }: { marking: Marking }): ReactNode {
  const [asMarked] = useState<Signature>({ family: 'ai-directed', pattern: marking.passage.replace(/\s+/gu, ' ') });
  const [edited, setEdited] = useState<Signature>();
  const proposal = useProposal(marking);
  const signature = edited ?? proposal.value ?? asMarked;
  const reach = useReach(marking.projectId, signature);
  const [{ busy, problem }, start] = useTask();

  async function adopt(): Promise<void> {
    const file = await api.adoptSignature(signature);
    closeSheet();
    say(`Adopted. To drop it, delete its line in ${file}.`);
  }

  return (
    <FormDialog title="Marked. Catch others like it?" isDirty={edited !== undefined}>
      {(requestClose) => (
        <>
          <p className="origin" role="status">
            {origin(proposal, !!edited)}
          </p>
          <Field
            label="Signature"
            shape="lines"
            hint="Phrases with ... between them. It flags a sentence that holds them all in order, in every project."
            value={signature.pattern}
            onChange={(pattern) => setEdited({ ...signature, pattern })}
          />
          <Choice
            label="Family"
            options={FAMILY_OPTIONS}
            value={signature.family}
            onChange={(family) => setEdited({ ...signature, family: family as Family })}
          />
          <section className="reach card" aria-label="What it would flag" aria-live="polite" tabIndex={0}>
            <Reach {...reach} />
          </section>
          <SheetActions problem={problem}>
            <Button onPress={requestClose}>Not now</Button>
            <Button look="primary" isPending={busy} isDisabled={!reach.value} onPress={() => start(adopt)}>
              Adopt signature
            </Button>
          </SheetActions>
        </>
      )}
    </FormDialog>
  );
}
