import type { BackendForm, OfferedModel, SettingsForm } from '../../src-preload/contract.ts';
import { BLANK_BACKEND } from './backend-fields.tsx';

export function backendFor({ backends }: SettingsForm, url: string, model: string): BackendForm | undefined {
  return backends.find((each) => each.plugin === 'ollama' && each.url === url && each.model === model);
}

export function sortingWith(form: SettingsForm, backend: string): SettingsForm {
  return {
    ...form,
    route: { ...form.route, backend, fallback: form.route.fallback.filter((name) => name !== backend) },
  };
}

/** Routes triage to the built-in backend `name` with `model`, which is null for the default. */
export function selectBuiltInModel(form: SettingsForm, name: string, model: string | null): SettingsForm {
  const index = form.backends.findIndex((backend) => backend.name === name);
  const backend = { ...BLANK_BACKEND, name, plugin: 'embedded', model: model ?? '' };
  return sortingWith(
    { ...form, backends: index < 0 ? [...form.backends, backend] : form.backends.with(index, backend) },
    name,
  );
}

/** Each of Ollama's models gets a backend of its own, so that what is known of one never passes to another. */
export function sortingWithOllama(form: SettingsForm, url: string, { name: model, exam }: OfferedModel): SettingsForm {
  const known = backendFor(form, url, model);
  if (known) return sortingWith(form, known.name);
  let name = `ollama-${model.replace(/:latest$/u, '').replace(/[^\w-]+/gu, '-')}`;
  while (form.backends.some((each) => each.name === name)) name += '-2';
  const mark = exam?.passed === false && { weak: true, weakModel: model };
  const added = { ...BLANK_BACKEND, name, plugin: 'ollama', url, model, locality: 'local', ...mark };
  return sortingWith({ ...form, backends: [...form.backends, added] }, name);
}
