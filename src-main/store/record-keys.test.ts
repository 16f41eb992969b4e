import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { computeRecordKeys } from './record-keys.ts';

const RECORD = { ownId: '1', source: 'a.csv', sender: '', title: '', text: 'Text', hidden: [] };
const computeMatchKey = (fields: string) => computeRecordKeys({ ...RECORD, fields }, false).matchKey;

function reverseKeys(_key, value) {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? Object.fromEntries(Object.entries(value).toReversed()) : value;
}

it('gives one match key to fields that differ only in key order, at any depth', async () => {
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (fields) => {
      expect(computeMatchKey(JSON.stringify(fields, reverseKeys))).toBe(computeMatchKey(JSON.stringify(fields)));
    }),
    { seed: 1 },
  );
});

it.each([
  ['an integer above 2^53', '{"a":9007199254740993}', '{"a":9007199254740992}'],
  ['array order', '{"a":[1,2]}', '{"a":[2,1]}'],
  ['a value nested 100,000 levels deep', ...[1, 2].map((leaf) => `${'{"a":'.repeat(1e5)}${leaf}${'}'.repeat(1e5)}`)],
])('gives different match keys to fields that differ in %s', (_, first, second) => {
  expect(computeMatchKey(first!)).not.toBe(computeMatchKey(second!));
});
