import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { Source } from '../domain/source.ts';
import { webAddress, withoutCredentials } from '../sources/feeds/address.ts';
import { isUnderAny } from '../store/locations.ts';
import type { SourceChange } from '../store/sources.ts';
import { emptyReport, readInto, type ImportReport, type Importing, type Input } from './import.ts';
import { waitingItems } from './projects.ts';
import { screenProject } from './screening.ts';
import type { Winnow } from './winnow.ts';

export type { SourceChange };

/** Sources are read side by side, a batch at a time, so that a flood in one holds up no other. */
const SOURCES_AT_ONCE = 4;

/** For showing: a feed's address comes without its user name and password. */
export function listSources({ store }: Winnow, projectId: number): Source[] {
  return store.sources.all(projectId).map((source) => {
    const address = source.kind === 'feed' ? webAddress(source.location) : undefined;
    return address ? { ...source, location: withoutCredentials(address).href } : source;
  });
}

export function updateSource(winnow: Winnow, projectId: number, id: number, change: SourceChange): void {
  winnow.store.sources.update(winnow.store.sources.get(projectId, id).id, change);
  winnow.events.emit('work', projectId);
}

/** Reads what is new or changed in a project's watched sources. What the owner deleted stays deleted. */
export async function syncProject(
  winnow: Winnow,
  projectId: number,
  importing: Omit<Importing, 'confidential'>,
): Promise<ImportReport> {
  const { store, events } = winnow;
  const report = emptyReport();
  const inputFor = ({ id, kind, location, columns, since }: Source): Input => ({
    ...(kind === 'feed' ? { url: location } : { path: location }),
    columns,
    since,
    stamps: store.sources.stamps(id),
  });
  const watched = store.sources.all(projectId).filter(({ watched, kind }) => watched && kind !== 'pasted');
  // The smallest go first, for the same reason.
  const turns = watched.toSorted((a, b) => a.items - b.items);
  // Only the outer of two nested sources sees both ends of a move between them, so it is read before the inner one.
  const roots = new Set(watched.map(({ location }) => location));
  const isNested = ({ kind, location }: Source): boolean => kind === 'path' && isUnderAny(roots, dirname(location));
  try {
    for (const sources of [turns.filter((source) => !isNested(source)), turns.filter(isNested)])
      await pLimit(SOURCES_AT_ONCE).map(sources, (source) =>
        readInto(winnow, projectId, [inputFor(source)], importing, report),
      );
  } finally {
    if (report.itemIds.length > report.known - report.updated) events.emit('work', projectId);
    events.emit('changed');
  }
  return report;
}

/** The items that a sync has added or changed, after those that an earlier run left waiting. */
export async function listIdsToSort(
  winnow: Winnow,
  projectId: number,
  { itemIds, addedIds, changedIds }: ImportReport,
  signal: AbortSignal,
): Promise<number[]> {
  const { items } = winnow.store;
  const leaderIds = items.leadersOf(itemIds);
  const mergedIds = itemIds.filter((id, index) => leaderIds[index] !== id);
  const waitingIds = waitingItems(winnow, projectId);
  // Screening decides whether a merged record becomes its paper's text, or a separate item.
  if (mergedIds.length > 0) await screenProject(winnow, projectId, { signal });
  const splitIds = new Set(items.leadersOf(mergedIds)).intersection(new Set(mergedIds));
  const ids = [...waitingIds, ...waitingItems(winnow, projectId), ...addedIds, ...changedIds, ...splitIds];
  return [...new Set(items.leadersOf(ids))];
}
