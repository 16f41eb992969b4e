import { UsageError } from '../domain/errors.ts';

export interface BackendSettings {
  readonly name: string;
  readonly plugin: string;
  readonly weak: boolean;
  /** As written, in lower case. Anything but `local` or `lan` counts as hosted. */
  readonly locality?: string;
  /** The owner has confirmed that this LM Studio server forwards nothing through LM Link. */
  readonly lmLinkDisabled?: boolean;
  readonly url?: string;
  /** A server's model, or the built-in one of an embedded backend that has no `modelFile`. */
  readonly model?: string;
  /** An absolute path: a GGUF file or, for the embedder, an ONNX file with its tokenizer beside it. */
  readonly modelFile?: string;
  readonly concurrency: number;
  readonly contextTokens?: number;
  readonly apiKeyEnv?: string;
  readonly threads?: number;
  readonly timeoutSeconds?: number;
}

export interface Route {
  readonly backend: string;
  readonly fallback: readonly string[];
  readonly escalate?: string;
  readonly minConfidence: number;
}

export interface Overrides {
  readonly prompt?: string;
  readonly guard?: string;
}

export interface Config {
  readonly lanAllowlist: readonly string[];
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Always holds every backend that a route names. */
  readonly backends: ReadonlyMap<string, BackendSettings>;
  /** Always holds `triage` and `embedder`. */
  readonly routes: ReadonlyMap<string, Route>;
  readonly analyzers: ReadonlyMap<string, Overrides>;
}

/** The name of the backend that needs no configuration. */
export const BUILT_IN_BACKEND = 'embedded';

/** Every backend that a route may use. */
export function backendsOn({ backend, fallback, escalate }: Route): string[] {
  return [...new Set([backend, ...fallback, ...(escalate === undefined ? [] : [escalate])])];
}

/** An analyzer with no route of its own uses triage's `escalate`, else its `backend`. */
export function routeFor(config: Config, analyzer: string): Route {
  const triage = config.routes.get('triage');
  const backend = triage?.escalate ?? triage?.backend ?? BUILT_IN_BACKEND;
  return config.routes.get(analyzer) ?? { backend, fallback: [], minConfidence: 0 };
}

export function backendNamed(config: Config, name: string): BackendSettings {
  const settings = config.backends.get(name);
  if (!settings) throw new UsageError(`There is no backend named "${name}". Add it in Settings or the configuration.`);
  return settings;
}
