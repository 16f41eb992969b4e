import { hasConfidentialLabel } from '../domain/confidential-label.ts';
import type { Candidate, FileState, Matchable } from './change-matching.ts';
import { isMissingFile } from './files.ts';
import { getIdentity, type RecordKeys } from './record-keys.ts';
import type { OccurrenceReference } from './record-writer.ts';
import { ID_LIST, type Sql } from './sql.ts';

export const OCCURRENCE_COLUMNS = 'o.id, o.item_id AS itemId, o.revision_id AS revisionId, o.file_id AS fileId';

export interface StoredCandidate extends Candidate, OccurrenceReference {
  readonly isInferred: number;
  readonly isConfidential: number | null;
}

/** A test of whether a record has the file and id of one of `occurrences` that the owner marked confidential. */
export function createMarkedIdTest(occurrences: readonly StoredCandidate[]): (record: Matchable) => boolean {
  const getKey = ({ fileId, identity, contentKey }: Matchable): string => `${fileId} ${identity || contentKey}`;
  const marked = occurrences.filter((each) => each.isConfidential && !hasConfidentialLabel(JSON.parse(each.fields)));
  const keys = new Set(marked.map(getKey));
  return (record) => keys.has(getKey(record));
}

/** Finds the stored occurrences that the records of one read could be later states of. */
export class ChangeCandidates {
  readonly #sql: Sql;
  readonly #projectId: number;
  readonly #isMissing = new Map<string, boolean>();
  /** The own ids and content keys of the rows of missing tables. */
  #missingRowKeys: Set<string> | undefined;

  constructor(sql: Sql, projectId: number) {
    this.#sql = sql;
    this.#projectId = projectId;
  }

  isFileMissing(location: string): boolean {
    const isMissing = this.#isMissing.get(location) ?? isMissingFile(location);
    this.#isMissing.set(location, isMissing);
    return isMissing;
  }

  /** Whether a missing file of two or more records had one with this id or text. */
  resemblesMissingRow({ identity, contentKey }: RecordKeys): boolean {
    this.#missingRowKeys ??= this.#loadMissingRowKeys();
    return this.#missingRowKeys.has(contentKey) || (identity !== '' && this.#missingRowKeys.has(identity));
  }

  /** The current occurrences in `fileIds` other than `claimedIds`, and the state of each of those files. */
  load(
    fileIds: ReadonlySet<number>,
    claimedIds: ReadonlySet<number>,
  ): { occurrences: StoredCandidate[]; files: Map<number, FileState> } {
    const files = this.#sql
      .all<{ id: number; location: string; occurrenceIds: string }>(
        `SELECT id, location,
           (SELECT json_group_array(id) FROM occurrences WHERE file_id = f.id AND is_superseded = 0) AS occurrenceIds
         FROM files f WHERE id IN (${ID_LIST})`,
        JSON.stringify([...fileIds]),
      )
      .map((file) => ({ ...file, occurrenceIds: JSON.parse(file.occurrenceIds) as number[] }));
    const rows = this.#sql.all<StoredCandidate & { path: string; copyLocation: string | null }>(
      `SELECT ${OCCURRENCE_COLUMNS}, o.is_inferred AS isInferred, o.own_id AS identity,
         i.confidential OR (SELECT confidential FROM items WHERE id = i.leader_id) AS isConfidential,
         o.path, o.fields, o.match_key AS matchKey, r.content_key AS contentKey, p.doi, p.pmid, copy.id AS laterCopyId,
         f.location AS copyLocation
       FROM occurrences o JOIN revisions r ON r.id = o.revision_id JOIN items i ON i.id = o.item_id
       LEFT JOIN papers p ON p.item_id = o.item_id
       LEFT JOIN occurrences copy ON copy.id = (
         SELECT id FROM occurrences INDEXED BY occurrences_by_match WHERE match_key = o.match_key AND file_id > o.file_id
           AND item_id = o.item_id AND NOT is_superseded ORDER BY file_id DESC LIMIT 1)
       LEFT JOIN files f ON f.id = copy.file_id AND f.aliases != '[]'
       WHERE o.id IN (${ID_LIST}) ORDER BY o.id`,
      JSON.stringify(files.flatMap(({ occurrenceIds }) => occurrenceIds).filter((id) => !claimedIds.has(id))),
    );
    return {
      occurrences: rows.map((row) => ({
        ...row,
        identity: getIdentity(row.identity, row.path),
        laterCopyId: row.copyLocation === null || this.isFileMissing(row.copyLocation) ? null : row.laterCopyId,
      })),
      files: new Map(
        files.map(({ id, location, occurrenceIds }) => [
          id,
          { occurrenceCount: occurrenceIds.length, isMissing: this.isFileMissing(location) },
        ]),
      ),
    };
  }

  #loadMissingRowKeys(): Set<string> {
    const tables = this.#sql.all<{ id: number; location: string }>(
      `SELECT id, location FROM files f WHERE project_id = ?
         AND (SELECT 1 FROM occurrences WHERE file_id = f.id AND is_superseded = 0 LIMIT 1 OFFSET 1)`,
      this.#projectId,
    );
    const rows = this.#sql.all<{ ownId: string; contentKey: string }>(
      `SELECT own_id AS ownId, content_key AS contentKey FROM occurrences o JOIN revisions r ON r.id = o.revision_id
       WHERE file_id IN (${ID_LIST}) AND is_superseded = 0`,
      JSON.stringify(tables.filter(({ location }) => this.isFileMissing(location)).map(({ id }) => id)),
    );
    return new Set(rows.flatMap(({ ownId, contentKey }) => [ownId, contentKey]));
  }
}
