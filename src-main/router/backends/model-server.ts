import pLimit from 'p-limit';
import type { z } from 'zod';
import type { BackendSettings } from '../../config/config.ts';
import { errorCode, WinnowError } from '../../domain/errors.ts';
import type { BackendPlugin, EmbeddingModel, LanguageModel } from '../backend.ts';
import { AIBackendError, BackendUnreachable, ContextOverflow, RequestLost } from '../errors.ts';
import { ServerBusy, whileBusy } from './back-off.ts';

/** What to tell the owner, in the terms of one kind of server. */
interface Advice {
  readonly whenDown: string;
  whenMissing(model: string): string;
}

export interface ServerProtocol extends Advice {
  openLanguageModel(server: ModelServer, signal: AbortSignal): Promise<LanguageModel>;
  openEmbedder(server: ModelServer, signal: AbortSignal): Promise<EmbeddingModel>;
}

/** The server has no such address, or no such model. */
class NotServed extends BackendUnreachable {}

/** The server wants a key, or a better one. A gateway's filter may answer the same for just one item. */
export class AccessRefused extends RequestLost {}

/** The server would not take the request as it was written. */
export class RequestRefused extends AIBackendError {}

/** The slots of llama-server and LM Studio may share one context, and every request in flight ends when it is full. */
class ContextFull extends ContextOverflow {}

const OVERFLOW = /context[ _](?:size|length|window)|too large to process|max_model_len|maximum model length/iu;
const CANNOT_LOAD = /requires more .{0,20}memory|(?:unable|failed) to load|error loading model|no models loaded/iu;
const CONTEXT_FULL = /context size has been exceeded/iu;
/** Codes for a connection that was made, and then broke. */
const BROKE_OFF = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_|HPE_)/u;

export function serverPlugin(protocol: ServerProtocol): BackendPlugin {
  return {
    inProcess: false,
    modelName: (settings) => settings.model ?? settings.name,
    create(settings, tools) {
      const server = new ModelServer(settings, tools.fetch, protocol);
      // With no item in the request, no failure can be an item's fault.
      const asUnreachable = (error: unknown): never => {
        if (!(error instanceof AIBackendError || error instanceof ContextOverflow)) throw error;
        throw new BackendUnreachable(`${error.message} Check the backend's url and plugin.`);
      };
      return {
        openLanguageModel: (signal) => protocol.openLanguageModel(server, signal).catch(asUnreachable),
        openEmbedder: (signal) => protocol.openEmbedder(server, signal).catch(asUnreachable),
        close() {},
      };
    },
  };
}

/** HTTP to one backend. Its errors never quote a reply, since a server may echo the item. */
export class ModelServer {
  readonly settings: BackendSettings;
  readonly url: string;
  readonly model: string;
  /** Opens a sentence. */
  readonly label: string;
  readonly #fetch: typeof fetch;
  readonly #advice: Advice;
  /** Narrower than `concurrency` once the server has shown that it cannot hold so many. */
  readonly #inFlight = pLimit(Infinity);

  constructor(settings: BackendSettings, lanFetch: typeof fetch, advice: Advice) {
    this.settings = settings;
    this.url = (settings.url ?? '').replace(/\/+$/u, '');
    this.model = settings.model?.trim() ?? '';
    this.label = `The server at ${URL.parse(this.url)?.host ?? settings.name}`;
    this.#fetch = lanFetch;
    this.#advice = advice;
  }

  /** Gives only whole, successful responses, so that a client library never sees an error that it might print. */
  async send(
    url: string | URL | Request,
    init: RequestInit | undefined,
    signal: AbortSignal,
    onRetry?: () => void,
  ): Promise<Response> {
    let width = 1;
    try {
      return await this.#inFlight(() => {
        width = Math.min(this.#inFlight.concurrency, this.settings.concurrency);
        return whileBusy(() => this.#sendOnce(url, init, signal), signal, onRetry);
      });
    } catch (error) {
      if (!(error instanceof ContextFull) || width === 1) throw error;
      this.#inFlight.concurrency = Math.min(this.#inFlight.concurrency, Math.floor(width / 2));
      onRetry?.();
      return this.send(url, init, signal, onRetry);
    }
  }

  async #sendOnce(url: string | URL | Request, init: RequestInit | undefined, signal: AbortSignal): Promise<Response> {
    const headers = { 'content-type': 'application/json', ...this.#authorization() };
    let response: Response;
    let body: string;
    try {
      response = await this.#fetch(url, { ...init, headers, signal });
      body = await response.text();
    } catch (error) {
      signal.throwIfAborted();
      const why = errorCode(error) ?? 'no connection';
      const Failure = BROKE_OFF.test(why) ? RequestLost : BackendUnreachable;
      throw ownError(error) ?? new Failure(`${this.label} does not answer (${why}). ${this.#advice.whenDown}`);
    }
    if (!response.ok) throw this.#errorFor(response, body);
    return new Response(body);
  }

  /** A GET, or with a `body` a POST. */
  async json(url: string, signal: AbortSignal, body?: object, onRetry?: () => void): Promise<unknown> {
    const response = await this.send(url, body && { method: 'POST', body: JSON.stringify(body) }, signal, onRetry);
    return response.json();
  }

  async read<Shape>(shape: z.ZodType<Shape>, reply: Promise<unknown>): Promise<Shape> {
    const parsed = shape.safeParse(
      await reply.catch((error: unknown) => {
        if (!(error instanceof SyntaxError)) throw error;
      }),
    );
    if (parsed.success) return parsed.data;
    throw new AIBackendError(`${this.label} sent a reply that Winnow cannot read.`);
  }

  /** For what not every server offers. A server that is down is still an error. */
  async readIfOffered<Shape>(shape: z.ZodType<Shape>, reply: Promise<unknown>): Promise<Shape | undefined> {
    try {
      return await this.read(shape, reply);
    } catch (error) {
      if (error instanceof NotServed || error instanceof AIBackendError) return undefined;
      throw error;
    }
  }

  #authorization(): Record<string, string> {
    const { apiKeyEnv } = this.settings;
    if (!apiKeyEnv) return {};
    const key = process.env[apiKeyEnv]?.trim();
    if (key) return { authorization: `Bearer ${key}` };
    throw new BackendUnreachable(`${this.label} needs a key. Set the variable ${apiKeyEnv}, and start Winnow again.`);
  }

  #errorFor({ status, headers }: Response, body: string): WinnowError {
    const said = `${this.label} answered HTTP ${status}.`;
    if (status === 401 || status === 403) {
      const variable = this.settings.apiKeyEnv ?? 'a variable, and name that in api_key_env';
      return new AccessRefused(`${said} Put a key that it accepts in ${variable}.`);
    }
    if ([404, 405, 501].includes(status)) return new NotServed(`${said} ${this.#advice.whenMissing(this.model)}`);
    const busy = `${said} It is busy or still starting: try again, or lower concurrency.`;
    if (status === 429 || status === 503) return new ServerBusy(busy, headers.get('retry-after'));
    if ([408, 502, 504].includes(status)) return new RequestLost(busy);
    // An error may quote the item, so these words alone do not prove that the server is down.
    if (CANNOT_LOAD.test(body)) {
      return new RequestLost(`${said} It cannot load ${this.model}: see its log, or choose a smaller model.`);
    }
    const tooLong = `${said} The request is too long for it.`;
    if (CONTEXT_FULL.test(body)) return new ContextFull(tooLong);
    if (status === 413 || OVERFLOW.test(body)) return new ContextOverflow(tooLong);
    return new (status < 500 ? RequestRefused : AIBackendError)(`${said} Its log may say why.`);
  }
}

function ownError(error: unknown): WinnowError | undefined {
  if (error instanceof WinnowError) return error;
  return error instanceof Error ? ownError(error.cause) : undefined;
}
