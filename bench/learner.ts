import { parseArgs } from 'node:util';
import type { TrainingLabel } from '../src-main/domain/judgement.ts';
import { sigmoid } from '../src-main/domain/numbers.ts';
import { openLearner, type Learner } from '../src-main/learner/learner.ts';
import { forkChildren } from '../src-main/platform/fork-children.ts';
import { UntrustedText } from '../src-main/untrusted/untrusted-text.ts';
import { openEmbedder } from './learner-embeddings.ts';
import { REWORDINGS, SUBJECTS } from './learner-wordings.ts';
import { average, measure, type Metrics } from './metrics.ts';
import { loadTasks, type LabelledItem } from './tasks.ts';

type Pile = readonly (LabelledItem & { embedding: Float32Array | null })[];

const DECISIONS = [0, 10, 50, 100];
const EASY_PILE = 100;
const RARE_SHARE = 0.03;
/** Fewer would leave too few accepts to measure. */
const MIN_RARE_REJECTS = 1000;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { cache: { type: 'string' }, 'words-alone': { type: 'boolean' } },
});
const [folder, ...chosen] = positionals;
if (folder === undefined) {
  console.error('Usage: node bench/learner.ts TASKS_FOLDER [TASK...] [--cache FOLDER] [--words-alone]');
  process.exit(2);
}

const startChild = forkChildren(new URL('../src-main/app/child.ts', import.meta.url));
const embed = options['words-alone'] ? null : await openEmbedder(options.cache);

async function open(pile: Pile): Promise<Learner> {
  const learner = openLearner(startChild);
  await learner.add(pile.map(({ text, embedding }, id) => ({ id, text: new UntrustedText(text), embedding })));
  return learner;
}

/** The percentage of the pile that an owner reads to find 95% of the accepts, deciding the best ten between refits. */
async function readBestFirst(pile: Pile, criteria: string): Promise<number> {
  const learner = await open(pile);
  const labels = new Map<number, TrainingLabel>();
  let missing = Math.ceil(0.95 * pile.filter(({ accept }) => accept).length);
  while (missing > 0) {
    const predictions = await learner.predict({ criteria, labels: [...labels.values()], neverTeach: [], embed });
    const unread = [...predictions].filter(([id]) => !labels.has(id));
    for (const [id] of unread.sort(([, a], [, b]) => b.logOdds - a.logOdds).slice(0, 10)) {
      const { accept } = pile[id]!;
      if (missing > 0) labels.set(id, { id, decision: accept, model: null });
      if (accept) missing--;
    }
  }
  learner.close();
  return Math.round((1000 * labels.size) / pile.length) / 10;
}

/** The metrics after each number of decisions, which are the labels of the most doubtful items, one at a time. */
async function run(pile: Pile, criteria: string, stops: readonly number[] = [0]): Promise<Metrics[]> {
  const learner = await open(pile);
  const labels = new Map<number, TrainingLabel>();
  const results: Metrics[] = [];
  while (results.length < stops.length && labels.size < pile.length) {
    const predictions = await learner.predict({ criteria, labels: [...labels.values()], neverTeach: [], embed });
    const undecided = [...predictions]
      .filter(([id]) => !labels.has(id))
      .map(([id, { logOdds, isConfident }]) => ({
        id,
        accept: pile[id]!.accept,
        acceptChance: sigmoid(logOdds),
        filed: isConfident,
      }));
    if (stops.includes(labels.size)) results.push(measure(undecided));
    const { id, accept } = undecided.reduce((a, b) =>
      Math.abs(b.acceptChance - 0.5) < Math.abs(a.acceptChance - 0.5) ? b : a,
    );
    labels.set(id, { id, decision: accept, model: null });
  }
  learner.close();
  return results;
}

function averaged(rows: readonly Metrics[]): Metrics {
  const keys = Object.keys(rows[0] ?? {}) as (keyof Metrics)[];
  return Object.fromEntries(keys.map((key) => [key, average(rows.map((row) => row[key]))])) as Metrics;
}

function report(title: string, rows: readonly (readonly [string, Metrics])[]): void {
  const inPercent = (metrics: Metrics): object =>
    Object.fromEntries(Object.entries(metrics).map(([key, share]) => [key, Math.round(1000 * share) / 10]));
  const all = [...rows, ['mean', averaged(rows.map(([, metrics]) => metrics))] as const];
  console.log(`\n${title}`);
  console.table(Object.fromEntries(all.map(([name, metrics]) => [name, inPercent(metrics)])));
}

const tasks = [];
for (const { name, criteria, items } of loadTasks(folder, chosen)) {
  const embeddings = await embed?.(items.map(({ text }) => text));
  const pile = items.map((item, at) => ({ ...item, embedding: embeddings?.[at] ?? null }));
  tasks.push({ name, pile, criteria, curve: await run(pile, criteria, DECISIONS) });
}
for (const [at, decisions] of DECISIONS.entries()) {
  report(
    `After ${decisions} decisions, on the other items`,
    tasks.flatMap(({ name, curve }) => (curve[at] ? [[name, curve[at]] as const] : [])),
  );
}

console.log('\nPercentage read, best first, to find 95% of the accepts, where they are under a quarter of the pile');
for (const { name, pile, criteria } of tasks) {
  if (pile.filter(({ accept }) => accept).length < pile.length / 4)
    console.log(name, await readBestFirst(pile, criteria));
}

const rare: [string, Metrics][][] = [[], []];
console.log('\nThe same where accepts are subsampled to 3%');
for (const { name, pile, criteria } of tasks) {
  const rejectCount = pile.filter(({ accept }) => !accept).length;
  let remainingAccepts = Math.round((rejectCount * RARE_SHARE) / (1 - RARE_SHARE));
  const subsample = pile.filter(({ accept }) => !accept || remainingAccepts-- > 0);
  if (rejectCount < MIN_RARE_REJECTS) continue;
  for (const [index, metrics] of (await run(subsample, criteria, [0, 50])).entries())
    rare[index]?.push([name, metrics]);
  console.log(name, await readBestFirst(subsample, criteria));
}
report('3% accepts, with no decisions', rare[0] ?? []);
report('3% accepts, after 50 decisions', rare[1] ?? []);

const reworded: [string, Metrics][] = [];
for (const { name, pile } of tasks) {
  for (const [at, criteria] of (REWORDINGS[name] ?? []).entries()) {
    reworded.push([`${name} ${at + 1}`, (await run(pile, criteria))[0]!]);
  }
}
report('Reworded criteria', reworded);

const easy: [string, Metrics][] = [];
const uniform: [string, Metrics][] = [];
for (const wanted of tasks) {
  const criteria = SUBJECTS[wanted.name];
  const others = tasks.filter((other) => other !== wanted);
  if (criteria === undefined) continue;
  const mix = async (other: Pile, accepts: number): Promise<Metrics[]> =>
    run(
      [
        ...wanted.pile.slice(0, accepts).map((item) => ({ ...item, accept: true })),
        ...other.slice(0, EASY_PILE - accepts).map((item) => ({ ...item, accept: false })),
      ],
      criteria,
    );
  const unmatched: Metrics[] = [];
  for (const { name, pile } of others) {
    easy.push([`${wanted.name} / ${name}`, averaged([...(await mix(pile, 50)), ...(await mix(pile, 20))])]);
    unmatched.push(...(await mix(pile, 0)));
  }
  uniform.push(
    [`${wanted.name}: all`, averaged(await mix([], EASY_PILE))],
    [`${wanted.name}: none`, averaged(unmatched)],
  );
}
report("One task's items against another's, mixed 50/50 and 20/80", easy);
report('Piles in which all or none match', uniform);
