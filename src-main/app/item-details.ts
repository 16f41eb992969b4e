import { listActiveDecisions, type StoredDecision } from '../domain/decision.ts';
import type { Item } from '../domain/item.ts';
import { ConfidentialRefused } from '../router/interface.ts';
import { batches } from './batches.ts';
import { decide, reviewOccurrences, type Reviewed } from './review.ts';
import type { Winnow } from './winnow.ts';

const BATCH_SIZE = 500;

export interface ItemDetails {
  /** Oldest first. */
  readonly decisions: readonly StoredDecision[];
  readonly occurrences: readonly (Reviewed & { readonly isSuperseded: boolean })[];
  readonly occurrenceCount: number;
  /** The record that was decided, if the text has changed since and that record is still stored. */
  readonly decidedRecord: Item | null;
}

/** The last decision in `history`, if the text has changed so that none is in force. */
function findOutdatedDecision(history: readonly StoredDecision[]): StoredDecision | undefined {
  const active = listActiveDecisions(history);
  return active.some(({ matchesText }) => matchesText) ? undefined : active.at(-1);
}

export function loadItemDetails(winnow: Winnow, { id, projectId }: Item, maxOccurrences: number): ItemDetails {
  const { store } = winnow;
  const decisions = store.decisions.loadHistories([id]).get(id) ?? [];
  const summaries = store.itemDetails.listOccurrences(id);
  const shown = new Map(summaries.slice(0, maxOccurrences).map((summary) => [summary.id, summary.isSuperseded]));
  const decidedRevisionId = findOutdatedDecision(decisions)?.revisionId;
  const decided = summaries.find(({ revisionId }) => revisionId === decidedRevisionId);
  return {
    decisions,
    occurrences: reviewOccurrences(winnow, projectId, [...shown.keys()]).map((row) => ({
      ...row,
      isSuperseded: shown.get(row.item.occurrenceId) ?? false,
    })),
    occurrenceCount: summaries.length,
    decidedRecord: (decided && store.items.loadOccurrences([decided.id])[0]) ?? null,
  };
}

/**
 * Repeats the last decision, with its rule, on each of `ids` whose text has changed since, and returns their count.
 * Each pair of verdict and rule is one undo step.
 */
export async function confirmDecisions(winnow: Winnow, projectId: number, ids: readonly number[]): Promise<number> {
  const outdated: { id: number; decision: StoredDecision }[] = [];
  for await (const batch of batches(ids, BATCH_SIZE)) {
    for (const [id, history] of winnow.store.decisions.loadHistories(batch)) {
      const decision = findOutdatedDecision(history);
      if (decision) outdated.push({ id, decision });
    }
  }
  for (const group of Map.groupBy(outdated, ({ decision }) => `${decision.verdict} ${decision.rule ?? ''}`).values()) {
    const { verdict, rule } = group[0]!.decision;
    await decide(
      winnow,
      projectId,
      group.map(({ id }) => id),
      verdict,
      { rule: rule ?? undefined },
    );
  }
  return outdated.length;
}

export function countDecisionAlerts({ store }: Winnow, projectId: number): { changed: number; conflict: number } {
  return store.itemDetails.countDecisionAlerts(projectId);
}

/** Counts the confidential items that every backend on the route has refused. */
export function countRefusedItems({ store }: Winnow, projectId: number): number {
  return store.itemDetails.countBlocked(projectId, ConfidentialRefused.name);
}
