// The plain recipe that Winnow is measured against: one fenced, schema-constrained Ollama call an item.
// It prints a JSON row an item, and then a line of totals on stderr. The model is loaded before the clock starts.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { Ollama, type ChatResponse, type Message } from 'ollama';
import pLimit from 'p-limit';
import { readableText } from '../src-main/domain/item.ts';
import { UntrustedText } from '../src-main/untrusted/untrusted-text.ts';
import { buildRecipePrompt, RECIPE_SCHEMA } from './plain-recipe.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    url: { type: 'string' },
    model: { type: 'string' },
    'criteria-file': { type: 'string' },
    parallel: { type: 'string', default: '1' },
  },
});
const { url, model = '', 'criteria-file': criteriaFile } = values;
const [file] = positionals;
if (!url || !model || !criteriaFile || !file)
  throw new Error('Usage: baseline.ts --url URL --model NAME --criteria-file FILE [--parallel N] ITEMS.jsonl');

const criteria = readFileSync(criteriaFile, 'utf8');
const ollama = new Ollama({ host: url });
const totals = { tokens_in: 0, tokens_out: 0 };

function chat(messages: Message[]): Promise<ChatResponse> {
  const options = { temperature: 0, num_predict: 256, num_ctx: 4096 };
  return ollama.chat({ model, messages, format: RECIPE_SCHEMA, think: false, options });
}

/** Empty for a reply that was cut short. */
function answerIn({ message }: ChatResponse): object {
  try {
    return JSON.parse(message.content) as object;
  } catch {
    return {};
  }
}

async function judge(line: string): Promise<void> {
  const { id, title = '', text } = JSON.parse(line) as { id: string; title?: string; text: string };
  const item = readableText({ title: new UntrustedText(title), text: new UntrustedText(text) });
  const { system, user } = buildRecipePrompt(criteria, item, basename(file ?? ''));
  const reply = await chat([
    { role: 'system', content: system },
    { role: 'user', content: user },
  ]);
  totals.tokens_in += reply.prompt_eval_count;
  totals.tokens_out += reply.eval_count;
  console.log(JSON.stringify({ ...answerIn(reply), id }));
}

const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
await chat([]);
const since = performance.now();
await pLimit(Number(values.parallel)).map(lines, judge);
console.error(JSON.stringify({ ...totals, seconds: (performance.now() - since) / 1000 }));
