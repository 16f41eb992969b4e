import { batches } from './batches.ts';
import { screenProject } from './screening.ts';
import type { Winnow } from './winnow.ts';

const ITEMS_AT_ONCE = 100;
const LABEL_BATCH_SIZE = 2000;

/** Cached answers are not tied to items and may speak of any, so they all go. That also scrubs the files on disk. */
async function finish(winnow: Winnow, projectId: number): Promise<void> {
  winnow.events.emit('deleted', projectId);
  winnow.events.emit('work', projectId);
  winnow.store.deletions.purgeIndex();
  await winnow.lasting.inTurn(() => winnow.lasting.cache.clear());
}

/** Keeps confidential the items, in any project, that are so only because of sources that are about to be deleted. */
async function persistLabels({ store }: Winnow, sourceIds: readonly number[]): Promise<void> {
  const ids = store.projects.all().flatMap(({ id }) => store.items.ids(id));
  for await (const batch of batches(ids, LABEL_BATCH_SIZE)) store.confidentiality.persistLabels(batch, sourceIds);
}

/** Deletes items with their verdicts, findings, vectors and originals. The owner's files are never touched. */
export async function deleteItems(winnow: Winnow, projectId: number, ids: readonly number[]): Promise<void> {
  for await (const batch of batches(ids, ITEMS_AT_ONCE)) winnow.store.deletions.items(projectId, batch);
  await finish(winnow, projectId);
}

/** Items that another source also has stay, with their notes and decisions. Returns how many were deleted. */
export async function deleteSource(winnow: Winnow, projectId: number, sourceId: number): Promise<number> {
  const { sources, merges, deletions } = winnow.store;
  await persistLabels(winnow, [sources.get(projectId, sourceId).id]);
  // A merged record can take over a paper's text and decision only once it has been screened.
  if (merges.hasPendingMerges(projectId))
    await screenProject(winnow, projectId, { signal: new AbortController().signal });
  let deletedCount = 0;
  for await (const batch of batches(deletions.listAffectedIds(sourceId), ITEMS_AT_ONCE))
    deletedCount += deletions.deleteOccurrences(sourceId, batch);
  deletedCount += deletions.source(sourceId);
  await finish(winnow, projectId);
  return deletedCount;
}

export async function deleteProject(winnow: Winnow, projectId: number): Promise<void> {
  const { items, sources, deletions } = winnow.store;
  await persistLabels(
    winnow,
    sources.all(projectId).map(({ id }) => id),
  );
  for await (const batch of batches(items.ids(projectId), ITEMS_AT_ONCE)) deletions.items(projectId, batch);
  deletions.project(projectId);
  await finish(winnow, projectId);
}

/** Takes back a project into which nothing could be read. Returns whether it did. */
export function discardIfEmpty({ store }: Winnow, projectId: number): boolean {
  return store.deletions.projectIfEmpty(projectId);
}
