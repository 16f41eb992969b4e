import { EventEmitter } from 'node:events';
import { unwatchFile, watchFile } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { safeMessage } from '../domain/errors.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { Leanings } from './leanings.ts';
import { runProject, type RunOutcome, type RunProgress } from './run.ts';
import type { BackendState } from './settings.ts';
import type { DownloadProgress, Winnow } from './winnow.ts';

const POLL_MS = 1000;
const RETRY_MS = 30_000;
const REFIT_DELAY_MS = 400;
/** A large pile is slow to refit, so a refit is followed by a rest some times as long. */
const REST_FACTOR = 3;
const LONGEST_REST_MS = 15_000;
/** Lets the window draw a project's list before a run on it begins. */
const OPENING_MS = 300;

export interface SorterStatus {
  /** The project being sorted, or else the open one. */
  readonly projectId: number | null;
  /** Null while nothing runs. */
  readonly progress: RunProgress | null;
  /** How the open project's last run ended. */
  readonly outcome: RunOutcome | null;
  readonly pausedByOwner: boolean;
  readonly download: DownloadProgress | null;
  /** Triage's route. Empty while the configuration is broken. */
  readonly backends: readonly BackendState[];
  /** What stopped the sorter, such as a broken configuration. */
  readonly error: string | null;
  readonly notices: readonly string[];
}

/**
 * Keeps the window's projects sorted: the open one first, then any that were left unfinished. It emits `update`,
 * possibly many times a second, whenever its status or the store has changed, in this process or another.
 */
export class Sorter extends EventEmitter<{ update: [] }> {
  readonly #winnow: Winnow;
  readonly #due = new Set<number>();
  readonly #outcomes = new Map<number, RunOutcome>();
  readonly #notices = new Set<string>();
  readonly #poll: NodeJS.Timeout;
  #openId: number | null = null;
  #leanings: Leanings | undefined;
  #running:
    | { projectId: number; stop: AbortController; progress: RunProgress | null; ended: Promise<void> }
    | undefined;
  /** By project, for each whose last run met an outage. */
  readonly #retryTimers = new Map<number, NodeJS.Timeout>();
  readonly #taught = new Set<number>();
  #learning = false;
  #paused = false;
  #idleWork = true;
  #download: DownloadProgress | null = null;
  #error: string | null = null;
  readonly #lifetime = new AbortController();

  constructor(winnow: Winnow) {
    super();
    this.#winnow = winnow;
    winnow.events
      .on('changed', () => this.emit('update'))
      .on('work', (projectId) => this.#startOver(projectId))
      .on('taught', (projectId) => this.#learnSoon(projectId))
      .on('deleted', () => this.#leanings?.close())
      .on('notice', (notice) => this.#notices.add(notice))
      .on('download', (progress) => {
        this.#download = progress.receivedBytes < progress.totalBytes ? progress : null;
        this.emit('update');
      });
    watchFile(winnow.configFile, { interval: POLL_MS, persistent: false }, this.#reconfigure);
    let revision = winnow.store.outsideRevision();
    this.#poll = setInterval(() => {
      if (revision === (revision = winnow.store.outsideRevision())) return;
      if (this.#openId !== null) this.#due.add(this.#openId);
      if (
        this.#running?.progress?.phase === 'rereading' &&
        this.#winnow.store.queues.counts(this.#running.projectId).waiting > 0
      )
        this.#running.stop.abort();
      this.#next();
    }, POLL_MS).unref();
  }

  get status(): SorterStatus {
    let backends: readonly BackendState[] = [];
    let error = this.#error;
    try {
      backends = this.#winnow.router.states(TRIAGE.name);
    } catch (broken) {
      error = safeMessage(broken);
    }
    return {
      projectId: this.#running?.projectId ?? this.#openId,
      progress: this.#running?.progress ?? null,
      outcome: this.#outcomes.get(this.#openId ?? 0) ?? null,
      pausedByOwner: this.#paused,
      download: this.#download,
      backends,
      error,
      notices: [...this.#notices],
    };
  }

  /** The project that the owner is looking at. */
  open(projectId: number): void {
    if (projectId === this.#openId) return;
    this.#openId = projectId;
    setTimeout(() => {
      if (this.#running?.projectId !== projectId) this.#startOver(projectId);
    }, OPENING_MS).unref();
  }

  pause(): void {
    this.#paused = true;
    this.#running?.stop.abort();
    this.emit('update');
  }

  /** Whether the model may reread what the learner filed, once nothing waits. */
  allowIdleWork(allowed: boolean): void {
    if (allowed === this.#idleWork) return;
    this.#idleWork = allowed;
    this.#startOver(null);
  }

  /** Also tries an unreachable backend again at once. */
  resume(): void {
    this.#paused = false;
    if (this.status.backends.length > 0) this.#winnow.router.retryNow();
    this.#startOver(null);
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    clearInterval(this.#poll);
    for (const timer of this.#retryTimers.values()) clearTimeout(timer);
    unwatchFile(this.#winnow.configFile, this.#reconfigure);
    this.#leanings?.close();
    // A bulk decision that is still being written would be lost.
    await this.#winnow.store.inTurn(() => this.#running?.ended);
  }

  readonly #reconfigure = (): void => {
    this.#notices.clear();
    try {
      this.#winnow.loadConfig();
    } catch {
      // `status` reports it for as long as the file is broken.
    }
    this.#startOver(null);
  };

  #startOver(projectId: number | null): void {
    const due = projectId ?? this.#openId;
    if (due !== null) this.#due.add(due);
    if (projectId === null) {
      // What has changed may also unblock the items of projects that are not open.
      const isBlocked = (id: number): boolean =>
        this.#retryTimers.has(id) || this.#winnow.store.queues.counts(id).waiting > 0;
      for (const id of this.#outcomes.keys().filter(isBlocked)) this.#due.add(id);
    }
    this.#running?.stop.abort();
    this.#next();
  }

  #scheduleRetry(projectId: number): void {
    const retry = (): void => {
      this.#due.add(projectId);
      this.#next();
    };
    this.#retryTimers.set(projectId, setTimeout(retry, RETRY_MS).unref());
  }

  /** A decision refits the learner without interrupting the model. An undone one may have left work for it. */
  #learnSoon(projectId: number): void {
    this.emit('update');
    this.#taught.add(projectId);
    if (!this.#learning) void this.#learn();
  }

  /** Decisions that are made during one refit share the next. */
  async #learn(): Promise<void> {
    const { signal } = this.#lifetime;
    this.#learning = true;
    for (const projectId of this.#taught) {
      await delay(REFIT_DELAY_MS, null, { ref: false });
      if (signal.aborted) return;
      const began = performance.now();
      const refitsNow = this.#paused || this.#running?.projectId === projectId;
      this.#taught.delete(projectId);
      this.#due.add(projectId);
      this.#next();
      if (refitsNow) {
        await this.#leaningsFor(projectId)
          .refit({ signal })
          .catch((error: unknown) => this.#notices.add(safeMessage(error)));
      }
      await delay(Math.min((performance.now() - began) * REST_FACTOR, LONGEST_REST_MS), null, { ref: false });
    }
    this.#learning = false;
  }

  /** Zero while the configuration is broken, which a project without a model may not need. */
  #countOutages(): number {
    return this.status.backends.length > 0 ? this.#winnow.router.outageCount : 0;
  }

  #leaningsFor(projectId: number): Leanings {
    if (this.#leanings?.projectId !== projectId) {
      this.#leanings?.close();
      this.#leanings = new Leanings(this.#winnow, projectId);
    }
    return this.#leanings;
  }

  #next(): void {
    if (this.#lifetime.signal.aborted) return;
    const sortable = this.#winnow.store.projects
      .all()
      .filter(({ id, criteria }) => this.#due.has(id) && criteria !== '');
    const project = sortable.find(({ id }) => id === this.#openId) ?? sortable[0];
    if (project && !this.#running && !this.#paused) {
      const stop = new AbortController();
      this.#due.delete(project.id);
      const ended = this.#run(project.id, AbortSignal.any([stop.signal, this.#lifetime.signal])).then(() => {
        this.#running = undefined;
        this.#next();
      });
      this.#running = { projectId: project.id, stop, progress: null, ended };
    }
    this.emit('update');
  }

  async #run(projectId: number, signal: AbortSignal): Promise<void> {
    const onProgress = (progress: RunProgress): void => {
      if (this.#running) this.#running.progress = progress;
      this.emit('update');
    };
    clearTimeout(this.#retryTimers.get(projectId));
    this.#retryTimers.delete(projectId);
    try {
      const outagesBefore = this.#countOutages();
      const outcome = await runProject(this.#winnow, {
        leanings: this.#leaningsFor(projectId),
        signal,
        onProgress,
        idleWork: this.#idleWork,
      });
      this.#outcomes.set(projectId, outcome);
      this.#error = null;
      if (outcome.ended !== 'finished') this.#download = null;
      // A run also finishes when a fallback took every item but the confidential ones.
      const metOutage = outcome.ended !== 'without-model' && this.#countOutages() > outagesBefore;
      if (outcome.ended === 'paused' || metOutage) this.#scheduleRetry(projectId);
    } catch (error) {
      if (signal.aborted) this.#due.add(projectId);
      else this.#error = safeMessage(error);
    }
  }
}
