import { standingOf, type Evidence, type Standing } from '../decision/standing.ts';
import type { Audit } from '../domain/audit.ts';
import type { Calibration, ModelVerdict, Queue, Verdict } from '../domain/judgement.ts';
import type { Passage, RuleScore } from '../domain/rule.ts';
import type { Trust } from '../domain/screening.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { findConfidentialIds } from './confidentiality.ts';
import { ID_LIST, type Sql } from './sql.ts';

export interface StoredVerdict extends ModelVerdict {
  readonly briefVersion: number;
  readonly briefDigest: string;
  readonly judgedAt: number;
  /** By the text of each rule. */
  readonly passages: Readonly<Record<string, Passage>> | null;
}

export interface StoredEvidence extends Evidence {
  readonly verdict: StoredVerdict | null;
  readonly audit: (Audit & Pick<StoredVerdict, 'briefDigest' | 'model' | 'weightsId'>) | null;
  readonly decidedAt: number | null;
  readonly decidedUnder: number | null;
  readonly done: boolean;
  /** The item that is judged in this one's place, where both are records of one paper. */
  readonly leaderId: number | null;
  readonly filed: { readonly queue: string } & Pick<
    Standing,
    'flagged' | 'decidedBy' | 'confidence' | 'acceptProbability' | 'rule'
  >;
  readonly released: boolean;
}

interface EvidenceRow {
  id: number;
  learner_files: number;
  queue: Queue;
  audit: string | null;
  leader_id: number | null;
  decided_by: Standing['decidedBy'];
  filed_confidence: number | null;
  flagged: number;
  trust: Trust | null;
  released: number;
  alarm: string | null;
  decision: Verdict | null;
  decided_at: number | null;
  decided_under: number | null;
  done: number;
  failure: string | null;
  held_back: string | null;
  accept_chance: number | null;
  filed_rule: string | null;
  decision_rule: string | null;
  field_verdict: Verdict | null;
  field_rule: string | null;
  learner_prior: number | null;
  learner_score: number | null;
  learner_is_confident: number;
  learner_rule: string | null;
  learner_reason: string;
  calibration: string | null;
  rule_scores: string | null;
  rule: string | null;
  weights_id: string | null;
  passages: string | null;
  verdict: Verdict | null;
  reason: string;
  confidence: number;
  doubtful: number;
  partly_read: number;
  backend: string;
  model: string;
  weak: number;
  cached: number;
  brief_version: number;
  brief_digest: string;
  judged_at: number;
}

function toEvidence(row: EvidenceRow, confidential: boolean): StoredEvidence {
  return {
    filed: {
      queue: row.queue,
      flagged: !!row.flagged,
      decidedBy: row.decided_by,
      confidence: row.filed_confidence,
      acceptProbability: row.accept_chance,
      rule: row.filed_rule,
    },
    leaderId: row.leader_id,
    audit: JSON.parse(row.audit ?? 'null') as StoredEvidence['audit'],
    trust: row.trust,
    released: !!row.released,
    decision: row.decision,
    decisionRule: row.decision_rule,
    fieldOutcome: { verdict: row.field_verdict, rule: row.field_rule },
    decidedAt: row.decided_at,
    decidedUnder: row.decided_under,
    done: !!row.done,
    failure: row.failure,
    heldBack: row.held_back,
    learnerFiles: !!row.learner_files,
    prediction:
      row.learner_score === null
        ? null
        : {
            prior: row.learner_prior ?? row.learner_score,
            logOdds: row.learner_score,
            isConfident: !!row.learner_is_confident,
            rule: row.learner_rule,
            reason: row.learner_reason,
            calibration: JSON.parse(row.calibration ?? 'null') as Calibration | null,
          },
    verdict: row.verdict && {
      ruleScores: JSON.parse(row.rule_scores ?? 'null') as RuleScore[] | null,
      passages: JSON.parse(row.passages ?? 'null') as StoredVerdict['passages'],
      verdict: row.verdict,
      rule: row.rule,
      reason: new UntrustedText(row.reason, confidential),
      confidence: row.confidence,
      doubtful: !!row.doubtful,
      partlyRead: !!row.partly_read,
      alarm: row.alarm,
      backend: row.backend,
      model: row.model,
      weightsId: row.weights_id,
      weak: !!row.weak,
      cached: !!row.cached,
      briefVersion: row.brief_version,
      briefDigest: row.brief_digest,
      judgedAt: row.judged_at,
    },
  };
}

export function loadEvidence(sql: Sql, ids: readonly number[]): Map<number, StoredEvidence> {
  const rows = sql.all<EvidenceRow>(
    `SELECT v.*, i.*, v.confidence, i.confidence AS filed_confidence, v.rule, i.rule AS filed_rule, p.learner_files,
       (SELECT json_object('keptAtLeast', kept_at_least, 'agreeingAtLeast', agreeing_at_least,
          'briefDigest', brief_digest, 'model', model, 'weightsId', NULL) FROM audits WHERE id = i.audit_id) AS audit
     FROM items i JOIN projects p ON p.id = i.project_id LEFT JOIN verdicts v ON v.id = i.verdict_id WHERE i.id IN (${ID_LIST})`,
    JSON.stringify(ids),
  );
  const confidentialIds = findConfidentialIds(
    sql,
    rows.flatMap(({ id, verdict }) => (verdict ? [id] : [])),
  );
  return new Map(rows.map((row) => [row.id, toEvidence(row, confidentialIds.has(row.id))]));
}

/** Keeps a paper's other records out of every queue's list and count. */
const MERGED = {
  queue: 'merged',
  flagged: false,
  decidedBy: null,
  confidence: null,
  acceptProbability: null,
  rule: null,
};

/** Every change to what is known about items goes through here, so that their queues change with it or not at all. */
export function amend(sql: Sql, ids: readonly number[], change: () => void): void {
  sql.write(() => {
    change();
    for (const [id, evidence] of loadEvidence(sql, ids)) {
      const { queue, flagged, decidedBy, confidence, acceptProbability, rule } =
        evidence.leaderId === null ? standingOf(evidence) : MERGED;
      const { filed } = evidence;
      if (queue !== filed.queue || flagged !== filed.flagged) {
        const arrival = decidedBy === 'owner' ? null : Date.now();
        sql.run('UPDATE items SET queue = ?, flagged = ?, filed_at = ? WHERE id = ?', queue, +flagged, arrival, id);
      }
      if (
        decidedBy !== filed.decidedBy ||
        confidence !== filed.confidence ||
        acceptProbability !== filed.acceptProbability ||
        rule !== filed.rule
      ) {
        const update = 'UPDATE items SET decided_by = ?, confidence = ?, accept_chance = ?, rule = ? WHERE id = ?';
        sql.run(update, decidedBy, confidence, acceptProbability, rule, id);
      }
    }
  });
}
