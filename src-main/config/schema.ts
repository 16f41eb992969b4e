import { z } from 'zod';
import { WINDOWS_PATH } from './describe-issue.ts';

const name = z.string().trim().min(1, 'This is empty. Give it a value, or remove its line');
const keyword = name.toLowerCase();
const variable = z
  .string()
  .trim()
  .regex(/^[a-z_]\w*$/iu, 'This needs the name of the variable that holds the key, such as "CLUSTER_KEY"');
/** In double quotes, the `\t` of `D:\temp` is a tab. */
const path = name.regex(/^\P{Cc}*$/u, WINDOWS_PATH);
const count = z.int().positive();
/** One name, typed without the brackets, is a list of one. */
const names = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(name));

const backend = z.strictObject({
  plugin: keyword,
  url: name.optional(),
  model: name.optional(),
  model_file: path.optional(),
  locality: z.string().trim().toLowerCase().optional(),
  lm_link_disabled: z.boolean().optional(),
  weak: z.boolean().optional(),
  weak_model: name.optional(),
  concurrency: count.max(1024).optional(),
  context_tokens: count.optional(),
  api_key_env: variable.optional(),
  threads: count.optional(),
  timeout_seconds: z.number().positive().max(86_400).optional(),
});

const route = z.strictObject({
  backend: name,
  fallback: names.optional(),
  escalate: name.optional(),
  min_confidence: z.number().min(0).max(1).optional(),
});

const passage = name.overwrite((text) => text.replaceAll('\r\n', '\n'));
const overrides = z.strictObject({ prompt: passage.optional(), guard: passage.optional() });

/** The configuration as it stands in the file. */
export const configFileSchema = z.strictObject({
  router: z
    .strictObject({
      lan_allowlist: names.optional(),
      default_input_tokens: count.optional(),
      default_output_tokens: count.optional(),
    })
    .optional(),
  plugins: z
    .strictObject({
      llm_backend: z.record(z.string(), backend).optional(),
      analyzer: z.record(z.string(), overrides).optional(),
    })
    .optional(),
  routes: z.record(z.string(), route).optional(),
});

export type ConfigFile = z.output<typeof configFileSchema>;
export type BackendEntry = z.output<typeof backend>;
export type RouteEntry = z.output<typeof route>;

/** A backend's model, as `weak_model` names it. */
export function modelIn({ model, model_file }: BackendEntry): string {
  return model ?? model_file ?? 'default';
}

/** `weak` as it is written, unless `weak_model` says that it was about another model. */
export function statedWeak(entry: BackendEntry): boolean | undefined {
  const lapsed = entry.weak && entry.weak_model !== undefined && entry.weak_model !== modelIn(entry);
  return lapsed ? undefined : entry.weak;
}
