import type { Judge, Queue } from '../domain/judgement.ts';
import { sum } from '../domain/sum.ts';
import type { Sql } from './sql.ts';

/** Figures about a whole project, for reports and estimates. */
export class Tallies {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** `merged` counts the occurrences of items beyond the first of each. */
  stages(projectId: number): { queue: Queue | 'merged'; decidedBy: Judge | null; count: number }[] {
    return this.#sql.all(
      `SELECT queue, decided_by AS decidedBy, count(*) AS count FROM items
       WHERE project_id = @projectId AND leader_id IS NULL GROUP BY 1, 2
       UNION ALL
       SELECT 'merged', NULL, count(*) - count(DISTINCT coalesce(i.leader_id, i.id)) AS count
       FROM occurrences o CROSS JOIN items i ON i.id = o.item_id WHERE o.project_id = @projectId AND NOT is_superseded
       HAVING count > 0`,
      { projectId },
    );
  }

  /** How many items each model read, under each version of the brief. */
  models(projectId: number): { model: string; version: number; count: number }[] {
    return this.#sql.all(
      `SELECT model, v.brief_version AS version, count(*) AS count FROM items i JOIN verdicts v ON v.id = i.verdict_id
       WHERE project_id = ? AND leader_id IS NULL GROUP BY 1, 2 ORDER BY 3 DESC`,
      projectId,
    );
  }

  /** How many items stand on a model's verdict. */
  readByModel(projectId: number): number {
    return sum(this.models(projectId), ({ count }) => count);
  }

  /** The owner's decisions in the order that they were made. */
  decisions(projectId: number): { id: number; decision: Queue }[] {
    return this.#sql.all(
      'SELECT id, decision FROM items WHERE project_id = ? AND decision IS NOT NULL AND leader_id IS NULL ORDER BY decided_at, id',
      projectId,
    );
  }

  /** When the model gave its most recent verdicts, newest first. */
  recentVerdictTimes(projectId: number, limit: number): number[] {
    return this.#sql.column<number>(
      'SELECT judged_at FROM verdicts v CROSS JOIN items i ON i.id = v.item_id WHERE i.project_id = ? AND NOT cached ORDER BY v.id DESC LIMIT ?',
      projectId,
      limit,
    );
  }
}
