import type { ReactNode } from 'react';
import type { RuleResult, Standing } from '../../src-preload/contract.ts';
import { formatProbability } from './format.ts';
import { QUEUE_LOOKS } from './queues.ts';
import { RuleResults } from './rule-results.tsx';

const FLAGS = [
  ['provisional', 'Provisional', 'No model has read this item. The learner may move it as it learns.'],
  ['partlyRead', 'Partly read', 'The item is longer than the model reads at once.'],
  ['stale', 'Stale', 'The criteria, prompt or model has changed since this verdict.'],
] as const;

function byline({ queue, verdict, decidedBy, acceptProbability, model, hasConflict }: Standing): string {
  if (hasConflict) return 'Conflicting decisions';
  const probability = acceptProbability === null ? '' : `accept probability ${formatProbability(acceptProbability)}`;
  if (decidedBy === null) return probability && `The learner’s ${probability}`;
  if (decidedBy === 'owner') return 'Your decision';
  const judge = {
    learner: 'The learner',
    rule: 'A field rule',
    screen: 'The screen',
    model: model ?? 'The model',
    cache: `${model ?? 'The model'}, from the cache`,
  }[decidedBy];
  const leaning = verdict !== null && verdict !== queue ? ` leans to ${verdict}` : '';
  return `${judge}${leaning}${probability && decidedBy !== 'rule' ? ` · ${probability}` : ''}`;
}

interface VerdictCardProps {
  standing: Standing;
  ruleResults: readonly RuleResult[];
  children?: ReactNode;
}

/** Where an item stands, who put it there and why. */
export function VerdictCard({ standing, ruleResults, children }: VerdictCardProps): ReactNode {
  const { queue, reason, cause, beside, flagged, trust, alarm, rule, provisional } = standing;
  const { name, icon: Icon } = QUEUE_LOOKS[queue];
  return (
    <section className="verdict" data-tone={queue} aria-label="Verdict">
      <div className="row wrap">
        <Icon className="toned" />
        <strong>{name}</strong>
        {rule && !reason?.includes(`“${rule}”`) && <bdi className="rule-name clip">{rule}</bdi>}
        <span className="faint small grow">{byline(standing)}</span>
        {FLAGS.filter(([flag]) => standing[flag]).map(([flag, label, meaning]) => (
          <span key={flag} className="badge" title={meaning}>
            {label}
          </span>
        ))}
      </div>
      {reason && !(flagged && alarm) && (
        <p className="reason" dir="auto">
          {reason}
        </p>
      )}
      {provisional && <p className="faint">No model has read this item, so it may still move.</p>}
      <RuleResults results={ruleResults} decidingRule={rule} />
      {cause && <p>{cause}</p>}
      {queue === 'waiting' && !reason && !cause && <p>Not read yet. You can decide it yourself at any time.</p>}
      {flagged && alarm && (
        <p>
          <strong>The monitor raised an alarm.</strong> {alarm} That is a sign that the text steered the model, so its
          reason is withheld and the decision is yours.
        </p>
      )}
      {flagged && trust === 'suspicious' && (
        <p className="aside">
          Flagged as suspicious. It was judged with what was found blanked, and the decision is yours.
        </p>
      )}
      {beside && (
        <p className="aside">
          The model said <strong data-tone={beside.verdict}>{beside.verdict}</strong>: <bdi>{beside.reason}</bdi>
        </p>
      )}
      {children}
    </section>
  );
}
