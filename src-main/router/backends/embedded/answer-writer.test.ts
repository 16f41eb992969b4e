import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerFields } from '../answer-fields.ts';
import { writeAnswer } from './answer-writer.ts';

/** A scripted model whose tokens are strings. Each step is a token, or the chances of several. */
async function answer(properties: object, steps: (string | Record<string, number>)[], maxTokens = 50) {
  let read = '';
  const decoder = {
    tokenize: (text: string) => text.match(/ ?\w+|./gsu) ?? [],
    detokenize: (tokens: readonly string[]) => tokens.join(''),
    isControl: (token: string) => token === '<end>',
    async next(tokens: readonly string[], wanted: readonly string[] | number) {
      expect(tokens).not.toEqual([]);
      read += tokens.join('');
      const step = steps.shift() ?? '<end>';
      const chances = new Map(typeof step === 'string' ? [[step, 1]] : Object.entries(step));
      const among = typeof wanted === 'number' ? [...chances.keys()].slice(0, wanted) : wanted;
      return new Map(among.map((token) => [token, Math.log(chances.get(token) ?? 1e-9)]));
    },
  };
  const written = await writeAnswer(decoder, answerFields({ properties }), maxTokens);
  return { ...written, value: JSON.parse(written.text), read };
}

const reason = { type: 'string' };
const verdict = { type: 'string', enum: ['accept', 'reject'] };
const confidence = { type: 'number' };

test('feeds what is fixed, generates the rest, and takes confidence from the probabilities', async () => {
  const { value, read, tokensOut, certainty } = await answer({ reason, verdict, confidence }, [
    'A',
    ' \\"flood\\"',
    '.",',
    { reject: 0.3, accept: 0.25, Accept: 0.2, maybe: 0.25 },
  ]);
  expect(value).toEqual({ reason: 'A "flood".', verdict: 'accept', confidence: 0.6 });
  expect(read).toBe('{"reason": "A \\"flood\\".", "verdict": "');
  expect(tokensOut).toBe(4);
  expect(certainty).toBeCloseTo(0.6);
});

test('tells apart values that open alike', async () => {
  const steps = [
    { not: 0.8, yes: 0.2 },
    { ' now': 0.25, ' ever': 0.75 },
  ];
  const { value, certainty } = await answer({ pick: { enum: ['yes', 'not now', 'not ever'] } }, steps);
  expect(value.pick).toBe('not ever');
  expect(certainty).toBeCloseTo(0.6);
});

test('cuts a long string at a word, and does not end one that is too short', async () => {
  const steps = [{ '"': 0.9, one: 0.1 }, ' two', ' three'];
  expect((await answer({ reason: { ...reason, minLength: 1, maxLength: 9 } }, steps)).value.reason).toBe('one two…');
});

test('generates any other number', async () => {
  expect((await answer({ score: confidence }, [' ', '0', '.', '7', '}'])).value.score).toBe(0.7);
});

test('whatever the model writes, the answer fits the schema and the cap', async () => {
  const token = fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.constantFrom('\\', '"', '\\u', 'd83d', '\n'));
  await fc.assert(
    fc.asyncProperty(fc.array(token), fc.integer({ min: 2, max: 12 }), async (steps, cap) => {
      const { value, tokensOut } = await answer(
        { reason: { ...reason, maxLength: 7 }, verdict, confidence },
        steps,
        cap,
      );
      expect(value.reason.length).toBeLessThanOrEqual(7);
      expect(value.reason.isWellFormed()).toBe(true);
      expect(verdict.enum).toContain(value.verdict);
      expect(tokensOut).toBeLessThanOrEqual(cap);
    }),
  );
});
