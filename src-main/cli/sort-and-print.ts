import { batches } from '../app/batches.ts';
import { Leanings } from '../app/leanings.ts';
import { review, reviewOccurrences, type Reviewed } from '../app/review.ts';
import { runProject, type RunOutcome, type RunProgress } from '../app/run.ts';
import type { Winnow } from '../app/winnow.ts';
import { needsCalibration } from '../decision/calibration.ts';
import { shownId } from '../domain/item.ts';
import { QUEUES, type Queue } from '../domain/judgement.ts';
import { isReal } from '../domain/screening.ts';
import { counted } from '../domain/wording.ts';
import type { Context } from './context.ts';
import { rowPrinter, type Format } from './output.ts';
import { verdictLayout } from './verdict-layout.ts';

const ROWS_AT_ONCE = 200;
const LABELS = { screening: 'Screening', learning: 'Ordering', judging: 'Sorting', rereading: 'Rereading' };

class Tally {
  readonly #queues = new Map<Queue, number>();
  readonly #causes = new Map<string, number>();
  readonly #since = performance.now();
  #stale = 0;
  #provisional = 0;
  #changedCount = 0;
  #flagged = 0;
  #passages = 0;
  #hidden = 0;

  add({ item, standing: { queue, error, provisional }, stale, trust, findings, previousVerdict }: Reviewed): void {
    this.#queues.set(queue, (this.#queues.get(queue) ?? 0) + 1);
    if (error !== null) this.#causes.set(error, (this.#causes.get(error) ?? 0) + 1);
    this.#stale += +stale;
    this.#provisional += +provisional;
    if (previousVerdict !== null) this.#changedCount += 1;
    this.#hidden += item.hidden.length;
    if (trust !== 'suspicious') return;
    this.#flagged += 1;
    this.#passages += findings.filter(isReal).length;
  }

  report(context: Context, total: number, outcome: RunOutcome): void {
    const { progress } = context;
    if (outcome.ended === 'without-model' && outcome.cause !== null) {
      progress.say(`The learner sorted these alone, since there is no language model. ${outcome.cause}`);
    }
    if (outcome.ended === 'finished' && this.#provisional > 0) {
      progress.say(
        `The learner classified ${counted(this.#provisional, 'item')} that the model has not read. ` +
          'To have it read more, add --max-model-items N or --no-shortcuts.',
      );
    }
    for (const [cause, count] of this.#causes) context.complain(`${counted(count, 'item')} not sorted. ${cause}`);
    if (this.#stale > 0) {
      progress.say(
        `${counted(this.#stale, 'verdict')} came from other criteria or another model. Add --revise to redo them.`,
      );
    }
    if (this.#changedCount > 0) {
      progress.say(
        `The text of ${counted(this.#changedCount, 'item')} changed after your decision, which no longer applies. ` +
          'See previous_verdict in --format jsonl, and confirm with winnow decide.',
      );
    }
    const quarantined = this.#queues.get('quarantine') ?? 0;
    const dropped = [
      quarantined > 0 && counted(quarantined, 'quarantined item'),
      this.#flagged > 0 && `${counted(this.#passages, 'passage')} from ${counted(this.#flagged, 'suspicious item')}`,
      this.#hidden > 0 && counted(this.#hidden, 'hidden text'),
    ].filter(Boolean);
    if (dropped.length > 0) progress.say(`Dropped before judging: ${dropped.join(', ')}.`);
    const counts = QUEUES.filter((queue) => this.#queues.has(queue)).map(
      (queue) => `${(this.#queues.get(queue) ?? 0).toLocaleString('en')} ${queue}`,
    );
    const seconds = ((performance.now() - this.#since) / 1000).toFixed(1);
    progress.say(`${counted(total, 'item')} in ${seconds} s${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`);
    context.incomplete ||= this.#queues.has('waiting');
  }
}

/** Scored rows are calibrated against the whole dataset, so they are final only at the end of the run. */
function isFinal({ standing: { decidedBy }, verdict }: Reviewed, wasAsked: boolean): boolean {
  if (decidedBy === 'owner' || decidedBy === 'screen' || decidedBy === 'rule') return true;
  return verdict ? !needsCalibration(verdict) : wasAsked;
}

/** Runs the judges over some of a project's items, and prints a row for each, in order, as soon as it is final. */
export async function sortAndPrint(
  context: Context,
  winnow: Winnow,
  {
    projectId,
    ids,
    occurrenceIds,
    format,
    ...how
  }: {
    projectId: number;
    ids: readonly number[];
    occurrenceIds?: readonly number[];
    format: Format;
    noShortcuts?: boolean;
    maxModelItems?: number;
  },
): Promise<void> {
  const { progress, signal } = context;
  const idWidths = review(winnow, projectId, ids.slice(-ROWS_AT_ONCE)).map(({ item }) => shownId(item).length);
  const printRow = rowPrinter(progress, format, verdictLayout(Math.max(0, ...idWidths)));
  const tally = new Tally();
  const settled = new Set<number>();
  let printed = 0;

  function printNext(next: readonly number[]): void {
    const rows = occurrenceIds
      ? reviewOccurrences(winnow, projectId, occurrenceIds.slice(printed, printed + next.length))
      : review(winnow, projectId, next);
    for (const row of rows) {
      printRow(row);
      tally.add(row);
    }
    printed += next.length;
  }

  function onSettled(id: number): void {
    settled.add(id);
    for (let next = ids[printed]; next !== undefined; next = ids[printed]) {
      const [row] = review(winnow, projectId, [next]);
      if (row && !isFinal(row, settled.has(next))) return;
      printNext([next]);
    }
  }

  let following = false;
  function onProgress({ phase, done, total, secondsLeft }: RunProgress): void {
    if (phase !== 'following') progress.show(LABELS[phase], done, total, secondsLeft);
    else if (!following) progress.say('Another Winnow is sorting this project. The rows follow when it has finished.');
    following = phase === 'following';
  }

  const leanings = new Leanings(winnow, projectId);
  try {
    const outcome = await runProject(winnow, { leanings, only: ids, ...how, signal, onProgress, onSettled });
    progress.end();
    for await (const batch of batches(ids.slice(printed), ROWS_AT_ONCE)) printNext(batch);
    tally.report(context, ids.length, outcome);
  } finally {
    leanings.close();
  }
}
