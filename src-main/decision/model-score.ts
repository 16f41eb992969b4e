import type { RuleEffect, RuleScore } from '../domain/rule.ts';

/** An item's rule scores, reduced to the two numbers that a calibration weighs. Null where there is no such rule. */
export interface ModelFeatures {
  /** The log-odds of the best include rule or the worst require rule, whichever is lower. */
  readonly match: number | null;
  /** The log-odds of the exclude rule that applies most. */
  readonly exclusion: number | null;
}

/** The rule of `effect` that decides it: the least satisfied require rule, or else the one that applies most. */
export function findDecisiveScore(scores: readonly RuleScore[], effect: RuleEffect): RuleScore | undefined {
  const sorted = scores.filter((score) => score.effect === effect).sort((a, b) => b.logOdds - a.logOdds);
  return effect === 'require' ? sorted.at(-1) : sorted[0];
}

export function computeModelFeatures(scores: readonly RuleScore[]): ModelFeatures {
  const matches = (['include', 'require'] as const).flatMap(
    (effect) => findDecisiveScore(scores, effect)?.logOdds ?? [],
  );
  return {
    match: matches.length > 0 ? Math.min(...matches) : null,
    exclusion: findDecisiveScore(scores, 'exclude')?.logOdds ?? null,
  };
}
