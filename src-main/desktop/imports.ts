import type { ImportReport } from '../../src-preload/contract.ts';
import { LIMITS, MOST } from '../../src-preload/features/common.ts';
import { emptyReport, importInputs, type Importing, type ImportReport as Tally, type Input } from '../app/import.ts';
import { syncProject } from '../app/sources.ts';
import type { Winnow } from '../app/winnow.ts';
import { UsageError } from '../domain/errors.ts';

function reportView({ addedIds, changedIds, known, merged, problems }: Tally, stopped: boolean): ImportReport {
  const shown = problems
    .slice(0, MOST.problems)
    .map((problem) => ({ ...problem, source: problem.source.preview(LIMITS.source) }));
  return {
    added: addedIds.length,
    changed: changedIds.length,
    known,
    merged,
    stopped,
    problems: { shown, total: problems.length },
  };
}

/** The window's imports: one at a time, with a count to show and a way to stop. */
export class Imports {
  readonly #winnow: Winnow;
  #running: { stop: AbortController; tally: Tally } | undefined;

  constructor(winnow: Winnow) {
    this.#winnow = winnow;
  }

  /** Null while no import runs. */
  get recordsRead(): number | null {
    return this.#running?.tally.itemIds.length ?? null;
  }

  run(projectId: number, inputs: readonly Input[], confidential = false): Promise<ImportReport> {
    return this.#track((importing) => importInputs(this.#winnow, projectId, inputs, { ...importing, confidential }));
  }

  refresh(projectId: number): Promise<ImportReport> {
    return this.#track((importing) => syncProject(this.#winnow, projectId, importing));
  }

  stop(): void {
    this.#running?.stop.abort();
  }

  async #track(read: (importing: Importing) => Promise<Tally>): Promise<ImportReport> {
    if (this.#running) throw new UsageError('An import is running. Wait for it or stop it, then try again.');
    const running = (this.#running = { stop: new AbortController(), tally: emptyReport() });
    const { signal } = running.stop;
    this.#winnow.events.emit('changed');
    try {
      return reportView(await read({ signal, onProgress: (tally) => (running.tally = tally) }), false);
    } catch (error) {
      if (!signal.aborted) throw error;
      return reportView(running.tally, true);
    } finally {
      this.#running = undefined;
    }
  }
}
