import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitAlternatives } from './questions.ts';

test('splits a long list into even parts that keep its head', () => {
  expect(splitAlternatives('mail about tax, rent, late fees, loans, wills, pensions, or buying a house')).toEqual([
    'mail about tax, rent, late fees or loans',
    'mail about wills, pensions or buying a house',
  ]);
});

test.each([
  'tax, rent, loans, or wills',
  'tax, rent, fees, loans, wills, pensions, and a signature',
  'tax, rent, fees, loans, wills, pensions, or bills that are overdue',
  'tax, rent, fees, but not fines, wills, pensions, or bills',
  'money (tax, rent, fees, loans, wills, pensions), or bills',
])('keeps a short, joint or qualified list whole: %s', (text) => {
  expect(splitAlternatives(text)).toEqual([text]);
});

test('asks about every entry once, in order', async () => {
  const entries = fc.array(fc.stringMatching(/^x[a-z]{1,8}$/u), { minLength: 2, maxLength: 40 });
  await fc.assert(
    fc.property(entries, (words) => {
      const parts = splitAlternatives(`${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`);
      expect(parts.flatMap((part) => part.split(/,? or |, /u))).toEqual(words);
    }),
    { seed: 1 },
  );
});
