import type { FieldOutcome } from '../domain/judgement.ts';
import type { Rule } from '../domain/rule.ts';

/** What the field rules settle. `results` has an entry for each of `rules`, which is null for a missing field. */
export function resolveFieldRules(rules: readonly Rule[], results: readonly (boolean | null)[]): FieldOutcome {
  const fieldRules = rules.flatMap((rule, index) => (rule.condition ? { ...rule, holds: results[index] ?? null } : []));
  if (fieldRules.length === 0) return { verdict: null, rule: null };
  const failed = fieldRules.find(({ effect, holds }) => effect !== 'include' && holds === (effect === 'exclude'));
  if (failed) return { verdict: 'reject', rule: failed.name };

  const includes = fieldRules.filter(({ effect }) => effect === 'include');
  const includedBy = includes.find(({ holds }) => holds)?.name ?? null;
  const pending = rules.filter(({ effect, condition }) => !condition && (effect !== 'include' || includedBy === null));
  const lacksInclude =
    includes.length > 0 && includedBy === null && pending.every(({ effect }) => effect !== 'include');
  if (lacksInclude)
    return { verdict: includes.every(({ holds }) => holds === false) ? 'reject' : 'unsure', rule: null };
  if (pending.length > 0) return { verdict: null, rule: includedBy };

  const required = fieldRules.filter(({ effect }) => effect === 'require');
  const isKnown =
    includedBy !== null || (required.every(({ holds }) => holds) && fieldRules.some(({ holds }) => holds !== null));
  return isKnown
    ? { verdict: 'accept', rule: includedBy ?? required[0]?.name ?? null }
    : { verdict: 'unsure', rule: null };
}
