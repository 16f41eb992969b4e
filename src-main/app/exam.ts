import { backendNamed, routeFor, type BackendSettings } from '../config/config.ts';
import { modelIn, statedWeak } from '../config/schema.ts';
import { NO_CACHE } from '../domain/usage.ts';
import { counted } from '../domain/wording.ts';
import type { Router } from '../router/router.ts';
import type { ExamResult } from '../store/exams.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { EXAM, sitExam, type Examining } from '../triage/exam.ts';
import { readSettings, saveSettings } from './settings.ts';
import type { Winnow } from './winnow.ts';

export type { ExamResult };

const PASS_PERCENT = 80;

type ModelName = Pick<BackendSettings, 'plugin' | 'url' | 'model' | 'modelFile'>;

/** A result belongs to the model, whatever its backend is called. */
function keyOf({ plugin, url, model, modelFile }: ModelName): string {
  return JSON.stringify([plugin, url, model ?? modelFile]);
}

/** A router in which this backend alone answers, with Winnow's own prompt and no cache. The caller closes it. */
export function routerForOne(winnow: Winnow, backend: BackendSettings): Router {
  const config = {
    ...winnow.router.config,
    backends: new Map([[backend.name, backend]]),
    routes: new Map([[TRIAGE.name, { backend: backend.name, fallback: [], minConfidence: 0 }]]),
    analyzers: new Map(),
  };
  return winnow.routerFor(config, { cache: NO_CACHE, ledger: winnow.lasting.ledger });
}

/** The backend of that name or, without one, the first that sorts. */
export function backendToExamine({ router: { config } }: Winnow, name?: string): BackendSettings {
  return backendNamed(config, name ?? routeFor(config, TRIAGE.name).backend);
}

/** Stores the result. It throws, and stores nothing, if it is aborted or the backend cannot be used. */
export async function examine(winnow: Winnow, backendName: string, examining: Examining): Promise<ExamResult> {
  const backend = backendToExamine(winnow, backendName);
  // A weak model would be given help.
  const router = routerForOne(winnow, { ...backend, weak: false });
  try {
    examining.onProgress?.(0, EXAM.length);
    const { model } = await router.load(backendName, examining.signal);
    const since = performance.now();
    const marks = await sitExam(router.score, examining);
    const secondsAnItem = (performance.now() - since) / 1000 / marks.items;
    const result = { model, ...marks, secondsAnItem, takenAt: Date.now() };
    winnow.lasting.exams.save(keyOf(backend), result);
    return result;
  } finally {
    router.close();
    winnow.events.emit('changed');
  }
}

export function examOfModel(winnow: Winnow, model: ModelName): ExamResult | null {
  return winnow.lasting.exams.latest(keyOf(model)) ?? null;
}

/** Null where this backend's model has not been examined. */
export function examResult(winnow: Winnow, backendName: string): ExamResult | null {
  return examOfModel(winnow, backendToExamine(winnow, backendName));
}

export function passedExam({ score }: ExamResult): boolean {
  return score * 100 >= PASS_PERCENT;
}

export function describeExam(result: ExamResult): string {
  const { model, items, score, badAnswers, secondsAnItem } = result;
  const marks = `${Math.round(score * items)} of ${items} test items right (${Math.round(score * 100)}%)`;
  const pace = secondsAnItem < 0.1 ? 'under 0.1' : secondsAnItem.toFixed(1);
  const unusable = badAnswers > 0 ? `, with ${counted(badAnswers, 'unusable answer')}` : '';
  const meaning = passedExam(result)
    ? 'It passed, so it can follow plain criteria.'
    : `It failed, so it should not sort alone: a pass is ${PASS_PERCENT}%, and guessing gets 50%.`;
  return `${model} got ${marks}${unusable}, at ${pace} s an item. ${meaning}`;
}

/** Marks the model weak after a failed exam, unless the owner has set `weak` either way. Returns whether it did. */
export function markWeakIfFailed(winnow: Winnow, backendName: string): boolean {
  const { plugin, weak } = backendToExamine(winnow, backendName);
  const result = examResult(winnow, backendName);
  const written = readSettings(winnow);
  const entries = written.plugins?.llm_backend;
  const entry = entries?.[backendName] ?? { plugin };
  if (!result || passedExam(result) || weak || statedWeak(entry) !== undefined) return false;
  const marked = { ...entries, [backendName]: { ...entry, weak: true, weak_model: modelIn(entry) } };
  saveSettings(winnow, { ...written, plugins: { ...written.plugins, llm_backend: marked } });
  return true;
}
