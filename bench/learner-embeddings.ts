import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Embed } from '../src-main/learner/learner.ts';
import { MODELS_FOLDER } from '../src-main/platform/folders.ts';
import { DEFAULT_MODELS, pullModel } from '../src-main/router/backends/embedded/default-models.ts';
import { createService } from '../src-main/router/backends/embedded/embedder-service.ts';

/** The default embedder, with its answers kept in `cacheFolder` if one is given. */
export async function openEmbedder(cacheFolder: string | undefined): Promise<Embed> {
  const tools = { modelsFolder: MODELS_FOLDER, onDownload: (): void => {} };
  const embedder = createService();
  await embedder.load({ path: await pullModel(DEFAULT_MODELS.embedder, tools, new AbortController().signal) });
  if (cacheFolder === undefined) return (texts) => embedder.embed(texts);
  mkdirSync(cacheFolder, { recursive: true });
  return async (texts) => {
    const key = JSON.stringify([DEFAULT_MODELS.embedder.weights.sha256, texts]);
    const file = join(cacheFolder, createHash('sha256').update(key).digest('hex'));
    if (!existsSync(file)) writeFileSync(file, serialize(await embedder.embed(texts)));
    return (deserialize(readFileSync(file)) as Float32Array[]).map((vector) => vector.slice());
  };
}
