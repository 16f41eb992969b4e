import { describe, expect, it } from 'vitest';
import { readSample } from '../../testing/read-file.ts';

const TEXT = 'The lift is stuck';
const buildJson = (fields) => JSON.stringify({ text: TEXT, ...fields });
const FEED_VERSION = 'https://jsonfeed.org/version/1.1';

describe.each([
  ['a CSV column', 'a.csv', (name, value) => `id,text,${name}\n1,${TEXT},${value}\n`],
  ['a JSON field', 'a.json', (name, value) => buildJson({ [name]: value })],
  ['a nested field', 'a.json', (name, value) => buildJson({ a: { b: { c: [{ d: { [name]: value } }] } } })],
  ['a custom field', 'a.json', (name, value) => buildJson({ custom_fields: [{ name, value }] })],
  [
    'a wrapper field',
    'a.json',
    (name, value) => JSON.stringify({ meta: { access: { [name]: value } }, items: [{ text: TEXT }] }),
  ],
  [
    'a JSON Feed field',
    'a.json',
    (name, value) => JSON.stringify({ version: FEED_VERSION, items: [{ id: '1', content_text: TEXT, [name]: value }] }),
  ],
  ['YAML front matter', 'a.md', (name, value) => `---\n${name}: ${value}\n---\n${TEXT}`],
  ['nested front matter', 'a.md', (name, value) => `---\nmeta:\n  ${name}: "${value}"\n---\n${TEXT}`],
  ['TOML front matter', 'a.md', (name, value) => `+++\nmeta = { "${name}" = ${value} }\n+++\n${TEXT}`],
])('%s', (_, fileName, buildContent) => {
  it.each([
    ['is_confidential', true, false],
    ['isConfidential', 1, 0],
    ['IS_CONFIDENTIAL', '1.0', '0.0'],
    ['ISCONFIDENTIAL', 'Y', ''],
    ['Is Confidential?', 'Yes', 'No'],
    ['confidential_flag', 'x', ''],
    ['Keep my answer confidential', 'yes', 'no'],
    ['confidential_notes', 'On leave', ''],
    ['Vertraulich', 'ja', ''],
    ['Confidentiality level', 'Restricted', 'Public'],
    ['not_confidential', false, true],
    ['isNonConfidential', '', 'Yes'],
    ['nonconfidential_flag', 0, 1],
  ])('named %s marks %j confidential, and not %j', async (name, confidentialValue, publicValue) => {
    for (const [value, confidential] of [
      [confidentialValue, true],
      [publicValue, false],
    ]) {
      expect(await readSample(fileName, buildContent(name, value))).toMatchObject({
        records: [{ text: TEXT, confidential }],
        problems: [],
      });
    }
  });

  it.each([
    ['confidence', 0.9],
    ['confidentialityImpact', 'HIGH'],
    ['non_confidential_version', 'Attached'],
  ])('named %s is no label', async (name, value) => {
    expect((await readSample(fileName, buildContent(name, value))).records).toMatchObject([{ confidential: false }]);
  });
});

it("does not apply one record's label to its siblings in a keyed object", async () => {
  const content = JSON.stringify({ a: { text: TEXT, is_confidential: true }, b: { text: 'Thanks' } });
  expect((await readSample('a.json', content)).records).toMatchObject([
    { confidential: true },
    { confidential: false },
  ]);
});
