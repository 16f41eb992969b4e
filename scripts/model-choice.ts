import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_CONFIG_FILE, MODELS_FOLDER } from '../src-main/platform/folders.ts';
import { DEFAULT_MODELS, isPulled, pullModel } from '../src-main/router/backends/embedded/default-models.ts';
import { DownloadRefused, requestFile } from '../src-main/router/backends/embedded/hub-request.ts';
import { convertModel, getConvertedModelPath } from './converted-models.ts';
import { messageOf, say } from './processes.ts';
import { isFinished } from './runtime-cache.ts';

const COMMANDS_THAT_ASK_A_MODEL = new Set(['triage', 'try', 'sync', 'eval', 'doctor', 'mcp']);
const FLAGS_THAT_ASK_NONE = ['help', 'h', 'version', 'no-model', 'dry-run'];
const PROBE_TIMEOUT_MS = 5000;
const DEFAULT_MODEL = DEFAULT_MODELS['language-model'];

async function configKeepsDefault(file: string): Promise<boolean> {
  if (!existsSync(file)) return true;
  const { readConfigFile } = await import('../src-main/config/config-file.ts');
  const { BUILT_IN_BACKEND } = await import('../src-main/config/config.ts');
  try {
    const { routes, plugins } = readConfigFile(file);
    const name = routes?.triage?.backend ?? BUILT_IN_BACKEND;
    const backend = plugins?.llm_backend?.[name];
    if (!backend) return name === BUILT_IN_BACKEND;
    const { plugin, model = DEFAULT_MODEL.name, model_file: modelFile } = backend;
    return plugin === 'embedded' && !modelFile && model === DEFAULT_MODEL.name;
  } catch {
    // Winnow itself is about to say what is wrong with the file.
    return false;
  }
}

/** Whether the CLI with `args`, or the window where there are none, would ask the default language model. */
export async function usesDefaultModel(args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    strict: false,
    options: { config: text, 'data-dir': text, format: text },
  });
  if (env.WINNOW_MODEL_FILE || FLAGS_THAT_ASK_NONE.some((flag) => flag in values)) return false;
  if (args.length > 0 && !('deep' in values) && !COMMANDS_THAT_ASK_A_MODEL.has(positionals[0] ?? '')) return false;
  return configKeepsDefault(typeof values.config === 'string' ? resolve(cwd, values.config) : DEFAULT_CONFIG_FILE);
}

/** Requests one byte, by the same route as a download. A busy or broken server has not refused. */
export async function probe(url: string): Promise<'served' | 'refused' | 'unreachable'> {
  const request = { range: 'bytes=0-0', signal: new AbortController().signal, idleTimeoutMs: PROBE_TIMEOUT_MS };
  try {
    return await requestFile(url, request, async () => 'served' as const);
  } catch (error) {
    return error instanceof DownloadRefused ? 'refused' : 'unreachable';
  }
}

/** Whether the default model must come from its safetensors. An existing conversion is kept, which saves a download. */
async function needsConvertedModel(): Promise<boolean> {
  if (isPulled(DEFAULT_MODEL, MODELS_FOLDER)) return false;
  return isFinished(getConvertedModelPath('SmolLM3-3B')) || (await probe(DEFAULT_MODEL.weights.url)) === 'refused';
}

/** Returns the path of the default language model, downloaded or converted. */
export async function prepareDefaultModel(): Promise<string> {
  if (await needsConvertedModel()) return convertModel('SmolLM3-3B');
  return pullModel(DEFAULT_MODEL, { modelsFolder: MODELS_FOLDER, onDownload() {} }, new AbortController().signal);
}

/** The variables that select the converted default model. Empty where Winnow downloads it, or the conversion fails. */
export async function prepareModelVariables(): Promise<NodeJS.ProcessEnv> {
  if (!(await needsConvertedModel())) return {};
  try {
    return { WINNOW_MODEL_FILE: await convertModel('SmolLM3-3B') };
  } catch (error) {
    say(
      `The hub refused the GGUF file of ${DEFAULT_MODEL.name}, and converting its safetensors failed. ${messageOf(error)}`,
    );
    return {};
  }
}
