import type { Prediction } from '../domain/judgement.ts';
import { serializeCalibration, type StoredPrediction } from '../store/predictions.ts';
import { batches } from './batches.ts';
import type { Winnow } from './winnow.ts';

const READ_BATCH_SIZE = 1000;
const WRITE_BATCH_SIZE = 100;
/** In log-odds. A smaller change moves an item by a few positions, and is not worth rewriting a large dataset for. */
const MIN_WRITTEN_CHANGE = 0.15;
const MAX_FULLY_WRITTEN_ITEMS = 5000;

function hasChanged(stored: StoredPrediction, next: Prediction, tolerance: number): boolean {
  return (
    stored.logOdds === null ||
    stored.logOdds >= 0 !== next.logOdds >= 0 ||
    Math.abs(stored.logOdds - next.logOdds) > tolerance ||
    !!stored.isConfident !== next.isConfident ||
    stored.reason !== next.reason ||
    (stored.calibration !== null && stored.calibration !== serializeCalibration(next.calibration))
  );
}

/** Stores the predictions that differ from those stored. */
export async function writePredictions(
  { store, events }: Winnow,
  predictions: ReadonlyMap<number, Prediction>,
  { briefDigest, signal }: { briefDigest: string; signal: AbortSignal },
): Promise<void> {
  const tolerance = predictions.size > MAX_FULLY_WRITTEN_ITEMS ? MIN_WRITTEN_CHANGE : 0;
  for await (const ids of batches([...predictions.keys()], READ_BATCH_SIZE, signal)) {
    const changed = store.predictions.listReplaceable(ids, briefDigest).flatMap((stored) => {
      const next = predictions.get(stored.id) as Prediction;
      return hasChanged(stored, next, tolerance) ? [[stored.id, next] as const] : [];
    });
    for await (const batch of batches(changed, WRITE_BATCH_SIZE, signal)) store.predictions.save(batch);
  }
  events.emit('changed');
}
