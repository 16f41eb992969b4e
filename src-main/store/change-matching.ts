import { sum } from '../domain/sum.ts';
import type { StoredPaperKeys } from './papers.ts';
import { WHOLE_FILE, type RecordKeys } from './record-keys.ts';

/** A record that was read, or a stored occurrence that was not read again unchanged. */
export interface Matchable extends RecordKeys, Pick<StoredPaperKeys, 'doi' | 'pmid'> {
  readonly fileId: number;
  readonly fields: string;
}

export interface Candidate extends Matchable {
  readonly id: number;
  /** An occurrence of the same record in a file that appeared later and still exists. */
  readonly laterCopyId: number | null;
}

/** A file that has candidates. */
export interface FileState {
  /** How many current occurrences it has, candidates included. */
  readonly occurrenceCount: number;
  readonly isMissing: boolean;
}

export interface Matching<Read, Stored> {
  readonly matches: Map<Read, { change: Change; occurrence: Stored }>;
  /** Occurrences whose record has moved to their `laterCopyId`. */
  readonly relocated: Stored[];
}

export type Change = 'move' | 'fields' | 'id' | 'text';

/** Beyond this many pairs with one key, records are matched in order. */
const MAX_SCORED_PAIRS = 10_000;

/** With more edited texts than this per moved record, two files merely share their ids. */
const MAX_EDITS_PER_MOVE = 2;

/** The key that a record and an occurrence share under each change. Null rules it out. */
const CHANGE_KEYS: Record<Change, (entry: Matchable) => string | null> = {
  move: ({ matchKey }) => matchKey,
  fields: ({ fileId, identity, contentKey }) => `${fileId} ${contentKey} ${identity}`,
  id: ({ fileId, identity, contentKey }) => (identity === WHOLE_FILE ? null : `${fileId} ${contentKey}`),
  text: ({ fileId, identity }) => (identity === '' ? null : `${fileId} ${identity}`),
};

function isOtherPaper(a: Matchable, b: Matchable): boolean {
  return a.doi && b.doi ? a.doi !== b.doi : !!a.pmid && !!b.pmid && a.pmid !== b.pmid;
}

function listFieldEntries({ fields }: Matchable): Set<string> {
  return new Set(Object.entries(JSON.parse(fields) as object).map((entry) => JSON.stringify(entry)));
}

/** Whether `a` and `b` differ in no field but the one that holds their ids. */
function differsOnlyInId(a: Matchable, b: Matchable): boolean {
  const hasOnlyOwnId = (entry: Matchable, other: Matchable): boolean =>
    listFieldEntries(entry)
      .difference(listFieldEntries(other))
      .values()
      .every((json) => String((JSON.parse(json) as unknown[])[1]).trim() === entry.identity);
  return hasOnlyOwnId(a, b) && hasOnlyOwnId(b, a);
}

/**
 * A test of whether a record is an occurrence with another id: an id column was added or removed, or the ids are row
 * numbers that have shifted. An unused id that replaces another, as in a rolling export, is a different record.
 */
function createRenumberingTest(
  records: readonly Matchable[],
  occurrences: readonly Matchable[],
): (record: Matchable, occurrence: Matchable) => boolean {
  const getKey = CHANGE_KEYS.text;
  const reusedKeys = new Set(records.map(getKey)).intersection(new Set(occurrences.map(getKey)));
  return (record, occurrence) =>
    [record, occurrence].map(getKey).some((key) => key === null || reusedKeys.has(key)) &&
    differsOnlyInId(record, occurrence);
}

/** The pairs that could match, those with the most equal fields first. */
function rankPairs<Read extends Matchable, Stored extends Matchable>(
  records: readonly Read[],
  occurrences: readonly Stored[],
): { record: Read; occurrence: Stored }[] {
  const pairCount = records.length * occurrences.length;
  if (pairCount === 1 || pairCount > MAX_SCORED_PAIRS)
    return records.flatMap((record, index) => (occurrences[index] ? [{ record, occurrence: occurrences[index] }] : []));
  const stored = occurrences.map((occurrence) => ({ occurrence, entries: listFieldEntries(occurrence) }));
  return records
    .flatMap((record) => {
      const own = listFieldEntries(record);
      return stored.map(({ occurrence, entries }) => ({ record, occurrence, score: own.intersection(entries).size }));
    })
    .sort((a, b) => b.score - a.score);
}

/** By file, the fraction of its stored texts that it still holds. */
function computeRetention(
  records: readonly Matchable[],
  occurrences: readonly Matchable[],
  files: ReadonlyMap<number, FileState>,
): Map<number, number> {
  const getKey = ({ fileId, contentKey }: Matchable): string => `${fileId} ${contentKey}`;
  const readKeys = new Set(records.map(getKey));
  const lost = Map.groupBy(
    occurrences.filter((occurrence) => !readKeys.has(getKey(occurrence))),
    ({ fileId }) => fileId,
  );
  return new Map(files.entries().map(([id, file]) => [id, 1 - (lost.get(id)?.length ?? 0) / file.occurrenceCount]));
}

/** By file, the file to which most of its moved records went, and how many did. */
function findDestinations(
  matches: Matching<Matchable, Matchable>['matches'],
): Map<number, { fileId: number; moveCount: number }> {
  const moves = matches.entries().filter(([, { change }]) => change === 'move');
  const destinations = new Map<number, { fileId: number; moveCount: number }>();
  for (const [originId, fromOrigin] of Map.groupBy(moves, ([, { occurrence }]) => occurrence.fileId)) {
    for (const [fileId, { length }] of Map.groupBy(fromOrigin, ([record]) => record.fileId))
      if (length > (destinations.get(originId)?.moveCount ?? 0))
        destinations.set(originId, { fileId, moveCount: length });
  }
  return destinations;
}

/**
 * Pairs each changed record with at most one occurrence that it is a later state of, and each occurrence at most once.
 * A move precedes an edit, and the other rows of a file that has moved are compared with those of its destination.
 */
export function matchChanges<Read extends Matchable, Stored extends Candidate>(
  records: readonly Read[],
  occurrences: readonly Stored[],
  files: ReadonlyMap<number, FileState>,
  isAllowed: (record: Read, change: Change) => boolean,
): Matching<Read, Stored> {
  const matches: Matching<Read, Stored>['matches'] = new Map();
  const matchedIds = new Set<number>();
  const listUnmatched = (candidates: readonly Stored[]): Stored[] => candidates.filter(({ id }) => !matchedIds.has(id));
  const matchRecords = (changes: readonly Change[], candidates: readonly Stored[], pool = records): void => {
    const isRenumbered = createRenumberingTest(pool, candidates);
    for (const change of changes) {
      const getKey = CHANGE_KEYS[change];
      const candidatesByKey = Map.groupBy(listUnmatched(candidates), getKey);
      candidatesByKey.delete(null);
      const unmatched = pool.filter((record) => !matches.has(record) && isAllowed(record, change));
      for (const [key, sharing] of Map.groupBy(unmatched, getKey)) {
        const stored = candidatesByKey.get(key);
        for (const { record, occurrence } of stored ? rankPairs(sharing, stored) : []) {
          if (matches.has(record) || matchedIds.has(occurrence.id)) continue;
          if (change !== 'move' && isOtherPaper(record, occurrence)) continue;
          if (change === 'id' && !isRenumbered(record, occurrence)) continue;
          matches.set(record, { change, occurrence });
          matchedIds.add(occurrence.id);
        }
      }
    }
  };

  // A table that keeps half of its texts was edited in place, so an unchanged copy of such a row is a backup.
  const retention = computeRetention(records, occurrences, files);
  const isEditedInPlace = ({ fileId }: Stored): boolean =>
    (retention.get(fileId) ?? 0) >= 0.5 && files.get(fileId)?.occurrenceCount !== 1;
  matchRecords(['fields', 'id'], occurrences.filter(isEditedInPlace));
  matchRecords(['move'], occurrences);

  const destinations = findDestinations(matches);
  const recordsByFile = Map.groupBy(
    records.filter((record) => !matches.has(record)),
    ({ fileId }) => fileId,
  );
  const movedFiles = Map.groupBy(listUnmatched(occurrences), ({ fileId }) => fileId)
    .entries()
    .flatMap(([originId, remaining]) => {
      const destination = retention.get(originId) === 0 ? destinations.get(originId) : undefined;
      const hasMoved = destination && (files.get(originId)?.isMissing || destination.moveCount >= remaining.length);
      return hasMoved ? [{ ...destination, remaining }] : [];
    });
  for (const [fileId, origins] of Map.groupBy(movedFiles, (file) => file.fileId)) {
    const pool = recordsByFile.get(fileId) ?? [];
    const candidates = origins.flatMap(({ remaining }) => remaining.map((occurrence) => ({ ...occurrence, fileId })));
    matchRecords(['fields', 'id'], candidates, pool);
    const unmatched = listUnmatched(candidates);
    const sameTextCount = sum(origins, ({ moveCount }) => moveCount) + candidates.length - unmatched.length;
    const readKeys = new Set(pool.filter((record) => !matches.has(record)).map(CHANGE_KEYS.text));
    const edited = unmatched.filter((occurrence) => readKeys.has(CHANGE_KEYS.text(occurrence)));
    if (edited.length <= sameTextCount * MAX_EDITS_PER_MOVE) matchRecords(['text'], edited, pool);
    // A new file at the former path is no later state of these either.
    for (const { id } of unmatched) matchedIds.add(id);
  }

  const inReplacedFiles = occurrences.filter((occurrence) => !isEditedInPlace(occurrence));
  matchRecords(['fields', 'id'], inReplacedFiles);
  const relocated = listUnmatched(inReplacedFiles).filter(({ laterCopyId }) => laterCopyId !== null);
  for (const occurrence of relocated) matchedIds.add(occurrence.id);
  matchRecords(['text'], occurrences);
  return { matches, relocated };
}
