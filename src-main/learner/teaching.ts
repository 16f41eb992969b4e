import { LEARNER_REJECT_CUTOFF } from '../decision/calibration.ts';
import { clamp, mean, scrambled, sigmoid, soften } from '../domain/numbers.ts';
import { sum } from '../domain/sum.ts';
import type { Guess } from './first-guess.ts';
import { balanced, fitAndScore } from './logistic.ts';
import type { ViewsFor } from './views.ts';

export interface SoftLabel {
  /** The probability of Accept: 0 or 1 for a decision. */
  readonly target: number;
  readonly by: 'owner' | 'model';
}

const COST = { owner: 50, model: 20 };
/** A rare side counts for more, but a first accept among many rejects must not speak for half of the dataset. */
const MAX_CLASS_WEIGHT = 5;
/** The number of labels at which they have half of their full weight. */
const HALF_WEIGHT_LABEL_COUNT = 30;
/** The share of the prior that many labels replace. */
const PRIOR_DECAY = 0.3;
/** The fitted log-odds are scaled up by at most `gain`, and by half of that at `halfCount` labels. */
const LOGIT_SCALE = { gain: 1.15, halfCount: 150 };
/** The number of labels at which the fit and the prior count equally. */
const EVEN_BLEND_LABEL_COUNT = 5;
/** The share of the dataset's base rate that is removed, so that zero is near the best threshold for both classes. */
const BASE_RATE_REMOVED = 0.85;
const MAX_BASE_RATE_SHIFT = 4;
/** A reject must lie up to `margin` further out while few accepts are known, since they may miss a whole subject. */
const FEW_ACCEPTS = { margin: 2.5, halfCount: 3 };
/** With fewer labels than this, only the criteria give grounds to file an item. */
const MIN_LABELS_TO_FILE = 20;
/** Log-odds by which accepts alone may raise the dataset's mean. Each reject allows one more. */
const MAX_UNBOUNDED_RISE = 0.5;
const NEWTON_STEPS = 12;
/** Bounds the time of a refit. The owner's labels are kept first. */
const MAX_LABELS = 10_000;
const MAX_LOG_ODDS = 10;

/**
 * Corrects the prior by `labels`, which are keyed by row. The fit learns only where the prior errs, so a few labels
 * move their neighbours and leave the criteria in charge of the rest. A labelled row is scored without its own label.
 * Also returns the log-odds of Accept in the dataset, or 0 without labels.
 */
export function fitResidualModel(
  viewsFor: ViewsFor,
  teachers: readonly number[],
  guess: Guess,
  labels: ReadonlyMap<number, SoftLabel>,
): Guess & { readonly shareLogOdds: number } {
  if (labels.size === 0) return { ...guess, shareLogOdds: 0 };
  const weight = computeLabelWeight(labels.size);
  const offsets = guess.logOdds.map((logOdds) => (1 - weight * PRIOR_DECAY) * logOdds);
  const examples = scrambled([...labels].sort(([a], [b]) => a - b))
    .map(([row, { target, by }]) => ({ row, target, cost: COST[by] * weight, offset: offsets[row]! }))
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MAX_LABELS);
  const corrections = fitAndScore(viewsFor(new Set(labels.keys())), balanced(examples, MAX_CLASS_WEIGHT));
  // Regularisation shrinks the fit and class weights shift it, so its scale and intercept are restored here.
  const scale = 1 + (LOGIT_SCALE.gain * labels.size) / (labels.size + LOGIT_SCALE.halfCount);
  const scores = corrections.map((correction, row) => scale * (offsets[row]! + correction));
  const acceptCount = sum(examples, ({ target }) => target);
  const rise = mean(teachers.map((row) => scale * corrections[row]!));
  // The best items are decided first, so accepts raise the whole dataset only as far as rejects bound it.
  const intercept = Math.min(
    fitIntercept(examples.map(({ row, target }) => ({ score: scores[row]!, target }))),
    examples.length - acceptCount + MAX_UNBOUNDED_RISE - rise,
  );
  const share = clamp(mean(teachers.map((row) => sigmoid(scores[row]! + intercept))), 1e-3, 1 - 1e-3);
  const shareLogOdds = Math.log(share / (1 - share));
  const shift = intercept + clamp(-BASE_RATE_REMOVED * shareLogOdds, -MAX_BASE_RATE_SHIFT, MAX_BASE_RATE_SHIFT);
  const blend = labels.size / (labels.size + EVEN_BLEND_LABEL_COUNT);
  const logOdds = scores.map((score, row) =>
    soften(blend * (score + shift) + (1 - blend) * guess.logOdds[row]!, MAX_LOG_ODDS),
  );
  const fitted = { logOdds, shareLogOdds: blend * shareLogOdds };
  if (labels.size < MIN_LABELS_TO_FILE) return { ...guess, ...fitted };
  const margin = (FEW_ACCEPTS.margin * FEW_ACCEPTS.halfCount) / (FEW_ACCEPTS.halfCount + acceptCount);
  return {
    ...fitted,
    mayAccept: guess.mayAccept.map(() => true),
    mayReject: Array.from(logOdds, (value) => value < LEARNER_REJECT_CUTOFF - margin),
  };
}

function computeLabelWeight(labelCount: number): number {
  return labelCount / (labelCount + HALF_WEIGHT_LABEL_COUNT);
}

/** What must be added to the scores for their probabilities to match the targets, under a standard normal prior. */
function fitIntercept(points: readonly { score: number; target: number }[]): number {
  let intercept = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const gradient = sum(points, ({ score, target }) => target - sigmoid(score + intercept)) - intercept;
    const curvature = sum(points, ({ score }) => sigmoid(score + intercept) * sigmoid(-score - intercept)) + 1;
    intercept += clamp(gradient / curvature, -1, 1);
  }
  return intercept;
}
