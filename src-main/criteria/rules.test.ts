import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RULE_EFFECTS } from '../domain/rule.ts';
import { findRule, formatCriteria, parseCriteria } from './rules.ts';

const listRules = (criteria) => parseCriteria(criteria).rules.map(({ effect, text }) => `${effect}: ${text}`);

test.each([
  ['Accept bug reports. Reject sales pitches.', ['include: bug reports', 'exclude: sales pitches']],
  ['I run a bakery. Accept orders for bread, cakes or buns.', ['include: orders for bread, cakes or buns']],
  ['Accept orders. Reject everything else, including adverts.', ['include: orders', 'exclude: adverts']],
  ['Reject spam. Accept everything else.', ['exclude: spam']],
  ['Accept trials only if they are randomised.', ['include: trials', 'require: they are randomised']],
  ['Accept trials. Papers must be in English.', ['include: trials', 'require: Papers must be in English']],
  ['Reject adverts, but keep those from my bank.', ['exclude: adverts, but keep those from my bank']],
  ['If it mentions a refund, accept it.', ['include: it mentions a refund']],
  ['Accept trials. If a paper might qualify, keep it.', ['include: trials']],
  ['Accept trials. A trial is a study with a control group.', ['include: trials']],
  ['I follow local elections.', ['include: I follow local elections']],
  ['Inclusion criteria:\n1. Adults\n2. Randomised', ['require: Adults', 'require: Randomised']],
  ['EXCLUDE\r\n* not in English\r\n* no control group', ['exclude: not in English', 'exclude: no control group']],
  ['Accept papers that:\n- study bees\n- study wasps', ['include: study bees', 'include: study wasps']],
  ['Require: peer reviewed', ['require: peer reviewed']],
  [
    'Accept messages in which a customer says that their parcel was lost\nor damaged. Reject adverts.',
    ['include: messages in which a customer says that their parcel was lost or damaged', 'exclude: adverts'],
  ],
  [' \n', []],
])('parses %j', (criteria, expected) => {
  expect(listRules(criteria)).toEqual(expected);
});

test('a list keeps its names, and marks its field rules', () => {
  const { rules } = parseCriteria(
    'Include:\n- bug: something is broken. No exceptions\nRequire:\n- year >= 2000\nExclude:\n- news: sender = news@example.com',
  );
  expect(rules).toEqual([
    { name: 'bug', effect: 'include', text: 'something is broken. No exceptions', condition: null },
    {
      name: 'year >= 2000',
      effect: 'require',
      text: 'year >= 2000',
      condition: { field: 'year', operator: '>=', value: '2000' },
    },
    {
      name: 'news',
      effect: 'exclude',
      text: 'sender = news@example.com',
      condition: { field: 'sender', operator: '=', value: 'news@example.com' },
    },
  ]);
});

test('findRule ignores case, and names the rules that exist', () => {
  const { rules } = parseCriteria('Accept bug reports. Reject sales pitches.');
  expect(findRule(rules, ' Bug Reports').effect).toBe('include');
  expect(() => findRule(rules, 'billing')).toThrow('"bug reports", "sales pitches"');
});

const fragment = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('no', 'except', ',', ':', '\n- ', '.', 'keep', 'Require:\n', 'only if', 'year', '>', '5', 'I'),
);

test('any text gives rules with distinct, non-empty names', async () => {
  await fc.assert(
    fc.property(fc.array(fragment), (fragments) => {
      const names = parseCriteria(fragments.join(' ')).rules.map(({ name }) => name.toLowerCase());
      expect(names).not.toContain('');
      expect(new Set(names).size).toBe(names.length);
    }),
  );
});

test('formatted rules parse back unchanged', async () => {
  const word = fc.constantFrom('no', 'keep', 'except', 'bees', 'Reject', 'it.', 'a:', 'must', 'x, y', 'is', 'else');
  const rule = fc.record({
    name: fc.stringMatching(/^[a-z]{1,6}( [a-z]{1,6})?$/),
    effect: fc.constantFrom(...RULE_EFFECTS),
    text: fc.array(word, { minLength: 1 }).map((words) => words.join(' ')),
  });
  await fc.assert(
    fc.property(fc.uniqueArray(rule, { minLength: 1, selector: ({ name }) => name }), (rules) => {
      const context = ['I run a bakery', 'If in doubt, keep it'];
      const sorted = RULE_EFFECTS.flatMap((effect) => rules.filter((each) => each.effect === effect));
      expect(parseCriteria(formatCriteria({ context, rules }))).toEqual({
        context,
        rules: sorted.map((each) => ({ ...each, condition: null })),
      });
    }),
  );
});
