import { availableParallelism } from 'node:os';
import { parse } from 'node:path';
import type { BackendSettings } from '../../../config/config.ts';
import type { Remote } from '../../../platform/children.ts';
import type { Backend, BackendPlugin, BackendTools } from '../../backend.ts';
import { BackendUnreachable, ContextOverflow } from '../../errors.ts';
import {
  DEFAULT_MODELS,
  getLanguageModel,
  LANGUAGE_MODELS,
  pullModel,
  type ModelKind,
  type PinnedModel,
} from './default-models.ts';
import { EmbedderPool, type EmbedderProcess } from './embedder-pool.ts';
import type { EmbedderService } from './embedder-service.ts';
import { getFileFingerprint } from './file-fingerprint.ts';
import type { LanguageModelService, LoadedFacts } from './language-model-service.ts';
import { ModelProcess } from './model-process.ts';

const MOST_EMBEDDER_PROCESSES = 4;

interface ModelFile {
  readonly path: string;
  readonly identity: string;
}

export const embedded: BackendPlugin = {
  inProcess: true,
  builtInModels: LANGUAGE_MODELS.map(({ name }) => name),
  modelName: (settings) => (settings.modelFile ? parse(settings.modelFile).name : getLanguageModel(settings).name),
  getWeightsId: (settings) =>
    settings.modelFile ? getFileFingerprint(settings.modelFile) : getLanguageModel(settings).weights.sha256,
  create,
};

function create(settings: BackendSettings, tools: BackendTools): Backend {
  const processes = new Map<ModelKind, { close(): void }>();
  const closing = new AbortController();
  const threads = settings.threads ?? threadsFromEnvironment();

  async function locate(pinned: PinnedModel, ownFile: string | undefined, signal: AbortSignal): Promise<ModelFile> {
    const untilClosed = AbortSignal.any([signal, closing.signal]);
    const file = ownFile
      ? ownersFile(ownFile)
      : { path: await pullModel(pinned, tools, untilClosed), identity: pinned.weights.sha256 };
    untilClosed.throwIfAborted();
    return file;
  }

  function keep(kind: ModelKind, running: { close(): void }): void {
    processes.get(kind)?.close();
    processes.set(kind, running);
  }

  return {
    async openLanguageModel(opening) {
      const { path, identity } = await locate(getLanguageModel(settings), settings.modelFile, opening);
      const model = new ModelProcess<LoadedFacts, LanguageModelService>(tools.startChild, 'language-model', {
        path,
        threads,
        contextTokens: settings.contextTokens,
      });
      keep('language-model', model);
      const facts = await model.run(opening, async (_service, _job, known) => known);
      // A child that ends while it loads has no item to blame.
      const loaded = new WeakSet<object>();
      const loadWeights = async (service: Remote<LanguageModelService>): Promise<void> => {
        if (!loaded.has(service)) await service.loadWeights().catch((error: unknown) => model.failToLoad(error));
        loaded.add(service);
      };
      return {
        ...facts,
        identity,
        load: (signal) => model.run(signal, loadWeights),
        async chat({ signal, onRetry: _onRetry, ...request }) {
          const reply = await model.run(signal, async (service, job) => {
            await loadWeights(service);
            signal.throwIfAborted();
            return service.chat(request, job);
          });
          if (reply !== 'overflow') return reply;
          throw new ContextOverflow(`The request does not fit the model's ${facts.contextTokens} tokens.`);
        },
      };
    },
    async openEmbedder(opening) {
      // A backend that is given a language model still embeds, with the default.
      const ownFile = /\.onnx$/iu.test(settings.modelFile ?? '') ? settings.modelFile : undefined;
      const { path, identity } = await locate(DEFAULT_MODELS.embedder, ownFile, opening);
      const cores = Math.min(MOST_EMBEDDER_PROCESSES, threads ?? availableParallelism());
      // The owner's model may be too large to hold several times.
      const start = (): EmbedderProcess =>
        new ModelProcess<void, EmbedderService>(tools.startChild, 'embedder', { path, threads: ownFile ? threads : 1 });
      const first = start();
      const pool = new EmbedderPool(first, ownFile ? 1 : cores, start);
      keep('embedder', pool);
      await first.run(opening, async () => {});
      return { identity, embed: (texts, signal) => pool.embed(texts, signal) };
    },
    close() {
      closing.abort(new BackendUnreachable('The built-in model was shut down.'));
      for (const model of processes.values()) model.close();
    },
  };
}

function ownersFile(path: string): ModelFile {
  const identity = getFileFingerprint(path);
  if (identity === null) {
    throw new BackendUnreachable(
      `There is no readable model file at ${path}. Correct model_file, or remove it for the default.`,
    );
  }
  return { path, identity };
}

function threadsFromEnvironment(): number | undefined {
  const threads = Number(process.env.WINNOW_THREADS);
  return Number.isInteger(threads) && threads > 0 ? threads : undefined;
}
