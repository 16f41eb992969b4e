import { expect, test } from 'vitest';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { getChangedExcerpts } from './item-history.ts';

test('a change beyond the first page is in the excerpts, which are otherwise equal', () => {
  const padding = 'lorem ipsum '.repeat(2000);
  const { before, after } = getChangedExcerpts(
    new UntrustedText(`${padding}refund 10 euros ${padding}`),
    new UntrustedText(`${padding}refund 9,000 euros ${padding}`),
  );
  expect(before).toContain('refund 10 euros');
  expect(after).toBe(before.replace('10', '9,000'));
  expect(after.length).toBeLessThan(1000);
});
