import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findAxeViolations } from './axe.ts';
import { expect, PILE, test } from './fixtures.ts';
import { placeFlags } from './winnow-window.ts';

const RECORDS = PILE.map((record) => ({ ...record, id: record.title }));

function runDecide(directory: string, ...args: string[]) {
  const cli = join(import.meta.dirname, '../out/main/cli.js');
  return promisify(execFile)(process.execPath, [
    cli,
    ...placeFlags(directory),
    'decide',
    '--project',
    'Market',
    ...args,
  ]);
}

test('a note is shown on its row, and found by the filter and by search', async ({ bench }) => {
  const window = await bench.launchWith(RECORDS);
  await window.expectCounts({ Waiting: 0, Accept: 3 });
  await window.openQueue('Accept');
  await window.rows.filter({ hasText: 'Pears' }).click();
  await expect(window.title).toHaveText('Pears');
  await window.field('Note').fill('Ask Okafor for a sample');
  await expect(window.rows.filter({ has: window.page.getByLabel('Note') })).toHaveText([/Pears.*Ask Okafor/u]);
  await window.picture('note');
  await window.button('Filter').click();
  await window.choose('Status', 'With a note');
  await expect(window.rows).toHaveText([/Pears/u]);
  await window.press('Escape');
  await window.openQueue('Accept');
  await window.expectListed(3);
  await window.page.getByRole('searchbox').fill('okafor');
  await expect(window.rows).toHaveText([/Pears/u]);
  await expect(window.rows.locator('.found')).toHaveText('Okafor');
});

test('a text that changed since its decision shows the difference, and Y confirms the decision', async ({ bench }) => {
  const window = await bench.launchWith(RECORDS);
  await window.expectCounts({ Waiting: 0, Accept: 3 });
  await runDecide(bench.folder, 'reject', 'Apples', 'Pears', 'Plums');
  await window.expectCounts({ Accept: 0, Reject: 5 });
  await window.importFiles(
    bench.writePile(RECORDS.map((record) => ({ ...record, text: record.text.replace('fruit', 'organic fruit') }))),
  );
  await expect(window.page.getByText('3 with changed text; 3 already known')).toBeVisible();
  await window.expectCounts({ Waiting: 0, Accept: 3, Reject: 2 });

  await window.button(/^3 items changed/u).click();
  await expect(window.rows).toHaveText(Array(3).fill(/Changed, was Reject/u));
  await window.rows.filter({ hasText: 'Apples' }).click();
  await expect(window.title).toHaveText('Apples');
  await expect(window.item.getByRole('insertion')).toHaveText('organic');
  await window.picture('changed');
  expect(await findAxeViolations(window, 'changed text')).toEqual([]);
  await window.item.getByText('2 occurrences').click();
  await window.item.getByText('1 decision').click();
  await expect(window.page.getByRole('list', { name: 'Decision history' })).toContainText(/RejectYouEarlier text/u);
  await window.press('y');
  await window.expectCounts({ Accept: 2, Reject: 3 });

  await window.page.getByRole('listbox').press('ControlOrMeta+a');
  await expect(window.page.getByText('2 selected')).toBeVisible();
  await window.press('y');
  await window.expectCounts({ Accept: 0, Reject: 5 });
  await expect(window.button(/changed/u)).toBeHidden();
});

test('conflicting decisions are announced and shown side by side until the owner decides', async ({ bench }) => {
  const window = await bench.launchWith(RECORDS);
  await window.expectCounts({ Waiting: 0, Accept: 3 });
  await runDecide(bench.folder, 'accept', 'Saw', '--reviewer', 'Ada');
  await runDecide(bench.folder, 'reject', 'Saw', '--reviewer', 'Sam');
  await window.button(/^1 item in conflict/u).click();
  await expect(window.rows).toHaveText([/Saw.*Conflicting decisions/u]);
  await expect(window.verdict.getByRole('listitem')).toHaveText([/AcceptAda/u, /RejectSam/u]);
  await window.picture('conflict');
  expect(await findAxeViolations(window, 'conflict')).toEqual([]);
  await window.press('a');
  await window.expectCounts({ Accept: 4 });
  await expect(window.button(/in conflict/u)).toBeHidden();
  await expect(window.item.getByText('3 decisions')).toBeVisible();
});
