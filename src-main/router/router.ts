import {
  backendNamed,
  backendsOn,
  BUILT_IN_BACKEND,
  routeFor,
  type Config,
  type Overrides,
  type Route,
} from '../config/config.ts';
import { safeMessage, UsageError } from '../domain/errors.ts';
import type { BackendPlugin, BackendTools, ChatMessage } from './backend.ts';
import { compose, unreadOf } from './compose.ts';
import { BackendConnection, type Connection } from './connections.ts';
import {
  consult,
  draft,
  instructions,
  getRouteName,
  routeOf,
  type Answered,
  type Books,
  type Consultation,
} from './consult.ts';
import { openEmbedder } from './embedder.ts';
import { AIBackendError, BackendUnreachable, ConfidentialRefused } from './errors.ts';
import { firstWilling } from './first-willing.ts';
import type { Analyzer, Ask, Embedder, Reply, Score, ScoringRequest } from './interface.ts';
import { createGeneration, createScoring, type Operation } from './operations.ts';
import { clearance, type Clearance } from './privacy.ts';
import { confidenceOf } from './validate.ts';

export interface RouterOptions extends Books {
  readonly plugins: ReadonlyMap<string, BackendPlugin>;
  readonly tools: Omit<BackendTools, 'fetch'>;
}

export interface BackendState {
  readonly name: string;
  readonly model: string;
  /** Changes with the weights. Null for a server that has not been opened, and for a missing file. */
  readonly weightsId: string | null;
  readonly weak: boolean;
  readonly concurrency: number;
  readonly confidential: Clearance;
  /** Why it could not be reached when last tried. */
  readonly problem: string | null;
}

function isUnder({ minConfidence }: Route, { answer }: Answered<unknown>): boolean {
  return (confidenceOf(answer) ?? 1) < minConfidence;
}

/** The only way to a model, for every analyzer and the embedder. */
export class Router {
  readonly #options: RouterOptions;
  readonly #connections = new Map<string, BackendConnection>();

  constructor(options: RouterOptions) {
    this.#options = options;
  }

  get config(): Config {
    return this.#options.config;
  }

  /** Generates a structured answer. */
  readonly ask: Ask = (question) => this.#run(createGeneration(question));

  /** Scores yes-or-no questions from token probabilities. */
  readonly score: Score = (request) => this.#run(createScoring(request));

  async #run<Answer>(operation: Operation<Answer>): Promise<Reply<Answer>> {
    const { question } = operation;
    const route = routeOf(this.config, question.analyzer);
    const confidential = question.parts.some(({ text }) => text.confidential);
    const first = await firstWilling(
      this.#candidates(route),
      { config: this.config, confidential, routeName: getRouteName(this.config, question.analyzer) },
      (connection) => consult(this.#options, connection, operation),
    );
    const settled =
      'answered' in first && (!isUnder(route, first.answered) || first.answered.backend === route.escalate);
    const second = settled ? null : await this.#escalate(route, operation, confidential);

    const best = second && 'answered' in second ? second : first;
    if ('fault' in best) {
      throw new AIBackendError([best.fault, second && 'fault' in second && second.fault].filter(Boolean).join(' '));
    }
    // Kept under the first request's key, so that the same question is not escalated twice.
    if (question.remember !== false && best.answered.alarm === null && (best !== first || !best.cached)) {
      this.#options.cache.put(first.key, question.analyzer.name, JSON.stringify(best.answered));
    }
    const { readLength, ...answered } = best.answered;
    return {
      ...answered,
      confidential,
      unread: unreadOf(question.parts[0], readLength),
      underConfident: isUnder(route, best.answered),
      cached: best.cached,
    };
  }

  /** The requests as the route's first backend would get them. Nothing is opened or sent. */
  draft(request: ScoringRequest<unknown>): readonly (readonly ChatMessage[])[] {
    const { config } = this;
    const { contextTokens = Infinity } = backendNamed(config, routeOf(config, request.analyzer).backend);
    const budget = Math.min(config.inputTokens, contextTokens - (request.maxOutputTokens ?? config.outputTokens));
    return compose(draft(config, createScoring(request), []), budget).conversations;
  }

  /** The prompt and guard that are in force. */
  instructions(analyzer: Analyzer<unknown>, overrides?: Overrides): string {
    return instructions(this.config, analyzer, overrides);
  }

  /** Throws `ConfidentialRefused` or `BackendUnreachable` where there is none to be had. */
  embedder(pile: { confidential: boolean; signal: AbortSignal }): Promise<Embedder> {
    return openEmbedder(this.#options, this.#candidates(routeFor(this.config, 'embedder')), pile);
  }

  /** The backends on an analyzer's route, first choice first. */
  states(analyzer: string): BackendState[] {
    return backendsOn(routeFor(this.config, analyzer)).map((name) => this.getState(name));
  }

  getState(name: string): BackendState {
    const { settings, modelName, weightsId, confidentialRefusal, language } = this.#connection(name);
    const { weak, concurrency } = settings;
    const confidential = clearance(settings, this.config, confidentialRefusal);
    return { name, model: modelName, weightsId, weak, concurrency, confidential, problem: language.problem ?? null };
  }

  /** How many requests for a language model have found their backend unreachable. */
  get outageCount(): number {
    return this.#connections.values().reduce((total, { language }) => total + language.outageCount, 0);
  }

  /** Opens a backend's language model and loads its weights, without asking it anything. */
  async load(name: string, signal: AbortSignal): Promise<BackendState> {
    await this.#connection(name).language.use(signal, async (model) => model.load?.(signal));
    return this.getState(name);
  }

  /** Tests a backend's language model, or its embedder if only that is on a route. No item text is sent. */
  async test(name: string, signal: AbortSignal): Promise<BackendState> {
    const routeNames = [...this.config.routes]
      .filter(([, route]) => backendsOn(route).includes(name))
      .map(([routeName]) => routeName);
    const connection = this.#connection(name);
    const onlyEmbeds = routeNames.join() === 'embedder' && name !== BUILT_IN_BACKEND;
    const problem = await connection
      .testModel(onlyEmbeds ? 'embedding' : 'language', signal)
      .then(() => null, safeMessage);
    return { ...this.getState(name), problem };
  }

  /** Tries unreachable backends again at the next request. */
  retryNow(): void {
    for (const { language, embedding } of this.#connections.values()) {
      language.endRest();
      embedding.endRest();
    }
  }

  close(): void {
    for (const connection of this.#connections.values()) connection.close();
  }

  /** Null where the route names no escalation, or that backend is disallowed or unreachable. */
  async #escalate<Answer>(
    route: Route,
    operation: Operation<Answer>,
    confidential: boolean,
  ): Promise<Consultation<Answer> | null> {
    const { escalate } = route;
    const { analyzer } = operation.question;
    if (escalate === undefined) return null;
    try {
      const second = await firstWilling(
        [this.#connection(escalate)],
        { config: this.config, confidential, routeName: getRouteName(this.config, analyzer) },
        (connection) => consult(this.#options, connection, operation),
      );
      this.#options.ledger.record(analyzer.name, escalate, { escalations: 1 });
      return second;
    } catch (error) {
      if (error instanceof ConfidentialRefused || error instanceof BackendUnreachable) return null;
      throw error;
    }
  }

  #candidates({ backend, fallback }: Route): Connection[] {
    return [...new Set([backend, ...fallback])].map((name) => this.#connection(name));
  }

  #connection(name: string): BackendConnection {
    const known = this.#connections.get(name);
    if (known) return known;
    const settings = backendNamed(this.config, name);
    const plugin = this.#options.plugins.get(settings.plugin);
    if (!plugin) throw new UsageError(`There is no backend plugin named "${settings.plugin}".`);
    const connection = new BackendConnection(settings, plugin, this.#options);
    this.#connections.set(name, connection);
    return connection;
  }
}
