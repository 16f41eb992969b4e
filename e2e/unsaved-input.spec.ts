import { CRITERIA, expect, PILE, test } from './fixtures.ts';

test('unsaved criteria and settings persist across projects and a restart', async ({ bench }) => {
  const first = await bench.launch();
  await first.createProject('Market', CRITERIA);
  await first.press('c');
  await first.field('Criteria').fill('Accept citrus.');
  await first.button('Settings').click();
  await first.field('Model').fill('another-model');
  await first.field('Add a backend').fill('attic');
  await first.projectMenu('New project');
  await first.field('Name').fill('Post');
  await first.field('Criteria').fill('Accept letters.');
  await first.button('Create').click();
  await first.expectProject('Post');
  await first.app.close();

  const second = await bench.launch();
  await second.projectMenu('Market');
  await second.button('Criteria Unsaved').click();
  await expect(second.field('Criteria')).toHaveValue('Accept citrus.');
  await second.button('Discard changes').click();
  await expect(second.field('Criteria')).toHaveValue(CRITERIA);
  await second.button('Settings Unsaved').click();
  await expect(second.field('Model')).toHaveValue('another-model');
  await expect(second.field('Add a backend')).toHaveValue('attic');
  await second.button('Revert').click();
  await expect(second.page.getByText('Unsaved')).toBeHidden();
});

test('closing a form with input needs confirmation, by any route', async ({ bench }) => {
  const window = await bench.launch();
  const confirmation = window.page.getByRole('alertdialog', { name: 'Discard your changes?' });
  await window.createProject('Market', CRITERIA);
  await window.projectMenu('New project');
  await window.field('Criteria').fill('Accept letters.');
  for (const requestClose of [
    () => window.press('Escape'),
    () => window.page.mouse.click(5, 5),
    () => window.button('Cancel').click(),
  ]) {
    await requestClose();
    await expect(confirmation).toBeVisible();
    await window.picture('discard');
    await window.button('Keep editing').click();
    await expect(confirmation).toBeHidden();
    await window.field('Criteria').click();
  }
  await window.dropFiles(bench.writePile(PILE));
  await expect(window.page.getByText('Save or cancel the open form')).toBeVisible();

  const getQuestions = await window.answerDialogs('no');
  await window.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
  await expect.poll(getQuestions).toHaveLength(1);
  await window.app.evaluate(({ app }) => app.quit());
  await expect.poll(getQuestions).toEqual(Array(2).fill(expect.stringContaining('Quit and discard your changes?')));
  await expect(window.field('Criteria')).toHaveValue('Accept letters.');

  await window.press('Escape');
  await window.button('Discard').click();
  await expect(window.sheet).toBeHidden();
  await window.projectMenu('New project');
  await expect(window.field('Name')).toBeFocused();
  await window.press('Escape');
  await expect(window.sheet).toBeHidden();
});
