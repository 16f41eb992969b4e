import type { ModelVerdict } from '../domain/judgement.ts';
import type { Passage } from '../domain/rule.ts';
import { amend, loadEvidence, type StoredEvidence, type StoredVerdict } from './evidence.ts';
import { hasRevision } from './revisions.ts';
import { ID_LIST, type Sql } from './sql.ts';

/** What a verdict must have been made with, or it is stale. */
export interface Currency {
  readonly briefDigest: string;
  /** `weightsId` is null for a server that has not been opened. */
  readonly models: readonly Pick<ModelVerdict, 'model' | 'weightsId'>[];
}

type VerdictOrigin = Pick<StoredVerdict, 'briefDigest' | 'model' | 'weightsId'>;

/** Where either side's weights are unknown, the model's name stands for them. */
export function isStale(origin: VerdictOrigin, { briefDigest, models }: Currency): boolean {
  const isSameModel = ({ model, weightsId }: Currency['models'][number]): boolean =>
    model === origin.model && (weightsId === null || origin.weightsId === null || weightsId === origin.weightsId);
  return origin.briefDigest !== briefDigest || !models.some(isSameModel);
}

/** What the model has said. */
export class Judgements {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  evidence(ids: readonly number[]): Map<number, StoredEvidence> {
    return loadEvidence(this.#sql, ids);
  }

  /** A verdict on a `revisionId` that has been replaced is dropped. */
  saveVerdict(
    id: number,
    verdict: ModelVerdict,
    { version, digest }: { version: number; digest: string },
    revisionId?: number,
  ): void {
    amend(this.#sql, [id], () => {
      if (!hasRevision(this.#sql, id, revisionId)) return;
      const { lastInsertRowid } = this.#sql.run(
        `INSERT INTO verdicts SELECT NULL, id, @version, @digest, @backend, @model, @weak, @cached, @verdict, @reason,
           @confidence, @doubtful, @partlyRead, @alarm, @now, revision_id, @ruleScores, @rule, @weightsId, NULL
         FROM items WHERE id = @id`,
        {
          ...verdict,
          version,
          digest,
          id,
          reason: verdict.reason.dangerouslyReveal(),
          ruleScores: verdict.ruleScores && JSON.stringify(verdict.ruleScores),
          weak: +verdict.weak,
          cached: +verdict.cached,
          doubtful: +verdict.doubtful,
          partlyRead: +verdict.partlyRead,
          now: Date.now(),
        },
      );
      this.#sql.run(
        'UPDATE items SET verdict_id = ?, audit_id = NULL, failure = NULL, held_back = NULL WHERE id = ?',
        lastInsertRowid,
        id,
      );
    });
  }

  saveFailure(id: number, cause: string, revisionId?: number): void {
    if (hasRevision(this.#sql, id, revisionId))
      this.#set([id], 'failure = ?, audit_id = NULL, held_back = NULL', cause);
  }

  holdBack(ids: readonly number[], cause: string): void {
    this.#set(ids, 'held_back = ?', cause);
  }

  /** Sends items to the model again. Their earlier verdicts stay in the history. */
  reopen(ids: readonly number[]): void {
    this.#set(ids, 'verdict_id = NULL, audit_id = NULL, failure = NULL, held_back = NULL');
  }

  /** Items with rule scores whose passages the embedder has not compared, with the id of that verdict. */
  listWithoutPassages(projectId: number, limit: number): { id: number; verdictId: number }[] {
    return this.#sql.all(
      `SELECT i.id, v.id AS verdictId FROM verdicts v CROSS JOIN items i ON i.id = v.item_id AND i.verdict_id = v.id
       WHERE v.passages IS NULL AND v.rule_scores IS NOT NULL AND i.project_id = ? AND i.trust != 'malicious' LIMIT ?`,
      projectId,
      limit,
    );
  }

  savePassages(verdictId: number, passages: Readonly<Record<string, Passage>>): void {
    this.#sql.run('UPDATE verdicts SET passages = ? WHERE id = ?', JSON.stringify(passages), verdictId);
  }

  /** Forgets why items waited, and brings their queues up to date after a change to their project. */
  unblock(ids: readonly number[]): void {
    this.#set(ids, 'held_back = NULL');
  }

  /** Screened items that no model has read and nothing has decided, likeliest accepts first. Sources take turns. */
  unread(projectId: number): number[] {
    return this.#sql.column<number>(
      `SELECT id FROM items WHERE +project_id = ? AND decision IS NULL AND verdict_id IS NULL AND failure IS NULL
         AND trust != 'malicious' AND leader_id IS NULL AND field_verdict IS NULL
       ORDER BY row_number() OVER (PARTITION BY source_id ORDER BY accept_chance DESC, id), accept_chance DESC, id`,
      projectId,
    );
  }

  stale(projectId: number, fingerprint: Currency): number[] {
    const rows = this.#sql.all<VerdictOrigin & { id: number }>(
      `SELECT i.id, coalesce(v.brief_digest, a.brief_digest) AS briefDigest, coalesce(v.model, a.model) AS model,
         v.weights_id AS weightsId
       FROM items i LEFT JOIN verdicts v ON v.id = i.verdict_id LEFT JOIN audits a ON a.id = i.audit_id
       WHERE i.project_id = ? AND i.decision IS NULL AND i.leader_id IS NULL AND i.field_verdict IS NULL
         AND coalesce(v.id, a.id) IS NOT NULL`,
      projectId,
    );
    return rows.filter((origin) => isStale(origin, fingerprint)).map(({ id }) => id);
  }

  #set(ids: readonly number[], assignments: string, ...values: unknown[]): void {
    amend(this.#sql, ids, () =>
      this.#sql.run(`UPDATE items SET ${assignments} WHERE id IN (${ID_LIST})`, ...values, JSON.stringify(ids)),
    );
  }
}
