import type { Queue } from '../domain/judgement.ts';
import type { RecallEvidence } from '../domain/recall.ts';
import type { Sql } from './sql.ts';

/** The owner's blind check of Reject: one for each project, as a frozen population in random order. */
export class RecallChecks {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** What the judges rejected and the owner has not seen to. */
  unconfirmedRejects(projectId: number): number[] {
    return this.#sql.column<number>(
      "SELECT id FROM items WHERE project_id = ? AND queue = 'reject' AND decision IS NULL",
      projectId,
    );
  }

  /** Replaces any earlier check. */
  begin(projectId: number, briefVersion: number, order: readonly number[]): void {
    this.#sql.write(() => {
      this.#sql.run('DELETE FROM recall_checks WHERE project_id = ?', projectId);
      this.#sql.run('INSERT INTO recall_checks VALUES (?, ?, ?)', projectId, briefVersion, Date.now());
      this.#sql.run(
        'INSERT INTO recall_draws SELECT value, ?, key, value FROM json_each(?)',
        projectId,
        JSON.stringify(order),
      );
    });
  }

  current(projectId: number): { briefVersion: number; begunAt: number } | undefined {
    return this.#sql.get(
      'SELECT brief_version AS briefVersion, begun_at AS begunAt FROM recall_checks WHERE project_id = ?',
      projectId,
    );
  }

  /** The first draw that has no decision. Only those before it count as checked, since the owner cannot choose them. */
  next(projectId: number): { id: number; position: number } | undefined {
    return this.#sql.get(
      `SELECT i.id, d.position FROM recall_draws d CROSS JOIN items i ON i.id = d.holder_id
       WHERE d.project_id = ? AND i.decision IS NULL ORDER BY d.position LIMIT 1`,
      projectId,
    );
  }

  /** By queue, the undecided items outside the population, and whatever the owner was unsure of. */
  unsettled(projectId: number): { queue: Queue; count: number }[] {
    return this.#sql.all(
      `SELECT queue, count(*) AS count FROM items i LEFT JOIN recall_draws ON holder_id = id
       WHERE i.project_id = ? AND leader_id IS NULL AND (decision = 'unsure' OR (decision IS NULL AND position IS NULL))
       GROUP BY queue ORDER BY queue`,
      projectId,
    );
  }

  evidence(projectId: number): RecallEvidence {
    const [evidence] = this.#sql.all<RecallEvidence>(
      `SELECT count(*) FILTER (WHERE decision = 'accept' AND leader_id IS NULL) AS found,
         count(position) AS population,
         count(position) FILTER (WHERE decision = 'accept') AS foundInPopulation,
         count(*) FILTER (WHERE position < @next) AS checked,
         count(*) FILTER (WHERE position < @next AND decision != 'reject') AS notRejected,
         count(*) FILTER (WHERE position IS NULL AND leader_id IS NULL AND coalesce(decision, 'unsure') = 'unsure') AS unreviewed
       FROM items i LEFT JOIN recall_draws ON holder_id = id WHERE i.project_id = @projectId`,
      { projectId, next: this.next(projectId)?.position ?? Number.MAX_SAFE_INTEGER },
    );
    return evidence as RecallEvidence;
  }
}
