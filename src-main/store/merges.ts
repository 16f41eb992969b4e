import type { Trust } from '../domain/screening.ts';
import { findConfidentialIds } from './confidentiality.ts';
import { refreshItems } from './decision-history.ts';
import { assignDraw, GROUP_IDS } from './groups.ts';
import { findSamePaper } from './papers.ts';
import { setDisplayedOccurrence } from './revisions.ts';
import { ID_LIST, type Sql } from './sql.ts';

/** The equivalence class of the revision that the item `@name` displays. */
function selectEquivalenceClass(name: string): string {
  return `(SELECT coalesce(r.equivalent_to, r.id) FROM items i JOIN revisions r ON r.id = i.revision_id WHERE i.id = @${name})`;
}

/** Makes decisions on the text of `id` hold for that of `leader`, and the reverse. */
function markEquivalent(sql: Sql, leader: number, id: number): void {
  sql.run(
    `UPDATE revisions SET equivalent_to = ${selectEquivalenceClass('leader')}
     WHERE item_id IN (SELECT @id UNION ALL SELECT id FROM items WHERE leader_id = @leader AND previous_leader_id = @id)
       AND coalesce(equivalent_to, id) = ${selectEquivalenceClass('id')}`,
    { leader, id },
  );
}

/** Merges `id`, with whatever was merged into it, into `leader`. Neither may be merged into a third item. */
export function mergeItem(sql: Sql, leader: number, id: number, { isPending }: { isPending: boolean }): void {
  sql.run(
    'UPDATE items SET leader_id = ?, previous_leader_id = coalesce(previous_leader_id, leader_id) WHERE leader_id = ?',
    leader,
    id,
  );
  sql.run('UPDATE items SET leader_id = ?, is_merge_pending = ? WHERE id = ?', leader, +isPending, id);
  if (!isPending) markEquivalent(sql, leader, id);
  assignDraw(sql, leader);
  refreshItems(sql, [id]);
}

/** Has an item display a record of its own group, if it does not: a current, unflagged one with an abstract if it can. */
export function repairDisplayedOccurrence(sql: Sql, leader: number): void {
  const [best] = sql.all<{ id: number; isDisplayed: number }>(
    `SELECT o.id, o.id IS (SELECT occurrence_id FROM items WHERE id = @leader) AS isDisplayed
     FROM occurrences o JOIN items i ON i.id = o.item_id LEFT JOIN papers p ON p.item_id = i.id
     WHERE o.item_id IN (${GROUP_IDS})
     ORDER BY isDisplayed DESC, o.is_superseded, o.revision_id IS (SELECT revision_id FROM items WHERE id = @leader) DESC,
       i.is_merge_pending, i.trust IS 'benign' DESC, p.has_abstract DESC, o.revision_id DESC, o.id LIMIT 1`,
    { leader },
  );
  if (best && !best.isDisplayed) setDisplayedOccurrence(sql, leader, best.id);
}

/** Makes a merged item separate again, with the notes, decisions and draw that it had. Both stay confidential. */
export function splitItem(sql: Sql, leader: number, id: number): void {
  const parameters = { leader, id };
  if (findConfidentialIds(sql, [leader]).size > 0)
    sql.run('UPDATE items SET confidential = 1 WHERE id IN (@leader, @id)', parameters);
  sql.run(
    `WITH RECURSIVE moved (id) AS (SELECT @id UNION
       SELECT i.id FROM moved JOIN items i ON i.leader_id = @leader AND i.previous_leader_id = moved.id)
     UPDATE items SET leader_id = nullif(@id, id), previous_leader_id = iif(id = @id, NULL, nullif(previous_leader_id, @id)),
       is_merge_pending = is_merge_pending AND id != @id
     WHERE id IN moved`,
    parameters,
  );
  sql.run(
    `UPDATE revisions SET equivalent_to = (SELECT revision_id FROM items WHERE id = @id)
     WHERE item_id IN (SELECT @id UNION ALL SELECT id FROM items WHERE leader_id = @id)
       AND coalesce(equivalent_to, id) = ${selectEquivalenceClass('id')}`,
    parameters,
  );
  for (const each of [id, leader]) {
    repairDisplayedOccurrence(sql, each);
    assignDraw(sql, each);
  }
  refreshItems(sql, [leader, id]);
}

interface ScreenedMember {
  readonly id: number;
  readonly leader: number;
  readonly trust: Trust;
  readonly leaderTrust: Trust;
  readonly isPending: number;
  readonly replacedOccurrenceId: number | null;
  readonly hasSameText: number;
}

/** Completes the merge of a screened record. An edit of the displayed text replaces it, and so does a first abstract. */
function completeMerge(sql: Sql, leader: number, id: number): void {
  const [member] = sql.all<{ occurrenceId: number; isEdit: number | null; isFuller: number | null }>(
    `SELECT m.occurrence_id AS occurrenceId, replaced.revision_id = l.revision_id AS isEdit,
       m.trust = 'benign' AND own.has_abstract AND NOT shown.has_abstract AS isFuller
     FROM items m JOIN items l ON l.id = @leader JOIN revisions r ON r.id = l.revision_id
     LEFT JOIN papers own ON own.item_id = m.id LEFT JOIN papers shown ON shown.item_id = r.item_id
     LEFT JOIN occurrences replaced ON replaced.id = m.replaced_occurrence_id WHERE m.id = @id`,
    { leader, id },
  );
  sql.run('UPDATE items SET is_merge_pending = 0, replaced_occurrence_id = NULL WHERE id = ?', id);
  if (member?.isEdit && !member.isFuller) sql.run('UPDATE items SET done = 0 WHERE id = ?', leader);
  else markEquivalent(sql, leader, id);
  if (!member?.isEdit && !member?.isFuller) return;
  setDisplayedOccurrence(sql, leader, member.occurrenceId);
  sql.run(
    'UPDATE items SET (trust, screened_with) = (SELECT trust, screened_with FROM items WHERE id = ?) WHERE id = ?',
    id,
    leader,
  );
  refreshItems(sql, [leader]);
}

/** Takes a record out of a paper whose trust it does not share. It joins another item of that paper that does. */
function separateRecord(sql: Sql, { id, leader, trust, replacedOccurrenceId }: ScreenedMember): void {
  sql.run('UPDATE occurrences SET is_superseded = 0 WHERE id = ?', replacedOccurrenceId);
  sql.run('UPDATE items SET replaced_occurrence_id = NULL WHERE id = ?', id);
  splitItem(sql, leader, id);
  const other = findSamePaper(sql, id, trust);
  if (other === undefined) return;
  mergeItem(sql, other, id, { isPending: true });
  completeMerge(sql, other, id);
}

/**
 * Settles the merges that the screening of `ids` bears on. A flagged record never shares an item with an unflagged
 * one, so it neither replaces that text nor inherits its decision.
 */
export function settleMerges(sql: Sql, ids: readonly number[]): void {
  const list = JSON.stringify(ids);
  const members = sql.all<ScreenedMember>(
    `SELECT m.id, l.id AS leader, m.trust, l.trust AS leaderTrust, m.is_merge_pending AS isPending,
       m.replaced_occurrence_id AS replacedOccurrenceId, own.content_key = shown.content_key AS hasSameText
     FROM items m CROSS JOIN items l ON l.id = m.leader_id
     JOIN revisions own ON own.id = m.revision_id JOIN revisions shown ON shown.id = l.revision_id
     WHERE m.id IN (SELECT id FROM items WHERE leader_id IN (${ID_LIST}) UNION ${ID_LIST})
       AND m.screened_with = l.screened_with
       AND EXISTS (SELECT 1 FROM occurrences WHERE item_id = m.id AND NOT is_superseded) ORDER BY m.id`,
    list,
    list,
  );
  for (const member of members) {
    const { id, leader, trust, leaderTrust, isPending, hasSameText } = member;
    if (trust !== leaderTrust && !hasSameText && (isPending || leaderTrust === 'benign')) separateRecord(sql, member);
    else if (isPending) completeMerge(sql, leader, id);
  }
}

/** Merges and splits that the owner asks for. */
export class Merges {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  hasPendingMerges(projectId: number): boolean {
    const query = 'SELECT 1 FROM items WHERE leader_id IS NOT NULL AND is_merge_pending AND +project_id = ?';
    return this.#sql.get(query, projectId) !== undefined;
  }

  /** Both must be unmerged items. */
  merge(leader: number, id: number): void {
    this.#sql.write(() => mergeItem(this.#sql, leader, id, { isPending: false }));
  }

  /** Returns false, and changes nothing, where `id` is not merged or either side would be left with no record. */
  split(id: number): boolean {
    return this.#sql.write(() => {
      const [leader] = this.#sql.column<number>(
        `SELECT leader_id FROM items m WHERE id = ? AND occurrence_id IS NOT NULL
           AND EXISTS (SELECT 1 FROM occurrences WHERE item_id = m.leader_id)`,
        id,
      );
      if (leader !== undefined) splitItem(this.#sql, leader, id);
      return leader !== undefined;
    });
  }
}
