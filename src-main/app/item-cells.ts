import type { Audit } from '../domain/audit.ts';
import type { Decision } from '../domain/decision.ts';
import { shortKey, shownId } from '../domain/item.ts';
import type { Verdict } from '../domain/judgement.ts';
import { lacksAbstract } from '../domain/paper.ts';
import { FINDING_LABEL, type Finding, type Trust } from '../domain/screening.ts';
import type { Cell } from '../output/cells.ts';
import { findRowEvidence, type RuleRow } from './rules.ts';

export interface VerdictRow extends RuleRow {
  readonly trust: Trust | null;
  readonly audit?: Audit | null;
  readonly stale?: boolean;
  readonly leaderId?: number | null;
  readonly decisionRule?: string | null;
  readonly previousVerdict?: Verdict | null;
  readonly conflict?: readonly Decision[];
  readonly history?: readonly Decision[];
}

function roundProbability(probability: number | null): number | null {
  return probability && Number(probability.toFixed(4));
}

export function findingCells(findings: readonly Finding[]): Cell {
  return findings.map(({ family, severity, snippet, what, place, start, end }) => ({
    label: FINDING_LABEL,
    family,
    severity,
    snippet,
    what,
    place: typeof place === 'number' ? 'hidden' : place,
    start,
    end,
  }));
}

/** The fields of every row that gives a verdict. Scripts depend on their names. */
export const VERDICT_FIELDS: Readonly<Record<string, (row: VerdictRow) => Cell>> = {
  id: ({ item }) => shownId(item),
  source: ({ item }) => item.source,
  title: ({ item }) => item.title,
  queue: ({ standing }) => standing.queue,
  verdict: ({ standing }) => standing.verdict,
  reason: ({ standing }) => standing.reason,
  confidence: ({ standing }) => roundProbability(standing.confidence),
  decided_by: ({ standing }) => standing.decidedBy,
  provisional: ({ standing }) => standing.provisional,
  trust: ({ trust }) => trust,
  partly_read: ({ verdict }) => verdict?.partlyRead ?? false,
  error: ({ standing }) => standing.error,
  confidential: ({ item }) => item.confidential,
  stale: ({ stale }) => stale ?? false,
  injection_findings: ({ findings }) => findingCells(findings),
  alarm: ({ verdict }) => verdict?.alarm ?? null,
  audit_accepts_kept: ({ audit }) => audit?.keptAtLeast ?? null,
  audit_agreement: ({ audit }) => audit?.agreeingAtLeast ?? null,
  no_abstract: ({ item }) => lacksAbstract(item),
  duplicate: ({ leaderId }) => typeof leaderId === 'number',
  model: ({ verdict }) => verdict?.model ?? null,
  model_verdict: ({ verdict }) => verdict?.verdict ?? null,
  model_reason: ({ verdict }) => verdict?.reason ?? null,
  item_key: ({ item }) => shortKey(item),
  rule: ({ standing }) => standing.rule,
  evidence: (row) => findRowEvidence(row)?.text ?? null,
  accept_probability: ({ standing }) => roundProbability(standing.acceptProbability),
  changed_since_decision: ({ previousVerdict }) => !!previousVerdict,
  previous_verdict: ({ previousVerdict }) => previousVerdict ?? null,
  conflict: ({ conflict = [] }) => conflict.length > 0,
  decision_rule: ({ decisionRule }) => decisionRule ?? null,
  decisions: ({ history = [] }) =>
    history.map(({ reviewer, verdict, rule, decidedAt, isUndone }) => ({
      reviewer,
      verdict,
      rule,
      decided_at: new Date(decidedAt).toISOString(),
      undone: isUndone,
    })),
};
