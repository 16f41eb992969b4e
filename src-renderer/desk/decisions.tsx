import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Decision, ItemHistory, Verdict } from '../../src-preload/contract.ts';
import { Button } from '../ui/button.tsx';
import { counted, moment } from '../ui/format.ts';
import { Fold, More } from '../ui/layout.tsx';
import { QUEUE_LOOKS } from '../ui/queues.ts';
import { WordDiff } from '../ui/word-diff.tsx';
import { confirmDecisions } from './desk-store.ts';

function DecisionLabel({ decision: { verdict, rule } }: { decision: Decision }): ReactNode {
  const { name, icon: Icon } = QUEUE_LOOKS[verdict];
  return (
    <span className="row wrap" data-tone={verdict}>
      <Icon className="toned" />
      <strong className="toned">{name}</strong>
      {rule && <bdi className="rule-name clip">{rule}</bdi>}
    </span>
  );
}

export function ConflictingDecisions({ decisions }: { decisions: readonly Decision[] }): ReactNode {
  return (
    <>
      <p>Decide the item to resolve this. Its history keeps these decisions.</p>
      <ul className="conflict" aria-label="Conflicting decisions">
        {decisions.map((decision) => (
          <li key={decision.id}>
            <DecisionLabel decision={decision} />
            <span className="hint">
              <bdi>{decision.reviewer ?? 'You'}</bdi> · {moment(decision.decidedAt)}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

interface TextChangeProps {
  previousVerdict: Verdict;
  change: ItemHistory['change'] | undefined;
}

export function TextChange({ previousVerdict, change }: TextChangeProps): ReactNode {
  const { name, icon } = QUEUE_LOOKS[previousVerdict];
  return (
    <section className="card stack text-change" aria-label="Changed since the decision">
      <div className="row wrap">
        <FileDiff className="toned" data-tone="unsure" />
        <h3 className="grow">
          The text has changed since the decision to{' '}
          {previousVerdict === 'unsure' ? 'leave it in Unsure' : previousVerdict}
        </h3>
        <Button icon={icon} tone={previousVerdict} shortcut="Y" onPress={confirmDecisions}>
          Confirm {name}
        </Button>
      </div>
      {change && (
        <div tabIndex={0} role="group" aria-label="Changed words">
          <WordDiff from={change.before} to={change.after} maxContextLength={80} />
        </div>
      )}
    </section>
  );
}

export function DecisionHistory({ decisions }: Pick<ItemHistory, 'decisions'>): ReactNode {
  if (decisions.total === 0) return null;
  return (
    <Fold title={counted(decisions.total, 'decision')}>
      <ul className="facts" aria-label="Decision history">
        {decisions.shown.map((decision) => (
          <li key={decision.id} className="row wrap">
            <DecisionLabel decision={decision} />
            <span className="row wrap grow">
              <bdi>{decision.reviewer ?? 'You'}</bdi>
              {decision.isUndone && <span className="badge">Undone</span>}
              {decision.isForEarlierText && <span className="badge">Earlier text</span>}
            </span>
            <span className="faint small figure">{moment(decision.decidedAt)}</span>
          </li>
        ))}
      </ul>
      <More of={decisions} />
    </Fold>
  );
}
