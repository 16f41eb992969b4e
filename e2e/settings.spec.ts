import { readFileSync } from 'node:fs';
import { answer, scriptedToml } from '../testing/scripted-server.ts';
import { expect, PILE, test } from './fixtures.ts';

test('confidential items reach a LAN backend only after a yes in the native dialog', async ({ bench }) => {
  const written = `# The machine under the stairs.\n${scriptedToml(bench.server, 'locality = "lan"\ncontext_tokens = 4096')}`;
  bench.write('winnow.toml', written);
  const window = await bench.launchWith(PILE, 'Confidential');
  await expect(window.rows.last()).toContainText('lan_allowlist');
  await expect(window.statusBar).toContainText('Skipped for confidential items');
  await window.button('Settings').click();
  const card = window.page.getByRole('region', { name: 'desk' });
  await card.getByRole('button', { name: 'Test connection' }).click();
  await expect(card).toContainText('Connected to scripted');
  await expect(card).toContainText(/Never sees confidential items.*not named in lan_allowlist/u);

  const asked = await window.answerDialogs('no');
  await window.toggle('Allow confidential items');
  await window.button('Save').click();
  await expect(window.page.getByText('Nothing was saved.')).toBeVisible();
  expect(await asked()).toEqual([expect.stringContaining(bench.server.url)]);
  expect(readFileSync(bench.configFile, 'utf8')).toBe(written);
  expect(bench.server.chats.map(({ messages }) => messages.at(-1)?.content)).toEqual([
    'This is a connection test, and there is no item.',
  ]);
  expect(bench.server.embedded).toEqual([]);

  await window.answerDialogs('yes');
  await window.button('Save').click();
  await window.expectCounts({ Waiting: 0, Accept: 3 });
  expect(readFileSync(bench.configFile, 'utf8')).toMatch(/under the stairs.*context_tokens = 4096/su);
});

test('a project stops being confidential only after a yes in the native dialog', async ({ bench }) => {
  bench.write('winnow.toml', scriptedToml(bench.server, 'locality = "hosted"'));
  const window = await bench.launchWith(PILE, 'Confidential');
  await expect(window.rows.last()).toContainText('hosted');
  const asked = await window.answerDialogs('no');
  await window.projectMenu('Edit project');
  await window.toggle('Confidential');
  await window.button('Save').click();
  await expect.poll(asked).toEqual([expect.stringContaining('Stop treating "Market" as confidential?')]);
  expect(await window.page.evaluate('winnow.overview()')).toMatchObject({ projects: [{ confidential: true }] });
  expect(bench.server.chats).toEqual([]);

  await window.answerDialogs('yes');
  await window.button('Save').click();
  await window.expectCounts({ Waiting: 0, Accept: 3 });
});

test('a backend added in Settings is written to the file, and a bad value is named', async ({ bench }) => {
  bench.write('winnow.toml', '');
  const window = await bench.launch();
  await window.button('Settings').click();
  await window.field('Add a backend').fill('attic');
  await window.button('Add').click();
  await window.choose('Kind', 'OpenAI-compatible');
  await window.field('Address').fill(bench.server.url);
  await window.field('Model').fill('scripted');
  await window.choose('Sort with', 'attic');
  await window.field('Least confidence').fill('60');
  await window.button('Save').click();
  await expect(window.page.getByRole('alert')).toContainText('min_confidence');

  await window.field('Least confidence').fill('0.6');
  await window.button('Save').click();
  await expect(window.statusBar).toContainText('scripted');
  expect(readFileSync(bench.configFile, 'utf8')).toContain('[plugins.llm_backend.attic]');
});

test('a broken configuration opens the window, sorts nothing, and can be mended meanwhile', async ({ bench }) => {
  bench.write('winnow.toml', scriptedToml(bench.server, 'localty = "local"'));
  const window = await bench.launchWith(PILE);
  await expect(window.page.getByText(/localty is not a setting/u)).toBeVisible();
  await window.expectCounts({ Waiting: 6 });
  expect(bench.server.chats).toEqual([]);

  bench.write('winnow.toml', scriptedToml(bench.server));
  await window.expectCounts({ Waiting: 0, Accept: 3 });
  await expect(window.page.getByText(/localty/u)).toBeHidden();
});

test('an unreachable server is named, and its items wait until it is tried again', async ({ bench }) => {
  const working = bench.model.script;
  bench.model.script = () => 502;
  const window = await bench.launchWith(PILE);
  await expect(window.statusBar).toContainText('Not sorting');
  await expect(window.statusBar).toContainText('Skipping desk');
  await window.expectCounts({ Waiting: 6, Failed: 0 });

  bench.model.script = working;
  await window.button('Try again').click();
  await window.expectCounts({ Waiting: 0, Accept: 3 });
});

test('a changed model sits the exam, and a failing one is marked weak unless the owner has said', async ({ bench }) => {
  const window = await bench.launch();
  await window.button('Settings').click();
  const card = window.page.getByRole('region', { name: 'desk' });
  const saved = () => readFileSync(bench.configFile, 'utf8');
  await window.answerDialogs('yes');
  bench.model.script = () => new Promise(() => {});
  await window.field('Address').fill(`${bench.server.url}/v1`);
  await window.button('Save').click();
  await expect(card).toContainText('Taking the exam: 0 of');
  await window.button('Cancel').click();
  await expect(window.button('Take the exam').last()).toBeVisible();
  expect(saved()).not.toContain('weak');

  bench.model.script = () => answer('accept');
  await card.getByRole('button', { name: 'Take the exam' }).click();
  await expect(card).toContainText(/\(50%\).*It failed.*It is marked weak/u);
  expect(saved()).toContain('weak = true');
  await expect(card.getByRole('button', { name: 'Strength' })).toHaveText('Weak');
  await card.getByText('It failed').scrollIntoViewIfNeeded();
  await window.picture('exam');

  await window.choose('Strength', 'Strong');
  await window.button('Save').click();
  await expect(card).toContainText('It is not marked weak');
  const asked = bench.server.chats.length;
  await window.button('Retake').click();
  await expect.poll(() => bench.server.chats.length).toBeGreaterThan(asked);
  await expect(window.button('Retake')).toBeVisible();
  expect(saved()).toContain('weak = false');
});

test('where no backend may read confidential items, a banner offers the built-in model and Settings', async ({
  bench,
}) => {
  bench.write('winnow.toml', scriptedToml(bench.server, 'locality = "hosted"'));
  const window = await bench.launchWith(PILE, 'Confidential');
  const banner = window.page.getByRole('region', { name: 'Confidential items' });
  await expect(banner).toContainText(/No backend may read 6 confidential items.*"desk" is hosted/u);
  await window.picture('refused');
  await window.button('Open Settings').click();
  await expect(window.page.getByRole('region', { name: 'desk' })).toBeVisible();
  await window.press('Escape');
  await window.button('Use the built-in model').click();
  await expect(banner).toBeHidden();
  expect(readFileSync(bench.configFile, 'utf8')).toMatch(/fallback = \[ ?"embedded" ?\]/u);
  expect(bench.server.chats).toEqual([]);
});

test('the confirmation that LM Link is off is saved, and cleared by a new address', async ({ bench }) => {
  const window = await bench.launch();
  await window.answerDialogs('yes');
  await window.button('Settings').click();
  await window.toggle('LM Link is off');
  await window.button('Save').click();
  await expect(window.page.getByText('Settings saved.')).toBeVisible();
  expect(readFileSync(bench.configFile, 'utf8')).toContain('lm_link_disabled = true');
  await window.picture('lm-link');
  await window.field('Address').fill(bench.ollama.url);
  await expect(window.page.getByRole('switch', { name: 'LM Link is off' })).not.toBeChecked();
});
