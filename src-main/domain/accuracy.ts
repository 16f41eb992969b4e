import type { Queue, Verdict } from './judgement.ts';
import { sum } from './sum.ts';

const CALIBRATION_BINS = 10;

/** What became of an item whose right answer is known. */
export interface Outcome {
  /** The right answer. */
  readonly accept: boolean;
  readonly queue: Queue;
  /** The deciding judge's answer, also in Unsure. */
  readonly verdict: Verdict | null;
  readonly confidence: number | null;
  readonly acceptProbability: number | null;
  readonly readByModel: boolean;
  readonly modelVerdict: Verdict | null;
}

/** All but the two counts are shares, or NaN where there is nothing to take a share of. */
export interface Accuracy {
  readonly items: number;
  readonly accepts: number;
  /** An item that is in neither Accept nor Reject counts as wrong. */
  readonly balancedAccuracy: number;
  readonly balancedAccuracyFiled: number;
  /** Of the model's own verdicts, on the items that it read. */
  readonly balancedAccuracyModel: number;
  /** Every item counts on the side of its `acceptProbability`, whatever its queue. */
  readonly balancedAccuracySide: number;
  /** The share of all items that is in Accept, and the share of those that is right. */
  readonly acceptShare: number;
  readonly acceptPrecision: number;
  readonly acceptRecall: number;
  readonly acceptsInReject: number;
  readonly unsure: number;
  readonly readByModel: number;
  readonly calibrationError: number;
}

export function share<Each>(among: readonly Each[], holds: (each: Each) => boolean): number {
  return among.filter(holds).length / among.length;
}

/** The mean of the shares of accepts and of rejects that are right, so that 0.5 is chance. It needs some of each. */
export function balancedAccuracy<Each extends { readonly accept: boolean }>(
  all: readonly Each[],
  isRight: (each: Each) => boolean,
): number {
  const among = (side: boolean): number =>
    share(
      all.filter(({ accept }) => accept === side),
      isRight,
    );
  return (among(true) + among(false)) / 2;
}

function takesSide(answer: string | null): boolean {
  return answer === 'accept' || answer === 'reject';
}

function rightBy(field: 'queue' | 'verdict' | 'modelVerdict'): (outcome: Outcome) => boolean {
  return (outcome) => outcome[field] === (outcome.accept ? 'accept' : 'reject');
}

/** Expected calibration error: how far confidence is from the share that is right, over bins weighted by their size. */
function calibrationError(outcomes: readonly Outcome[]): number {
  const claims = outcomes.filter(({ verdict, confidence }) => takesSide(verdict) && confidence !== null);
  const gaps = new Float64Array(CALIBRATION_BINS);
  for (const claim of claims) {
    const confidence = claim.confidence ?? 0;
    const bin = Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS));
    gaps[bin] = (gaps[bin] ?? 0) + confidence - +rightBy('verdict')(claim);
  }
  return sum(gaps, (gap) => Math.abs(gap)) / claims.length;
}

export function accuracyOf(outcomes: readonly Outcome[]): Accuracy {
  const accepts = outcomes.filter(({ accept }) => accept);
  const accepted = outcomes.filter(({ queue }) => queue === 'accept');
  const filed = outcomes.filter(({ queue }) => takesSide(queue));
  const read = outcomes.filter(({ readByModel }) => readByModel);
  return {
    items: outcomes.length,
    accepts: accepts.length,
    balancedAccuracy: balancedAccuracy(outcomes, rightBy('queue')),
    balancedAccuracyFiled: balancedAccuracy(filed, rightBy('queue')),
    balancedAccuracyModel: balancedAccuracy(read, rightBy('modelVerdict')),
    balancedAccuracySide: balancedAccuracy(
      outcomes,
      ({ accept, acceptProbability }) => acceptProbability !== null && acceptProbability >= 0.5 === accept,
    ),
    acceptShare: accepted.length / outcomes.length,
    acceptPrecision: share(accepted, ({ accept }) => accept),
    acceptRecall: share(accepts, rightBy('queue')),
    acceptsInReject: share(accepts, ({ queue }) => queue === 'reject'),
    unsure: share(outcomes, ({ queue }) => queue === 'unsure'),
    readByModel: read.length / outcomes.length,
    calibrationError: calibrationError(outcomes),
  };
}

/** A figure as it is printed: to three decimal places, and null where it is unknown. */
export function rounded(figure: number): number | null {
  return Number.isFinite(figure) ? Math.round(figure * 1000) / 1000 : null;
}
