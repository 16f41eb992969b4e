import { setImmediate } from 'node:timers/promises';
import { causeOf } from '../domain/errors.ts';
import type { ModelVerdict } from '../domain/judgement.ts';
import type { Project } from '../domain/project.ts';
import { confidentialIf } from '../domain/record.ts';
import { AIBackendError, ConfidentialRefused, type Asking } from '../router/interface.ts';
import { blanked } from '../screen/blank.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { triage } from '../triage/triage.ts';
import { currency } from './projects.ts';
import { secondOpinion } from './screening.ts';
import type { Winnow } from './winnow.ts';

/** For a request that holds an item's text, so that where it goes is on record. */
export function askingAbout({ store }: Winnow, id: number, signal: AbortSignal): Asking {
  return { signal, onSend: (destination) => store.exposures.record([id], destination) };
}

/** `skipped` where the triage model was not asked. */
export type JudgingResult = ModelVerdict | 'failed' | 'skipped';

/** The item is loaded at the last moment, so that a decision or a label set meanwhile counts. */
async function judge(
  winnow: Winnow,
  brief: Project & { digest: string },
  id: number,
  signal: AbortSignal,
): Promise<JudgingResult> {
  const { store, router } = winnow;
  const [item] = store.items.load([id]);
  const known = store.judgements.evidence([id]).get(id);
  if (!item || !known || known.decision || known.trust === null || known.trust === 'malicious') return 'skipped';
  const findings = store.screenings.findings([id]).get(id) ?? [];
  const asking = askingAbout(winnow, id, signal);
  const raised = known.released ? null : await secondOpinion(winnow, item, findings, asking);
  if (raised) {
    store.screenings.add(id, raised, 'analyst', item.revisionId);
    return 'skipped';
  }
  // The item can become confidential while the analyst answers.
  const record = confidentialIf(
    item,
    store.items.load([id]).some(({ confidential }) => confidential),
  );
  try {
    const verdict = await triage(router.score, brief, blanked(record, findings), asking);
    store.judgements.saveVerdict(id, verdict, brief, item.revisionId);
    return verdict;
  } catch (error) {
    if (error instanceof ConfidentialRefused) {
      store.judgements.holdBack([id], causeOf(error));
      return 'skipped';
    }
    if (!(error instanceof AIBackendError)) throw error;
    store.judgements.saveFailure(id, causeOf(error), item.revisionId);
    return 'failed';
  }
}

/**
 * Has the model read items, saving each verdict as it arrives, and keeps the widest backend on the route busy. After an
 * error, the requests in flight are finished and saved first.
 */
export async function judgeItems(
  winnow: Winnow,
  project: Project,
  ids: readonly number[],
  { signal, afterEach }: { signal: AbortSignal; afterEach: (id: number, result: JudgingResult) => void },
): Promise<void> {
  const brief = { ...project, digest: currency(winnow, project).briefDigest };
  const queue = ids.values();
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    for (const id of queue) {
      if (errors.length > 0) return;
      signal.throwIfAborted();
      afterEach(id, await judge(winnow, brief, id, signal));
      // Cache hits and refusals never leave the process, and would starve the window.
      await setImmediate();
    }
  };
  const width = Math.max(...winnow.router.states(TRIAGE.name).map(({ concurrency }) => concurrency));
  await Promise.all(Array.from({ length: width }, () => work().catch((error: unknown) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
}
