import type { PaperKeys } from '../domain/paper.ts';
import type { Trust } from '../domain/screening.ts';
import { GROUP_IDS } from './groups.ts';
import type { Sql } from './sql.ts';

export type StoredPaperKeys = Record<keyof PaperKeys, string | null>;

export function savePaperKeys(sql: Sql, id: number, keys: StoredPaperKeys, hasAbstract: boolean): void {
  sql.run('INSERT OR REPLACE INTO papers VALUES (?, ?, ?, ?, ?)', id, keys.doi, keys.pmid, keys.title, +hasAbstract);
}

/**
 * The item that is the same paper as the unmerged item `id`, if there is exactly one. With `trust` it must have that
 * trust. Without, an unflagged item is preferred to a flagged one.
 */
export function findSamePaper(sql: Sql, id: number, trust?: Trust): number | undefined {
  const keys = sql.get<StoredPaperKeys & { projectId: number }>(
    'SELECT doi, pmid, title, project_id AS projectId FROM papers JOIN items ON id = item_id WHERE item_id = ?',
    id,
  );
  if (!keys) return undefined;
  for (const kind of ['doi', 'pmid', 'title'] as const) {
    const leaders = sql.all<{ id: number; trust: Trust | null }>(
      `SELECT DISTINCT leader.id, leader.trust FROM papers p CROSS JOIN items i ON i.id = p.item_id
       CROSS JOIN items leader ON leader.id = coalesce(i.leader_id, i.id)
       WHERE p.${kind} = ? AND i.project_id = ? AND leader.id != ?`,
      keys[kind],
      keys.projectId,
      id,
    );
    // Different DOIs never merge, and a title alone does not outweigh different PMIDs.
    const clash = `SELECT 1 FROM papers WHERE item_id IN (${GROUP_IDS}) AND (doi != @doi OR pmid != @pmid)`;
    const pmid = kind === 'title' ? keys.pmid : null;
    const fitting = leaders.filter((leader) => !sql.get(clash, { leader: leader.id, doi: keys.doi, pmid }));
    const preferred = fitting.filter((leader) => (leader.trust ?? 'benign') === (trust ?? 'benign'));
    const [match, ...others] = trust || preferred.length > 0 ? preferred : fitting;
    // A record that fits two different papers belongs to neither.
    if (match && others.length === 0) return match.id;
  }
  return undefined;
}
