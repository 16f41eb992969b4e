import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { safeMessage } from '../../../domain/errors.ts';
import type { BackendTools } from '../../backend.ts';
import { BackendUnreachable, DefaultModelUnavailable } from '../../errors.ts';
import { download, type PinnedFile } from './download.ts';
import { HUB } from './hub-request.ts';

export type ModelKind = 'language-model' | 'embedder';

export interface PinnedModel {
  readonly kind: ModelKind;
  readonly name: string;
  readonly weights: PinnedFile;
  /** Saved beside the weights. */
  readonly companions: readonly PinnedFile[];
}

const SMOLLM = `${HUB}/ggml-org/SmolLM3-3B-GGUF/resolve/4965cb60b150737b68a0408c36aeefb65078f894`;
const QWEN = `${HUB}/Qwen/Qwen3-4B-GGUF/resolve/bc640142c66e1fdd12af0bd68f40445458f3869b`;
const MINILM = `${HUB}/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9`;

export const DEFAULT_MODELS: Readonly<Record<ModelKind, PinnedModel>> = {
  'language-model': {
    kind: 'language-model',
    name: 'SmolLM3-3B',
    weights: {
      url: `${SMOLLM}/SmolLM3-Q4_K_M.gguf`,
      bytes: 1_915_305_312,
      sha256: '8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e',
    },
    companions: [],
  },
  embedder: {
    kind: 'embedder',
    name: 'all-MiniLM-L6-v2',
    weights: {
      url: `${MINILM}/onnx/model_quantized.onnx`,
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
    companions: [
      {
        url: `${MINILM}/tokenizer.json`,
        bytes: 711_661,
        sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
      },
      {
        url: `${MINILM}/tokenizer_config.json`,
        bytes: 366,
        sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
      },
    ],
  },
};

/** The values of `model` on an embedded backend, the default first. */
export const LANGUAGE_MODELS: readonly PinnedModel[] = [
  DEFAULT_MODELS['language-model'],
  {
    kind: 'language-model',
    name: 'Qwen3-4B',
    weights: {
      url: `${QWEN}/Qwen3-4B-Q4_K_M.gguf`,
      bytes: 2_497_280_256,
      sha256: '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
    },
    companions: [],
  },
];

/** The language model of an embedded backend that has no `modelFile`. */
export function getLanguageModel({ model }: { readonly model?: string }): PinnedModel {
  return LANGUAGE_MODELS.find(({ name }) => name === model) ?? DEFAULT_MODELS['language-model'];
}

export function isPulled({ name, weights }: PinnedModel, modelsFolder: string): boolean {
  return existsSync(join(modelsFolder, name, basename(weights.url)));
}

/** The path of a model's weights, after downloading whatever is missing. */
export async function pullModel(
  { kind, name, weights, companions }: PinnedModel,
  tools: Pick<BackendTools, 'modelsFolder' | 'onDownload'>,
  signal: AbortSignal,
): Promise<string> {
  const folder = join(tools.modelsFolder, name);
  const onProgress = (receivedBytes: number): void =>
    tools.onDownload({ name, receivedBytes, totalBytes: weights.bytes });
  try {
    for (const file of companions) await download(file, folder, { signal });
    return await download(weights, folder, { signal, onProgress });
  } catch (error) {
    signal.throwIfAborted();
    const Failure = kind === 'language-model' ? DefaultModelUnavailable : BackendUnreachable;
    throw new Failure(
      `${name} could not be downloaded. ${safeMessage(error)} ` +
        'Run "winnow model pull" to try again, or set model_file to a model that you have.',
    );
  }
}
