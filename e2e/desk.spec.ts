import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { answer, scriptedToml } from '../testing/scripted-server.ts';
import { byKeyword, CRITERIA, expect, PILE, test } from './fixtures.ts';
import { placeFlags } from './winnow-window.ts';

test('the first run sorts the sample pile, which stays deleted once deleted', async ({ bench }) => {
  bench.model.script = () => answer('accept');
  const first = await bench.launch({ sample: true });
  await expect(first.queue('Accept')).toHaveText(/\d\d$/u);
  await first.expectCounts({ Waiting: 0 });
  await first.answerDialogs('yes');
  await first.projectMenu('Edit project');
  await first.button('Delete project').click();
  await expect(first.page.getByText('Start a project')).toBeVisible();
  await first.app.close();

  const second = await bench.launch({ sample: true });
  await expect(second.page.getByText('Start a project')).toBeVisible();
});

test('an imported pile is sorted with reasons, and each key decides one item and moves on', async ({ bench }) => {
  const window = await bench.launchWith(PILE);
  await window.expectCounts({ Waiting: 0, Accept: 3, Reject: 2, Unsure: 1 });
  await expect(window.statusBar).toContainText('Up to date');
  await window.openQueue('Accept');
  await expect(window.verdict).toContainText('Scripted accept.');
  await expect(window.item).toContainText('pile.jsonl');
  const [first = '', second = '', third = ''] = await window.rows.locator('.title').allTextContents();

  await window.press('j');
  await expect(window.title).toHaveText(second);
  await window.press('k', 'Backspace', 'Control+r', 'r', 's');
  await expect(window.title).toHaveText(third);
  await window.expectCounts({ Accept: 1, Reject: 3, Unsure: 2 });
  await window.press('e');
  await expect(window.page.getByText('Nothing in Accept')).toBeVisible();
  await window.button('Show 1 done').click();
  await expect(window.title).toHaveText(third);
  await window.press('z');
  await window.expectCounts({ Accept: 1 });
  await expect(window.title).toHaveText(third);

  await window.openQueue('Reject');
  await window.rows.filter({ hasText: first }).click();
  await expect(window.verdict).toContainText('Your decision');
  await window.press('?');
  await expect(window.page.getByRole('dialog', { name: 'Keys' })).toBeVisible();
  await window.press('a', 'Escape');
  await expect(window.title).toHaveText(first);
  await expect(window.sheet).toBeHidden();
  await window.expectCounts({ Accept: 1, Reject: 3 });
});

test('a decision can be undone after a restart', async ({ bench }) => {
  const before = await bench.launchWith(PILE);
  await before.expectCounts({ Waiting: 0, Unsure: 1 });
  await before.openQueue('Unsure');
  await before.press('a');
  await before.expectCounts({ Accept: 4, Unsure: 0 });
  await before.app.close();
  const asked = bench.server.chats.length;

  const after = await bench.launch();
  await after.expectCounts({ Accept: 4, Unsure: 0 });
  await after.press('z');
  await after.expectCounts({ Accept: 3, Unsure: 1 });
  await expect(after.title).toHaveText('Tomatoes');
  expect(bench.server.chats).toHaveLength(asked);
});

test('arriving verdicts leave the row under the cursor where it is', async ({ bench }) => {
  const gate = Promise.withResolvers<void>();
  bench.model.script = (chat) => gate.promise.then(() => byKeyword(chat));
  const window = await bench.launchWith(PILE);
  await expect(window.statusBar).toContainText('Sorting 1 of 6');
  const row = window.rows.filter({ hasText: 'Hammer' });
  await row.click();
  const place = await row.boundingBox();

  gate.resolve();
  await window.expectCounts({ Waiting: 0 });
  await expect(row).toContainText('Now in Reject');
  await expect(row).toHaveAttribute('aria-selected', 'true');
  expect(await row.boundingBox()).toEqual(place);
});

test('a bad answer costs one item, which a retry sorts', async ({ bench }) => {
  bench.model.script = (chat) => (chat.item.includes('Saw') ? 'no JSON' : byKeyword(chat));
  const window = await bench.launchWith(PILE);
  await window.expectCounts({ Waiting: 0, Failed: 1, Reject: 1 });
  await window.openQueue('Failed');
  bench.model.script = byKeyword;
  await window.button('Retry all').click();
  await window.expectCounts({ Failed: 0, Reject: 2 });
});

test('dropped files are imported, and one that cannot be read is named', async ({ bench }) => {
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.dropFiles(bench.writePile(PILE), bench.write('torn.jsonl', '{"text": "cut of'));
  await window.button('Import').click();
  await expect(window.page.getByRole('dialog')).toContainText('torn.jsonl');
  await window.button('Close').click();
  await window.expectCounts({ Accept: 3, Reject: 2 });
});

test('a long queue draws only the rows in view, and a long item comes a page at a time', async ({ bench }) => {
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.page.evaluate('winnow.setPaused(true)');
  const notes = Array.from({ length: 2000 }, (_, index) => ({ title: `Note ${index}`, text: 'Short.' }));
  await window.importFiles(bench.writePile([{ title: 'Long', text: `${'word '.repeat(1500)}The end.` }, ...notes]));
  await window.expectCounts({ Waiting: 2001 });
  await window.expectListed(2001);

  await window.rows.filter({ hasText: 'Long' }).click();
  await expect(window.item).toContainText('page 1');
  await expect(window.item).not.toContainText('The end.');
  await window.button('Next page').click();
  await expect(window.item).toContainText('The end.');
  await window.button('Previous page').click();
  await expect(window.item).toContainText('page 1');
  await expect(async () => {
    await window.press('Space', 'Space', 'Space');
    await expect(window.item).toContainText('The end.', { timeout: 100 });
  }).toPass({ intervals: [0] });

  await window.page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(window.rows.last()).toContainText('Note 1999');
  expect(await window.rows.count()).toBeLessThan(40);
});

test('a decision on the command line shows in the open window', async ({ bench }) => {
  const window = await bench.launchWith(PILE.map((record) => ({ ...record, id: record.title })));
  await window.expectCounts({ Waiting: 0, Unsure: 1 });
  const cli = join(import.meta.dirname, '../out/main/cli.js');
  await promisify(execFile)(process.execPath, [
    cli,
    'decide',
    'reject',
    'Tomatoes',
    '--project',
    'Market',
    ...placeFlags(bench.folder),
  ]);
  await window.expectCounts({ Unsure: 0, Reject: 3 });
});

test('with no language model the learner sorts alone, and says so', async ({ bench }) => {
  const window = await bench.launchWith(PILE, 'No language model');
  await expect(window.page.getByText('Nothing in Waiting')).toBeVisible();
  await expect(window.statusBar).toContainText('Sorted by the learner alone');
  expect(bench.server.chats).toEqual([]);
});

test("a weak model's answer of unsure stays in Unsure", async ({ bench }) => {
  bench.write('winnow.toml', scriptedToml(bench.server, 'locality = "local"\nweak = true'));
  bench.model.script = () => answer('unsure');
  const window = await bench.launchWith(PILE);
  await window.expectCounts({ Unsure: 6 });
  await window.openQueue('Unsure');
  await expect(window.verdict).toContainText('Scripted unsure.');
  await expect(window.statusBar).toContainText('Weak model');
});

test('the padlock makes one item confidential, which keeps it from a hosted model', async ({ bench }) => {
  bench.write('winnow.toml', scriptedToml(bench.server, 'locality = "hosted"'));
  const window = await bench.launchWith(PILE);
  await window.expectCounts({ Waiting: 0, Unsure: 1 });
  await window.openQueue('Unsure');
  const getQuestions = await window.answerDialogs('no');
  await window.button('Mark as confidential').click();
  await expect.poll(getQuestions).toEqual([expect.stringContaining('Mark this item as confidential?')]);
  await expect(window.rows.getByLabel('Confidential')).toBeHidden();
  await window.answerDialogs('yes');
  await window.button('Mark as confidential').click();
  await expect(window.rows.getByLabel('Confidential')).toBeVisible();
  await expect(window.button('Mark as confidential')).toBeHidden();

  const asked = bench.server.chats.length;
  bench.model.script = () => answer('reject');
  await window.press('c');
  await window.field('Criteria').fill('Reject all of it.');
  await window.button('Save').click();
  await window.button('Judge again').click();
  await window.expectCounts({ Reject: 5 });
  await expect(window.statusBar).not.toContainText('Sorting');
  expect(JSON.stringify(bench.server.chats.slice(asked))).not.toContain('Tomatoes');
});

test('no row or new count outlasts its queue’s count', async ({ bench }) => {
  const [most, last] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const { script } = bench.model;
  const asked = new Set<string>();
  bench.model.script = (chat) =>
    (asked.add(chat.item).size < PILE.length ? most : last).promise.then(() => script(chat));
  const window = await bench.launchWith(PILE);
  await expect(window.rows).toHaveCount(PILE.length);
  await window.page.evaluate(`
    globalThis.faults = new Set();
    new MutationObserver(() => {
      const empty = document.querySelector('.list-pane .pane-head').textContent.endsWith('0 items');
      if (empty && document.querySelector('.item-row')) faults.add('rows in an empty queue');
      for (const badge of document.querySelectorAll('.new-count'))
        if (+badge.dataset.count > +badge.nextSibling.textContent) faults.add('more new than there are');
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  `);
  most.resolve();
  await expect(window.rows).toHaveCount(1);
  await expect(window.page.locator('.list-pane .pane-head')).toContainText('1 item');
  last.resolve();
  await expect(window.page.getByText('Nothing in Waiting')).toBeVisible();
  expect(await window.page.evaluate('[...faults]')).toEqual([]);
});

test('an item shows its own date, and a bare day is the same in every time zone', async ({ bench }) => {
  const window = await bench.launchWith([{ ...PILE[0], date: '2021-03-04' }]);
  const session = await window.page.context().newCDPSession(window.page);
  await session.send('Emulation.setTimezoneOverride', { timezoneId: 'America/Los_Angeles' });
  await window.expectCounts({ Accept: 1 });
  await window.openQueue('Accept');
  await expect(window.item.locator('header')).toContainText('DateMar 4, 2021Imported');
  await expect(window.rows).toContainText('Mar 2021');
});
