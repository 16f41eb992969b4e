import type { Calibration, FieldOutcome, Prediction, TrainingLabel, Verdict } from '../domain/judgement.ts';
import type { RuleScore } from '../domain/rule.ts';
import { amend } from './evidence.ts';
import { ID_LIST, type Sql } from './sql.ts';

interface LabelRow {
  id: number;
  decision: Verdict | null;
  verdict: Verdict | null;
  ruleScores: string | null;
  confidence: number;
  weak: number;
}

/** The stored part of a prediction that tells whether a new one is worth writing. */
export interface StoredPrediction {
  readonly id: number;
  readonly logOdds: number | null;
  readonly isConfident: number;
  readonly reason: string;
  /** Null for an item that the model has not read. */
  readonly calibration: string | null;
}

export function serializeCalibration(calibration: Calibration | null): string | null {
  return (
    calibration &&
    JSON.stringify(calibration, (_, value: unknown) => (typeof value === 'number' ? +value.toFixed(2) : value))
  );
}

/** The results of the learner and of the field rules, and what the learner is trained on. */
export class Predictions {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  save(predictions: readonly (readonly [number, Prediction])[]): void {
    const ids = predictions.map(([id]) => id);
    amend(this.#sql, ids, () => {
      for (const [id, prediction] of predictions) {
        this.#sql.run(
          `UPDATE items SET learner_prior = @prior, learner_score = @logOdds, learner_is_confident = @isConfident,
             learner_rule = @rule, learner_reason = @reason, calibration = iif(verdict_id IS NULL, NULL, @calibration)
           WHERE id = @id AND audit_id IS NULL AND trust IS NOT NULL`,
          {
            ...prediction,
            id,
            isConfident: +prediction.isConfident,
            calibration: serializeCalibration(prediction.calibration),
          },
        );
      }
    });
  }

  /** Those of `ids` whose prediction may change. A stale verdict keeps its prediction, and so its queue. */
  listReplaceable(ids: readonly number[], briefDigest: string): StoredPrediction[] {
    return this.#sql.all(
      `SELECT i.id, learner_score AS logOdds, learner_is_confident AS isConfident, learner_reason AS reason,
         iif(v.id IS NULL, NULL, coalesce(calibration, '')) AS calibration
       FROM items i LEFT JOIN verdicts v ON v.id = i.verdict_id
       WHERE i.id IN (${ID_LIST}) AND audit_id IS NULL AND coalesce(v.brief_digest = ?, 1)`,
      JSON.stringify(ids),
      briefDigest,
    );
  }

  hasAny(projectId: number): boolean {
    const query = 'SELECT 1 FROM items WHERE project_id = ? AND learner_score IS NOT NULL LIMIT 1';
    return this.#sql.get(query, projectId) !== undefined;
  }

  /** The owner's decisions and the model's answers under `briefDigest`, on benign items that no field rule settles. */
  listLabels(
    projectId: number,
    briefDigest: string,
    afterId = 0,
    throughId = Number.MAX_SAFE_INTEGER,
  ): TrainingLabel[] {
    const rows = this.#sql.all<LabelRow>(
      `SELECT i.id, i.decision, v.verdict, v.rule_scores AS ruleScores, v.confidence, v.weak FROM items i
       LEFT JOIN verdicts v ON v.id = i.verdict_id AND v.brief_digest = ? AND v.alarm IS NULL AND v.verdict != 'unsure'
         AND (v.rule_scores IS NOT NULL OR NOT v.doubtful)
       WHERE +i.project_id = ? AND i.id > ? AND i.id <= ? AND i.trust = 'benign' AND i.leader_id IS NULL
         AND i.field_verdict IS NULL AND (i.decision IN ('accept', 'reject') OR (i.decision IS NULL AND v.id IS NOT NULL))
       ORDER BY i.id`,
      briefDigest,
      projectId,
      afterId,
      throughId,
    );
    return rows.map(({ id, decision, verdict, ruleScores, confidence, weak }) => ({
      id,
      decision: decision && decision === 'accept',
      model: verdict && {
        verdict,
        confidence,
        weak: !!weak,
        ruleScores: JSON.parse(ruleScores ?? 'null') as RuleScore[] | null,
      },
    }));
  }

  /** Items whose field outcome is from other criteria or fields. Without `hasFieldRules`, only those that have one. */
  listOutdatedFieldOutcomes(projectId: number, version: number, hasFieldRules: boolean): number[] {
    return this.#sql.column<number>(
      'SELECT id FROM items WHERE project_id = ? AND leader_id IS NULL AND coalesce(field_version != ?, ?)',
      projectId,
      version,
      +hasFieldRules,
    );
  }

  saveFieldOutcomes(outcomes: readonly (readonly [number, FieldOutcome])[], version: number): void {
    const ids = outcomes.map(([id]) => id);
    const update = 'UPDATE items SET field_verdict = ?, field_rule = ?, field_version = ? WHERE id = ?';
    amend(this.#sql, ids, () => {
      for (const [id, { verdict, rule }] of outcomes) this.#sql.run(update, verdict, rule, version, id);
    });
  }
}
