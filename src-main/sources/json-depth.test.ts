import * as fc from 'fast-check';
import JSON5 from 'json5';
import { describe, expect, it } from 'vitest';
import { readSample } from '../../testing/read-file.ts';
import { truncateDeepJson } from './json-depth.ts';
import { MAX_JSON_DEPTH } from './limits.ts';

const buildNestedArray = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const buildRecords = (depth, textKey = 'text') => [
  `{"id":"1","${textKey}":"first"}`,
  `{"id":"2","${textKey}":"second","extra":${buildNestedArray(depth - 1)}}`,
  `{"id":"3","${textKey}":"third"}`,
];

describe.each([
  ['JSON Lines', (depth) => buildRecords(depth).join('\n')],
  ['an array', (depth) => `[${buildRecords(depth).join()}]`],
  ['concatenated pages', (depth) => `[${buildRecords(depth).join('][')}]`],
  ['nested wrappers', (depth) => `{"data":{"search":{"nodes":[${buildRecords(depth).join()}]}}}`],
  [
    'a wrapper with a long integer',
    (depth) => `{"total":12345678901234567891,"items":[${buildRecords(depth).join()}]}`,
  ],
  ['an array with a comment and a trailing comma', (depth) => `// it's [\n[${buildRecords(depth).join()},]`],
  [
    'JSON Feed',
    (depth) => `{"version":"https://jsonfeed.org/version/1.1","items":[${buildRecords(depth, 'content_text').join()}]}`,
  ],
])('%s', (_, buildDocument) => {
  it('reads a record at MAX_JSON_DEPTH', async () => {
    expect(await readSample('a.json', buildDocument(MAX_JSON_DEPTH))).toMatchObject({
      records: [{ text: 'first' }, { text: 'second' }, { text: 'third' }],
      problems: [],
    });
  });

  it.each([MAX_JSON_DEPTH + 1, 100_000])('refuses only the record of depth %i', async (depth) => {
    expect(await readSample('a.json', buildDocument(depth))).toMatchObject({
      records: [{ text: 'first' }, { text: 'third' }],
      problems: [{ cause: expect.stringContaining('limit of 100 levels') }],
    });
  });
});

it('reads the records of a wrapper whose own field is too deep', async () => {
  const content = `{"confidential":${buildNestedArray(100_000)},"total":1234567890123456,"items":[{"text":"first"}]}`;
  expect(await readSample('a.json', content)).toMatchObject({
    records: [{ text: 'first', confidential: true }],
    problems: [],
  });
});

it('ignores brackets in strings, and preserves the siblings of a truncated value', async () => {
  const text = fc
    .array(fc.constantFrom('['.repeat(300), '}', '"', "'", '\\', '//', '/*', '\n'))
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(text, fc.boolean(), async (value, isJson5) => {
      const literal = isJson5 ? JSON5.stringify(value) : JSON.stringify(value);
      expect(truncateDeepJson(`[${literal}]`)).toBe(`[${literal}]`);
      const truncated = truncateDeepJson(`[${literal},${'['.repeat(999)}${literal}${']'.repeat(999)},${literal}]`);
      expect(truncated).toBe(`[${literal},${buildNestedArray(199)},${literal}]`);
    }),
  );
});
