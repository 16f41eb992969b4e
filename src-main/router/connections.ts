import pLimit, { type LimitFunction } from 'p-limit';
import type { BackendSettings } from '../config/config.ts';
import type { AnswerCache, Ledger } from '../domain/usage.ts';
import type { Backend, BackendPlugin, BackendTools, EmbeddingModel, LanguageModel, OpenModel } from './backend.ts';
import { BackendUnreachable, ConfidentialRefused } from './errors.ts';
import { lanFetch } from './lan-fetch.ts';
import { reachOf } from './privacy.ts';
import { SecondTries } from './second-tries.ts';

/** How long a backend that was unreachable is left alone, so that each item does not wait for it in turn. */
const REST_MS = 20_000;

const TEST_TEXT = 'This is a connection test, and there is no item.';
const TEST_REQUEST = {
  messages: [
    { role: 'system', content: 'Answer only with the JSON {"status": "ok"}.' },
    { role: 'user', content: TEST_TEXT },
  ],
  schema: {
    type: 'object',
    properties: { status: { type: 'string', enum: ['ok'] } },
    required: ['status'],
    additionalProperties: false,
  },
  maxOutputTokens: 16,
} as const;

/** One model of a backend: opened on first use, and again after it was unreachable. */
class Line<Model extends OpenModel> {
  /** The model as it was last opened. Undefined before that, and after an outage. */
  openModel: Model | undefined;
  /** How many uses have found the backend unreachable. */
  outageCount = 0;
  readonly #open: () => Promise<Model>;
  readonly #limit: LimitFunction;
  #model: Promise<Model> | undefined;
  #outage: { error: BackendUnreachable; until: number } | undefined;

  constructor(open: () => Promise<Model>, concurrency: number) {
    this.#open = open;
    this.#limit = pLimit(concurrency);
  }

  get problem(): string | undefined {
    return this.#outage?.error.message;
  }

  /** Runs `work` once fewer than `concurrency` others are in flight. */
  use<Result>(signal: AbortSignal, work: (model: Model) => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const attempt = async (): Promise<Result> => {
      if (this.#outage && Date.now() < this.#outage.until) {
        this.outageCount += 1;
        throw this.#outage.error;
      }
      try {
        const model = await this.#opened();
        this.openModel = model;
        signal.throwIfAborted();
        const done = await work(model);
        this.#outage = undefined;
        return done;
      } catch (error) {
        if (error instanceof BackendUnreachable) {
          this.discardModel();
          this.outageCount += 1;
          this.#outage = { error, until: Date.now() + REST_MS };
        } else if (error instanceof ConfidentialRefused) {
          this.#outage = undefined;
        }
        throw error;
      }
    };
    const result = this.#limit(attempt);
    // The caller may leave while a download goes on for whoever asks next.
    return new Promise((resolve, reject) => {
      const leave = (): void => reject(signal.reason as Error);
      signal.addEventListener('abort', leave);
      void result.then(resolve, reject).finally(() => signal.removeEventListener('abort', leave));
    });
  }

  endRest(): void {
    if (this.#outage) this.#outage.until = 0;
  }

  /** The next use opens the model again. */
  discardModel(): void {
    this.#model = undefined;
    this.openModel = undefined;
  }

  #opened(): Promise<Model> {
    return (this.#model ??= this.#open().catch((error: unknown) => {
      this.#model = undefined;
      throw error;
    }));
  }
}

type ModelAccess<Model extends OpenModel> = Pick<Line<Model>, 'use'>;

/** What a request needs of a backend. */
export interface Connection {
  readonly settings: BackendSettings;
  readonly modelName: string;
  readonly language: ModelAccess<LanguageModel>;
  readonly embedding: ModelAccess<EmbeddingModel>;
  readonly secondTries: SecondTries;
}

/** Checks the very model that is used, since the server behind a url may change during an outage. */
function guardAccess<Model extends OpenModel>(access: ModelAccess<Model>): ModelAccess<Model> {
  return {
    use: (signal, work) =>
      access.use(signal, (model) => {
        if (model.confidentialRefusal !== undefined) throw new ConfidentialRefused(model.confidentialRefusal);
        return work(model);
      }),
  };
}

/** A view of `connection` that throws `ConfidentialRefused` for a model with a `confidentialRefusal`. */
export function guardConfidentialUse(connection: Connection): Connection {
  return { ...connection, language: guardAccess(connection.language), embedding: guardAccess(connection.embedding) };
}

interface ConnectionDependencies {
  readonly tools: Omit<BackendTools, 'fetch'>;
  readonly cache: AnswerCache;
  readonly ledger: Ledger;
}

/** Owns a backend and its open models. */
export class BackendConnection implements Connection {
  readonly settings: BackendSettings;
  readonly modelName: string;
  readonly language: Line<LanguageModel>;
  readonly embedding: Line<EmbeddingModel>;
  readonly secondTries: SecondTries;
  readonly #plugin: BackendPlugin;
  readonly #backend: Backend;
  readonly #lifetime = new AbortController();

  constructor(settings: BackendSettings, plugin: BackendPlugin, dependencies: ConnectionDependencies) {
    this.settings = settings;
    this.modelName = plugin.modelName(settings);
    this.secondTries = new SecondTries(settings.name, dependencies);
    this.#plugin = plugin;
    const fetch = lanFetch(reachOf(settings), settings.timeoutSeconds);
    this.#backend = plugin.create(settings, { ...dependencies.tools, fetch });
    this.language = new Line(() => this.#backend.openLanguageModel(this.#lifetime.signal), settings.concurrency);
    this.embedding = new Line(() => this.#backend.openEmbedder(this.#lifetime.signal), settings.concurrency);
  }

  /** The language model's `identity`, or null while it is unknown. */
  get weightsId(): string | null {
    return this.language.openModel?.identity ?? this.#plugin.getWeightsId?.(this.settings) ?? null;
  }

  get confidentialRefusal(): string | undefined {
    return (this.language.openModel ?? this.embedding.openModel)?.confidentialRefusal;
  }

  /** Throws unless the model works now. A server gets a request with no item, since its metadata proves little. */
  async testModel(line: 'language' | 'embedding', signal: AbortSignal): Promise<void> {
    this[line].endRest();
    if (!this.#plugin.inProcess) this[line].discardModel();
    if (line === 'embedding') await this.embedding.use(signal, (model) => model.embed([TEST_TEXT], signal));
    else {
      await this.language.use<unknown>(
        signal,
        (model) => model.load?.(signal) ?? model.chat({ ...TEST_REQUEST, signal }),
      );
    }
  }

  close(): void {
    this.#lifetime.abort();
    this.#backend.close();
  }
}
