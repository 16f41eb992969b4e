import { dateOf } from '../domain/item.ts';
import type { Original, SourceRecord } from '../domain/record.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { indexed } from './search.ts';
import type { Sql } from './sql.ts';

const PIECE_BYTES = 2 ** 20;

type Searchable = Pick<SourceRecord<string>, 'ownId' | 'sender' | 'title' | 'text'>;

export function indexItem(sql: Sql, id: number, { ownId, sender, title, text }: Searchable): void {
  sql.run('INSERT INTO search (rowid, words) VALUES (?, ?)', id, indexed([ownId, sender, title, text].join('\n')));
}

export function insertOriginal(sql: Sql, revisionId: number, { kind, bytes }: Original): void {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = bytes.subarray(start, start + PIECE_BYTES);
    sql.run('INSERT INTO originals VALUES (?, ?, ?, ?)', revisionId, start, kind, piece);
  }
}

export function insertRevision(sql: Sql, itemId: number, contentKey: string, record: SourceRecord<string>): number {
  const { lastInsertRowid } = sql.run(
    'INSERT INTO revisions (item_id, content_key, sender, title, text, hidden) VALUES (?, ?, ?, ?, ?, ?)',
    itemId,
    contentKey,
    record.sender,
    record.title,
    record.text,
    JSON.stringify(record.hidden),
  );
  if (record.original) insertOriginal(sql, Number(lastInsertRowid), record.original);
  return Number(lastInsertRowid);
}

/**
 * Makes an occurrence the record that an item displays, and has it screened again. If its text is another revision,
 * all that was derived from the former text is dropped. The caller then calls `refreshItems`.
 */
export function setDisplayedOccurrence(sql: Sql, id: number, occurrenceId: number): void {
  const [record] = sql.all<Searchable & { revisionId: number; fields: string; sourceId: number | null }>(
    `SELECT o.revision_id AS revisionId, o.own_id AS ownId, o.fields, r.sender, r.title, r.text,
       (SELECT min(source_id) FROM source_files WHERE file_id = o.file_id) AS sourceId
     FROM occurrences o JOIN revisions r ON r.id = o.revision_id WHERE o.id = ?`,
    occurrenceId,
  );
  if (!record) return;
  const { changes } = sql.run(
    `UPDATE items SET revision_id = @revisionId, trust = NULL, released = 0, verdict_id = NULL, audit_id = NULL,
       failure = NULL, held_back = NULL, learner_score = NULL, calibration = NULL, field_verdict = NULL, field_rule = NULL
     WHERE id = @id AND revision_id IS NOT @revisionId`,
    { id, revisionId: record.revisionId },
  );
  if (changes > 0) {
    sql.run('DELETE FROM embeddings WHERE item_id = ?', id);
    sql.run(
      'UPDATE projects SET text_version = text_version + 1 WHERE id = (SELECT project_id FROM items WHERE id = ?)',
      id,
    );
  }
  sql.run(
    `UPDATE items SET occurrence_id = ?, screened_with = NULL, source_id = coalesce(?, source_id),
       dated_at = coalesce(?, dated_at) WHERE id = ?`,
    occurrenceId,
    record.sourceId,
    dateOf({ fields: new UntrustedText(record.fields) }),
    id,
  );
  sql.run('DELETE FROM search WHERE rowid = ?', id);
  indexItem(sql, id, record);
}

/** Whether an item exists and still has the text that a result is about. Without `revisionId`, any text will do. */
export function hasRevision(sql: Sql, id: number, revisionId?: number): boolean {
  const query = 'SELECT 1 FROM items WHERE id = ? AND revision_id = coalesce(?, revision_id)';
  return sql.get(query, id, revisionId ?? null) !== undefined;
}
