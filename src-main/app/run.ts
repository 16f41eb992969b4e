import { needsCalibration } from '../decision/calibration.ts';
import type { Prediction } from '../domain/judgement.ts';
import type { Project } from '../domain/project.ts';
import {
  computeRoundSize,
  MIN_TEACHING_ITEMS,
  MIN_TEACHING_READS,
  selectInformative,
  StabilityMonitor,
} from '../learner/selection.ts';
import { ChildEnded } from '../platform/children.ts';
import { BackendUnreachable, DefaultModelUnavailable } from '../router/interface.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { batches } from './batches.ts';
import { claim } from './claim.ts';
import { judgeItems, type JudgingResult } from './judging.ts';
import type { Leanings } from './leanings.ts';
import { Pace } from './pace.ts';
import { applyFieldRules } from './rules.ts';
import { spread } from './sample.ts';
import { screenProject } from './screening.ts';
import type { Winnow } from './winnow.ts';

export interface RunProgress {
  /** `following` is waiting for another Winnow that is sorting the same project. */
  readonly phase: 'following' | 'screening' | 'learning' | 'judging' | 'rereading';
  readonly done: number;
  readonly total: number;
  readonly secondsLeft: number | null;
}

export interface RunOptions {
  /** The project's learner, which also names the project. */
  readonly leanings: Leanings;
  /** Judges just these, in this order. Without it, the learner orders the whole pile, and the best go first. */
  readonly only?: readonly number[];
  readonly noModel?: boolean;
  /** The model reads every item, however large the dataset. */
  readonly noShortcuts?: boolean;
  /** The model reads at most this many items, and the learner classifies the rest. */
  readonly maxModelItems?: number;
  /** Once the learner is trained, the model goes on to read the provisional items. */
  readonly idleWork?: boolean;
  readonly signal: AbortSignal;
  readonly onProgress?: (progress: RunProgress) => void;
  /** The model is finished with an item. A later refit can still move it, if its verdict was scored or weak. */
  readonly onSettled?: (id: number) => void;
}

export type RunOutcome =
  /** After a `pilot`, the rest of the items wait for the owner's word. */
  | { readonly ended: 'finished' | 'pilot' }
  /** The learner did the filing. `cause` is null where that was the owner's choice. */
  | { readonly ended: 'without-model'; readonly cause: string | null }
  /** No backend could be reached, and the rest of the items wait. */
  | { readonly ended: 'paused'; readonly cause: string };

const PILOT_ITEMS = 20;
const STATUS_BATCH_SIZE = 500;

type Predictions = ReadonlyMap<number, Prediction>;

class Run {
  readonly #winnow: Winnow;
  readonly #options: RunOptions;
  readonly #project: Project;
  #only: readonly number[] | undefined;
  #learnerFiles: boolean;
  /** Items that the model has been asked about in this run. Those that were refused stay unread. */
  readonly #askedIds = new Set<number>();
  #remainingReads: number;
  /** Whether a verdict has arrived that the calibration bears on, since the last refit. */
  #isRefitDue = false;
  #hasLearnerFailed = false;

  constructor(winnow: Winnow, options: RunOptions) {
    this.#winnow = winnow;
    this.#options = options;
    this.#project = winnow.store.projects.get(options.leanings.projectId);
    this.#learnerFiles = this.#project.learnerFiles;
    this.#remainingReads = options.maxModelItems ?? Infinity;
  }

  async sort(): Promise<RunOutcome> {
    const { only, noModel, signal, onProgress } = this.#options;
    await screenProject(this.#winnow, this.#project.id, {
      signal,
      onProgress: (done, total) => onProgress?.({ phase: 'screening', done, total, secondsLeft: null }),
    });
    await applyFieldRules(this.#winnow, this.#project, signal);
    // Screening can split a record from its paper.
    this.#only = only && this.#winnow.store.items.leadersOf(only);
    if (noModel || this.#project.noModel) return this.#withoutModel(null);
    try {
      if (this.#project.pilot && !only) return await this.#pilot();
      await this.#readAll();
      return { ended: 'finished' };
    } catch (error) {
      if (error instanceof DefaultModelUnavailable) return this.#withoutModel(error.message);
      if (!(error instanceof BackendUnreachable)) throw error;
      if (this.#isRefitDue) await this.#tryRefit();
      await this.#setLearnerFiles(false);
      for await (const ids of batches(this.#listUnread(), STATUS_BATCH_SIZE))
        this.#winnow.store.judgements.holdBack(ids, error.message);
      return { ended: 'paused', cause: error.message };
    }
  }

  async #withoutModel(cause: string | null): Promise<RunOutcome> {
    await this.#setLearnerFiles(true);
    await this.#unblock(this.#winnow.store.queues.all(this.#project.id, 'waiting'));
    await this.#refit(true);
    return { ended: 'without-model', cause };
  }

  async #refit(reportsProgress: boolean): Promise<Predictions> {
    const { leanings, signal, onProgress } = this.#options;
    if (!this.#only) await leanings.sketch({ signal });
    this.#isRefitDue = false;
    return leanings.refit({
      signal,
      onProgress: (done, total) =>
        reportsProgress && onProgress?.({ phase: 'learning', done, total, secondsLeft: null }),
    });
  }

  /** The model can sort without the learner, so this returns null once the learner's process has ended. */
  async #tryRefit(): Promise<Predictions | null> {
    if (this.#hasLearnerFailed) return null;
    try {
      return await this.#refit(this.#askedIds.size === 0);
    } catch (error) {
      this.#options.signal.throwIfAborted();
      if (!(error instanceof ChildEnded)) throw error;
      this.#winnow.events.emit('notice', `The model is sorting without the learner. ${error.message}`);
      this.#hasLearnerFailed = true;
      return null;
    }
  }

  async #setLearnerFiles(learnerFiles: boolean): Promise<void> {
    if (this.#learnerFiles === learnerFiles) return;
    this.#learnerFiles = learnerFiles;
    const { store } = this.#winnow;
    store.projects.update(this.#project.id, { learnerFiles });
    await this.#unblock(store.judgements.unread(this.#project.id).filter((id) => !this.#askedIds.has(id)));
  }

  async #unblock(ids: readonly number[]): Promise<void> {
    for await (const batch of batches(ids, STATUS_BATCH_SIZE)) this.#winnow.store.judgements.unblock(batch);
  }

  /** The unread items that this run is about, in its order. */
  #listUnread(): number[] {
    const unread = new Set(this.#winnow.store.judgements.unread(this.#project.id));
    return [...new Set(this.#only ?? unread)].filter((id) => unread.has(id));
  }

  #listUnasked(): number[] {
    return this.#listUnread().filter((id) => !this.#askedIds.has(id));
  }

  async #pilot(): Promise<RunOutcome> {
    await this.#tryRefit();
    await this.#setLearnerFiles(false);
    const readCount = this.#winnow.store.tallies.readByModel(this.#project.id);
    await this.#readInOrder('judging', spread(this.#listUnread(), Math.max(0, PILOT_ITEMS - readCount)));
    return { ended: this.#listUnread().length > 0 ? 'pilot' : 'finished' };
  }

  /** A small dataset is read whole. On a large one the model reads enough to train the learner, and more on request. */
  async #readAll(): Promise<void> {
    const { store, router } = this.#winnow;
    const { noShortcuts, maxModelItems, idleWork } = this.#options;
    const waitingIds = new Set(store.queues.all(this.#project.id, 'waiting'));
    if (!this.#only) await this.#tryRefit();
    const unread = this.#listUnread();
    const readsAll = noShortcuts || this.#project.noShortcuts || router.states(TRIAGE.name).some(({ weak }) => weak);
    const readCount = store.tallies.readByModel(this.#project.id);
    const isTrained = this.#learnerFiles && readCount >= MIN_TEACHING_READS;
    if (unread.length <= this.#remainingReads && (readsAll || (unread.length < MIN_TEACHING_ITEMS && !isTrained))) {
      if (!this.#only && readCount === 0) await this.#setLearnerFiles(false);
      return this.#readInOrder('judging', unread);
    }

    await this.#refuseConfidential(unread);
    const fresh = this.#listUnasked().filter((id) => waitingIds.has(id));
    const isTopUp = isTrained && fresh.length < Math.min(MIN_TEACHING_ITEMS, this.#remainingReads);
    if (isTopUp) await this.#readInOrder('judging', fresh);
    if (!isTopUp || maxModelItems !== undefined) await this.#readInformative('judging', maxModelItems === undefined);
    if (this.#hasLearnerFailed) await this.#readInOrder('judging', this.#listUnasked().slice(0, this.#remainingReads));
    else if (idleWork) await this.#readInformative('rereading', false);
  }

  /** Items that no backend may take wait with that cause. The refusal costs no read. */
  async #refuseConfidential(unread: readonly number[]): Promise<void> {
    const { store, router } = this.#winnow;
    if (router.states(TRIAGE.name).some(({ confidential }) => confidential.allowed)) return;
    const refused = store.items.listConfidentialIds(unread);
    if (refused.length > 0) await this.#createReader('judging', () => refused.length)(refused);
  }

  /** In the window it refits after each few items, so that their queues are calibrated as they arrive. */
  async #readInOrder(phase: RunProgress['phase'], ids: readonly number[]): Promise<void> {
    const read = this.#createReader(phase, () => ids.length);
    let start = 0;
    do {
      const count = this.#only ? ids.length : computeRoundSize(start, ids.length);
      await read(ids.slice(start, (start += count)));
      if (this.#isRefitDue) await this.#tryRefit();
    } while (start < ids.length);
  }

  /** Reads the most informative items in rounds, and reclassifies the dataset after each. */
  async #readInformative(phase: RunProgress['phase'], stopsWhenStable: boolean): Promise<void> {
    const earlierReadCount = this.#winnow.store.tallies.readByModel(this.#project.id);
    const stability = new StabilityMonitor();
    let unasked = this.#listUnasked();
    const available = Math.min(unasked.length, this.#remainingReads);
    let [done, roundEnd] = [0, 0];
    const read = this.#createReader(phase, () =>
      stopsWhenStable ? Math.min(available, Math.max(MIN_TEACHING_READS - earlierReadCount, roundEnd)) : available,
    );
    for (;;) {
      const predictions = await this.#tryRefit();
      if (!predictions) return;
      // Until the model has answered, an outage or a missing model would leave provisional rows behind.
      if (done > 0 || available === 0) await this.#setLearnerFiles(true);
      const readCount = earlierReadCount + done;
      const count = Math.min(computeRoundSize(readCount, unasked.length), unasked.length, this.#remainingReads);
      if (count === 0 || (stopsWhenStable && stability.isStable(readCount, unasked, predictions))) return;
      roundEnd = done + count;
      // By id, so that the selection does not depend on the order of the list.
      await read(
        selectInformative(
          unasked.sort((a, b) => a - b),
          predictions,
          count,
        ),
      );
      done = roundEnd;
      unasked = unasked.filter((id) => !this.#askedIds.has(id));
    }
  }

  /** Returns a function that has the model read items as part of one phase, whose progress runs up to `getTotal()`. */
  #createReader(phase: RunProgress['phase'], getTotal: () => number): (ids: readonly number[]) => Promise<void> {
    const { signal, onProgress, onSettled } = this.#options;
    const pace = new Pace();
    let done = 0;
    const report = (): void => {
      const total = getTotal();
      onProgress?.({ phase, done, total, secondsLeft: pace.secondsFor(total - done) });
    };
    const afterEach = (id: number, verdict: JudgingResult): void => {
      this.#askedIds.add(id);
      if (verdict !== 'skipped') this.#remainingReads -= 1;
      this.#isRefitDue ||= typeof verdict === 'object' && needsCalibration(verdict);
      done += 1;
      pace.tick();
      report();
      onSettled?.(id);
      this.#winnow.events.emit('changed');
    };
    return (ids) => {
      report();
      return judgeItems(this.#winnow, this.#project, ids, { signal, afterEach });
    };
  }
}

/** Sorts what is waiting in a project. Each verdict is saved as it arrives, so a run can be stopped at any point. */
export async function runProject(winnow: Winnow, options: RunOptions): Promise<RunOutcome> {
  const release = await claim(winnow, options.leanings.projectId, options.signal, () =>
    options.onProgress?.({ phase: 'following', done: 0, total: 0, secondsLeft: null }),
  );
  try {
    return await new Run(winnow, options).sort();
  } finally {
    release();
    winnow.events.emit('changed');
  }
}
