import { expect, test } from 'vitest';
import { hasConfidentialLabel, setsConfidential } from './confidential-label.ts';

test.each([
  ['confidential', 'Yes', true],
  ['is_confidential', 'TRUE', true],
  ['isConfidential', 1, true],
  ['Vertraulich', 'x', true],
  ['confidential', 'ask legal', true],
  ['confidential', ' No ', false],
  ['confidential', null, false],
  ['not_confidential', 'true', false],
  ['not_confidential', '', true],
  ['non_confidential_summary', 'A summary.', false],
  ['Confidentiality level', 'Internal', true],
  ['Confidentiality level', 'Public', false],
  ['confidentialityImpact', 'HIGH', false],
  ['confidence', 1, false],
])('a field %j with the value %j marks its record confidential: %s', (name, value, expected) => {
  expect(setsConfidential(name, value)).toBe(expected);
});

test('finds a label among nested custom fields', () => {
  const createIssue = (value) => ({ fields: { custom: [{ name: 'Confidential', value }] } });
  expect([true, false].map((value) => hasConfidentialLabel(createIssue(value)))).toEqual([true, false]);
});
