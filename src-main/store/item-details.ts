import { GROUP_IDS } from './groups.ts';
import type { Sql } from './sql.ts';

export interface OccurrenceSummary {
  readonly id: number;
  readonly revisionId: number;
  /** The record was edited or moved since. */
  readonly isSuperseded: boolean;
}

/** Read-only queries about where items occurred, and which of them need the owner. */
export class ItemDetails {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** The occurrences of `leader` and of the items merged into it: present ones first, then the newest. */
  listOccurrences(leader: number): OccurrenceSummary[] {
    return this.#sql
      .all<{ id: number; revisionId: number; isSuperseded: number }>(
        `SELECT id, revision_id AS revisionId, is_superseded AS isSuperseded FROM occurrences
         WHERE item_id IN (${GROUP_IDS}) ORDER BY is_superseded, id DESC`,
        { leader },
      )
      .map((row) => ({ ...row, isSuperseded: row.isSuperseded === 1 }));
  }

  /** Counts the items whose text has changed since their decision, and those whose decisions conflict. */
  countDecisionAlerts(projectId: number): { changed: number; conflict: number } {
    const query = `SELECT count(previous_verdict) AS changed, total(has_conflict) AS conflict FROM items
      WHERE project_id = ? AND (has_conflict OR previous_verdict IS NOT NULL) AND leader_id IS NULL`;
    return this.#sql.get(query, projectId) ?? { changed: 0, conflict: 0 };
  }

  /** Counts the undecided items that are blocked with the error class `errorName`. */
  countBlocked(projectId: number, errorName: string): number {
    const query = `SELECT count(*) FROM items
      WHERE +project_id = ? AND held_back LIKE ? || ':%' AND decision IS NULL AND leader_id IS NULL`;
    return this.#sql.column<number>(query, projectId, errorName)[0] ?? 0;
  }
}
