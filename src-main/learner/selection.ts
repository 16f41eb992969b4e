import type { Prediction } from '../domain/judgement.ts';
import { scrambled } from '../domain/numbers.ts';

/** A dataset with fewer unread items is read whole, since the learner would save little. */
export const MIN_TEACHING_ITEMS = 300;
/** The model reads at least this many items before the learner is left with the rest. */
export const MIN_TEACHING_READS = 150;
const MIN_ROUND_SIZE = 10;
const MIN_STABLE_READS = 50;
/** The share of unread items that may change sides over the last reads, in a dataset that counts as stable. */
const MAX_FLIPPED_SHARE = 0.02;
/** Candidates are sampled from a pool this many times larger than needed, since the very nearest are near-duplicates. */
const POOL_FACTOR = 8;
/** The surest part of the rarer side. Its scores show the calibration where that class lies, which near misses do not. */
const RARE_POOL_SHARE = 0.1;

/** Rounds grow with the work done and with the dataset, so that refits stay a small share of the time. */
export function computeRoundSize(readCount: number, unreadCount: number): number {
  return Math.ceil(Math.max(MIN_ROUND_SIZE, readCount / 10, unreadCount / 1000));
}

/**
 * The `count` items whose reading teaches most. Of every five, two are near the threshold, two are far on the rarer side,
 * and one is arbitrary, to find what the learner has missed. The same predictions always give the same items.
 */
export function selectInformative(
  ids: readonly number[],
  predictions: ReadonlyMap<number, Prediction>,
  count: number,
): number[] {
  const getLogOdds = (id: number): number => predictions.get(id)?.logOdds ?? 0;
  const poolSize = count * POOL_FACTOR;
  const doubtful = ids.toSorted((a, b) => Math.abs(getLogOdds(a)) - Math.abs(getLogOdds(b))).slice(0, poolSize);
  const acceptCount = ids.filter((id) => getLogOdds(id) >= 0).length;
  const sign = acceptCount <= ids.length / 2 ? 1 : -1;
  const rareCount = Math.max(count, Math.min(acceptCount, ids.length - acceptCount) * RARE_POOL_SHARE);
  const rare = ids.toSorted((a, b) => sign * (getLogOdds(b) - getLogOdds(a))).slice(0, rareCount);
  const [nearThreshold, rareSide, arbitrary] = [doubtful, rare, ids].map((pool) => scrambled(pool).values());
  const selected = new Set<number>();
  while (selected.size < Math.min(count, ids.length)) {
    for (const pool of [rareSide, nearThreshold, arbitrary, rareSide, nearThreshold]) {
      const { value } = pool!.next();
      if (value !== undefined) selected.add(value);
    }
  }
  return [...selected].slice(0, count);
}

/** Tells when further reads have stopped changing the learner's predictions. It bounds no error. */
export class StabilityMonitor {
  #snapshot: { readCount: number; predictions: ReadonlyMap<number, Prediction> } | undefined;

  /** Call it after each refit, with the number of items that the model has read in all. */
  isStable(readCount: number, unreadIds: readonly number[], predictions: ReadonlyMap<number, Prediction>): boolean {
    const snapshot = this.#snapshot;
    if (readCount < MIN_TEACHING_READS - MIN_STABLE_READS) return false;
    if (snapshot && readCount - snapshot.readCount < Math.max(MIN_STABLE_READS, snapshot.readCount / 5)) return false;
    this.#snapshot = { readCount, predictions };
    const hasFlipped = (id: number): boolean =>
      (snapshot?.predictions.get(id)?.logOdds ?? 0) * (predictions.get(id)?.logOdds ?? 0) <= 0;
    return unreadIds.filter(hasFlipped).length <= MAX_FLIPPED_SHARE * unreadIds.length;
  }
}
