import { confidentialIf, type SourceRecord } from '../domain/record.ts';
import { isUnderAny, listLocationAliases } from './locations.ts';
import { ID_LIST, type Sql } from './sql.ts';

/**
 * Tests the aliases of a location against the confidential sources of every persistent project, as they are at this
 * moment. Null where there is no such source.
 */
function createAliasTest(
  { persistent }: Sql,
  ignoredSourceIds: readonly number[] = [],
): ((aliases: readonly string[]) => boolean) | null {
  const sources = persistent.all<{ id: number; location: string }>(
    `SELECT s.id, location FROM sources s JOIN projects p ON p.id = s.project_id
     WHERE kind != 'pasted' AND (s.confidential OR p.confidential) AND s.id NOT IN (${ID_LIST})`,
    JSON.stringify(ignoredSourceIds),
  );
  if (sources.length === 0) return null;
  const sourceIds = new Set(sources.map(({ id }) => id));
  const roots = new Set(sources.flatMap(({ location }) => listLocationAliases(location)));
  // A symlink in a confidential directory can lead out of it, to a file that the source has read.
  const wasReadBySource = (location: string): boolean =>
    persistent
      .column<number>('SELECT source_id FROM files JOIN source_files ON file_id = id WHERE location = ?', location)
      .some((id) => sourceIds.has(id));
  return (aliases) => aliases.some((alias) => isUnderAny(roots, alias) || wasReadBySource(alias));
}

/**
 * Those of `ids` that are confidential now, or would be once `ignoredSourceIds` were deleted. Every read of item text
 * from the store takes its label from here.
 */
export function findConfidentialIds(
  sql: Sql,
  ids: readonly number[],
  ignoredSourceIds: readonly number[] = [],
): Set<number> {
  const confidentialIds = new Set<number>();
  if (ids.length === 0) return confidentialIds;
  const isConfidential = createAliasTest(sql, ignoredSourceIds);
  const rows = sql.all<{ id: number; isLabelled: number | null; aliases: string | null }>(
    `SELECT DISTINCT asked.id, i.confidential OR p.confidential OR s.confidential AS isLabelled,
       iif(s.id IS NULL, NULL, f.aliases) AS aliases
     FROM items asked CROSS JOIN projects p ON p.id = asked.project_id
     CROSS JOIN items i ON i.id = coalesce(asked.leader_id, asked.id) OR i.leader_id = coalesce(asked.leader_id, asked.id)
     LEFT JOIN occurrences o ON o.item_id = i.id LEFT JOIN files f ON f.id = o.file_id
     LEFT JOIN source_files sf ON sf.file_id = f.id
     LEFT JOIN sources s ON s.id = sf.source_id AND s.id NOT IN (${ID_LIST})
     WHERE asked.id IN (${ID_LIST})`,
    JSON.stringify(ignoredSourceIds),
    JSON.stringify(ids),
  );
  for (const [aliases, sharing] of Map.groupBy(rows, (row) => (row.isLabelled ? true : row.aliases))) {
    if (aliases === true || (aliases !== null && isConfidential?.(JSON.parse(aliases) as string[])))
      for (const { id } of sharing) confidentialIds.add(id);
  }
  return confidentialIds;
}

/** Whether `findConfidentialIds` would find any item of a project. It tests each file once, and not each item. */
export function hasConfidentialItems(sql: Sql, projectId: number): boolean {
  if (sql.get('SELECT 1 FROM items WHERE project_id = ? AND confidential', projectId)) return true;
  const ids = sql.column<number>(
    `SELECT (SELECT item_id FROM occurrences WHERE file_id = f.id) AS itemId FROM files f
     WHERE project_id = ? AND itemId IS NOT NULL`,
    projectId,
  );
  return findConfidentialIds(sql, ids).size > 0;
}

/** Confidentiality by location, for callers outside the store. */
export class Confidentiality {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** A test of a path or URL, valid for the sources as they are now. */
  createLocationTest(): (location: string) => boolean {
    const isConfidential = createAliasTest(this.#sql);
    return (location) => isConfidential?.(listLocationAliases(location)) ?? false;
  }

  /** Labels records that are not stored. Each one's `source` must be a path or URL. */
  labelRecords(records: readonly SourceRecord[]): SourceRecord[] {
    const isConfidentialLocation = this.createLocationTest();
    return records.map((record) => confidentialIf(record, record.source.measure(isConfidentialLocation)));
  }

  /** Stores the label on those of `ids` that would lose it when `sourceIds` are deleted. */
  persistLabels(ids: readonly number[], sourceIds: readonly number[]): void {
    const before = findConfidentialIds(this.#sql, ids);
    const losing = before.difference(findConfidentialIds(this.#sql, [...before], sourceIds));
    this.#sql.run(`UPDATE items SET confidential = 1 WHERE id IN (${ID_LIST})`, JSON.stringify([...losing]));
  }
}
