import { UsageError } from '../domain/errors.ts';
import type { SourceRecord } from '../domain/record.ts';
import type { FileOwner } from './files.ts';
import { ImportSession } from './import-session.ts';
import type { Arrival } from './record-writer.ts';
import type { Sql } from './sql.ts';

/** Turns records into items, revisions and occurrences. */
export class Imports {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  begin(projectId: number, sourceId: number, { skipsDeleted = false } = {}): ImportSession {
    const source = this.#sql.get<FileOwner>(
      'SELECT id, kind, location, project_id AS projectId FROM sources WHERE project_id = ? AND id = ?',
      projectId,
      sourceId,
    );
    if (!source) throw new UsageError('That source no longer exists.');
    return new ImportSession(this.#sql, source, skipsDeleted);
  }

  /** One whole read. Returns a result for each record, in order. */
  add(projectId: number, sourceId: number, records: readonly SourceRecord[]): Arrival[] {
    const session = this.begin(projectId, sourceId);
    const ready = session.add(records);
    const steps = session.finish();
    let step = steps.next();
    while (!step.done) step = steps.next();
    return [...ready, ...step.value];
  }
}
