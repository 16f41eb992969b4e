// Winnow against the plain recipe, with the same weights and the same items. The two never run at once.
import { Console } from 'node:console';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readGgufFileInfo } from 'node-llama-cpp';
import { Ollama } from 'ollama';
import { convertModel } from '../scripts/converted-models.ts';
import { fail, say } from '../scripts/processes.ts';
import { program } from '../scripts/programs.ts';
import type { Figures } from '../src-main/app/accuracy.ts';
import { rounded } from '../src-main/domain/accuracy.ts';
import { startOllama } from '../testing/live-servers.ts';
import { prepareHeat, runBaseline, runWinnow, type Heat } from './contestants.ts';
import { average } from './metrics.ts';
import { loadTasks, type Task } from './tasks.ts';

const USAGE = `Usage: npm run bench -- TASKS_FOLDER [TASK...] [--limit N] [--model FILE.gguf] [--parallel 1,4]
         [--backend embedded|ollama] [--baseline SCRIPT]
TASKS_FOLDER holds a folder for each task, with a criteria.txt and an items.jsonl whose lines look like
  {"title": "optional", "text": "...", "label": "accept"}    (or "reject")`;
const MODEL = 'bench';

interface Plan {
  readonly folder: string;
  readonly tasks: readonly Task[];
  readonly limit: number;
  readonly gguf: string;
  readonly parallels: readonly number[];
  readonly backend: string;
  readonly script: string;
}

interface Result {
  readonly task: string;
  readonly baseline: Figures;
  readonly winnow: Figures;
}

async function readPlan(): Promise<Plan> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      limit: { type: 'string', default: '40' },
      model: { type: 'string' },
      parallel: { type: 'string', default: '1,4' },
      backend: { type: 'string', default: 'embedded' },
      baseline: { type: 'string', default: join(import.meta.dirname, 'baseline.ts') },
    },
  });
  const [folder, ...names] = positionals;
  const { backend, baseline: script, model } = values;
  const limit = Number(values.limit);
  const parallels = values.parallel.split(',').map(Number);
  const counts = [limit, ...parallels].every((count) => Number.isInteger(count) && count > 0);
  if (!folder || !counts || !['embedded', 'ollama'].includes(backend)) throw new Error(USAGE);
  const missing = [folder, script, model].find((path) => path !== undefined && !existsSync(path));
  if (missing !== undefined) throw new Error(`There is no ${missing}.`);
  const tasks = loadTasks(folder, names);
  return {
    folder,
    tasks,
    limit,
    parallels,
    backend,
    script,
    gguf: model ? resolve(model) : await convertModel('SmolLM3-3B'),
  };
}

/** A new server for each run, so that no run finds another's model loaded or its prompts remembered. */
async function withOllama(gguf: string, parallel: number, work: (url: string) => Promise<Figures>): Promise<Figures> {
  const { metadata } = await readGgufFileInfo(gguf, { readTensorInfo: false });
  const chatMl = metadata.tokenizer.chat_template?.includes('<|im_start|>');
  process.env.OLLAMA_NUM_PARALLEL = String(parallel);
  const server = await startOllama(await program('ollama'));
  try {
    await server.create(MODEL, gguf, chatMl ? undefined : null);
    const { modelfile } = await new Ollama({ host: server.url }).show({ model: MODEL });
    if (!/\.System|\.Messages|^RENDERER /mu.test(modelfile))
      throw new Error(`Ollama has no chat template for ${basename(gguf)}, so the baseline would not see the criteria.`);
    return await work(server.url);
  } finally {
    await server.stop();
  }
}

function tidy(row: object): object {
  return Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key, typeof value === 'number' ? rounded(value) : value]),
  );
}

function emit(row: object): void {
  console.log(JSON.stringify(tidy(row)));
}

async function fastestBaseline(
  { gguf, script }: Plan,
  task: string,
  heat: Heat,
  parallels: readonly number[],
): Promise<{ parallel: number; baseline: Figures }> {
  const runs = [];
  for (const parallel of parallels) {
    say(`${task}: the baseline, ${parallel} at a time...`);
    const baseline = await withOllama(gguf, parallel, (url) =>
      runBaseline(heat, { script, url, model: MODEL, parallel }),
    );
    emit({ task, side: 'baseline', parallel, ...baseline });
    runs.push({ parallel, baseline });
  }
  return runs.reduce((best, run) => (run.baseline.itemsAMinute > best.baseline.itemsAMinute ? run : best));
}

function winnowOn({ backend, gguf }: Plan, heat: Heat, concurrency: number): Promise<Figures> {
  if (backend === 'embedded') return runWinnow(heat, { plugin: 'embedded', model_file: gguf });
  return withOllama(gguf, concurrency, async (url) => {
    // Ollama would load the model inside Winnow's first request, where the time cannot be told apart.
    const since = performance.now();
    await new Ollama({ host: url }).chat({ model: MODEL, messages: [], options: { num_ctx: 4096 } });
    const loadMinutes = (performance.now() - since) / 60_000;
    const figures = await runWinnow(heat, { plugin: 'ollama', url, model: MODEL, locality: 'local', concurrency });
    const minutes = figures.items / figures.itemsAMinuteWithLoading + loadMinutes;
    return { ...figures, itemsAMinuteWithLoading: figures.items / minutes };
  });
}

/** Speeds are geometric means. Both set Winnow against a baseline whose model was already loaded. */
function comparison(results: readonly Result[]): object {
  const speed = (pace: 'itemsAMinute' | 'itemsAMinuteWithLoading'): number =>
    Math.exp(average(results.map(({ winnow, baseline }) => Math.log(winnow[pace] / baseline.itemsAMinute))));
  return {
    speedRatio: speed('itemsAMinute'),
    speedRatioWithLoading: speed('itemsAMinuteWithLoading'),
    baselineAccuracy: average(results.map(({ baseline }) => baseline.balancedAccuracy)),
    winnowAccuracy: average(results.map(({ winnow }) => winnow.balancedAccuracy)),
  };
}

function printTables(results: readonly Result[]): void {
  const tables = new Console(process.stderr);
  for (const { task, baseline, winnow } of results) {
    const names = Object.keys(winnow) as (keyof Figures)[];
    say(task);
    tables.table(
      Object.fromEntries(names.map((name) => [name, tidy({ baseline: baseline[name], winnow: winnow[name] })])),
    );
  }
  const rows = results.map((result) => [result.task, tidy(comparison([result]))]);
  tables.table(Object.fromEntries([...rows, ['mean', tidy(comparison(results))]]));
}

async function bench(plan: Plan): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'winnow-bench-'));
  // Ollama's copy of the weights goes there too, so that an interrupted run leaves nothing behind.
  process.env.TMPDIR = scratch;
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

  const results: Result[] = [];
  let { parallels } = plan;
  for (const task of plan.tasks) {
    const heat = prepareHeat(plan.folder, task, plan.limit, scratch);
    const { parallel, baseline } = await fastestBaseline(plan, task.name, heat, parallels);
    parallels = [parallel];
    say(`${task.name}: Winnow...`);
    const result = { task: task.name, baseline, winnow: await winnowOn(plan, heat, parallel) };
    emit({ task: task.name, side: 'winnow', ...result.winnow });
    emit({ task: task.name, side: 'both', parallel, ...comparison([result]) });
    results.push(result);
  }
  const conditions = { model: basename(plan.gguf), backend: plan.backend, baseline: basename(plan.script) };
  emit({ task: 'mean', side: 'both', ...conditions, ...comparison(results) });
  printTables(results);
}

await readPlan().then(bench).catch(fail);
