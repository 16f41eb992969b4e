import { backendsOn } from '../config/config.ts';
import { safeMessage } from '../domain/errors.ts';
import {
  DEFAULT_MODELS,
  getLanguageModel,
  pullModel,
  type ModelKind,
  type PinnedModel,
} from '../router/backends/embedded/default-models.ts';
import type { DownloadProgress, Winnow } from './winnow.ts';

export type Pulled = { readonly kind: ModelKind } & ({ readonly file: string } | { readonly problem: string });

/** The built-in language models on a route, or the default where no route has one. */
function listRoutedModels({ router: { config } }: Winnow): PinnedModel[] {
  const routedNames = [...config.routes].flatMap(([analyzer, route]) =>
    analyzer === 'embedder' ? [] : backendsOn(route),
  );
  const models = [...config.backends.values()]
    .filter(({ name, url, modelFile }) => routedNames.includes(name) && !url && !modelFile)
    .map(getLanguageModel);
  return models.length > 0 ? [...new Set(models)] : [DEFAULT_MODELS['language-model']];
}

/** Downloads the default embedder and the built-in language model, so that a later run needs no network. */
export async function* pullModels(winnow: Winnow, signal: AbortSignal): AsyncGenerator<Pulled> {
  const onDownload = (progress: DownloadProgress): void => void winnow.events.emit('download', progress);
  for (const model of [DEFAULT_MODELS.embedder, ...listRoutedModels(winnow)]) {
    const { kind } = model;
    try {
      yield { kind, file: await pullModel(model, { modelsFolder: winnow.modelsFolder, onDownload }, signal) };
    } catch (error) {
      yield { kind, problem: safeMessage(error) };
    }
  }
}
