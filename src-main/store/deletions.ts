import { refreshItems } from './decision-history.ts';
import { GROUP_IDS, GROUP_MEMBERS } from './groups.ts';
import { repairDisplayedOccurrence } from './merges.ts';
import { getIdentity, listTombstoneKeys } from './record-keys.ts';
import { setDisplayedOccurrence } from './revisions.ts';
import { ID_LIST, type Sql } from './sql.ts';

/** For a query on `file_id`: no source but `@sourceId` covers the file. */
const IS_ONLY_SOURCE =
  'NOT EXISTS (SELECT 1 FROM source_files other WHERE other.file_id = o.file_id AND other.source_id != @sourceId)';

/** Whatever was derived from an item goes with it, through the schema's cascades. */
export class Deletions {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Deletes items with those merged with them. Only hashes of each record stay, so that a sync does not bring it back. */
  items(projectId: number, ids: readonly number[]): void {
    this.#sql.write(() => {
      const memberIds = JSON.stringify(
        this.#sql.column<number>(
          `SELECT member.id FROM ${GROUP_MEMBERS} WHERE asked.project_id = ?`,
          JSON.stringify(ids),
          projectId,
        ),
      );
      const records = this.#sql.all<{
        ownId: string;
        path: string;
        fileId: number;
        contentKey: string;
        matchKey: string;
      }>(
        `SELECT own_id AS ownId, path, file_id AS fileId, content_key AS contentKey, match_key AS matchKey
         FROM occurrences o JOIN revisions r ON r.id = o.revision_id WHERE o.item_id IN (${ID_LIST})`,
        memberIds,
      );
      const keys = records.flatMap((record) =>
        listTombstoneKeys({ ...record, identity: getIdentity(record.ownId, record.path) }, record.fileId),
      );
      this.#sql.run(
        'INSERT OR IGNORE INTO forgotten SELECT ?, value FROM json_each(?)',
        projectId,
        JSON.stringify(keys),
      );
      this.#sql.run(`DELETE FROM items WHERE id IN (${ID_LIST})`, memberIds);
    });
  }

  /** The unmerged items that lose an occurrence with this source. */
  listAffectedIds(sourceId: number): number[] {
    return this.#sql.column<number>(
      `SELECT DISTINCT coalesce(i.leader_id, i.id) FROM source_files sf CROSS JOIN occurrences o ON o.file_id = sf.file_id
       CROSS JOIN items i ON i.id = o.item_id WHERE sf.source_id = @sourceId AND ${IS_ONLY_SOURCE}`,
      { sourceId },
    );
  }

  /** Deletes the occurrences of `leaderIds` that only this source has. Returns how many items had no other, and are gone. */
  deleteOccurrences(sourceId: number, leaderIds: readonly number[]): number {
    return this.#sql.write(() => {
      let deletedCount = 0;
      for (const leader of leaderIds) {
        const inGroup = `FROM occurrences AS o WHERE item_id IN (${GROUP_IDS})`;
        this.#sql.run(`DELETE ${inGroup} AND ${IS_ONLY_SOURCE}`, { leader, sourceId });
        if (this.#sql.get(`SELECT 1 ${inGroup}`, { leader })) this.#repairGroup(leader);
        else
          deletedCount += Math.sign(this.#sql.run(`DELETE FROM items WHERE id IN (${GROUP_IDS})`, { leader }).changes);
      }
      return deletedCount;
    });
  }

  /** Deletes a source with whatever `deleteOccurrences` has not yet. Returns how many more items that deleted. */
  source(sourceId: number): number {
    return this.#sql.write(() => {
      const deletedCount = this.deleteOccurrences(sourceId, this.listAffectedIds(sourceId));
      this.#sql.run(
        `DELETE FROM files WHERE id IN (SELECT file_id FROM source_files o WHERE source_id = @sourceId AND ${IS_ONLY_SOURCE})`,
        { sourceId },
      );
      this.#sql.run(
        `UPDATE items SET source_id = (
           SELECT min(sf.source_id) FROM items l JOIN occurrences o ON o.id = l.occurrence_id
           JOIN source_files sf ON sf.file_id = o.file_id
           WHERE l.id = coalesce(items.leader_id, items.id) AND sf.source_id != @sourceId)
         WHERE source_id = @sourceId`,
        { sourceId },
      );
      this.#sql.run('DELETE FROM sources WHERE id = ?', sourceId);
      return deletedCount;
    });
  }

  /** The search indexes keep a deleted item's words until they are rewritten. */
  purgeIndex(): void {
    for (const table of ['search', 'note_search']) this.#sql.run(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
  }

  /** Returns whether the project had no source, and so is gone. */
  projectIfEmpty(id: number): boolean {
    const query = 'DELETE FROM projects WHERE id = @id AND NOT EXISTS (SELECT 1 FROM sources WHERE project_id = @id)';
    return this.#sql.run(query, { id }).changes > 0;
  }

  project(id: number): void {
    this.#sql.run('DELETE FROM projects WHERE id = ?', id);
  }

  /** After a group has lost some occurrences: its notes, decisions and draws stay, and the lost texts are erased. */
  #repairGroup(leader: number): void {
    const parameters = { leader };
    const members = this.#sql.all<{ id: number; occurrenceId: number | null }>(
      `SELECT id, (SELECT max(id) FROM occurrences WHERE item_id = i.id) AS occurrenceId FROM items i
       WHERE leader_id = @leader AND NOT EXISTS (SELECT 1 FROM occurrences WHERE id = i.occurrence_id)`,
      parameters,
    );
    for (const { id, occurrenceId } of members) {
      if (occurrenceId !== null) setDisplayedOccurrence(this.#sql, id, occurrenceId);
      else {
        this.#sql.run(
          'UPDATE items SET occurrence_id = NULL, revision_id = NULL, is_merge_pending = 0 WHERE id = ?',
          id,
        );
        this.#sql.run('DELETE FROM search WHERE rowid = ?', id);
      }
    }
    repairDisplayedOccurrence(this.#sql, leader);
    this.#sql.run(
      'UPDATE occurrences SET is_superseded = 0 WHERE id = (SELECT occurrence_id FROM items WHERE id = @leader)',
      parameters,
    );
    // The row of an erased revision stays, since decisions refer to it.
    const erasedIds = JSON.stringify(
      this.#sql.column<number>(
        `UPDATE revisions SET sender = '', title = '', text = '', hidden = '[]' WHERE item_id IN (${GROUP_IDS})
           AND id NOT IN (SELECT revision_id FROM occurrences WHERE item_id IN (${GROUP_IDS})) RETURNING id`,
        parameters,
      ),
    );
    for (const table of ['findings', 'originals'])
      this.#sql.run(`DELETE FROM ${table} WHERE revision_id IN (${ID_LIST})`, erasedIds);
    this.#sql.run(
      `DELETE FROM verdicts WHERE revision_id IN (${ID_LIST}) AND item_id IN (${GROUP_IDS})`,
      erasedIds,
      parameters,
    );
    refreshItems(this.#sql, [leader]);
  }
}
