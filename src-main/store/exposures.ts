import type { Destination } from '../domain/usage.ts';
import { GROUP_MEMBERS } from './groups.ts';
import { ID_LIST, type Sql } from './sql.ts';

export interface Exposure extends Destination {
  /** When it was last sent there. */
  readonly at: number;
}

/** Where each item's text has gone. */
export class Exposures {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Called before the text is sent, so that a request which then fails is on record too. */
  record(ids: readonly number[], destination: Destination): void {
    this.#sql.run(
      `INSERT OR REPLACE INTO exposures SELECT id, ?, ?, ?, ?, ? FROM items WHERE id IN (${ID_LIST})`,
      destination.analyzer,
      destination.backend,
      destination.url,
      destination.locality,
      Date.now(),
      JSON.stringify(ids),
    );
  }

  of(id: number): Exposure[] {
    return this.#sql.all<Exposure>(
      `SELECT analyzer, backend, url, locality, max(at) AS at FROM ${GROUP_MEMBERS} CROSS JOIN exposures ON item_id = member.id
       GROUP BY 1, 2, 3, 4 ORDER BY 5`,
      JSON.stringify([id]),
    );
  }
}
