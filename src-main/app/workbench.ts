import { UsageError } from '../domain/errors.ts';
import type { Item } from '../domain/item.ts';
import type { ModelVerdict, Verdict } from '../domain/judgement.ts';
import type { Brief, SavedBrief } from '../domain/project.ts';
import { sum } from '../domain/sum.ts';
import { AIBackendError, ConfidentialRefused } from '../router/interface.ts';
import { blanked } from '../screen/blank.ts';
import { isStale } from '../store/judgements.ts';
import { triage } from '../triage/triage.ts';
import { askingAbout } from './judging.ts';
import { currency, staleItems, tidyBrief } from './projects.ts';
import { review } from './review.ts';
import { spread } from './sample.ts';
import type { Winnow } from './winnow.ts';

export interface Comparison {
  readonly item: Item;
  readonly decision: Verdict | null;
  readonly before: ModelVerdict;
  readonly after: ModelVerdict;
}

export interface EditPreview {
  readonly compared: number;
  readonly flips: readonly Comparison[];
  /** Among the sampled items that the owner has accepted or rejected, how many the model gets right. */
  readonly agreement: { readonly of: number; readonly before: number; readonly after: number };
}

const RECENT_VERDICTS = 60;
/** A longer gap between two verdicts was a pause, not work. */
const LONGEST_CALL_MS = 5 * 60_000;

/** Newest first. To restore one, save it again. */
export function briefVersions({ store }: Winnow, projectId: number): SavedBrief[] {
  return store.projects.briefs(projectId);
}

/** What the model would say on a sample under an unsaved brief. Half of the sample is what the owner has decided. */
export async function previewEdit(
  winnow: Winnow,
  projectId: number,
  written: Partial<Brief>,
  {
    size,
    signal,
    onProgress,
  }: { size: number; signal: AbortSignal; onProgress?: (done: number, total: number) => void },
): Promise<EditPreview> {
  const { store, router } = winnow;
  const [project, edited] = [store.projects.get(projectId), tidyBrief(written)];
  if (project.criteria === '' || edited.criteria === '')
    throw new UsageError('There must be criteria on both sides to compare.');
  const benign = new Set(store.screenings.cleared(projectId).flatMap(({ id, benign }) => (benign ? [id] : [])));
  const decided = store.tallies
    .decisions(projectId)
    .filter(({ id, decision }) => benign.has(id) && decision !== 'unsure');
  const ownFirst = spread(
    decided.toSorted((a, b) => a.decision.localeCompare(b.decision)),
    Math.ceil(size / 2),
  ).map(({ id }) => id);
  // Spread over the learner's order, so that likely accepts and likely rejects both appear.
  const others = store.lists.page(projectId, {}, 0, -1).filter((id) => benign.has(id) && !ownFirst.includes(id));
  const rows = review(winnow, projectId, [...ownFirst, ...spread(others, size - ownFirst.length)]);

  const under = (brief: Brief, id: number): Promise<ModelVerdict | null> | null => {
    const [item] = store.items.load([id]);
    if (!item) return null;
    return triage(router.score, brief, blanked(item, []), askingAbout(winnow, id, signal)).catch((error: unknown) => {
      if (error instanceof AIBackendError || error instanceof ConfidentialRefused) return null;
      throw error;
    });
  };
  const fingerprint = currency(winnow, project);
  // One brief at a time, since a runtime keeps only one prompt's prefix evaluated.
  const answers: (ModelVerdict | null)[] = [];
  for (const brief of [project, edited]) {
    for (const { item, verdict } of rows) {
      onProgress?.(answers.length, 2 * rows.length);
      // Another model's verdict would pass its own differences off as the edit's.
      const known = brief === project && verdict !== null && !isStale(verdict, fingerprint);
      answers.push(known ? verdict : await under(brief, item.id));
    }
  }
  const comparisons = rows.flatMap(({ item, standing }, index): Comparison[] => {
    const [before, after] = [answers[index], answers[rows.length + index]];
    const decision = standing.decidedBy === 'owner' && standing.verdict !== 'unsure' ? standing.verdict : null;
    return before && after ? [{ item, decision, before, after }] : [];
  });
  if (comparisons.length === 0)
    throw new UsageError('No item could be judged. Import some, and check the model in Settings.');
  const agreeing = (side: 'before' | 'after'): number =>
    comparisons.filter((row) => row[side].verdict === row.decision).length;
  return {
    compared: comparisons.length,
    flips: comparisons.filter(({ before, after }) => before.verdict !== after.verdict),
    agreement: {
      of: comparisons.filter(({ decision }) => decision).length,
      before: agreeing('before'),
      after: agreeing('after'),
    },
  };
}

/** How long the model would take over so many items, at its recent pace in this project. Null where it has none yet. */
export function secondsToJudge({ store }: Winnow, projectId: number, items: number): number | null {
  const times = store.tallies.recentVerdictTimes(projectId, RECENT_VERDICTS);
  const gaps = times
    .slice(1)
    .map((time, index) => (times[index] ?? time) - time)
    .filter((gap) => gap < LONGEST_CALL_MS);
  return gaps.length < 2 ? null : Math.round((items * sum(gaps, (gap) => gap)) / gaps.length / 1000);
}

/** What the model has read so far, how much of that is stale, and how long the rest would take. */
export function pilotFigures(
  winnow: Winnow,
  projectId: number,
): { read: number; stale: number; secondsLeft: number | null } {
  const { tallies, queues } = winnow.store;
  return {
    read: tallies.readByModel(projectId),
    stale: staleItems(winnow, projectId).length,
    secondsLeft: secondsToJudge(winnow, projectId, queues.counts(projectId).waiting),
  };
}
