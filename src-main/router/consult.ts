import { createHash } from 'node:crypto';
import { routeFor, type BackendSettings, type Config, type Overrides, type Route } from '../config/config.ts';
import { UsageError } from '../domain/errors.ts';
import type { AnswerCache, Ledger } from '../domain/usage.ts';
import type { ChatReply, LanguageModel } from './backend.ts';
import { compose, type Draft } from './compose.ts';
import type { Connection } from './connections.ts';
import { AIBackendError, ContextOverflow } from './errors.ts';
import type { Analyzer, Monitor } from './interface.ts';
import type { Operation } from './operations.ts';
import { destinationOf } from './privacy.ts';
import type { Checked } from './validate.ts';

/** Each overflow leaves this share of the budget. */
const OVERFLOW_CUTS = [1, 0.75, 0.55, 0.4];

/** A valid answer, in the form that the cache keeps. */
export interface Answered<Answer> {
  readonly answer: Answer;
  readonly readLength: number;
  readonly alarm: string | null;
  readonly backend: string;
  readonly model: string;
  readonly weightsId: string;
  readonly weak: boolean;
}

export type Consultation<Answer> = { readonly key: string } & (
  | { readonly answered: Answered<Answer>; readonly cached: boolean }
  | { readonly fault: string }
);

export interface Books {
  readonly config: Config;
  readonly cache: AnswerCache;
  readonly ledger: Ledger;
  readonly monitor: Monitor;
}

export function getRouteName(config: Config, { name, sharesRouteWith = name }: Analyzer<unknown>): string {
  return config.routes.has(name) ? name : sharesRouteWith;
}

export function routeOf(config: Config, analyzer: Analyzer<unknown>): Route {
  return routeFor(config, getRouteName(config, analyzer));
}

/** A project's own override wins over the configuration's, and that over the analyzer's default. */
export function instructions(config: Config, analyzer: Analyzer<unknown>, own: Overrides = {}): string {
  const configured = config.analyzers.get(analyzer.name);
  return `${own.prompt ?? configured?.prompt ?? analyzer.prompt}\n\n${own.guard ?? configured?.guard ?? analyzer.guard}`;
}

export function draft(
  config: Config,
  { question, suffixes }: Operation<unknown>,
  controlTokens: readonly string[],
): Draft {
  const system = [instructions(config, question.analyzer, question.overrides), question.system].filter(Boolean);
  return {
    system: system.join('\n\n'),
    examples: question.examples ?? [],
    parts: question.parts,
    suffixes,
    controlTokens,
  };
}

/** What in a backend's settings an answer depends on. */
function traitsOf({ url, model, modelFile, weak }: BackendSettings): unknown[] {
  return [url, model, modelFile, weak];
}

async function consultWithin<Answer>(
  { config, cache, ledger, monitor }: Books,
  { settings, modelName, secondTries }: Connection,
  model: LanguageModel,
  operation: Operation<Answer>,
  share: number,
): Promise<Consultation<Answer>> {
  const { question, schema } = operation;
  const { analyzer, signal } = question;
  const maxOutputTokens = question.maxOutputTokens ?? config.outputTokens;
  const budget = Math.floor(Math.min(config.inputTokens, model.contextTokens - maxOutputTokens) * share);
  const { conversations, fences, digest, readLength } = compose(draft(config, operation, model.controlTokens), budget);
  // An escalated answer is kept under this key too, so the key changes with the model that is escalated to.
  const escalation = config.backends.get(routeOf(config, analyzer).escalate ?? '');
  const models = [model.identity, traitsOf(settings), escalation && traitsOf(escalation)];
  const key = createHash('sha256')
    .update(JSON.stringify([analyzer.name, schema, models, digest]))
    .digest('hex');

  const remembered = cache.get(key);
  if (remembered !== undefined) {
    ledger.record(analyzer.name, settings.name, { cacheHits: 1 });
    return { key, answered: JSON.parse(remembered) as Answered<Answer>, cached: true };
  }

  const alarms: string[] = [];
  const send = async (index: number): Promise<ChatReply> => {
    const messages = conversations[index] ?? [];
    question.onSend?.(destinationOf(analyzer.name, settings), messages);
    const request = { messages, schema, maxOutputTokens, signal };
    const reply = await secondTries.chat(model, request, { key: `${key}:${index}`, analyzer });
    const { tokensIn, tokensOut } = reply;
    question.onReply?.({ tokensIn, tokensOut });
    ledger.record(analyzer.name, settings.name, { calls: 1, tokensIn, tokensOut });
    const alarm = monitor({
      analyzer,
      fences,
      instructions: instructions(config, analyzer, question.overrides),
      given: JSON.stringify(schema),
      reply: reply.text ?? '',
    });
    if (alarm !== null) alarms.push(alarm);
    return reply;
  };

  let checked: Checked<Answer>;
  try {
    checked = await operation.run(send);
  } catch (error) {
    if (!(error instanceof AIBackendError)) throw error;
    return { key, fault: error.message };
  }
  const [alarm = null] = alarms;
  if ('answer' in checked) {
    const origin = { backend: settings.name, model: modelName, weightsId: model.identity, weak: settings.weak };
    return { key, answered: { answer: checked.answer, readLength, alarm, ...origin }, cached: false };
  }
  ledger.record(analyzer.name, settings.name, { badAnswers: 1 });
  const fault = `"${settings.name}" gave an answer that cannot be used: ${checked.fault}.`;
  return { key, fault: alarm === null ? fault : `${fault} ${alarm}` };
}

/** Asks one backend, or the cache in its place. It writes nothing to the cache. */
export function consult<Answer>(
  books: Books,
  connection: Connection,
  operation: Operation<Answer>,
): Promise<Consultation<Answer>> {
  const work = async (model: LanguageModel): Promise<Consultation<Answer>> => {
    for (const share of OVERFLOW_CUTS) {
      try {
        return await consultWithin(books, connection, model, operation, share);
      } catch (error) {
        if (error instanceof ContextOverflow) continue;
        if (share < 1 && error instanceof UsageError) break;
        throw error;
      }
    }
    throw new AIBackendError(
      `The request does not fit the context of "${connection.settings.name}", even when cut. Give the model a larger one.`,
    );
  };
  return connection.language.use(operation.question.signal, work);
}
