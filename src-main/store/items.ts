import type { Item } from '../domain/item.ts';
import { mapRecord, type HiddenText, type Original } from '../domain/record.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { findConfidentialIds, hasConfidentialItems } from './confidentiality.ts';
import { GROUP_IDS, listLeaderIds } from './groups.ts';
import { hasRevision } from './revisions.ts';
import { ID_LIST, type Sql } from './sql.ts';

type TextField = 'ownId' | 'source' | 'sender' | 'title' | 'text' | 'hidden' | 'fields';
type ItemRow = Omit<Item, TextField | 'confidential' | 'original'> & Record<TextField, string>;

function toItem(row: ItemRow, confidential: boolean): Item {
  const record = { ...row, confidential, hidden: JSON.parse(row.hidden) as HiddenText<string>[] };
  return { ...row, ...mapRecord(record, (text) => new UntrustedText(text, confidential)) };
}

export class Items {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Each item with the record that it displays, in the order asked for, without any that were deleted. */
  load(ids: readonly number[]): Item[] {
    return this.#load('items i ON i.id = asked.value CROSS JOIN occurrences o ON o.id = i.occurrence_id', ids);
  }

  /** Each occurrence with the item that it was imported as, in the order asked for. */
  loadOccurrences(occurrenceIds: readonly number[]): Item[] {
    return this.#load('occurrences o ON o.id = asked.value CROSS JOIN items i ON i.id = o.item_id', occurrenceIds);
  }

  /** Whether the item still has the text that a result is about. */
  hasRevision(id: number, revisionId: number): boolean {
    return hasRevision(this.#sql, id, revisionId);
  }

  /** Increases whenever the text of one of the project's items is replaced. */
  getTextVersion(projectId: number): number {
    return this.#sql.column<number>('SELECT text_version FROM projects WHERE id = ?', projectId)[0] ?? 0;
  }

  ids(projectId: number): number[] {
    return this.#sql.column<number>('SELECT id FROM items WHERE project_id = ? ORDER BY id', projectId);
  }

  /** By the own id or key of any occurrence, present or former, oldest first. A merged item finds its leader. */
  named(projectId: number, name: string): { id: number; source: string; key: string; isSuperseded: number }[] {
    return this.#sql.all(
      `SELECT coalesce(i.leader_id, i.id) AS id, o.path AS source, o.key, o.is_superseded AS isSuperseded
       FROM occurrences o CROSS JOIN items i ON i.id = o.item_id
       WHERE o.project_id = @projectId AND o.id IN (
         SELECT id FROM occurrences WHERE own_id = @name AND own_id != ''
         UNION ALL SELECT id FROM occurrences WHERE key = @name)
       ORDER BY o.id`,
      { projectId, name },
    );
  }

  anyConfidential(projectId: number): boolean {
    return hasConfidentialItems(this.#sql, projectId);
  }

  listConfidentialIds(ids: readonly number[]): number[] {
    return [...findConfidentialIds(this.#sql, ids)];
  }

  markConfidential(ids: readonly number[]): void {
    this.#sql.run(`UPDATE items SET confidential = 1 WHERE id IN (${ID_LIST})`, JSON.stringify(ids));
  }

  /** The mail or citation as it came, of the text that the item displays. */
  original(id: number): Original | undefined {
    const [revisionId] = this.#sql.column<number>('SELECT revision_id FROM items WHERE id = ?', id);
    return revisionId === undefined ? undefined : this.loadOriginal(revisionId);
  }

  loadOriginal(revisionId: number): Original | undefined {
    const query = 'SELECT kind, bytes FROM originals WHERE revision_id = ? ORDER BY start';
    const pieces = this.#sql.all<Original>(query, revisionId);
    return pieces[0] && { kind: pieces[0].kind, bytes: Buffer.concat(pieces.map(({ bytes }) => bytes)) };
  }

  /** The occurrences of the records that are merged in an item and not displayed. Exact copies are listed once. */
  listDuplicateOccurrenceIds(leader: number): number[] {
    return this.#sql.column<number>(
      `SELECT min(id) FROM occurrences WHERE item_id IN (${GROUP_IDS}) AND NOT is_superseded
         AND item_id != (SELECT o.item_id FROM items i JOIN occurrences o ON o.id = i.occurrence_id WHERE i.id = @leader)
       GROUP BY item_id ORDER BY item_id`,
      { leader },
    );
  }

  /** For each id, the item that is judged in its place: itself, unless it is merged into another. */
  leadersOf(ids: readonly number[]): number[] {
    return listLeaderIds(this.#sql, ids);
  }

  /** One item for each paper, and every other item. */
  leaders(projectId: number): number[] {
    return this.#sql.column<number>(
      'SELECT id FROM items WHERE project_id = ? AND leader_id IS NULL ORDER BY id',
      projectId,
    );
  }

  #load(joins: string, ids: readonly number[]): Item[] {
    const rows = this.#sql.all<ItemRow>(
      `SELECT i.id, i.project_id AS projectId, o.id AS occurrenceId, r.id AS revisionId, o.key, o.fetched_at AS fetchedAt,
         o.own_id AS ownId, o.path AS source, o.fields, r.sender, r.title, r.text, r.hidden
       FROM json_each(?) asked CROSS JOIN ${joins} CROSS JOIN revisions r ON r.id = o.revision_id ORDER BY asked.key`,
      JSON.stringify(ids),
    );
    const confidentialIds = findConfidentialIds(
      this.#sql,
      rows.map(({ id }) => id),
    );
    return rows.map((row) => toItem(row, confidentialIds.has(row.id)));
  }
}
