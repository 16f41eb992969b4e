import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listClauses } from './clauses.ts';

const read = (criteria) => listClauses(criteria).map(({ text, accept }) => (accept ? '+' : '-') + text);

test.each([
  ['Accept recipes. Reject everything else.', ['+recipes']],
  ['I only want recipes', ['+recipes']],
  ['Accept trials. Answer unsure where the abstract is missing.', ['+trials']],
  ['Accept trials. Mark reviews as unsure. If in doubt, reject the paper.', ['+trials']],
  ['Accept customers who are unsure how to pay', ['+customers who are unsure how to pay']],
  ['coral reefs', ['+coral reefs']],
  ['NO SPAM', ['-SPAM']],
  ['No spam, please!', ['-spam']],
  ['Recipes but not desserts', ['+Recipes', '-desserts']],
  ['Recipes, no desserts', ['+Recipes', '-desserts']],
  ['Everything except sport', ['-sport']],
  ['Keep anything but sport.', ['-sport']],
  ['Reject everything except sport.', ['+sport']],
  ['Nothing but sport', ['+sport']],
  ['Skip sport unless it is cricket', ['-sport unless it is cricket']],
  ['I’m not interested in sport; show me politics', ['-sport', '+politics']],
  ["I don't want to see sport", ['-sport']],
  ["Don't skip invoices", ['+invoices']],
  ['Keep out adverts', ['-adverts']],
  ['Keep recipes and reject adverts', ['+recipes', '-adverts']],
  ['Reviews are not relevant. Trials should be included.', ['-Reviews', '+Trials']],
  ['Invoices: yes\nAdverts: no', ['+Invoices', '-Adverts']],
  ['Include: cats\nExclude: dogs', ['+cats', '-dogs']],
  ['Include:\r\n- cats\r\n\r\nExclude:\r\n1. dogs\r\n2) mice', ['+cats', '-dogs', '-mice']],
  ['## Not interested in\n* dogs\n\n**Keep**\n* cats', ['-dogs', '+cats']],
  ['Reject the following:\n- dogs\n\nCats are my subject.', ['+Cats are my subject', '-dogs']],
  ['- cats\n- no dogs\n- mice', ['+cats', '-dogs', '+mice']],
  ['Reject adverts. This covers coupons.', ['-adverts', '-This covers coupons']],
  ['Reject pets, e.g. dogs', ['-pets, dogs', '-pets', '-dogs']],
  ['Accept parcels that did not arrive', ['+parcels that did not arrive']],
  ['Accept papers on fly and drop tests', ['+papers on fly and drop tests']],
  [
    'Accept questions on how to add, remove or block a user',
    ['+questions on how to add, remove or block a user', '+questions on how to add', '+remove or block a user'],
  ],
  ['Keep trade. Reject U.S. politics.', ['+trade', '-U.S. politics']],
  ['Skip studies of E. coli', ['-studies of E. coli']],
  ['Reject mail from Dr. Lee', ['-mail from Dr. Lee']],
  ['Skip offers etc. from shops', ['-offers etc. from shops']],
  ['Skip vitamin D. Trials are relevant.', ['-vitamin D', '+Trials']],
  ['keep vitamin D. please skip reviews', ['+vitamin D', '-reviews']],
  ['Keep MS. Skip reviews', ['+MS', '-reviews']],
  ['Keep orders over $1,000 before 10:30', ['+orders over $1,000 before 10:30']],
  ['no-code tools', ['+no-code tools']],
  ['Nur Rechnungen, keine Werbung', ['+Rechnungen', '-Werbung']],
  ['只要发票，不要广告。', ['+发票', '-广告']],
  [' \n...', []],
])('reads %j', (criteria, clauses) => {
  expect(read(criteria)).toEqual(clauses);
});

test('any text gives clauses that name something', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('no', 'except', ',', ':', '\n-', '.', 'keep'),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      for (const { text } of listClauses(pieces.join(' '))) expect(text).toMatch(/[\p{L}\p{N}]/u);
    }),
  );
});

test('a subject lands on the side of its cue', async () => {
  const subject = fc.stringMatching(/^zq[a-z]{1,8}$/);
  const wanted = fc.constantFrom('Accept', 'keep', 'I only want', 'Include:', 'We are looking for');
  const unwanted = fc.constantFrom('Reject', 'skip', 'no', 'Exclude:', "I don't care about");
  await fc.assert(
    fc.property(
      wanted,
      subject,
      fc.constantFrom('. ', '; ', '\n', ', but '),
      unwanted,
      subject,
      (yes, a, gap, no, b) => {
        expect(read(`${yes} ${a}${gap}${no} ${b}`)).toEqual([`+${a}`, `-${b}`]);
      },
    ),
  );
});
