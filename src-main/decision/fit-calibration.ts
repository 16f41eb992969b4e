import type { Calibration } from '../domain/judgement.ts';
import { clamp, sigmoid } from '../domain/numbers.ts';
import { sum } from '../domain/sum.ts';
import {
  computeLearnerTerm,
  computeModelTerm,
  DEFAULT_CALIBRATION,
  weighFeatures,
  type ModelEvidence,
} from './calibration.ts';
import { computeModelFeatures, type ModelFeatures } from './model-score.ts';

/** An item that the model has read. */
export interface CalibrationSample {
  readonly evidence: ModelEvidence;
  readonly learnerLogOdds: number;
  /** Whether the owner accepted it. Null without a decision. */
  readonly decision: boolean | null;
}

/** What is expected of one feature before any item is seen: the classes' midpoint and gap, each with its deviation. */
const FEATURE_PRIORS = {
  match: { midpoint: 2, midpointDeviation: 1.5, gap: 6, gapDeviation: 1, deviation: 2.2, sign: 1, weight: 1 },
  exclusion: { midpoint: 3, midpointDeviation: 1.5, gap: 2, gapDeviation: 1, deviation: 1.7, sign: -1, weight: 0.6 },
};
/** The deviation of the Gaussian prior on the dataset's log-odds of Accept. */
const SHARE_DEVIATION = 1.5;
/** The number of samples that the prior deviation of a class counts as. */
const DEVIATION_PRIOR_COUNT = 6;
/** The scores are not Gaussian, so a large sample must not outweigh the prior: it would split one skewed class in two. */
const MAX_EFFECTIVE_COUNT = 30;
/** A fitted slope is at most `factor` times the default. Half of that rise needs `halfCount` samples. */
const MAX_SLOPE = { factor: 1.7, halfCount: 40 };
const MAX_FITTING_SLOPE = 1.5;
const EM_ITERATIONS = 25;
const GRADIENT_STEPS = 200;
/** The deviation of the Gaussian prior on each weight. About twenty decisions outweigh it. */
const WEIGHT_DEVIATION = 0.5;

/** `midpoint` lies halfway between the class means. */
type FeatureFit = Calibration['match'] & { readonly midpoint: number };

/** A near miss also gets a Yes, but a weaker one, so the threshold lies at most `margin` under the top scores. */
const THRESHOLD_FLOOR = { quantile: 0.95, margin: 3.5 };

function computeThresholdFloor(scores: readonly number[]): number {
  const sorted = scores.toSorted((a, b) => a - b);
  return sorted[Math.floor(THRESHOLD_FLOOR.quantile * (sorted.length - 1))]! - THRESHOLD_FLOOR.margin;
}

/** Estimates one feature's class means from soft labels, by ridge regression towards its prior. */
function fitFeature(
  name: keyof ModelFeatures,
  features: readonly ModelFeatures[],
  labels: readonly number[],
): FeatureFit {
  const prior = FEATURE_PRIORS[name];
  const points = features.flatMap(({ [name]: value }, index) =>
    value === null ? [] : { value: prior.sign * value, label: labels[index]! },
  );
  if (points.length === 0) return { ...DEFAULT_CALIBRATION[name], midpoint: DEFAULT_CALIBRATION[name].threshold };
  const pointWeight = Math.min(1, MAX_EFFECTIVE_COUNT / points.length);
  const precision = pointWeight / prior.deviation ** 2;
  const [midpointPrecision, gapPrecision] = [prior.midpointDeviation ** -2, prior.gapDeviation ** -2];
  const mm = midpointPrecision + precision * points.length;
  const mg = precision * sum(points, ({ label }) => label - 0.5);
  const gg = gapPrecision + (precision * points.length) / 4;
  const m = midpointPrecision * prior.sign * prior.midpoint + precision * sum(points, ({ value }) => value);
  const g = gapPrecision * prior.gap + precision * sum(points, ({ value, label }) => value * (label - 0.5));
  const determinant = mm * gg - mg * mg;
  const [midpoint, gap] = [(m * gg - g * mg) / determinant, (g * mm - m * mg) / determinant];
  const [rejectDeviation, acceptDeviation] = [0, 1].map((side) => {
    const getWeight = (label: number): number => pointWeight * (1 - Math.abs(label - side));
    const squares = sum(points, ({ value, label }) => getWeight(label) * (value - midpoint - (side - 0.5) * gap) ** 2);
    const count = sum(points, ({ label }) => getWeight(label));
    return Math.sqrt((squares + DEVIATION_PRIOR_COUNT * prior.deviation ** 2) / (count + DEVIATION_PRIOR_COUNT));
  }) as [number, number];
  // The threshold lies equally many deviations from both means, so nearer to the class that varies less.
  const threshold = midpoint + gap * (rejectDeviation / (rejectDeviation + acceptDeviation) - 0.5);
  const floor = name === 'match' ? computeThresholdFloor(points.map(({ value }) => value)) : -Infinity;
  const slope = (prior.weight * gap) / ((rejectDeviation + acceptDeviation) / 2) ** 2;
  return {
    midpoint: prior.sign * Math.max(floor, midpoint),
    threshold: prior.sign * Math.max(floor, threshold),
    slope: clamp(slope, 0, MAX_FITTING_SLOPE),
  };
}

/** A mixture is confident of its own split, right or wrong, so a slope grows past the default only with the sample. */
function limitSlope(
  name: keyof ModelFeatures,
  { threshold, slope }: FeatureFit,
  sampleCount: number,
): Calibration['match'] {
  const rise = ((MAX_SLOPE.factor - 1) * sampleCount) / (sampleCount + MAX_SLOPE.halfCount);
  return { threshold, slope: Math.min(slope, (1 + rise) * DEFAULT_CALIBRATION[name].slope) };
}

/**
 * Finds where this dataset's accepts and rejects lie on the model's scale, which differs from one wording to the next.
 * It fits a mixture of two classes by expectation-maximisation. The learner's log-odds are each item's prior, and the
 * owner's decisions are known labels. Also returns the log-odds of Accept among the samples.
 */
export function fitScoreScales(samples: readonly CalibrationSample[]): {
  calibration: Calibration;
  baseLogOdds: number;
} {
  const scored = samples.filter(({ evidence }) => evidence.ruleScores);
  const features = scored.map(({ evidence }) => computeModelFeatures(evidence.ruleScores ?? []));
  let [match, exclusion] = [fitFeature('match', [], []), fitFeature('exclusion', [], [])];
  let baseLogOdds = 0;
  for (let iteration = 0; iteration < EM_ITERATIONS && scored.length > 0; iteration++) {
    // Labels split at the midpoints. At the thresholds, the class that varies more would grow until it held every item.
    const calibration = {
      ...DEFAULT_CALIBRATION,
      match: { ...match, threshold: match.midpoint },
      exclusion: { ...exclusion, threshold: exclusion.midpoint },
    };
    const priors = scored.map(({ learnerLogOdds }) => baseLogOdds + computeLearnerTerm(learnerLogOdds));
    const labels = scored.map(({ decision }, index) =>
      decision === null ? sigmoid(priors[index]! + weighFeatures(features[index]!, calibration)) : Number(decision),
    );
    const gradient = sum(labels.keys(), (index) => labels[index]! - sigmoid(priors[index]!));
    const precision = SHARE_DEVIATION ** -2;
    baseLogOdds += (gradient - precision * baseLogOdds) / (precision + scored.length / 4);
    [match, exclusion] = [fitFeature('match', features, labels), fitFeature('exclusion', features, labels)];
  }
  const calibration = {
    ...DEFAULT_CALIBRATION,
    match: limitSlope('match', match, scored.length),
    exclusion: limitSlope('exclusion', exclusion, scored.length),
  };
  return { calibration, baseLogOdds };
}

/**
 * Refits the weights of the model and the learner on the owner's decisions, by logistic regression with a Gaussian
 * prior at the starting weights. `shareLogOdds` is the log-odds of Accept in the dataset, which the result leaves out.
 */
export function fitWeights(
  samples: readonly CalibrationSample[],
  calibration: Calibration,
  shareLogOdds: number,
): Calibration {
  const rows = samples.flatMap(({ evidence, learnerLogOdds, decision }) =>
    decision === null
      ? []
      : { terms: [1, computeModelTerm(evidence, calibration), computeLearnerTerm(learnerLogOdds)], decision },
  );
  const start = [0, 1, 1];
  const weights = [...start];
  const precision = WEIGHT_DEVIATION ** -2;
  // Decisions of one class say where the threshold lies, but nothing about how well a score ranks.
  const fittedCount = new Set(rows.map(({ decision }) => decision)).size === 2 ? weights.length : 1;
  for (let step = 0; step < GRADIENT_STEPS && rows.length > 0; step++) {
    const index = step % fittedCount;
    const gradient = sum(rows, ({ terms, decision }) => {
      const logOdds = shareLogOdds + sum(terms.keys(), (other) => terms[other]! * weights[other]!);
      // A bounded error keeps one surprising decision from undoing a model that is otherwise right.
      return (Number(decision) - sigmoid(logOdds)) * clamp(terms[index]!, -2, 2);
    });
    const curvature = precision + sum(rows, ({ terms }) => terms[index]! ** 2) / 4;
    const next = weights[index]! + (gradient - precision * (weights[index]! - start[index]!)) / curvature;
    weights[index] = index === 0 ? next : Math.max(0, next);
  }
  const [intercept = 0, modelWeight = 1, learnerWeight = 1] = weights;
  return { ...calibration, intercept, modelWeight, learnerWeight };
}
