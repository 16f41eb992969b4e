import { hash } from 'node:crypto';
import type { AnswerCache, Ledger } from '../domain/usage.ts';
import type { ChatReply, ChatRequest, EmbeddingModel, LanguageModel, OpenModel } from './backend.ts';
import { AIBackendError, BackendUnreachable, RequestLost } from './errors.ts';
import type { Analyzer } from './interface.ts';

/** The cache holds lost requests under this name, in place of an analyzer's. */
export const LOST_REQUESTS = 'lost-requests';

/** `fatal` is a second loss after which the backend was down. Sending that request again would stop every run. */
type LossState = 'none' | 'lost-once' | 'fatal';

const FATAL_ADVICE = `Winnow will not send it there again until you run "winnow cache clear ${LOST_REQUESTS}".`;

/** The backend lost one request twice, and worked in between. */
export class LostTwice extends AIBackendError {}

interface RequestContext {
  /** The same whenever the same request is made, in any process. */
  readonly key: string;
  readonly analyzer: Pick<Analyzer<unknown>, 'name' | 'essential'>;
}

const PROBE_TEXT = 'This is a test, and there is no item.';

interface Attempt<Result> {
  readonly model: OpenModel;
  /** The same whenever the same request is made, in any process. */
  readonly key: string;
  readonly send: () => Promise<Result>;
  /** Repeats the request without its item, which shows whether the backend can answer at all. */
  readonly probe: () => Promise<void>;
}

/** Tells an item that hangs or crashes a backend from a backend that is down, so that one item never holds up a pile. */
export class SecondTries {
  readonly #backendName: string;
  readonly #cache: AnswerCache;
  readonly #ledger: Ledger;
  readonly #firstTries = new Set<Promise<unknown>>();
  /** The last second try in the queue. Each runs alone, so that a crash during it has no other possible cause. */
  #lastSecondTry: Promise<unknown> | undefined;
  /** Spares those in the queue a wait each. A model is opened anew after an outage. */
  readonly #outages = new WeakMap<OpenModel, BackendUnreachable>();

  constructor(backendName: string, { cache, ledger }: { cache: AnswerCache; ledger: Ledger }) {
    this.#backendName = backendName;
    this.#cache = cache;
    this.#ledger = ledger;
  }

  /** Records every request in the ledger except the one whose reply it returns. */
  async chat(model: LanguageModel, request: ChatRequest, { key, analyzer }: RequestContext): Promise<ChatReply> {
    const onRetry = (): void => this.#recordFailure(analyzer.name);
    const sendMessages = (messages: ChatRequest['messages']): Promise<ChatReply> =>
      this.#countFailure(analyzer.name, request.signal, model.chat({ ...request, messages, onRetry }));
    const probe = async (): Promise<void> => {
      const { tokensIn, tokensOut } = await sendMessages(
        request.messages.with(-1, { role: 'user', content: PROBE_TEXT }),
      );
      this.#ledger.record(analyzer.name, this.#backendName, { calls: 1, tokensIn, tokensOut });
    };
    try {
      return await this.#sendWithRetry({ model, key, send: () => sendMessages(request.messages), probe });
    } catch (error) {
      if (analyzer.essential && error instanceof AIBackendError && !(error instanceof LostTwice)) {
        await this.#requireWorking(probe);
      }
      throw error;
    }
  }

  /** Records every request in the ledger except the one whose vectors it returns. */
  embed(model: EmbeddingModel, texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const sendTexts = (input: readonly string[]): Promise<Float32Array[]> =>
      this.#countFailure('embedder', signal, model.embed(input, signal));
    const probe = async (): Promise<void> => {
      await sendTexts([PROBE_TEXT]);
      this.#ledger.record('embedder', this.#backendName, { calls: 1 });
    };
    const key = hash('sha256', JSON.stringify([model.identity, texts]));
    return this.#sendWithRetry({ model, key, send: () => sendTexts(texts), probe });
  }

  #recordFailure(analyzerName: string): void {
    this.#ledger.record(analyzerName, this.#backendName, { calls: 1, badAnswers: 1 });
  }

  async #countFailure<Result>(analyzerName: string, signal: AbortSignal, reply: Promise<Result>): Promise<Result> {
    try {
      return await reply;
    } catch (error) {
      if (!signal.aborted) this.#recordFailure(analyzerName);
      throw error;
    }
  }

  async #sendWithRetry<Result>(attempt: Attempt<Result>): Promise<Result> {
    const cacheKey = `${LOST_REQUESTS}:${attempt.key}`;
    const saveState = (state: LossState): void => this.#cache.put(cacheKey, LOST_REQUESTS, state);
    const state = (this.#cache.get(cacheKey) ?? 'none') as LossState;
    if (state === 'fatal') throw this.#createFatalError();
    if (state === 'none') {
      try {
        return await this.#runShared(() => {
          this.#throwIfDown(attempt.model);
          return attempt.send();
        });
      } catch (error) {
        if (!(error instanceof RequestLost)) throw error;
        saveState('lost-once');
      }
    }
    return this.#runExclusive(async () => {
      await this.#requireAnswering(attempt);
      saveState('none');
      try {
        return await attempt.send();
      } catch (error) {
        if (!(error instanceof RequestLost)) throw error;
        await attempt.probe().catch((probeError: unknown) => {
          if (!(probeError instanceof BackendUnreachable)) throw probeError;
          saveState('fatal');
          throw this.#createFatalError();
        });
        throw new LostTwice(
          `The backend failed twice on this item, though it answers without it. Last error: ${error.message}`,
        );
      }
    });
  }

  #createFatalError(): LostTwice {
    return new LostTwice(`This item stopped the server of "${this.#backendName}" twice. ${FATAL_ADVICE}`);
  }

  async #runShared<Result>(send: () => Promise<Result>): Promise<Result> {
    while (this.#lastSecondTry) await this.#lastSecondTry;
    const result = send();
    this.#firstTries.add(result);
    return result.finally(() => this.#firstTries.delete(result));
  }

  #runExclusive<Result>(send: () => Promise<Result>): Promise<Result> {
    const result = Promise.allSettled([this.#lastSecondTry, ...this.#firstTries]).then(send);
    const settled: Promise<unknown> = Promise.allSettled([result]).then(() => {
      if (this.#lastSecondTry === settled) this.#lastSecondTry = undefined;
    });
    this.#lastSecondTry = settled;
    return result;
  }

  #throwIfDown(model: OpenModel): void {
    const outage = this.#outages.get(model);
    if (outage) throw outage;
  }

  async #requireAnswering({ model, probe }: Attempt<unknown>): Promise<void> {
    this.#throwIfDown(model);
    try {
      await probe();
    } catch (error) {
      // Not a RequestLost, or the requests that it spares would count as lost.
      if (error instanceof BackendUnreachable) this.#outages.set(model, new BackendUnreachable(error.message));
      throw error;
    }
  }

  /** A backend that fails even without the item would fail every item. */
  async #requireWorking(probe: () => Promise<void>): Promise<void> {
    try {
      await probe();
    } catch (error) {
      if (!(error instanceof AIBackendError)) throw error;
      throw new BackendUnreachable(
        `"${this.#backendName}" fails even with no item in the request: restart it, or choose another model. ${error.message}`,
      );
    }
  }
}
