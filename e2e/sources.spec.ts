import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { scriptedToml } from '../testing/scripted-server.ts';
import { CRITERIA, expect, PILE, test } from './fixtures.ts';

const TABLE = `id,title,text,stall,remark
1,First lot,Nothing to go by.,North gate,Ripe fruit in crates.
2,Second lot,Nothing either.,South gate,A tool for nails.`;

function mail(subject: string, date: string) {
  return `From a@b.example ${date}\nFrom: a@b.example\nSubject: ${subject}\nDate: ${date}\n\nSome fruit.\n\n`;
}

async function feedServer(respond: RequestListener) {
  const server = createServer(respond).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/feed.xml`;
}

test('columns are shown before an import, and the owner’s choice is what the model reads', async ({ bench }) => {
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.chooseFiles(bench.write('lots.csv', TABLE));
  const box = (name: string) => window.page.getByRole('checkbox', { name });
  await expect(window.sheet).toContainText('Ripe fruit in crates.');
  await expect(box('title as title')).toBeChecked();
  await box('text as text').uncheck();
  await box('remark as text').uncheck();
  await expect(window.button('Import')).toBeDisabled();
  await box('remark as text').check();
  await box('stall as title').check();
  await window.picture('import');
  expect(await window.page.evaluate('winnow.listSources({ projectId: 1 })')).toEqual([]);
  await window.button('Import').click();
  await window.expectCounts({ Accept: 1, Reject: 1 });
  await window.openQueue('Accept');
  await expect(window.title).toHaveText('North gate');

  await window.chooseFiles(bench.write('lots.csv', TABLE), bench.write('torn.jsonl', '{"text": "cut of'));
  await expect(box('stall as title')).toBeChecked();
  await window.button('Import').click();
  await expect(window.sheet).toContainText('New0Changed0Already known2Merged0Unreadable1');
  await window.picture('report');
});

test('a start date leaves out older mail, and a mailbox shows as confidential', async ({ bench }) => {
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  const mailbox = mail('Old', 'Mon, 02 Feb 2026 12:00:00 +0000') + mail('New', 'Mon, 04 May 2026 12:00:00 +0000');
  await window.chooseFiles(bench.write('Inbox', mailbox));
  await window.page.getByLabel('Start date').fill('2026-04-03');
  await window.picture('start-date');
  await window.button('Import').click();
  await expect(window.page.getByText('Imported 1 new item.')).toBeVisible();
  await window.expectCounts({ Accept: 1 });
  await window.openQueue('Accept');
  await expect(window.title).toHaveText('New');
  await window.button('Sources').click();
  await expect(window.page.getByRole('region', { name: 'Inbox' })).toContainText('Every item confidential');

  await window.importFiles(bench.write('Sent.mbox', mail('Reply', 'Tue, 05 May 2026 12:00:00 +0000')));
  const confidential = window.page
    .getByRole('region', { name: 'Sent.mbox' })
    .getByRole('switch', { name: 'Confidential' });
  await expect(confidential).toBeChecked();
  await expect(confidential).toBeDisabled();
  await window.picture('mailboxes');
});

test('a source stops being confidential, or is deleted, only after a yes in the native dialog', async ({ bench }) => {
  bench.write('winnow.toml', scriptedToml(bench.server, 'locality = "hosted"'));
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.chooseFiles(bench.writePile(PILE));
  await window.toggle('Confidential');
  await window.button('Import').click();
  await expect(window.rows.last()).toContainText('hosted');
  await window.button('Sources').click();
  const asked = await window.answerDialogs('no');
  await window.toggle('Confidential');
  await window.button('Delete').click();
  await expect.poll(asked).toEqual([expect.stringContaining('Stop treating'), expect.stringContaining('its 6 items')]);
  await window.expectCounts({ Waiting: 6 });
  expect(bench.server.chats).toEqual([]);

  await window.answerDialogs('yes');
  await window.toggle('Confidential');
  await window.expectCounts({ Accept: 3 });
  await window.button('Delete').click();
  await window.expectCounts({ Accept: 0, Reject: 0 });
  expect(readFileSync(`${bench.folder}/pile.jsonl`, 'utf8')).toContain('Apples');
});

test('sources are refreshed on request and at launch, and each shows its error', async ({ bench }) => {
  let status = 200;
  const address = await feedServer((_, response) =>
    response
      .writeHead(status)
      .end(
        '<rss version="2.0"><channel><item><title>Figs</title><description>Soft fruit.</description></item></channel></rss>',
      ),
  );
  const first = await bench.launchWith(PILE);
  const pile = `${bench.folder}/pile.jsonl`;
  await first.expectCounts({ Waiting: 0, Accept: 3 });
  await first.button('Sources').click();
  await first.button('Add a feed').click();
  await first.field('Address').fill(`file://${pile}`);
  await first.button('Add').click();
  await expect(first.page.getByRole('alert')).toContainText('https://');
  await first.field('Address').fill(address);
  await first.button('Add').click();
  await first.expectCounts({ Accept: 4 });

  status = 404;
  appendFileSync(pile, '\n{"title": "Limes", "text": "Sour fruit."}');
  await first.button('Refresh now').click();
  await first.button('Close').click();
  await first.expectCounts({ Accept: 5 });
  await expect(first.page.getByRole('region', { name: '127.0.0.1' })).toContainText('404');
  await first.picture('sources');
  const newCount = first.queue('Accept').locator('.new-count');
  await expect(newCount).toHaveAttribute('data-count', '5');
  await first.openQueue('Accept');
  await expect(newCount).toBeHidden();
  await first.app.close();

  appendFileSync(pile, '\n{"title": "Dates", "text": "Dried fruit."}');
  const second = await bench.launch();
  await second.expectCounts({ Accept: 6 });
  await second.press('2');
  await expect(second.page.getByText('New', { exact: true })).toHaveCount(1);
});

test('an import that hangs can be stopped, and says so', async ({ bench }) => {
  const address = await feedServer(() => {});
  const window = await bench.launch();
  await window.createProject('Market', CRITERIA);
  await window.importFiles(
    bench.write('feeds.opml', `<opml version="2.0"><body><outline xmlUrl="${address}"/></body></opml>`),
  );
  await window.button('Stop').click();
  await expect(window.sheet).toContainText('The import was stopped');
});
