import type { BackendSettings } from '../config/config.ts';
import type { StartChild } from '../platform/children.ts';

export interface ChatMessage {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export interface ChatRequest {
  /** System text, any worked examples, then one user turn that holds the fences. */
  readonly messages: readonly ChatMessage[];
  /** The JSON schema of a flat object of strings, enums and numbers, in the order to be answered. A backend may leave out what is not `required`. */
  readonly schema: Record<string, unknown>;
  readonly maxOutputTokens: number;
  readonly signal: AbortSignal;
  /** Called for each failed attempt that the backend repeats itself. */
  readonly onRetry?: () => void;
}

export interface ChatReply {
  /** Unvalidated. Null where the reply was cut short or never finished. */
  readonly text: string | null;
  readonly tokensIn: number;
  readonly tokensOut: number;
  /** From token probabilities, where the backend has them: the share that the chosen enum value had among all. */
  readonly certainty?: number;
}

export interface OpenModel {
  /** Changes whenever the weights or the template may have. Part of every cache key. */
  readonly identity: string;
  /** Why the server may not see confidential text whatever its locality, and what to do. */
  readonly confidentialRefusal?: string;
}

export interface ModelFacts extends OpenModel {
  readonly contextTokens: number;
  /** The model's own control tokens, where they can be had. */
  readonly controlTokens: readonly string[];
}

export interface LanguageModel extends ModelFacts {
  /** Does now what the first `chat` would: for a backend that puts off loading. Throws `BackendUnreachable`. */
  load?(signal: AbortSignal): Promise<void>;
  /** Throws `BackendUnreachable`, `RequestLost`, `ContextOverflow`, or `AIBackendError` for an error in reply. */
  chat(request: ChatRequest): Promise<ChatReply>;
}

export interface EmbeddingModel extends OpenModel {
  /** One vector for each text. A text that is too long is embedded by its opening. */
  embed(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]>;
}

/**
 * Opening a model sends no item text, and throws `BackendUnreachable` with what to do. The router keeps what it
 * opened, and opens it again after that error.
 */
export interface Backend {
  openLanguageModel(signal: AbortSignal): Promise<LanguageModel>;
  openEmbedder(signal: AbortSignal): Promise<EmbeddingModel>;
  close(): void;
}

export interface DownloadProgress {
  readonly name: string;
  readonly receivedBytes: number;
  readonly totalBytes: number;
}

export interface BackendTools {
  /** The only way to a server: loopback and private addresses, no redirect, no proxy. */
  readonly fetch: typeof fetch;
  readonly startChild: StartChild;
  readonly modelsFolder: string;
  readonly onDownload: (progress: DownloadProgress) => void;
}

export interface BackendPlugin {
  /** True where the model runs in Winnow's own child process. The others need a `url` and a `model`. */
  readonly inProcess: boolean;
  /** For an in-process plugin, the values that `model` may take, the default first. */
  readonly builtInModels?: readonly string[];
  /** The language model's name for people, known without opening it. */
  modelName(settings: BackendSettings): string;
  /** The language model's `identity`, for a plugin that knows it without opening the model. */
  getWeightsId?(settings: BackendSettings): string | null;
  create(settings: BackendSettings, tools: BackendTools): Backend;
}
