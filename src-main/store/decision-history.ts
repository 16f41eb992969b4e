import { resolveDecisions, type StoredDecision } from '../domain/decision.ts';
import { amend } from './evidence.ts';
import { GROUP_MEMBERS, listLeaderIds } from './groups.ts';
import type { Sql } from './sql.ts';

type DecisionRow = Omit<StoredDecision, 'isUndone' | 'replacedIds' | 'matchesText'> & {
  askedId: number;
  undoneId: number | null;
  replacedIds: string;
  matchesText: number | null;
};

/** The decisions on each item and on those merged with it, oldest first. An item with none has no entry. */
export function loadHistories(sql: Sql, ids: readonly number[]): Map<number, StoredDecision[]> {
  const rows = sql.all<DecisionRow>(
    `SELECT asked.id AS askedId, d.id, d.reviewer, d.verdict, d.rule, d.decided_at AS decidedAt,
       d.revision_id AS revisionId, d.criteria_version AS criteriaVersion, d.replaced_ids AS replacedIds,
       d.undone_id AS undoneId,
       seen.content_key = shown.content_key
         OR coalesce(seen.equivalent_to, seen.id) = coalesce(shown.equivalent_to, shown.id) AS matchesText
     FROM ${GROUP_MEMBERS} CROSS JOIN decisions d ON d.item_id = member.id
     CROSS JOIN items leader ON leader.id = coalesce(asked.leader_id, asked.id)
     LEFT JOIN revisions shown ON shown.id = leader.revision_id LEFT JOIN revisions seen ON seen.id = d.revision_id
     ORDER BY d.id`,
    JSON.stringify([...new Set(ids)]),
  );
  const undoneIds = new Set(rows.map(({ undoneId }) => undoneId));
  const histories = new Map<number, StoredDecision[]>();
  for (const { askedId, undoneId, replacedIds, matchesText, ...decision } of rows) {
    if (undoneId !== null) continue;
    if (!histories.has(askedId)) histories.set(askedId, []);
    histories.get(askedId)?.push({
      ...decision,
      isUndone: undoneIds.has(decision.id),
      replacedIds: JSON.parse(replacedIds) as number[],
      matchesText: !!matchesText,
    });
  }
  return histories;
}

/** Recomputes the decision in force and the queue, after a change to the decisions, text or group of `ids`. */
export function refreshItems(sql: Sql, ids: readonly number[]): void {
  const leaderIds = new Set(listLeaderIds(sql, ids));
  const allIds = [...leaderIds.union(new Set(ids))];
  amend(sql, allIds, () => {
    const histories = loadHistories(sql, [...leaderIds]);
    for (const id of allIds) {
      const { current, conflict, previousVerdict } = resolveDecisions(histories.get(id) ?? []);
      const hasConflict = conflict.length > 0;
      sql.run(
        `UPDATE items SET decision = ?, decision_rule = ?, decided_at = ?, decided_under = ?, has_conflict = ?,
           previous_verdict = ? WHERE id = ?`,
        hasConflict ? 'unsure' : (current?.verdict ?? null),
        hasConflict ? null : (current?.rule ?? null),
        current?.decidedAt ?? null,
        current?.criteriaVersion ?? null,
        +hasConflict,
        previousVerdict,
        id,
      );
    }
  });
}

/** Finishes a migration. It runs apart from it, so that a released migration does not depend on how queues are derived. */
export function refreshStaleItems(sql: Sql): void {
  if (!sql.get('SELECT 1 FROM stale_items')) return;
  sql.write(() => {
    refreshItems(sql, sql.column<number>('SELECT item_id FROM stale_items'));
    sql.run('DELETE FROM stale_items');
  });
}
