import type { Queries } from './queries.ts';

/** The item `@leader` and the items merged into it. Its notes, decisions and draws are those of all of them. */
export const GROUP_IDS = 'SELECT @leader UNION ALL SELECT id FROM items WHERE leader_id = @leader';

/** Binds a list of ids, and joins each (`asked`) to every item of its group (`member`). */
export const GROUP_MEMBERS = `json_each(?) list CROSS JOIN items asked ON asked.id = list.value CROSS JOIN items member
  ON member.id = coalesce(asked.leader_id, asked.id) OR member.leader_id = coalesce(asked.leader_id, asked.id)`;

/** For each id that exists, in order, the item that it is merged into, or itself. */
export function listLeaderIds(sql: Queries, ids: readonly number[]): number[] {
  return sql.column<number>(
    'SELECT coalesce(i.leader_id, i.id) FROM json_each(?) asked CROSS JOIN items i ON i.id = asked.value ORDER BY asked.key',
    JSON.stringify(ids),
  );
}

/** Makes the earliest audit draw of a group count for its leader. */
export function assignDraw(sql: Queries, leader: number): void {
  const parameters = { leader };
  sql.run(`UPDATE recall_draws SET holder_id = NULL WHERE item_id IN (${GROUP_IDS})`, parameters);
  sql.run(
    `UPDATE recall_draws SET holder_id = @leader
     WHERE item_id = (SELECT item_id FROM recall_draws WHERE item_id IN (${GROUP_IDS}) ORDER BY position LIMIT 1)`,
    parameters,
  );
}
