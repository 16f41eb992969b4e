import { basename } from 'node:path';
import { BUILT_IN_BACKEND, backendNamed, type BackendSettings } from '../config/config.ts';
import { getLanguageModel, isPulled, LANGUAGE_MODELS } from '../router/backends/embedded/default-models.ts';
import { installedModels, ollamaAddress, type InstalledModel } from '../router/backends/local-ollama.ts';
import { configFrom } from './configuration.ts';
import { backendToExamine, examOfModel, type ExamResult } from './exam.ts';
import type { Winnow } from './winnow.ts';

export interface ModelChoice extends InstalledModel {
  readonly exam: ExamResult | null;
}

/** Its `bytes` are those of the download, and null where none is needed. */
function describeBackendModel(winnow: Winnow, backend: BackendSettings): ModelChoice {
  const exam = examOfModel(winnow, backend);
  const ownName = backend.url ? backend.model : backend.modelFile && basename(backend.modelFile);
  if (ownName) return { name: ownName, bytes: null, exam };
  const model = getLanguageModel(backend);
  return { name: model.name, bytes: isPulled(model, winnow.modelsFolder) ? null : model.weights.bytes, exam };
}

/** The model that the built-in backend runs now. */
export function builtInModel(winnow: Winnow): ModelChoice {
  return describeBackendModel(winnow, backendToExamine(winnow, BUILT_IN_BACKEND));
}

export interface BuiltInChoice extends ModelChoice {
  /** The value of `model` on the built-in backend that selects it. Null for the default, which needs none. */
  readonly model: string | null;
  readonly isSelected: boolean;
}

/** The models that the built-in backend can download and run, the default first. */
export function builtInModels(winnow: Winnow): BuiltInChoice[] {
  const current = backendToExamine(winnow, BUILT_IN_BACKEND);
  return LANGUAGE_MODELS.map(({ name }, index) => {
    const file = { plugins: { llm_backend: { [BUILT_IN_BACKEND]: { plugin: 'embedded', model: name } } } };
    const backend = backendNamed(configFrom(file, winnow.configFile), BUILT_IN_BACKEND);
    const isSelected = backend.model === current.model && backend.modelFile === current.modelFile;
    return { ...describeBackendModel(winnow, backend), model: index === 0 ? null : name, isSelected };
  });
}

export async function ollamaModels(
  winnow: Winnow,
  signal: AbortSignal,
): Promise<{ url: string; models: ModelChoice[] }> {
  const url = ollamaAddress(process.env.OLLAMA_HOST);
  const examOf = (model: string): ExamResult | null => examOfModel(winnow, { plugin: 'ollama', url, model });
  return { url, models: (await installedModels(url, signal)).map((model) => ({ ...model, exam: examOf(model.name) })) };
}
