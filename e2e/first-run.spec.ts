import { readFileSync } from 'node:fs';
import { byKeyword, CRITERIA, expect, PILE, test } from './fixtures.ts';

test('the sample leads to the owner’s files, a pilot of twenty, and the rest only at their word', async ({ bench }) => {
  // The sample is on show before the model has answered.
  const gate = Promise.withResolvers<void>();
  bench.model.script = (chat) => gate.promise.then(() => byKeyword(chat));
  const window = await bench.launch({ sample: true });
  await expect(window.page.getByRole('region', { name: 'Welcome' })).toBeVisible();
  await expect(window.rows.first()).toBeVisible();
  await window.picture('welcome');
  gate.resolve();
  await window.button('Sort your own files').click();
  await window.field('Name').fill('Market');
  await window.field('Criteria').fill(CRITERIA);
  await window.picture('new-project');
  await window.button('Create').click();
  await expect(window.page.getByText('Drop a pile here')).toBeVisible();
  const crates = Array.from({ length: 50 }, (_, index) => ({
    title: `Lot ${index}`,
    text: `Crate ${index} of fruit.`,
  }));
  await window.importFiles(bench.writePile(crates));

  const pilot = window.page.getByRole('region', { name: 'Pilot' });
  await expect(pilot).toContainText(/read 20 items.*the other 30 items would take/u);
  await window.expectCounts({ Waiting: 30, Accept: 20 });
  await window.picture('pilot');

  await window.button('Edit the criteria').click();
  await window.field('Criteria').fill('Accept ripe fruit.');
  await window.button(/^Save/u).click();
  await window.queue('Waiting').click();
  await window.button('Repeat the pilot').click();
  const underEdit = () => bench.server.chats.filter(({ messages }) => messages[0]?.content.includes('ripe fruit'));
  await expect.poll(underEdit).toHaveLength(20);
  await expect(pilot).toContainText('Look through Accept and Reject');
  await window.button('Sort the rest').click();
  await window.expectCounts({ Waiting: 0, Accept: 50 });
  await expect(pilot).toBeHidden();
  expect(bench.ollama.asked).toEqual([]);
});

test('the chooser offers Ollama’s own models with their exam results, and no model at all', async ({ bench }) => {
  const window = await bench.launchWith(PILE);
  const option = (name: string) => window.sheet.locator('.model-option', { hasText: name });
  bench.ollama.running = false;
  await window.button('Settings').click();
  await expect(window.button('Choose a model')).toBeVisible();
  expect(bench.ollama.asked).toEqual([]);
  await window.button('Choose a model').click();
  await expect(window.sheet).toContainText(`No Ollama on this machine answers at ${bench.ollama.url}`);

  bench.ollama.running = true;
  await window.button('Look again').click();
  await expect(option('In Ollama').locator('b')).toHaveText(['agreeable:1b', 'untried:14b']);
  await expect(option('Built in').locator('b')).toHaveText(['SmolLM3-3B', 'Qwen3-4B']);
  await window.answerDialogs('yes');
  await option('agreeable').click();
  await window.button('Use this').click();
  await expect(window.statusBar).toContainText(/agreeable:1b.*Weak model/u);

  await window.button('Choose a model').click();
  await expect(option('agreeable')).toContainText('Failed the exam');
  await expect(option('untried')).toContainText('No exam yet');
  await window.picture('chooser');
  await option('No language model').click();
  await window.button('Use this').click();
  await expect(window.statusBar).toContainText('No language model');
});

test('a backend added on the network is saved only once the owner has said what it may see', async ({ bench }) => {
  const window = await bench.launch();
  const saved = () => readFileSync(bench.configFile, 'utf8');
  const asked = await window.answerDialogs('yes');
  await window.button('Settings').click();
  async function add(name: string) {
    await window.field('Add a backend').fill(name);
    await window.button('Add').click();
    const card = window.page.getByRole('region', { name });
    await card.getByRole('textbox', { name: 'Address' }).fill(bench.ollama.url);
    await card.getByRole('textbox', { name: 'Model' }).fill('untried:14b');
    await card.getByRole('button', { name: 'Where it runs' }).click();
    await window.page.getByRole('option', { name: 'On my network' }).click();
  }
  await add('attic');
  await add('cellar');
  await window.button('Save').click();
  await expect(window.page.getByRole('group', { name: 'May attic see confidential items?' })).toBeVisible();
  await window.picture('lan');
  await window.button('No, ordinary items only').click();
  expect(saved()).not.toContain('attic');
  await window.button('Yes, it may').click();
  await expect.poll(saved).toMatch(/lan_allowlist = \[ ?"cellar" ?\]/u);
  expect(await asked()).toEqual([expect.stringContaining('"cellar"')]);
});

test('the chooser switches between the built-in models', async ({ bench }) => {
  const window = await bench.launch();
  await window.button('Settings').click();
  for (const name of ['Qwen3-4B', 'SmolLM3-3B']) {
    await window.button('Choose a model').click();
    await window.sheet.locator('.model-option', { hasText: name }).click();
    await window.picture('chooser-built-in');
    await window.button('Use this').click();
    await expect(window.statusBar.locator('.model')).toContainText(name);
    expect(readFileSync(bench.configFile, 'utf8').includes('model = "Qwen3-4B"')).toBe(name === 'Qwen3-4B');
  }
});
