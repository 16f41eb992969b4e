import { dirname, resolve } from 'node:path';
import { UsageError } from '../domain/errors.ts';
import { withHome } from '../platform/folders.ts';
import { BUILT_IN_BACKEND, backendsOn, type BackendSettings, type Config, type Route } from './config.ts';
import { statedWeak, type BackendEntry, type ConfigFile, type RouteEntry } from './schema.ts';

export interface ConfigContext {
  readonly file: string;
  readonly plugins: ReadonlyMap<string, { readonly inProcess: boolean; readonly builtInModels?: readonly string[] }>;
  readonly analyzers: readonly string[];
  readonly env: Readonly<Record<string, string | undefined>>;
}

export function configError(file: string, problem: string): UsageError {
  return new UsageError(`Fix ${file}: ${problem}`);
}

function requireKnown(file: string, key: string, value: string, known: readonly string[]): void {
  if (!known.includes(value)) throw configError(file, `${key}: "${value}" is unknown. Use one of ${known.join(', ')}.`);
}

function serverUrl(file: string, key: string, written: string): string {
  const url = URL.parse(written.includes('://') ? written : `http://${written}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw configError(file, `${key}.url must look like http://127.0.0.1:11434, with no user name or password.`);
  }
  return url.href.replace(/\/$/u, '');
}

function resolveBackend(name: string, entry: BackendEntry, { file, plugins, env }: ConfigContext): BackendSettings {
  const key = `plugins.llm_backend.${name}`;
  requireKnown(file, `${key}.plugin`, entry.plugin, [...plugins.keys()]);
  const { inProcess = false, builtInModels = [] } = plugins.get(entry.plugin) ?? {};
  for (const field of ['url', 'model'] as const) {
    if (!inProcess && !entry[field]) throw configError(file, `${key} needs a ${field}.`);
  }
  if (inProcess && entry.url) {
    throw configError(file, `${key}.url is for servers. To choose an embedded model, set model or model_file.`);
  }
  if (inProcess && entry.model && (entry.model_file || !builtInModels.includes(entry.model))) {
    throw configError(file, `${key} takes either a model, one of ${builtInModels.join(', ')}, or a model_file.`);
  }
  const ownFile = entry.model_file && resolve(dirname(file), withHome(entry.model_file));
  const [defaultModel] = builtInModels;
  const model = entry.model ?? defaultModel;
  const usesDefault = inProcess && !ownFile && model === defaultModel;
  const replacement = usesDefault && env.WINNOW_MODEL_FILE ? resolve(env.WINNOW_MODEL_FILE) : undefined;
  const modelFile = ownFile ?? replacement;
  return {
    name,
    plugin: entry.plugin,
    weak: replacement && env.WINNOW_MODEL_WEAK === '1' ? true : (statedWeak(entry) ?? false),
    locality: inProcess ? 'local' : entry.locality,
    lmLinkDisabled: entry.lm_link_disabled,
    url: entry.url && serverUrl(file, key, entry.url),
    model: inProcess && modelFile ? undefined : model,
    modelFile,
    concurrency: entry.concurrency ?? 1,
    contextTokens: entry.context_tokens,
    apiKeyEnv: entry.api_key_env,
    threads: entry.threads,
    timeoutSeconds: entry.timeout_seconds,
  };
}

function resolveRoute({ backend, fallback = [], escalate, min_confidence = 0 }: RouteEntry): Route {
  return { backend, fallback, escalate, minConfidence: min_confidence };
}

/** Fills in the defaults, and checks that every name stands for something. */
export function resolveConfig(written: ConfigFile, context: ConfigContext): Config {
  const { file, analyzers } = context;
  const entries = { [BUILT_IN_BACKEND]: { plugin: 'embedded' }, ...written.plugins?.llm_backend };
  const backends = new Map(
    Object.entries(entries).map(([name, entry]) => [name, resolveBackend(name, entry, context)]),
  );
  const builtIn = { backend: BUILT_IN_BACKEND };
  const routeEntries = Object.entries({ triage: builtIn, embedder: builtIn, ...written.routes });
  const routes = new Map(routeEntries.map(([name, entry]) => [name, resolveRoute(entry)]));
  const lanAllowlist = written.router?.lan_allowlist ?? [];
  const overrides = new Map(Object.entries(written.plugins?.analyzer ?? {}));

  for (const name of lanAllowlist) requireKnown(file, 'router.lan_allowlist', name, [...backends.keys()]);
  for (const name of overrides.keys()) requireKnown(file, 'plugins.analyzer', name, analyzers);
  for (const [name, route] of routes) {
    requireKnown(file, 'routes', name, [...analyzers, 'embedder']);
    for (const backend of backendsOn(route)) requireKnown(file, `routes.${name}`, backend, [...backends.keys()]);
  }
  return {
    lanAllowlist,
    inputTokens: written.router?.default_input_tokens ?? 2000,
    outputTokens: written.router?.default_output_tokens ?? 256,
    backends,
    routes,
    analyzers: overrides,
  };
}
