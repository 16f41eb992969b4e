import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_IN_BACKEND, backendNamed, backendsOn, routeFor, type Config } from '../config/config.ts';
import { safeMessage, UsageError, WinnowError } from '../domain/errors.ts';
import { counted } from '../domain/wording.ts';
import {
  DEFAULT_MODELS,
  getLanguageModel,
  isPulled,
  type PinnedModel,
} from '../router/backends/embedded/default-models.ts';
import { clearance } from '../router/privacy.ts';
import { configWarnings, readConfig } from './configuration.ts';
import { describeExam, examResult, passedExam } from './exam.ts';
import { probeEmbedder, probeModel } from './probe.ts';
import { adoptedSignatures } from './signatures.ts';
import { listSources } from './sources.ts';
import { DATABASE_FILE, Winnow, type WinnowOptions } from './winnow.ts';

export interface Diagnosis {
  readonly check: string;
  readonly status: 'ok' | 'note' | 'problem';
  /** For anything but `ok`, it says what to do. */
  readonly detail: string;
  /** Set for a problem that any other command would call wrong usage or configuration. */
  readonly wrongUsage?: boolean;
}

function problem(check: string, error: unknown): Diagnosis {
  return {
    check,
    status: 'problem',
    detail: safeMessage(error),
    ...(error instanceof UsageError && { wrongUsage: true }),
  };
}

async function attempt(check: string, work: () => Promise<string> | string): Promise<Diagnosis> {
  try {
    return { check, status: 'ok', detail: await work() };
  } catch (error) {
    return problem(check, error);
  }
}

/** For checks that read the database, where any read may meet damage. */
async function* survivingDamage(checks: Iterable<Diagnosis> | AsyncIterable<Diagnosis>): AsyncGenerator<Diagnosis> {
  try {
    yield* checks;
  } catch (error) {
    yield problem('database', error);
  }
}

/** The doctor downloads nothing. */
function missingDefault(winnow: Winnow, check: string, model: PinnedModel): Diagnosis | null {
  const detail = `${model.name} is not downloaded yet. It will be on first use, or with: winnow model pull`;
  return isPulled(model, winnow.modelsFolder) ? null : { check, status: 'note', detail };
}

async function* examineBackend(winnow: Winnow, config: Config, name: string): AsyncGenerator<Diagnosis> {
  const settings = backendNamed(config, name);
  const check = `${name}: reach`;
  const missing = !settings.url && !settings.modelFile && missingDefault(winnow, check, getLanguageModel(settings));
  let confidential = clearance(settings, config);
  yield (
    missing ||
    (await attempt(check, async () => {
      const state = await probeModel(winnow, settings);
      confidential = state.confidential;
      return `${state.model} answered a test question.`;
    }))
  );
  const { allowed, why } = confidential;
  yield {
    check: `${name}: privacy`,
    status: allowed ? 'ok' : 'note',
    detail: `${allowed ? 'May' : 'May not'} see confidential items: ${why}`,
  };
  const exam = examResult(winnow, name);
  const unmarked = exam && !passedExam(exam) && !settings.weak;
  yield {
    check: `${name}: exam`,
    status: !exam ? 'note' : unmarked ? 'problem' : 'ok',
    detail: exam
      ? describeExam(exam) + (unmarked ? ' Set weak = true on this backend, or choose a stronger model.' : '')
      : `Not taken. Run: winnow eval model ${name}`,
  };
}

async function* examineModels(winnow: Winnow, config: Config): AsyncGenerator<Diagnosis> {
  const embedders = backendsOn(routeFor(config, 'embedder'));
  const judges = new Set([...config.routes].flatMap(([name, route]) => (name === 'embedder' ? [] : backendsOn(route))));
  for (const name of config.backends.keys()) {
    if (judges.has(name) || (name !== BUILT_IN_BACKEND && !embedders.includes(name)))
      yield* survivingDamage(examineBackend(winnow, config, name));
  }
  const first = backendNamed(config, routeFor(config, 'embedder').backend);
  yield (
    (!first.url &&
      !first.modelFile?.endsWith('.onnx') &&
      missingDefault(winnow, 'embedder', DEFAULT_MODELS.embedder)) ||
    (await attempt('embedder', async () => {
      const { backend } = await probeEmbedder(winnow);
      return `Ready. ${winnow.router.getState(backend).confidential.why}`;
    }))
  );
}

function* examineData(winnow: Winnow): Generator<Diagnosis> {
  const { store, dataFolder } = winnow;
  if (!store.isSound()) throw new WinnowError('It is damaged. Export what you can, and restore a backup.');
  const projects = store.projects.all();
  yield { check: 'database', status: 'ok', detail: `${counted(projects.length, 'project')} in ${dataFolder}.` };
  if (process.platform !== 'win32' && statSync(join(dataFolder, DATABASE_FILE)).mode & 0o077) {
    yield {
      check: 'database',
      status: 'problem',
      detail: `Other users can read it. Run: chmod 600 ${join(dataFolder, DATABASE_FILE)}`,
    };
  }
  for (const { id, name } of projects) {
    for (const { lastError } of listSources(winnow, id))
      if (lastError) yield { check: `${name}: source`, status: 'note', detail: lastError };
  }
}

/** Checks what can be checked, going on past each problem. No item text is sent anywhere. */
export async function* diagnose(options: WinnowOptions & { configFile: string }): AsyncGenerator<Diagnosis> {
  let config: Config | undefined;
  yield await attempt('configuration', () => {
    config = readConfig(options.configFile);
    return existsSync(options.configFile)
      ? `${options.configFile} is valid.`
      : `There is no ${options.configFile}, so the defaults apply.`;
  });
  for (const detail of config ? configWarnings(config) : [])
    yield { check: 'configuration', status: 'problem', detail };

  let winnow: Winnow;
  try {
    winnow = new Winnow(options);
  } catch (error) {
    return yield problem('database', error);
  }
  try {
    yield* survivingDamage(examineData(winnow));
    yield await attempt(
      'signatures',
      () => `${counted(adoptedSignatures(winnow.dataFolder).length, 'signature')} adopted.`,
    );
    if (config) yield* examineModels(winnow, config);
  } finally {
    winnow.close();
  }
}
