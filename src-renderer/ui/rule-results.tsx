import type { ReactNode } from 'react';
import type { RuleResult } from '../../src-preload/contract.ts';
import { formatProbability } from './format.ts';
import { RULE_EFFECT_STYLES } from './rule-effects.ts';

function formatResult({ isFieldRule, probability }: RuleResult): string {
  if (probability === null) return isFieldRule ? 'No such field' : 'Not scored';
  if (isFieldRule) return probability === 1 ? 'Yes' : 'No';
  return formatProbability(probability);
}

interface RuleResultsProps {
  results: readonly RuleResult[];
  decidingRule: string | null;
}

/** The probability that each rule applies. Renders nothing until one of them has a result. */
export function RuleResults({ results, decidingRule }: RuleResultsProps): ReactNode {
  if (results.every(({ probability }) => probability === null)) return null;
  return (
    <table className="rule-results" aria-label="How likely each rule is to apply">
      <tbody>
        {results.map((result) => {
          const { name, effect, probability } = result;
          return (
            <tr
              key={name}
              data-tone={RULE_EFFECT_STYLES[effect].tone}
              aria-current={name === decidingRule || undefined}
            >
              <td className="eyebrow">{RULE_EFFECT_STYLES[effect].label}</td>
              <th scope="row" dir="auto">
                {name}
              </th>
              <td>{!result.isFieldRule && probability !== null && <progress value={probability} aria-hidden />}</td>
              <td className="figure">{formatResult(result)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
