import { expect, onTestFinished, test, vi } from 'vitest';
import { appWith } from '../../testing/app.ts';
import { builtInModel, builtInModels } from './model-choices.ts';
import { readSettings, saveSettings, widenings } from './settings.ts';

function addBackendSettings(winnow, name, settings) {
  const file = readSettings(winnow);
  const backends = file.plugins.llm_backend;
  return { ...file, plugins: { llm_backend: { ...backends, [name]: { ...backends[name], ...settings } } } };
}

test('offers the default and Qwen3-4B, and WINNOW_MODEL_FILE replaces only the default', async () => {
  vi.stubEnv('WINNOW_MODEL_FILE', '/models/converted.gguf');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { winnow } = await appWith([{ text: 'Invoice for timber' }]);
  expect(builtInModels(winnow)).toMatchObject([
    { name: 'converted.gguf', model: null, isSelected: true },
    { name: 'Qwen3-4B', model: 'Qwen3-4B', isSelected: false },
  ]);
  saveSettings(winnow, addBackendSettings(winnow, 'embedded', { plugin: 'embedded', model: 'Qwen3-4B' }));
  expect(builtInModels(winnow).map(({ isSelected }) => isSelected)).toEqual([false, true]);
  expect(builtInModel(winnow).name).toBe('Qwen3-4B');
});

test('setting lm_link_disabled needs confirmation, and keeping it does not', async () => {
  const { winnow } = await appWith([{ text: 'Invoice for timber' }]);
  const confirmed = addBackendSettings(winnow, 'desk', { lm_link_disabled: true });
  expect(widenings(winnow, confirmed)).toEqual([expect.stringContaining('may be sent confidential items')]);
  saveSettings(winnow, confirmed);
  expect(widenings(winnow, confirmed)).toEqual([]);
});
