import { listReplacedIds, OWNER_REVIEWER, type StoredDecision } from '../domain/decision.ts';
import type { Verdict } from '../domain/judgement.ts';
import { loadHistories, refreshItems } from './decision-history.ts';
import { listLeaderIds } from './groups.ts';
import { appendNote } from './notes.ts';
import { ID_LIST, type Sql } from './sql.ts';

export const DECIDED_AT_ONCE = 500;

/** In the table's order, so that each of its pages is written once. Nothing is yielded for a single slice. */
function* inSlices(ids: readonly number[], work: (slice: number[]) => void): Generator<void, void> {
  const sorted = ids.toSorted((a, b) => a - b);
  for (let start = 0; start < sorted.length; start += DECIDED_AT_ONCE) {
    if (start > 0) yield;
    work(sorted.slice(start, start + DECIDED_AT_ONCE));
  }
}

export interface DecisionDetails {
  readonly reviewer?: string;
  readonly rule?: string | null;
  /** Appended to each item's note. An undo leaves it there. */
  readonly note?: string;
}

/** Decisions are only ever appended. Each step is made, or taken back, whole or not at all. */
export class Decisions {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Oldest first. An item with no decision has no entry. */
  loadHistories(ids: readonly number[]): Map<number, StoredDecision[]> {
    return loadHistories(this.#sql, ids);
  }

  decide(
    projectId: number,
    ids: readonly number[],
    verdict: Verdict,
    { reviewer = OWNER_REVIEWER, rule = null, note }: DecisionDetails = {},
  ): Promise<void> {
    const now = Date.now();
    const append = (leaderIds: number[], step: number): void => {
      const histories = loadHistories(this.#sql, leaderIds);
      for (const id of leaderIds) {
        const { lastInsertRowid } = this.#sql.run(
          `INSERT INTO decisions (item_id, revision_id, reviewer, verdict, rule, decided_at, replaced_ids, criteria_version)
           SELECT id, revision_id, ?, ?, ?, ?, ?, (SELECT max(version) FROM briefs WHERE project_id = items.project_id)
           FROM items WHERE id = ?`,
          reviewer,
          verdict,
          rule,
          now,
          JSON.stringify(listReplacedIds(histories.get(id) ?? [], reviewer)),
          id,
        );
        this.#saveStep(step, id, Number(lastInsertRowid), false);
        if (note) appendNote(this.#sql, id, note);
      }
      refreshItems(this.#sql, leaderIds);
    };
    return this.#sql.writeInSlices(this.#step(projectId, ids, append));
  }

  markDone(projectId: number, ids: readonly number[], done: boolean): Promise<void> {
    const mark = (leaderIds: number[], step: number): void => {
      for (const id of leaderIds) this.#saveStep(step, id, null, done);
    };
    return this.#sql.writeInSlices(this.#step(projectId, ids, mark));
  }

  /** Takes back the last step, and returns the items that it touched. */
  undo(projectId: number): Promise<number[]> {
    return this.#sql.writeInSlices(this.#takeBack(projectId));
  }

  #lastStep(projectId: number): number {
    return this.#sql.column<number | null>('SELECT max(step) FROM undo WHERE project_id = ?', projectId)[0] ?? 0;
  }

  /** Records what `undo` needs for one item, and then sets its `done`. */
  #saveStep(step: number, id: number, decisionId: number | null, done: boolean): void {
    this.#sql.run(
      'INSERT INTO undo (project_id, step, item_id, done, decision_id) SELECT project_id, ?, id, done, ? FROM items WHERE id = ?',
      step,
      decisionId,
      id,
    );
    this.#sql.run('UPDATE items SET done = @done WHERE id = @id AND done != @done', { id, done: +done });
  }

  /** Calls `work` once for each unmerged item of the project that `ids` name, a slice at a time. */
  *#step(
    projectId: number,
    ids: readonly number[],
    work: (leaderIds: number[], step: number) => void,
  ): Generator<void, void> {
    const step = this.#lastStep(projectId) + 1;
    const seenIds = new Set<number>();
    yield* inSlices(ids, (slice) => {
      // The plus keeps SQLite from walking the project's index to find a few ids.
      const leaderIds = this.#sql
        .column<number>(
          `SELECT DISTINCT coalesce(leader_id, id) FROM items WHERE +project_id = ? AND id IN (${ID_LIST})`,
          projectId,
          JSON.stringify(slice),
        )
        .filter((id) => !seenIds.has(id));
      for (const id of leaderIds) seenIds.add(id);
      work(leaderIds, step);
    });
  }

  *#takeBack(projectId: number): Generator<void, number[]> {
    const step = [projectId, this.#lastStep(projectId)];
    const ids = this.#sql.column<number>('SELECT item_id FROM undo WHERE project_id = ? AND step = ?', ...step);
    const chosen = `undo.project_id = ? AND step = ? AND undo.item_id IN (${ID_LIST})`;
    yield* inSlices(ids, (slice) => {
      const choice = [...step, JSON.stringify(slice)];
      this.#sql.run(
        `INSERT INTO decisions (item_id, revision_id, reviewer, decided_at, undone_id)
         SELECT d.item_id, d.revision_id, d.reviewer, ?, d.id FROM undo JOIN decisions d ON d.id = decision_id WHERE ${chosen}`,
        Date.now(),
        ...choice,
      );
      this.#sql.run(
        `UPDATE items SET done = undo.done FROM undo WHERE items.id = undo.item_id AND ${chosen}`,
        ...choice,
      );
      this.#sql.run(`DELETE FROM undo WHERE ${chosen}`, ...choice);
      refreshItems(this.#sql, slice);
    });
    return [...new Set(listLeaderIds(this.#sql, ids))];
  }
}
