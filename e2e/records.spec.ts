import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildPdf, line } from '../testing/pdf.ts';
import { CRITERIA, expect, PILE, test } from './fixtures.ts';
import { placeFlags } from './winnow-window.ts';

const PAPER =
  'TY  - JOUR\nTI  - Ripening of stone fruit in cold stores\nAU  - Okafor, N.\nPY  - 2021\nDO  - 10.1000/plum\nER  - \n';
const MAIL = `From: grower@orchard.example
To: buyer@market.example
Subject: Price list
Content-Type: multipart/mixed; boundary=b

--b

The fruit prices are attached.
--b
Content-Type: application/pdf
Content-Disposition: attachment; filename="prices.pdf"

%PDF
--b--
`;

test('the reader shows attachments, fields and a paper’s other records, and RIS takes only citations', async ({
  bench,
}) => {
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.importFiles(
    bench.write('a.ris', PAPER),
    bench.write('b.ris', PAPER.replace('Ripening', 'RIPENING')),
    bench.write('offer.eml', MAIL),
  );
  await window.expectCounts({ Waiting: 0, Accept: 2 });
  await window.openQueue('Accept');
  await window.rows.filter({ hasText: 'Price list' }).click();
  await expect(window.page.getByRole('region', { name: 'Attachments' })).toContainText('prices.pdf');
  await expect(window.item.getByText('buyer@market.example')).toBeHidden();
  await window.item.getByText(/other field/u).click();
  await expect(window.item.getByText('buyer@market.example')).toBeVisible();
  await window.picture('mail');
  await window.page.setViewportSize({ width: 900, height: 560 });
  await expect(window.button('Delete this item')).toBeInViewport({ ratio: 1 });
  await window.picture('narrow');
  await window.rows.filter({ hasText: 'Ripening' }).click();
  await expect(window.verdict).toContainText('No abstract');
  await window.item.getByText('2 occurrences').click();
  await expect(window.item.getByText('b.ris')).toBeVisible();
  await window.picture('paper');

  const file = join(bench.folder, 'included.ris');
  await window.exportTo(file, 'RIS');
  await expect(window.sheet).toContainText('Exported 1 item to included.ris. 1 left out');
  await window.picture('export');
  expect(readFileSync(file, 'utf8')).toContain('10.1000/plum');
});

test('the built app and command line read a PDF, and the workbook that the window exports', async ({ bench }) => {
  const [pdf, workbook] = [join(bench.folder, 'note.pdf'), join(bench.folder, 'accepted.xlsx')];
  writeFileSync(pdf, buildPdf([line('Quinces are a hard fruit.')]));
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.importFiles(pdf, bench.writePile(PILE));
  await window.expectCounts({ Waiting: 0, Accept: 4 });
  await window.openQueue('Accept');
  await window.exportTo(workbook, 'Excel');
  await expect(window.page.getByText('Exported 4 items to accepted.xlsx.')).toBeVisible();

  const cli = join(import.meta.dirname, '../out/main/cli.js');
  const read = [cli, 'read', pdf, workbook, '--format', 'jsonl', ...placeFlags(bench.folder)];
  const rows = (await promisify(execFile)(process.execPath, read)).stdout.trim().split('\n');
  expect(rows).toHaveLength(5);
  expect(rows.filter((row) => row.includes('Quinces are a hard fruit.'))).toHaveLength(2);

  await window.importFiles(workbook);
  // The exported rows have other fields and lie in another file, so each is a new item.
  await expect(window.page.getByText('Imported 4 new items.')).toBeVisible();
});

test('an item is deleted only after a yes in the native dialog, and the cursor moves on', async ({ bench }) => {
  const window = await bench.launchWith(PILE);
  await window.expectCounts({ Waiting: 0, Accept: 3 });
  await window.openQueue('Accept');
  const title = await window.title.innerText();
  const asked = await window.answerDialogs('no');
  await window.button('Delete this item').click();
  await expect.poll(asked).toHaveLength(1);
  await window.expectCounts({ Accept: 3 });

  await window.answerDialogs('yes');
  await window.button('Delete this item').click();
  await window.expectCounts({ Accept: 2 });
  await expect(window.rows).toHaveCount(2);
  await expect(window.title).not.toHaveText(title);
});
