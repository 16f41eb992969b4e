import { hasConfidentialLabel } from '../../domain/confidential-label.ts';
import { SHORT_KEY_DIGITS } from '../../domain/item.ts';
import type { HiddenText, SourceRecord } from '../../domain/record.ts';
import { registerFile, type FileOwner } from '../files.ts';
import { assignDraw } from '../groups.ts';
import { isUnderAny, listLocationAliases } from '../locations.ts';
import type { Queries } from '../queries.ts';
import { computeRecordKeys } from '../record-keys.ts';
import { indexed } from '../search.ts';
import { convertDecisions, separateFlaggedRecords } from './002-decisions.ts';
import { joinEarlierStates } from './002-joins.ts';

const BATCH_SIZE = 200;
const LABELLED_EXTENSIONS = 'csv tsv tab psv xlsx xlsm json jsonl ndjson md markdown mdown mdx'.split(' ');

type RecordRow = Omit<SourceRecord<string>, 'hidden' | 'confidential' | 'original'> & {
  id: number;
  sourceId: number;
  hidden: string;
  isMail: number;
};

/** Each record becomes a revision and an occurrence, both with the id of its item. */
function convertRecords(sql: Queries, sources: ReadonlyMap<number, FileOwner>): void {
  let file = { id: 0, sourceId: 0, path: '' };
  for (let lastId = 0; ;) {
    const rows = sql.all<RecordRow>(
      `SELECT id, source_id AS sourceId, own_id AS ownId, source, sender, title, text, hidden, fields,
         EXISTS (SELECT 1 FROM originals_v1 WHERE item_id = id AND kind = 'mail') AS isMail
       FROM records JOIN items ON id = item_id WHERE id > ? ORDER BY id LIMIT ${BATCH_SIZE}`,
      lastId,
    );
    if (rows.length === 0) return;
    for (const row of rows) {
      const { id, sourceId, source: path } = row;
      if (file.sourceId !== sourceId || file.path !== path) {
        const source = sources.get(sourceId) as FileOwner;
        file = { id: registerFile(sql, source, source.kind === 'pasted' ? source.location : path).id, sourceId, path };
      }
      const hidden = JSON.parse(row.hidden) as HiddenText<string>[];
      const { contentKey, matchKey } = computeRecordKeys({ ...row, hidden }, !!row.isMail);
      sql.run(
        'INSERT INTO revisions SELECT item_id, item_id, ?, NULL, sender, title, text, hidden FROM records WHERE item_id = ?',
        contentKey,
        id,
      );
      sql.run(
        `INSERT INTO occurrences SELECT item_id, project_id, item_id, item_id, ?, 0, 0, substr(key, 1, ${SHORT_KEY_DIGITS}), ?,
           own_id, source, fetched_at, fields FROM records WHERE item_id = ?`,
        file.id,
        matchKey,
        id,
      );
      if (hasConfidentialLabel(JSON.parse(row.fields))) sql.run('UPDATE items SET confidential = 1 WHERE id = ?', id);
      lastId = id;
    }
  }
}

/** A further source either covers the record's own file, or had a copy at a path that format 1 did not keep. */
function convertSightings(sql: Queries, sources: ReadonlyMap<number, FileOwner>): void {
  const rows = sql.all<{ id: number; sourceId: number; path: string }>(
    `SELECT s.item_id AS id, s.source_id AS sourceId, o.path FROM sightings s JOIN occurrences o ON o.id = s.item_id
     JOIN items i ON i.id = s.item_id WHERE s.source_id != i.source_id`,
  );
  for (const [sourceId, sightings] of Map.groupBy(rows, (row) => row.sourceId)) {
    const source = sources.get(sourceId) as FileOwner;
    const roots = new Set(source.kind === 'pasted' ? [] : listLocationAliases(source.location));
    for (const [path, sharing] of Map.groupBy(sightings, (row) => row.path)) {
      const isCovered = listLocationAliases(path).some((alias) => isUnderAny(roots, alias));
      const sourcePath = source.kind === 'feed' ? [...roots].join() : source.location;
      const file = registerFile(sql, source, isCovered ? path : sourcePath);
      for (const { id } of isCovered ? [] : sharing) {
        sql.run(
          `INSERT INTO occurrences SELECT NULL, project_id, item_id, revision_id, ?, 0, 1, key, match_key, own_id, ?,
             fetched_at, fields FROM occurrences WHERE id = ?`,
          file.id,
          sourcePath,
          id,
        );
      }
    }
  }
}

/**
 * Has the next sync read each table, Markdown file and feed again. Format 1 stored neither a label outside a record's
 * own fields nor a later change to those fields.
 */
function invalidateStamps(sql: Queries): void {
  sql.run(
    `DELETE FROM stamps WHERE source_id IN (SELECT id FROM sources WHERE kind = 'feed')
       OR EXISTS (SELECT 1 FROM json_each(?) WHERE file LIKE '%.' || value)`,
    JSON.stringify(LABELLED_EXTENSIONS),
  );
}

/** Moves the rows of format 1 into the tables of format 2. */
export function convertToRevisions(sql: Queries): void {
  const sourceRows = sql.all<FileOwner>('SELECT id, kind, location, project_id AS projectId FROM sources');
  const sources = new Map(sourceRows.map((source) => [source.id, source]));
  convertRecords(sql, sources);
  convertSightings(sql, sources);
  invalidateStamps(sql);
  sql.run('INSERT INTO findings SELECT * FROM findings_v1 ORDER BY rowid');
  sql.run('INSERT INTO originals SELECT * FROM originals_v1');
  for (const { id, note } of sql.all<{ id: number; note: string }>('SELECT item_id AS id, note FROM notes'))
    sql.run('INSERT INTO note_search (rowid, words) VALUES (?, ?)', id, indexed(note));

  separateFlaggedRecords(sql);
  sql.run(
    'UPDATE revisions SET equivalent_to = leader_id FROM items WHERE items.id = item_id AND leader_id IS NOT NULL',
  );
  convertDecisions(sql);
  joinEarlierStates(sql);
  for (const leader of sql.column<number>('SELECT DISTINCT leader_id FROM items WHERE leader_id IS NOT NULL'))
    assignDraw(sql, leader);
  sql.run('INSERT OR IGNORE INTO stale_items SELECT id FROM items WHERE leader_id IS NOT NULL');

  for (const table of ['records', 'sightings', 'findings_v1', 'originals_v1']) sql.run(`DROP TABLE ${table}`);
  for (const column of ['decision', 'decided_at', 'decided_under']) sql.run(`ALTER TABLE undo DROP COLUMN ${column}`);
}
