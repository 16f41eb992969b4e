import type { Calibration, TrainingLabel } from '../domain/judgement.ts';
import { clamp, soften } from '../domain/numbers.ts';
import { computeModelFeatures, type ModelFeatures } from './model-score.ts';

/** Fitted on SmolLM3-3B's scores. A dataset's own scores and the owner's decisions move it from here. */
export const DEFAULT_CALIBRATION: Calibration = {
  match: { threshold: 2, slope: 0.6 },
  exclusion: { threshold: 3.5, slope: 0.4 },
  modelWeight: 1,
  learnerWeight: 1,
  intercept: 0,
  acceptCutoff: 1,
};

/** Log-odds below which an unread item is rejected. It lies further out than `acceptCutoff`, since a lost accept costs more. */
export const LEARNER_REJECT_CUTOFF = -1.6;
/** The same for an item that the model has read. It lies further out, since a model that misses an accept is confident. */
export const REJECT_CUTOFF = -2.2;

const WEAK_MODEL_WEIGHT = 0.35;
/** The learner shares some of the model's errors, so its log-odds count in part. */
const LEARNER_SHARE = 0.5;
const MAX_LEARNER_TERM = 1.5;
/** How far beyond its cutoff a stated verdict starts. It exceeds `MAX_LEARNER_TERM`, so only decisions overrule it. */
const STATED_MARGIN = 2;
/** The slope of an exclusion where no other rule carries the decision. */
const SOLE_EXCLUSION_SLOPE = 0.8;
/** An item on an unrelated subject matches no exclusion either, so that says little for Accept. */
const MAX_NO_EXCLUSION_TERM = 1;
/** Raw log-odds from which an exclusion outweighs any match. */
const VETO_LOG_ODDS = 8;

export type ModelEvidence = NonNullable<TrainingLabel['model']>;

/** False for a stated verdict of a model that is not weak, which the learner alone cannot move. */
export function needsCalibration({ ruleScores, weak }: ModelEvidence): boolean {
  return ruleScores !== null || weak;
}

/** The model's evidence for Accept, as a log likelihood ratio. */
export function weighFeatures({ match, exclusion }: ModelFeatures, calibration: Calibration): number {
  const weigh = (value: number | null, { threshold, slope }: Calibration['match']): number =>
    value === null ? 0 : slope * (value - threshold);
  if (match === null) {
    const slope = Math.max(SOLE_EXCLUSION_SLOPE, calibration.exclusion.slope);
    return exclusion === null ? STATED_MARGIN : -weigh(exclusion, { ...calibration.exclusion, slope });
  }
  const sum =
    weigh(match, calibration.match) + Math.min(MAX_NO_EXCLUSION_TERM, -weigh(exclusion, calibration.exclusion));
  return Math.min(sum, VETO_LOG_ODDS - (exclusion ?? -Infinity));
}

/** A stated verdict of a weak model starts on its cutoff, so it is filed only where the learner agrees. */
export function computeModelTerm(
  { ruleScores, verdict, confidence, weak }: ModelEvidence,
  calibration: Calibration,
): number {
  if (ruleScores) return (weak ? WEAK_MODEL_WEIGHT : 1) * weighFeatures(computeModelFeatures(ruleScores), calibration);
  const margin = weak ? 0 : STATED_MARGIN + clamp(confidence, 0, 1);
  return { accept: calibration.acceptCutoff + margin, reject: REJECT_CUTOFF - margin, unsure: 0 }[verdict];
}

export function computeLearnerTerm(logOdds: number): number {
  return soften(LEARNER_SHARE * logOdds, MAX_LEARNER_TERM);
}

/** The log-odds of Accept for an item that the model has read, at even prior odds. */
export function combineScores(evidence: ModelEvidence, learnerLogOdds: number, calibration: Calibration): number {
  const { intercept, modelWeight, learnerWeight } = calibration;
  return (
    intercept +
    modelWeight * computeModelTerm(evidence, calibration) +
    learnerWeight * computeLearnerTerm(learnerLogOdds)
  );
}
