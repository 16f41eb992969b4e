import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { testAccuracy, type Figures } from '../src-main/app/accuracy.ts';
import { Winnow } from '../src-main/app/winnow.ts';
import { writeConfigFile } from '../src-main/config/config-file.ts';
import type { BackendEntry } from '../src-main/config/schema.ts';
import { accuracyOf, type Outcome } from '../src-main/domain/accuracy.ts';
import { VERDICTS } from '../src-main/domain/judgement.ts';
import { watchMemory } from '../src-main/platform/peak-memory.ts';
import { startChild } from '../testing/children.ts';
import type { Task } from './tasks.ts';

/** The first items of a task, in a folder of their own, which both sides read. */
export interface Heat {
  readonly folder: string;
  readonly criteriaFile: string;
  readonly itemsFile: string;
  /** By position, which is also each item's id. */
  readonly accepts: readonly boolean[];
}

const baselineRow = z.object({
  id: z.coerce.number(),
  verdict: z.enum(VERDICTS).nullable().catch(null),
  confidence: z.number().min(0).max(1).nullable().catch(null),
});
const baselineTotals = z.object({ seconds: z.number(), tokens_in: z.number(), tokens_out: z.number() });

function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/u).filter((line) => line.trim() !== '');
}

export function prepareHeat(tasksFolder: string, task: Task, limit: number, scratch: string): Heat {
  const folder = join(scratch, task.name);
  const [criteriaFile, itemsFile] = [join(folder, 'criteria.txt'), join(folder, 'items.jsonl')];
  const lines = linesOf(readFileSync(join(tasksFolder, task.name, 'items.jsonl'), 'utf8').trim()).slice(0, limit);
  mkdirSync(folder);
  writeFileSync(criteriaFile, task.criteria);
  writeFileSync(
    itemsFile,
    lines.map((line, at) => `${JSON.stringify({ ...JSON.parse(line), id: String(at) })}\n`).join(''),
  );
  return { folder, criteriaFile, itemsFile, accepts: task.items.slice(0, limit).map(({ accept }) => accept) };
}

/** Runs `baseline.ts`, or another script with its command line and output. */
export async function runBaseline(
  heat: Heat,
  { script, url, model, parallel }: { script: string; url: string; model: string; parallel: number },
): Promise<Figures> {
  using memory = watchMemory();
  const flags = ['--url', url, '--model', model, '--criteria-file', heat.criteriaFile, '--parallel', String(parallel)];
  const since = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [script, ...flags, heat.itemsFile], {
    maxBuffer: Infinity,
  });
  const secondsWithLoading = (performance.now() - since) / 1000;
  const totals = baselineTotals.parse(JSON.parse(linesOf(stderr).at(-1) ?? '{}'));
  const rows = new Map(
    linesOf(stdout)
      .map((line) => baselineRow.parse(JSON.parse(line)))
      .map((row) => [row.id, row]),
  );
  const outcomes = heat.accepts.map((accept, id): Outcome => {
    const { verdict = null, confidence = null } = rows.get(id) ?? {};
    const acceptProbability = verdict === 'accept' ? 1 : verdict === 'reject' ? 0 : null;
    return {
      accept,
      acceptProbability,
      queue: verdict ?? 'failed',
      verdict,
      confidence,
      readByModel: true,
      modelVerdict: verdict,
    };
  });
  return {
    ...accuracyOf(outcomes),
    itemsAMinute: (60 * outcomes.length) / totals.seconds,
    itemsAMinuteWithLoading: (60 * outcomes.length) / secondsWithLoading,
    tokensIn: totals.tokens_in,
    tokensOut: totals.tokens_out,
    peakMegabytes: memory.peakMegabytes(),
  };
}

/** Runs `eval accuracy --no-shortcuts` in a fresh installation, whose one backend is not weak. */
export async function runWinnow({ folder, criteriaFile, itemsFile }: Heat, backend: BackendEntry): Promise<Figures> {
  const configFile = join(folder, 'winnow.toml');
  writeConfigFile(configFile, {
    plugins: { llm_backend: { bench: { ...backend, weak: false } } },
    routes: { triage: { backend: 'bench' } },
  });
  const winnow = new Winnow({ configFile, dataFolder: join(folder, 'data'), startChild });
  try {
    const { figures, unreadable, failures, obstacles } = await testAccuracy(winnow, {
      inputs: [{ path: itemsFile }],
      labelColumn: 'label',
      criteria: readFileSync(criteriaFile, 'utf8'),
      noShortcuts: true,
      signal: new AbortController().signal,
    });
    const [problem] = [...obstacles, ...unreadable];
    if (problem) throw new Error(`Winnow could not judge every item, so there is nothing to compare. ${problem}`);
    for (const cause of failures) console.error(`Some items failed, and count as wrong. ${cause}`);
    return figures;
  } finally {
    winnow.close();
  }
}
