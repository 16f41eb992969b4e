import { NO_USAGE, type Ledger, type UsageCounts, type UsageRow } from '../domain/usage.ts';
import type { Sql } from './sql.ts';

const SUMS = `analyzer, backend, sum(calls) AS calls, sum(tokens_in) AS tokensIn, sum(tokens_out) AS tokensOut,
  sum(bad_answers) AS badAnswers, sum(escalations) AS escalations, sum(cache_hits) AS cacheHits`;

export class UsageLedger implements Ledger {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  record(analyzer: string, backend: string, counts: Partial<UsageCounts>): void {
    this.#sql.run(
      `INSERT INTO ledger VALUES (date('now', 'localtime'), @analyzer, @backend,
         @calls, round(@tokensIn), round(@tokensOut), @badAnswers, @escalations, @cacheHits, 0)
       ON CONFLICT DO UPDATE SET calls = calls + excluded.calls, tokens_in = tokens_in + excluded.tokens_in,
         tokens_out = tokens_out + excluded.tokens_out, bad_answers = bad_answers + excluded.bad_answers,
         escalations = escalations + excluded.escalations, cache_hits = cache_hits + excluded.cache_hits`,
      { analyzer, backend, ...NO_USAGE, ...counts },
    );
  }

  totals(): UsageRow[] {
    return this.#sql.all(
      `SELECT ${SUMS} FROM ledger GROUP BY analyzer, backend ORDER BY analyzer = 'embedder', analyzer, backend`,
    );
  }

  /** Oldest first. A day is a local date, as 2026-04-03. */
  daily(): (UsageRow & { day: string })[] {
    return this.#sql.all(
      `SELECT day, ${SUMS} FROM ledger GROUP BY day, analyzer, backend ORDER BY day, analyzer, backend`,
    );
  }
}
