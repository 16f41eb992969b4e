import { createHash } from 'node:crypto';
import type { BackendForm, SettingsForm } from '../../src-preload/contract.ts';
import { BUILT_IN_BACKEND } from '../config/config.ts';
import { statedWeak, type BackendEntry, type ConfigFile } from '../config/schema.ts';
import { UsageError } from '../domain/errors.ts';

function revisionOf(file: ConfigFile): string {
  return createHash('sha256').update(JSON.stringify(file)).digest('hex');
}

/** The part of the configuration that Settings edits. */
export function formOf(file: ConfigFile): SettingsForm {
  const { backend = BUILT_IN_BACKEND, fallback = [], escalate = '', min_confidence = '' } = file.routes?.triage ?? {};
  return {
    revision: revisionOf(file),
    route: { backend, fallback, escalate, minConfidence: String(min_confidence) },
    backends: Object.entries(file.plugins?.llm_backend ?? {}).map(([name, entry]) => ({
      name,
      plugin: entry.plugin,
      url: entry.url ?? '',
      model: entry.model ?? '',
      modelFile: entry.model_file ?? '',
      locality: entry.locality ?? '',
      concurrency: String(entry.concurrency ?? ''),
      weak: statedWeak(entry) ?? null,
      weakModel: (statedWeak(entry) && entry.weak_model) || '',
      allowListed: file.router?.lan_allowlist?.includes(name) ?? false,
      lmLinkDisabled: entry.lm_link_disabled ?? false,
    })),
  };
}

function text(typed: string): string | undefined {
  return typed.trim() || undefined;
}

/** What is no number becomes NaN, which the configuration's own check refuses by its key. */
function numeric(typed: string): number | undefined {
  return typed.trim() === '' ? undefined : Number(typed);
}

function list(names: string[]): string[] | undefined {
  return names.length > 0 ? names : undefined;
}

function modelOf({ plugin, url, model, model_file }: BackendEntry): string {
  return JSON.stringify([plugin, url, model, model_file]);
}

function entryOf(form: BackendForm, before: BackendEntry | undefined): BackendEntry {
  const entry = {
    ...before,
    plugin: form.plugin,
    url: text(form.url),
    model: text(form.model),
    model_file: text(form.modelFile),
    locality: text(form.locality),
    concurrency: numeric(form.concurrency),
    weak: form.weak ?? undefined,
    weak_model: text(form.weakModel),
    lm_link_disabled: form.lmLinkDisabled || undefined,
  };
  // The exam's mark was about the old model. The new one sits the exam for itself.
  const inheritsMark = before && entry.weak_model && modelOf(before) !== modelOf(entry);
  return inheritsMark ? { ...entry, weak: undefined, weak_model: undefined } : entry;
}

/** `file` with the form's changes. Whatever the form does not show stays as it is. */
export function withForm(file: ConfigFile, { revision, backends, route }: SettingsForm): ConfigFile {
  if (revision !== revisionOf(file)) {
    throw new UsageError(
      'The configuration file has changed since Settings read it. Choose Revert, and make your change again.',
    );
  }
  const entries = backends.map((form) => [form.name, entryOf(form, file.plugins?.llm_backend?.[form.name])] as const);
  const allowed = backends.filter(({ allowListed }) => allowListed).map(({ name }) => name);
  const triage = {
    backend: route.backend,
    fallback: list(route.fallback),
    escalate: text(route.escalate),
    min_confidence: numeric(route.minConfidence),
  };
  return {
    router: { ...file.router, lan_allowlist: list(allowed) },
    plugins: { ...file.plugins, llm_backend: Object.fromEntries(entries) },
    routes: { ...file.routes, triage },
  };
}
