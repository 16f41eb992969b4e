import { routeFor, type Config } from '../config/config.ts';
import { accuracyOf, type Accuracy, type Outcome } from '../domain/accuracy.ts';
import { UsageError, WinnowError } from '../domain/errors.ts';
import type { Project } from '../domain/project.ts';
import { sum } from '../domain/sum.ts';
import { NO_CACHE, type Ledger } from '../domain/usage.ts';
import { watchMemory } from '../platform/peak-memory.ts';
import type { Router } from '../router/router.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { describeProblem, type Input } from './import.ts';
import { Leanings } from './leanings.ts';
import { createProject } from './projects.ts';
import { review } from './review.ts';
import { runProject, type RunOptions } from './run.ts';
import { truthFromDecisions, truthFromLabels, type Truth } from './truth.ts';
import { Winnow } from './winnow.ts';

export interface AccuracyTest extends Pick<
  RunOptions,
  'noModel' | 'noShortcuts' | 'maxModelItems' | 'signal' | 'onProgress'
> {
  /** Labelled files. With none, the truth is the owner's decisions in `project`. */
  readonly inputs: readonly Input[];
  readonly labelColumn: string;
  /** Lends its brief and its settings, and is only read. */
  readonly project?: Project;
  /** In place of the project's. */
  readonly criteria?: string;
  readonly confidential?: boolean;
  readonly limit?: number;
}

export interface Figures extends Accuracy {
  /** Over reading, screening and judging, without the language model's loading. */
  readonly itemsAMinute: number;
  readonly itemsAMinuteWithLoading: number;
  /** Of language models. The embedder's are left out. */
  readonly tokensIn: number;
  readonly tokensOut: number;
  readonly peakMegabytes: number;
}

export interface AccuracyReport {
  readonly figures: Figures;
  readonly unlabelled: number;
  readonly unreadable: readonly string[];
  /** Why items failed. They count as wrong. */
  readonly failures: readonly string[];
  /** Why the model was not asked about items that were meant for it, so that the figures do not measure it. */
  readonly obstacles: readonly string[];
}

/** The same installation with an empty store and no cache. It counts its own tokens, and so does the real ledger. */
class Rehearsal extends Winnow {
  constructor({ configFile, dataFolder, modelsFolder, startChild, events }: Winnow) {
    super({ configFile, dataFolder, modelsFolder, startChild, transient: true });
    this.loadConfig();
    this.events.on('notice', (notice) => events.emit('notice', notice));
    this.events.on('download', (download) => events.emit('download', download));
  }

  override routerFor(config: Config): Router {
    const record: Ledger['record'] = (...entry) => {
      for (const { ledger } of [this.lasting, this.store]) ledger.record(...entry);
    };
    return super.routerFor(config, { cache: NO_CACHE, ledger: { record } });
  }

  tokens(direction: 'tokensIn' | 'tokensOut'): number {
    const rows = this.store.ledger.totals().filter(({ analyzer }) => analyzer !== 'embedder');
    return sum(rows, (row) => row[direction]);
  }

  /** Returns the seconds that it took. A backend that cannot be reached is left for the run to report. */
  async loadModel(signal: AbortSignal): Promise<number> {
    const since = performance.now();
    await this.router.load(routeFor(this.router.config, TRIAGE.name).backend, signal).catch((error: unknown) => {
      if (!(error instanceof WinnowError)) throw error;
    });
    return (performance.now() - since) / 1000;
  }
}

async function truthFor(winnow: Winnow, test: AccuracyTest): Promise<Truth> {
  const { inputs, project, labelColumn: column, limit = Infinity, signal } = test;
  if (inputs.length === 0) {
    if (!project) throw new UsageError('Name a labelled file, or a project with --project.');
    const truth = truthFromDecisions(winnow, project.id, limit);
    if (truth.labelled.length > 0) return truth;
    throw new UsageError(`You have accepted or rejected nothing in "${project.name}" yet. Decide some items first.`);
  }
  const truth = await truthFromLabels(winnow, inputs, { column, limit, signal });
  if (truth.labelled.length > 0) return truth;
  const [problem] = truth.problems;
  throw new UsageError(
    problem && truth.unlabelled === 0
      ? describeProblem(problem)
      : `No record has a label in "${column}". Name the column with --label-column. It cannot be the id, title or text.`,
  );
}

/** Sorts copies of items whose right answers are known. No judge sees those answers, and only the ledger is written. */
export async function testAccuracy(winnow: Winnow, test: AccuracyTest): Promise<AccuracyReport> {
  const { project, inputs, signal, onProgress } = test;
  const criteria = test.criteria ?? project?.criteria;
  if (!criteria) throw new UsageError('Say what to accept with --criteria TEXT or --criteria-file FILE.');
  const noModel = test.noModel || (project?.noModel && !test.noShortcuts);
  const noShortcuts = test.noShortcuts || project?.noShortcuts;
  // A named file may hold the very items that are marked in the project.
  const mayHoldMarked = project && inputs.length > 0 && winnow.store.items.anyConfidential(project.id);
  const confidential = !!(test.confidential || project?.confidential || mayHoldMarked);

  using memory = watchMemory();
  using cleanUp = new DisposableStack();
  const since = performance.now();
  const { labelled, unlabelled, problems } = await truthFor(winnow, test);
  const rehearsal = cleanUp.adopt(new Rehearsal(winnow), (opened) => opened.close());
  const { store } = rehearsal;
  const { id } = createProject(rehearsal, { ...project, name: 'copies', criteria, confidential, noModel, noShortcuts });
  const source = store.sources.add(id, { kind: 'pasted', location: 'copies', confidential });
  const records = labelled.map(({ record }) => record);
  const ids = store.imports.add(id, source, records).map((arrival) => arrival.id);

  const loadSeconds = noModel ? 0 : await rehearsal.loadModel(signal);
  const leanings = cleanUp.adopt(new Leanings(rehearsal, id), (opened) => opened.close());
  const run = await runProject(rehearsal, {
    leanings,
    only: ids,
    maxModelItems: test.maxModelItems,
    signal,
    onProgress,
  });
  const seconds = (performance.now() - since) / 1000;

  const rows = review(rehearsal, id, ids);
  const outcomes = rows.map(({ standing, verdict }, index): Outcome => ({
    ...standing,
    accept: !!labelled[index]?.accept,
    readByModel: verdict !== null || standing.queue === 'failed',
    modelVerdict: verdict?.verdict ?? null,
  }));
  const causesIn = (queue: Outcome['queue']): string[] => [
    ...new Set(rows.flatMap(({ standing }) => (standing.queue === queue && standing.error) || [])),
  ];
  return {
    figures: {
      ...accuracyOf(outcomes),
      itemsAMinute: (60 * ids.length) / (seconds - loadSeconds),
      itemsAMinuteWithLoading: (60 * ids.length) / seconds,
      tokensIn: rehearsal.tokens('tokensIn'),
      tokensOut: rehearsal.tokens('tokensOut'),
      peakMegabytes: memory.peakMegabytes(),
    },
    unlabelled,
    unreadable: problems.map(describeProblem),
    failures: causesIn('failed'),
    obstacles: run.ended === 'without-model' && run.cause ? [run.cause] : causesIn('waiting'),
  };
}
