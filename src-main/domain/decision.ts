import type { Verdict } from './judgement.ts';

/** The reviewer of a decision that names none. */
export const OWNER_REVIEWER = 'owner';

/** One entry of an item's append-only history. */
export interface Decision {
  readonly id: number;
  readonly reviewer: string;
  readonly verdict: Verdict;
  readonly rule: string | null;
  readonly decidedAt: number;
  /** The text that the reviewer saw. */
  readonly revisionId: number;
  readonly isUndone: boolean;
}

export interface StoredDecision extends Decision {
  readonly criteriaVersion: number | null;
  /** The decisions that this one overrides, for as long as it is not undone and they are on one item. */
  readonly replacedIds: readonly number[];
  /** Whether `revisionId` is the item's current text, or another record of the same paper. */
  readonly matchesText: boolean;
}

export interface DecisionState {
  /** The latest decision that is in force. */
  readonly current: StoredDecision | null;
  /** The decisions in force where they disagree. Otherwise empty. */
  readonly conflict: readonly StoredDecision[];
  /** Set where the text has changed since the last decision, so that none is in force. */
  readonly previousVerdict: Verdict | null;
}

export function listActiveDecisions(history: readonly StoredDecision[]): StoredDecision[] {
  const remaining = history.filter(({ isUndone }) => !isUndone);
  const replacedIds = new Set(remaining.flatMap((decision) => decision.replacedIds));
  return remaining.filter(({ id }) => !replacedIds.has(id));
}

/** What a new decision overrides: the owner's overrides every reviewer's, and a named reviewer's only their own. */
export function listReplacedIds(history: readonly StoredDecision[], reviewer: string): number[] {
  return listActiveDecisions(history)
    .filter((decision) => reviewer === OWNER_REVIEWER || decision.reviewer.toLowerCase() === reviewer.toLowerCase())
    .map(({ id }) => id);
}

/** `history` is oldest first. */
export function resolveDecisions(history: readonly StoredDecision[]): DecisionState {
  const active = listActiveDecisions(history);
  const inForce = active.filter(({ matchesText }) => matchesText);
  return {
    current: inForce.at(-1) ?? null,
    conflict: new Set(inForce.map(({ verdict }) => verdict)).size > 1 ? inForce : [],
    previousVerdict: inForce.length > 0 ? null : (active.at(-1)?.verdict ?? null),
  };
}
