// Verdict quality with a real model and no decisions, on a balanced sample of each task or on the whole of it.
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { convertModel } from '../scripts/converted-models.ts';
import { testAccuracy } from '../src-main/app/accuracy.ts';
import { Winnow } from '../src-main/app/winnow.ts';
import { rounded } from '../src-main/domain/accuracy.ts';
import { startChild } from '../testing/children.ts';
import { timeCachedBaseline } from './cached-baseline.ts';
import { enableScoreLog } from './score-log.ts';
import { loadTasks, type Task } from './tasks.ts';

const USAGE = `Usage: node bench/verdicts.ts TASKS_DIRECTORY [TASK...] [--model FILE.gguf] [--scores FILE.jsonl]
  --balanced N      the first N/2 accepts and N/2 rejects, all read by the model (the default, with 60)
  --model-items N   the whole task, of which the model reads N
  --no-accepts      leave the accepts out
  --baseline N      also time the plain recipe on N items; use it with an empty --scores file, or none`;

const text = { type: 'string' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    model: text,
    scores: text,
    balanced: text,
    'model-items': text,
    baseline: text,
    accepts: { type: 'boolean', default: true },
  },
});
const [directory, ...names] = positionals;
if (directory === undefined) throw new Error(USAGE);
const maxModelItems = options['model-items'] === undefined ? undefined : Number(options['model-items']);
const modelPath = (process.env.WINNOW_MODEL_FILE = options.model ?? (await convertModel('SmolLM3-3B')));
if (options.scores) enableScoreLog(options.scores);

function selectLines(tasksDirectory: string, { name, items }: Task): string[] {
  const lines = readFileSync(join(tasksDirectory, name, 'items.jsonl'), 'utf8')
    .trim()
    .split(/[\r\n]+/u);
  const perClass = maxModelItems === undefined ? Number(options.balanced ?? 60) / 2 : Infinity;
  const remaining = { accepts: options.accepts ? perClass : 0, rejects: perClass };
  return lines.filter((_, index) => remaining[items[index]?.accept ? 'accepts' : 'rejects']-- > 0);
}

for (const task of loadTasks(directory, names)) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'winnow-bench-'));
  const path = join(scratch.path, 'items.jsonl');
  writeFileSync(path, selectLines(directory, task).join('\n'));
  const winnow = new Winnow({ configFile: join(scratch.path, 'winnow.toml'), dataFolder: scratch.path, startChild });
  const { figures, obstacles } = await testAccuracy(winnow, {
    inputs: [{ path }],
    labelColumn: 'label',
    criteria: task.criteria,
    maxModelItems,
    signal: new AbortController().signal,
  }).finally(() => winnow.close());
  if (obstacles.length > 0) throw new Error(obstacles.join(' '));

  const baseline = options.baseline ? await timeCachedBaseline(modelPath, task, Number(options.baseline)) : undefined;
  const { items, balancedAccuracySide, unsure, acceptsInReject, acceptShare, acceptPrecision, readByModel } = figures;
  const row = {
    items,
    readByModel,
    balancedAccuracySide,
    unsure,
    acceptsInReject,
    acceptShare,
    acceptPrecision,
    ...(baseline && {
      seconds: (60 * items) / figures.itemsAMinuteWithLoading,
      baselineSecondsPerItem: baseline.secondsPerItem,
      baselineGeneratedTokens: baseline.generatedTokensPerItem,
      baselineCorrectShare: baseline.correctShare,
      extrapolatedSpeedRatio: (baseline.secondsPerItem * figures.itemsAMinuteWithLoading) / 60,
    }),
  };
  const cells = Object.entries(row).map(([name, value]) => [name, rounded(value)]);
  console.log(JSON.stringify({ task: task.name, ...Object.fromEntries(cells) }));
}
