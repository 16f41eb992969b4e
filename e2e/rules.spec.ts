import { ScoredAnswer, type Script } from '../testing/scripted-server.ts';
import { findAxeViolations } from './axe.ts';
import { CRITERIA, expect, test } from './fixtures.ts';

const RULES = `Include:
- bug: reports of a crash
- billing: questions about an invoice
Exclude:
- sales: offers of a discount
- priority = none`;

const TICKETS = [
  { title: 'Export', text: 'Good morning. The export ends in a crash every time. Thank you.', priority: 'high' },
  { title: 'Login', text: `${'We have used it for years. '.repeat(40)}Today the login page caused a crash.` },
  { title: 'March', text: 'Where is our invoice for March?', priority: 'low' },
  { title: 'Offer', text: 'Take a discount on our leads.', priority: 'low' },
  { title: 'Old', text: 'It had a crash last year.', priority: 'none' },
  { title: 'Weather', text: 'It is sunny here.', priority: 'low' },
];

const scoreByKeyword: Script = ({ item, question, body }) => {
  if (JSON.stringify(body.response_format).includes('explanation'))
    return { explanation: 'It reports a <b>crash</b>.' };
  const keyword = /crash|invoice|discount|fruit|tool/u.exec(question)?.[0] ?? '';
  return new ScoredAnswer(item.includes(keyword) ? 10 : -10);
};

test('Criteria shows the parsed rules while typing, and a correction rewrites the text as a list', async ({
  bench,
}) => {
  const window = await bench.launch();
  const getRules = (effect: string) => window.page.getByRole('list', { name: effect }).getByRole('listitem');
  await window.createProject('Market', CRITERIA);
  await window.press('c');
  await window.field('Criteria').fill('I run a stall. Accept offers of fruit that is ripe. Reject tools. Reject nuts.');
  await expect(getRules('Include')).toHaveText([/offers of fruit that is ripe/u]);
  await expect(getRules('Exclude')).toHaveText(['tools', 'nuts']);

  await window.button('Edit the rule tools').click();
  await window.field('Name').fill('Nuts');
  await expect(window.page.getByRole('alert')).toHaveText('Another rule is named “Nuts”.');
  await expect(window.button('Apply')).toBeDisabled();
  await window.field('Name').fill('hardware');
  await window.field('Applies to').fill('tools for the garden');
  await window.choose('Effect', 'Include');
  await window.picture('rule-dialog');
  await window.button('Apply').click();
  await window.button('Add a rule').click();
  await window.field('Applies to').fill('year >= 2000');
  await window.choose('Effect', 'Require');
  await window.button('Add').click();
  await expect(getRules('Require')).toHaveText([/year >= 2000.*needs no model/u]);
  await window.picture('rules');
  await window.button('Remove the rule nuts').click();
  await expect(window.field('Criteria')).toHaveValue(
    'I run a stall.\nInclude:\n- offers of fruit: offers of fruit that is ripe\n- hardware: tools for the garden\nRequire:\n- year >= 2000',
  );
});

test('the desk shows rule results and evidence, filters by rule, and corrects a rule by key', async ({ bench }) => {
  bench.model.script = scoreByKeyword;
  const window = await bench.launch();
  const ruleFilters = window.page.getByRole('group', { name: 'Filter by rule' }).getByRole('button');
  await window.createProject('Support', RULES);
  await window.importFiles(bench.writePile(TICKETS));
  await window.expectCounts({ Waiting: 0, Accept: 3, Reject: 3 });
  await window.openQueue('Reject');
  await expect(ruleFilters).toHaveText(['priority = none 1', 'sales 1', 'No rule 1']);
  await window.button('No rule 1').click();
  await expect(window.rows).toHaveText([/Weather/u]);
  await window.button('priority = none 1').click();
  await expect(window.verdict).toContainText(/A field rule.*priority = noneYes/u);
  await window.picture('field-rule');

  await window.openQueue('Accept');
  await expect(ruleFilters).toHaveText(['billing 1', 'bug 2']);
  await window.rows.filter({ hasText: 'Login' }).click();
  await window.button('Show the evidence').click();
  await expect(window.item.locator('.evidence')).toHaveText('Today the login page caused a crash.');
  await expect(window.item.locator('.evidence')).toBeInViewport();
  await window.rows.filter({ hasText: 'Export' }).click();
  await expect(window.item.locator('.evidence')).toHaveText('The export ends in a crash every time.');
  await expect(window.verdict).toContainText(/accept probability >?\d\d%/u);
  await expect(window.verdict.getByRole('row')).toHaveText([/bug>?\d\d%/u, /billing<?\d%/u, /sales<?\d%/u, /noneNo/u]);
  await window.press('b');
  await expect(window.verdict).toContainText('It reports a <b>crash</b>.');
  await window.picture('rule-results');
  expect(await findAxeViolations(window, 'rule results')).toEqual([]);

  await window.press('l');
  await expect(window.page.getByRole('menuitem').first()).toBeFocused();
  await window.picture('rule-picker');
  await window.press('3');
  await window.expectCounts({ Accept: 2, Reject: 4 });
  await expect(ruleFilters).toHaveText(['billing 1', 'bug 1']);
  await window.openQueue('Reject');
  await window.button('sales 2').click();
  await expect(window.rows.filter({ hasText: 'Export' })).toContainText('sales Your decision');
});

test('Try shows the result of each rule', async ({ bench }) => {
  bench.model.script = scoreByKeyword;
  const window = await bench.launch();
  await window.createProject('Support', RULES);
  await window.button('Try').click();
  await window.field('Text').fill('Hello there. Our invoice is wrong.');
  await window.button('Ask the model').click();
  await expect(window.verdict.getByRole('row')).toHaveText([
    /bug<?\d%/u,
    /billing>?\d\d%/u,
    /sales/u,
    /No such field/u,
  ]);
  await expect(window.verdict.getByRole('blockquote')).toHaveText('Our invoice is wrong.');
  await window.picture('try-rules');
});

test('on battery the unread items stay provisional and say so, and on mains power the model reads them', async ({
  bench,
}) => {
  test.slow();
  bench.model.script = scoreByKeyword;
  const window = await bench.launch();
  await window.app.evaluate(({ powerMonitor }) => powerMonitor.emit('on-battery'));
  await window.createProject('Market', CRITERIA);
  const lots = Array.from({ length: 400 }, (_, index) => ({
    title: `Lot ${index}`,
    text: index % 2 === 0 ? 'Ripe fruit from the orchard.' : 'A steel tool for the workshop.',
  }));
  await window.importFiles(bench.writePile(lots));
  await expect(window.queue('Reject')).toHaveText('Reject200', { timeout: 180_000 });
  await expect(window.statusBar).toContainText('Up to date', { timeout: 180_000 });
  await window.openQueue('Accept');
  await window.press('f');
  await window.choose('Decided by', 'The learner');
  await window.press('Escape');
  await expect(window.rows.first()).toContainText('Provisional');
  await expect(window.verdict).toContainText('No model has read this item');
  await window.picture('provisional');

  const requestCount = bench.server.chats.length;
  await window.app.evaluate(({ powerMonitor }) => powerMonitor.emit('on-ac'));
  await expect.poll(() => bench.server.chats.length).toBeGreaterThan(requestCount);
});
