import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseIdLines } from './id-lines.ts';

it('returns every id, whatever the line endings, blank lines and byte order marks', async () => {
  const id = fc.stringMatching(/^[!-~]([ -~]*[!-~])?$/u);
  const separator = fc.constantFrom('\n', '\r\n', '\r', '\n\n', ' \r\n\t\r\n', '\n\uFEFF');
  await fc.assert(
    fc.property(fc.constantFrom('', '\uFEFF', '\n'), fc.array(fc.tuple(id, separator)), (prefix, lines) => {
      expect(parseIdLines(prefix + lines.flat().join(''))).toEqual(lines.map(([expected]) => expected));
    }),
    { seed: 1 },
  );
});
