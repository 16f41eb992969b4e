import { hash } from 'node:crypto';
import { basename, relative, sep } from 'node:path';
import { dateOf, SHORT_KEY_DIGITS, shortKey } from '../domain/item.ts';
import { hasBody, paperKeys } from '../domain/paper.ts';
import type { SourceRecord } from '../domain/record.ts';
import { refreshItems } from './decision-history.ts';
import type { FileOwner } from './files.ts';
import { mergeItem } from './merges.ts';
import { findSamePaper, savePaperKeys, type StoredPaperKeys } from './papers.ts';
import type { RecordKeys } from './record-keys.ts';
import { indexItem, insertOriginal, insertRevision, setDisplayedOccurrence } from './revisions.ts';
import type { Sql } from './sql.ts';

export interface Arrival {
  /** The record's item. For a further record of a paper, an item that is merged into that paper. */
  readonly id: number;
  readonly occurrenceId: number;
  /**
   * `merged` is a further occurrence of an item. `updated` is a known one with another path or other fields, and
   * `changed` one with another text.
   */
  readonly outcome: 'added' | 'known' | 'merged' | 'updated' | 'changed';
}

export interface IncomingRecord extends RecordKeys {
  readonly record: SourceRecord;
  readonly plain: SourceRecord<string>;
  readonly fileId: number;
}

export interface OccurrenceReference {
  readonly id: number;
  readonly itemId: number;
  readonly revisionId: number;
  readonly fileId: number;
}

export function getPaperKeys(record: SourceRecord): StoredPaperKeys {
  return { doi: null, pmid: null, title: null, ...paperKeys(record) };
}

/** Writes what an import has found a record to be. Every method runs in the caller's transaction. */
export class RecordWriter {
  readonly #sql: Sql;
  readonly #source: FileOwner;

  constructor(sql: Sql, source: FileOwner) {
    this.#sql = sql;
    this.#source = source;
  }

  /** Adds an item, and merges it into its paper if the project has that. */
  addItem(incoming: IncomingRecord): Arrival {
    const { id, occurrenceId, isPaper } = this.#insertItem(incoming);
    const leader = isPaper ? findSamePaper(this.#sql, id) : undefined;
    if (leader !== undefined) mergeItem(this.#sql, leader, id, { isPending: true });
    return { id, occurrenceId, outcome: leader === undefined ? 'added' : 'merged' };
  }

  addCopy(incoming: IncomingRecord, { itemId, revisionId }: OccurrenceReference): Arrival {
    return { id: itemId, occurrenceId: this.#insertOccurrence(incoming, itemId, revisionId), outcome: 'merged' };
  }

  moveOccurrence(incoming: IncomingRecord, from: OccurrenceReference): Arrival {
    const occurrenceId = this.#insertOccurrence(incoming, from.itemId, from.revisionId);
    this.replaceOccurrence(from, occurrenceId);
    return { id: from.itemId, occurrenceId, outcome: 'updated' };
  }

  /** Supersedes `from` by `occurrenceId`, which holds the same text in another file. */
  replaceOccurrence(from: OccurrenceReference, occurrenceId: number): void {
    this.#supersede(from);
    this.#display(from.itemId, occurrenceId, 'occurrence_id', from.id);
    // A file that is moved back has its former size and time, so its stamp would hide it.
    const readers = this.#sql.all<{ id: number; location: string; path: string }>(
      'SELECT id, location, path FROM source_files JOIN sources ON id = source_id WHERE file_id = ?',
      from.fileId,
    );
    for (const { id, location, path } of readers) {
      const name = relative(location, path).replaceAll(sep, '/') || basename(path);
      this.#sql.run('DELETE FROM stamps WHERE source_id = ? AND file = ?', id, name);
    }
  }

  updateFields({ record, plain, matchKey }: IncomingRecord, { id, itemId, revisionId }: OccurrenceReference): Arrival {
    this.#sql.run(
      'UPDATE occurrences SET own_id = ?, fields = ?, match_key = ? WHERE id = ?',
      plain.ownId,
      plain.fields,
      matchKey,
      id,
    );
    if (record.original) {
      this.#sql.run('DELETE FROM originals WHERE revision_id = ?', revisionId);
      insertOriginal(this.#sql, revisionId, record.original);
    }
    this.#savePaperKeys(itemId, record);
    this.#display(itemId, id, 'revision_id', revisionId);
    return { id: itemId, occurrenceId: id, outcome: 'updated' };
  }

  /** Adds a revision. That of an unflagged paper waits as a merged item, and replaces the text once it is screened. */
  reviseText(incoming: IncomingRecord, from: OccurrenceReference): Arrival {
    const { itemId } = from;
    const [state] = this.#sql.all<{ leader: number; isClearedPaper: number; isDisplayed: number }>(
      `SELECT l.id AS leader, l.revision_id = ? AS isDisplayed,
         l.trust IS 'benign' AND NOT i.is_merge_pending AND i.id IN (SELECT item_id FROM papers) AS isClearedPaper
       FROM items i JOIN items l ON l.id = coalesce(i.leader_id, i.id) WHERE i.id = ?`,
      from.revisionId,
      itemId,
    );
    this.#supersede(from);
    if (state?.isClearedPaper) {
      const { id, occurrenceId } = this.#insertItem(incoming);
      this.#sql.run('UPDATE items SET replaced_occurrence_id = ? WHERE id = ?', from.id, id);
      mergeItem(this.#sql, state.leader, id, { isPending: true });
      return { id, occurrenceId, outcome: 'changed' };
    }
    const [knownRevisionId] = this.#sql.column<number>(
      'SELECT r.id FROM occurrences o JOIN revisions r ON r.id = o.revision_id WHERE o.item_id = ? AND r.content_key = ?',
      itemId,
      incoming.contentKey,
    );
    const revisionId = knownRevisionId ?? insertRevision(this.#sql, itemId, incoming.contentKey, incoming.plain);
    const occurrenceId = this.#insertOccurrence(incoming, itemId, revisionId);
    // A copy that catches up with an earlier edit leaves the latest text displayed.
    if (state && (state.isDisplayed || knownRevisionId === undefined)) {
      const ids = [...new Set(state.isDisplayed ? [itemId, state.leader] : [itemId])];
      this.#savePaperKeys(itemId, incoming.record);
      for (const id of ids) {
        setDisplayedOccurrence(this.#sql, id, occurrenceId);
        this.#sql.run('UPDATE items SET done = 0 WHERE id = ?', id);
      }
      refreshItems(this.#sql, ids);
    }
    return { id: itemId, occurrenceId, outcome: 'changed' };
  }

  #supersede({ id }: OccurrenceReference): void {
    this.#sql.run('UPDATE occurrences SET is_superseded = 1 WHERE id = ?', id);
  }

  /** Displays an occurrence on an item and its leader, where their `column` has `value`. */
  #display(itemId: number, occurrenceId: number, column: 'occurrence_id' | 'revision_id', value: number): void {
    const ids = this.#sql.column<number>(
      `SELECT id FROM items WHERE id IN (@itemId, (SELECT leader_id FROM items WHERE id = @itemId)) AND ${column} = @value`,
      { itemId, value },
    );
    for (const id of ids) setDisplayedOccurrence(this.#sql, id, occurrenceId);
    refreshItems(this.#sql, ids);
  }

  /** Returns whether the record is a paper. */
  #savePaperKeys(id: number, record: SourceRecord): boolean {
    const keys = getPaperKeys(record);
    const isPaper = Object.values(keys).some(Boolean);
    if (isPaper) savePaperKeys(this.#sql, id, keys, hasBody(record));
    return isPaper;
  }

  #insertItem(incoming: IncomingRecord): { id: number; occurrenceId: number; isPaper: boolean } {
    const { record, plain, contentKey } = incoming;
    const { lastInsertRowid } = this.#sql.run(
      'INSERT INTO items (project_id, source_id, confidential, dated_at) VALUES (?, ?, 0, ?)',
      this.#source.projectId,
      this.#source.id,
      dateOf(record) ?? Date.now(),
    );
    const id = Number(lastInsertRowid);
    const revisionId = insertRevision(this.#sql, id, contentKey, plain);
    const occurrenceId = this.#insertOccurrence(incoming, id, revisionId);
    this.#sql.run('UPDATE items SET revision_id = ?, occurrence_id = ? WHERE id = ?', revisionId, occurrenceId, id);
    indexItem(this.#sql, id, plain);
    return { id, occurrenceId, isPaper: this.#savePaperKeys(id, record) };
  }

  #insertOccurrence({ record, plain, fileId, matchKey }: IncomingRecord, itemId: number, revisionId: number): number {
    const { projectId } = this.#source;
    const key = shortKey(record);
    const [holderId = itemId] = this.#sql.column<number>(
      'SELECT item_id FROM occurrences WHERE key = ? AND project_id = ? LIMIT 1',
      key,
      projectId,
    );
    const { lastInsertRowid } = this.#sql.run(
      `INSERT INTO occurrences (project_id, item_id, revision_id, file_id, key, match_key, own_id, path, fetched_at, fields)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      projectId,
      itemId,
      revisionId,
      fileId,
      holderId === itemId ? key : hash('sha256', `${key} ${itemId}`).slice(0, SHORT_KEY_DIGITS),
      matchKey,
      plain.ownId,
      plain.source,
      Date.now(),
      plain.fields,
    );
    return Number(lastInsertRowid);
  }
}
