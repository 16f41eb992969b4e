import { OWNER_REVIEWER } from '../../domain/decision.ts';
import type { Queries } from '../queries.ts';

interface ItemState {
  readonly verdict: string | null;
  readonly decidedAt: number | null;
  readonly criteriaVersion: number | null;
}

const STATE = 'decision AS verdict, decided_at AS decidedAt, decided_under AS criteriaVersion';

/**
 * Format 1 let a flagged record share a paper with unflagged ones, and even be its text. Each becomes a separate item,
 * which keeps the decision only if it was the paper's text when that was made.
 */
export function separateFlaggedRecords(sql: Queries): void {
  const rows = sql.all<{ id: number; leader: number; trust: string | null; keepsDecision: number | null }>(
    `SELECT i.id, coalesce(i.leader_id, i.id) AS leader, i.trust,
       i.leader_id IS NULL AND i.decided_at >= r.fetched_at AS keepsDecision
     FROM items i JOIN records r ON r.item_id = i.id LEFT JOIN papers p ON p.item_id = i.id
     WHERE i.leader_id IS NOT NULL OR i.id IN (SELECT leader_id FROM items)
     ORDER BY i.leader_id IS NOT NULL, p.has_abstract DESC, i.id`,
  );
  for (const members of Map.groupBy(rows, ({ leader }) => leader).values()) {
    const leader = members.find(({ trust }) => trust === 'benign');
    const flagged = members.filter(({ trust }) => trust !== null && trust !== 'benign');
    if (!leader || flagged.length === 0) continue;
    for (const member of members) {
      const isSeparate = member === leader || flagged.includes(member);
      sql.run('UPDATE items SET leader_id = ? WHERE id = ?', isSeparate ? null : leader.id, member.id);
      sql.run('INSERT OR IGNORE INTO stale_items VALUES (?)', member.id);
    }
    for (const { id } of flagged.filter(({ keepsDecision }) => !keepsDecision)) {
      sql.run('UPDATE items SET decision = NULL, done = 0 WHERE id = ?', id);
      sql.run('DELETE FROM undo WHERE item_id = ?', id);
    }
  }
}

/** Rebuilds each item's history from its undo steps, each of which holds the state before it, and its present state. */
export function convertDecisions(sql: Queries): void {
  // Format 1 wrote each step for every record that a paper had at the time.
  sql.run(
    `UPDATE OR IGNORE undo SET item_id = leader_id FROM items WHERE items.id = item_id AND leader_id IS NOT NULL`,
  );
  sql.run('DELETE FROM undo WHERE item_id IN (SELECT id FROM items WHERE leader_id IS NOT NULL)');
  const items = sql.all<ItemState & { id: number }>(
    `SELECT id, ${STATE} FROM items WHERE leader_id IS NULL AND (decision IS NOT NULL OR id IN (SELECT item_id FROM undo))
     ORDER BY decided_at, id`,
  );
  for (const { id, ...present } of items) {
    const steps = sql.all<ItemState & { step: number }>(
      `SELECT step, ${STATE} FROM undo WHERE item_id = ? ORDER BY step`,
      id,
    );
    let replacedIds: number[] = [];
    for (const [index, { verdict, decidedAt, criteriaVersion }] of [...steps, present].entries()) {
      const before = steps[index - 1];
      if (verdict === null || (verdict === before?.verdict && decidedAt === before.decidedAt)) continue;
      const { lastInsertRowid } = sql.run(
        'INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, NULL, ?, ?, ?, NULL)',
        id,
        id,
        OWNER_REVIEWER,
        verdict,
        criteriaVersion,
        decidedAt,
        JSON.stringify(replacedIds),
      );
      replacedIds = [Number(lastInsertRowid)];
      if (before)
        sql.run('UPDATE undo SET decision_id = ? WHERE item_id = ? AND step = ?', lastInsertRowid, id, before.step);
    }
  }
}
