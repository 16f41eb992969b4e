import { hash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { BackendPlugin, ChatReply, LanguageModel } from '../src-main/router/backend.ts';
import { BACKEND_PLUGINS } from '../src-main/router/backends/index.ts';

interface LogEntry extends ChatReply {
  /** A hash of the request without its nonces. The log holds no item text. */
  readonly key: string;
}

function readLog(file: string): Map<string, LogEntry> {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  return new Map(lines.map((line) => JSON.parse(line) as LogEntry).map((entry) => [entry.key, entry]));
}

/**
 * Makes the built-in backend append each raw reply to `file`, and answer from there when a request repeats. A change
 * to the decision or the learner can then be measured without the model. Use one file for each set of weights.
 */
export function enableScoreLog(file: string): void {
  const embedded = BACKEND_PLUGINS.get('embedded')!;
  let entries = readLog(file);
  const withLog = (model: LanguageModel): LanguageModel => ({
    ...model,
    load: undefined,
    async chat(request) {
      const key = hash('sha256', JSON.stringify(request.messages).replaceAll(/nonce=\d+/gu, '')).slice(0, 16);
      // Another run may have added it.
      if (!entries.has(key)) entries = readLog(file);
      const known = entries.get(key);
      if (known) return known;
      const reply = await model.chat(request);
      appendFileSync(file, `${JSON.stringify({ key, ...reply })}\n`);
      return reply;
    },
  });
  (BACKEND_PLUGINS as Map<string, BackendPlugin>).set('embedded', {
    ...embedded,
    create(settings, tools) {
      const backend = embedded.create(settings, tools);
      return { ...backend, openLanguageModel: async (signal) => withLog(await backend.openLanguageModel(signal)) };
    },
  });
}
