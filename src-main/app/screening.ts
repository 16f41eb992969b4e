import { createHash } from 'node:crypto';
import { WinnowError } from '../domain/errors.ts';
import type { SourceRecord } from '../domain/record.ts';
import { trustOf, type Finding } from '../domain/screening.ts';
import type { Asking } from '../router/interface.ts';
import { analyse, ANALYST } from '../screen/analyst.ts';
import { DETECTOR_VERSION } from '../screen/detect/version.ts';
import { Screener, UNSCREENABLE } from '../screen/screener.ts';
import { batches } from './batches.ts';
import { adoptedSignatures } from './signatures.ts';
import type { Winnow } from './winnow.ts';

export const SCREENED_AT_ONCE = 200;

/** A screener with the owner's signatures. */
export function openScreener({ startChild, dataFolder }: Pick<Winnow, 'startChild' | 'dataFolder'>): Screener {
  return new Screener(startChild, adoptedSignatures(dataFolder));
}

/** Names the detector together with the owner's signatures. */
export function screenEdition(adopted: ReturnType<typeof adoptedSignatures>): string {
  return createHash('sha256')
    .update(JSON.stringify([DETECTOR_VERSION, adopted]))
    .digest('hex')
    .slice(0, 8);
}

/** Screens a project's new items, and all of them again after the detector or the owner's signatures have changed. */
export async function screenProject(
  winnow: Winnow,
  projectId: number,
  { signal, onProgress }: { signal: AbortSignal; onProgress?: (done: number, total: number) => void },
): Promise<void> {
  const { store, events, startChild, dataFolder } = winnow;
  const adopted = adoptedSignatures(dataFolder);
  const edition = screenEdition(adopted);
  const due = store.screenings.due(projectId, edition);
  using screener = new Screener(startChild, adopted);
  let done = 0;
  for await (const ids of batches(due, SCREENED_AT_ONCE, signal)) {
    onProgress?.(done, due.length);
    const { screened, unscreenable } = await screener.screen(store.items.load(ids));
    store.screenings.save(
      screened.map(([{ id, revisionId }, findings]) => [id, findings, revisionId]),
      edition,
    );
    for (const { id, revisionId } of unscreenable) store.screenings.saveFailure(id, UNSCREENABLE, revisionId);
    done += ids.length;
    events.emit('changed');
  }
}

/** Asks the analyst about a suspicious record. If it is weak, disallowed or fails, the level stands. */
export async function secondOpinion(
  { router }: Winnow,
  record: SourceRecord,
  findings: readonly Finding[],
  asking: Asking,
): Promise<Finding | null> {
  if (trustOf(findings) !== 'suspicious' || router.states(ANALYST.name).every(({ weak }) => weak)) return null;
  try {
    return await analyse(router.ask, record, findings, asking);
  } catch (error) {
    if (error instanceof WinnowError) return null;
    throw error;
  }
}

/** Lets quarantined items be judged. They count as suspicious for good. */
export function release(winnow: Winnow, projectId: number, ids: readonly number[]): void {
  winnow.store.screenings.release(ids);
  winnow.events.emit('work', projectId);
}
