import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ReadProblem } from '../domain/record.ts';
import type { Source } from '../domain/source.ts';
import { counted } from '../domain/wording.ts';
import { readInputs, type Input } from '../sources/read.ts';
import type { Stamp } from '../sources/stamps.ts';
import type { ImportSession } from '../store/import-session.ts';
import type { Arrival } from '../store/record-writer.ts';
import { sourcePath } from './paths.ts';
import type { Winnow } from './winnow.ts';

export { webAddress } from '../sources/feeds/address.ts';
export { previewColumns } from '../sources/read.ts';
export { readInputs, type Input };

export interface ImportReport {
  /** One for each record read, in input order. A record that the project already had names the same item again. */
  readonly itemIds: number[];
  /** Those of `itemIds` that are new to the project, other than merged ones. */
  readonly addedIds: number[];
  /** Those of `itemIds` whose text has changed. */
  readonly changedIds: number[];
  /** The occurrence of each of `itemIds`. */
  readonly occurrenceIds: number[];
  /** Records that the project had. `updated` of them have another path or other fields. */
  known: number;
  updated: number;
  /** Further occurrences of an item: exact copies, and other records of a paper. */
  merged: number;
  readonly problems: ReadProblem[];
}

export interface Importing {
  /** Marks these sources confidential. */
  readonly confidential?: boolean;
  /** Aborting keeps what has been read so far. */
  readonly signal: AbortSignal;
  readonly onProgress?: (report: ImportReport) => void;
}

export function emptyReport(): ImportReport {
  return {
    itemIds: [],
    addedIds: [],
    changedIds: [],
    occurrenceIds: [],
    known: 0,
    updated: 0,
    merged: 0,
    problems: [],
  };
}

export function describeProblem({ source, line, cause }: ReadProblem): string {
  return `${source.preview(400)}${line === null ? '' : `, line ${line}`}: ${cause}`;
}

function identify(input: Input): Pick<Source, 'kind' | 'location'> {
  if ('url' in input) return { kind: 'feed', location: input.url };
  return 'path' in input ? { kind: 'path', location: resolve(input.path) } : { kind: 'pasted', location: input.name };
}

function addToReport(report: ImportReport, arrivals: readonly Arrival[]): void {
  for (const { id, occurrenceId, outcome } of arrivals) {
    report.itemIds.push(id);
    report.occurrenceIds.push(occurrenceId);
    if (outcome === 'added') report.addedIds.push(id);
    else if (outcome === 'changed') report.changedIds.push(id);
    else report[outcome] += 1;
    if (outcome === 'updated') report.known += 1;
  }
}

/** The input that is being stored. Its stamps are saved only once every record that they cover is. */
interface OpenRead {
  readonly input: Input;
  readonly sourceId: number;
  readonly session: ImportSession;
  readonly stamps: Stamp[];
}

/** Reads inputs into a project, and notes on each source how that went. An input with `stamps` is being synced. */
export async function readInto(
  winnow: Winnow,
  projectId: number,
  inputs: readonly Input[],
  importing: Importing,
  report: ImportReport,
): Promise<void> {
  const { store, startChild, events } = winnow;
  const { confidential = false, signal, onProgress } = importing;
  const sourceOf = (input: Input): number =>
    store.sources.add(projectId, { ...identify(input), confidential, columns: input.columns, since: input.since });
  const knownId = (input: Input): number | undefined => store.sources.idAt(projectId, identify(input).location);
  const seen = new Map(inputs.map((input) => [input, { sourceId: 0, problems: [] as ReadProblem[] }]));
  const later: Input[] = [];
  let open: OpenRead | undefined;
  const finishRead = async (): Promise<void> => {
    if (!open) return;
    const { input, sourceId, session, stamps } = open;
    open = undefined;
    const steps = session.finish();
    while (knownId(input) === sourceId) {
      const step = steps.next();
      if (step.done) {
        addToReport(report, step.value);
        store.sources.saveStamps(sourceId, stamps);
        return;
      }
      events.emit('changed');
      await setImmediate();
    }
  };

  for await (const { input, records, problems, stamps, feeds } of readInputs(inputs, { startChild, signal })) {
    const state = seen.get(input);
    if (!state) continue;
    if (open?.input !== input) await finishRead();
    // The owner may delete a source while it is being read, and it must not come back without its label.
    if ((input.stamps || state.sourceId) && !knownId(input)) {
      const unread = inputs.slice(inputs.indexOf(input));
      for (const each of unread) seen.delete(each);
      later.push(...unread.slice(1));
      break;
    }
    if (records.length + stamps.length > 0) {
      const sourceId = (state.sourceId ||= (input.stamps && knownId(input)) || sourceOf(input));
      const skipsDeleted = !!input.stamps;
      open ??= { input, sourceId, session: store.imports.begin(projectId, sourceId, { skipsDeleted }), stamps: [] };
      addToReport(report, open.session.add(records));
      open.stamps.push(...stamps);
      if (!open.session.hasDeferredRecords) store.sources.saveStamps(sourceId, open.stamps.splice(0));
    }
    state.problems.push(...problems);
    report.problems.push(...problems);
    // A list of feeds counts as the owner's own only when they import it, and not when it has changed since.
    if (!input.stamps) later.push(...feeds.map((url) => ({ url, since: input.since })));
    onProgress?.(report);
    events.emit('changed');
  }
  await finishRead();

  for (const [input, { sourceId, problems }] of seen) {
    const [first] = problems;
    // A mistyped path does not become a source. A feed that is down does, and so does an empty folder.
    const id = sourceId || (input.stamps || (first && !('url' in input)) ? knownId(input) : sourceOf(input));
    const more = problems.length > 1 ? ` (and ${counted(problems.length - 1, 'more problem')})` : '';
    if (id) store.sources.saveOutcome(id, first ? describeProblem(first) + more : null);
  }
  if (later.length > 0) await readInto(winnow, projectId, later, importing, report);
}

/** Adds files, folders and feeds to a project as sources, and reads them whole. A known source keeps its settings. */
export async function importInputs(
  winnow: Winnow,
  projectId: number,
  inputs: readonly Input[],
  importing: Importing,
): Promise<ImportReport> {
  const report = emptyReport();
  const settled = inputs.map((given) => {
    const input = 'path' in given ? { ...given, path: sourcePath(winnow, projectId, given.path) } : given;
    const { kind, location } = identify(input);
    const known = kind === 'pasted' ? undefined : winnow.store.sources.at(projectId, location);
    return { ...input, columns: input.columns ?? known?.columns, since: input.since ?? known?.since };
  });
  try {
    await readInto(winnow, projectId, settled, importing, report);
  } finally {
    winnow.events.emit('work', projectId);
  }
  return report;
}
