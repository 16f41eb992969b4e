import { expect, onTestFinished, test, vi } from 'vitest';
import { startChild } from '../../testing/children.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { openLearner } from './learner.ts';

const FOOD = ['soup', 'bread', 'oven', 'garlic', 'butter', 'flour', 'simmer'];
const SPORT = ['goal', 'referee', 'league', 'striker', 'penalty', 'match', 'keeper'];
const about = (words, count) =>
  Array.from({ length: count }, (_, at) => [0, 1, 3].map((step) => words[(at + step) % words.length]).join(' '));
const MIXED = [...about(FOOD, 20), ...about(SPORT, 20)];

/** A made-up space with an axis for each subject. It shows that embeddings are used, not how well real ones do. */
function vector(text) {
  const count = (words) => words.filter((word) => text.includes(word)).length;
  const vector = new Float32Array(64);
  vector.set([count([...FOOD, 'cooking']), count([...SPORT, 'football'])]);
  vector[2 + (text.length % 62)] = 1;
  return vector;
}
const embed = async (texts) => texts.map(vector);

async function open(texts, embedded = false) {
  const learner = openLearner(startChild);
  onTestFinished(() => learner.close());
  const add = (entries) =>
    learner.add(
      entries.map(([id, text]) => ({ id, text: new UntrustedText(text), embedding: embedded ? vector(text) : null })),
    );
  await add([...texts.entries()]);
  const predict = async (criteria, rest = {}) => [
    ...(
      await learner.predict({ criteria, labels: [], neverTeach: [], embed: embedded ? embed : null, ...rest })
    ).values(),
  ];
  return { add, predict };
}
const createModelLabel = (id, verdict) => ({
  id,
  decision: null,
  model: { verdict, ruleScores: null, confidence: 0.9, weak: false },
});
const sides = (predictions) => predictions.map(({ logOdds }) => logOdds >= 0);
const FOOD_ONLY = MIXED.map((_, at) => at < 20);

test('learns the words of a subject from the few items that the criteria name', async () => {
  const { predict } = await open(MIXED);
  const scores = (await predict('Keep soup. Skip the referee.')).map(({ logOdds }) => logOdds);
  expect(Math.min(...scores.slice(0, 20))).toBeGreaterThan(Math.max(...scores.slice(20)));
});

test('by words alone, rejects only what a reject clause names and no accept clause does', async () => {
  const texts = [...MIXED, 'referee penalty keeper soup'];
  const { predict } = await open(texts);
  const rejected = async (criteria) => {
    const predictions = await predict(criteria);
    return texts.filter((_, at) => predictions[at].isConfident && predictions[at].logOdds < 0);
  };
  expect(await rejected('soup')).toEqual([]);
  expect(await rejected('Keep soup. Skip the referee.')).toEqual(MIXED.filter((text) => text.includes('referee')));
});

test('an item close to what is wanted is no clear reject, though closer still to a reject clause', async () => {
  const { predict } = await open([...MIXED, 'goal referee league soup bread'], true);
  const nearMiss = (await predict('Keep cooking. Skip football.')).at(-1);
  expect(nearMiss.isConfident).toBe(false);
});

test('being far behind the best matches rejects a long text, and never a short post', async () => {
  const filler = (seed) =>
    Array.from({ length: 80 }, (_, at) => `w${'aeiou'[seed % 5]}${String.fromCharCode(97 + (at % 26), 97 + at / 26)}`);
  const rejected = async (others) => {
    // The shared axis keeps the two from passing for unlike kinds of text.
    const learner = openLearner(startChild);
    onTestFinished(() => learner.close());
    const embedding = (text) => vector(text).with(63, 4);
    const texts = [...about(FOOD, 30), ...others];
    await learner.add(texts.map((text, id) => ({ id, text: new UntrustedText(text), embedding: embedding(text) })));
    const predictions = await learner.predict({ criteria: 'cooking', labels: [], neverTeach: [], embed });
    return [...predictions.values()].filter(({ isConfident, logOdds }) => isConfident && logOdds < 0).length;
  };
  const posts = about(SPORT, 10);
  expect(await rejected(posts)).toBe(0);
  expect(await rejected(posts.map((post, at) => [post, ...filler(at)].join(' ')))).toBe(10);
});

test.each(['cooking', 'no football', 'cooking but not football'])('goes by meaning for %j', async (criteria) => {
  const predictions = await (await open(MIXED, true)).predict(criteria);
  expect(sides(predictions)).toEqual(FOOD_ONLY);
  expect(predictions.every(({ isConfident }) => isConfident)).toBe(true);
});

test.each([4, 76])('follows the share of accepts, at %i in 80', async (count) => {
  const { predict } = await open([...about(FOOD, count), ...about(SPORT, 80 - count)], true);
  expect(sides(await predict('cooking')).filter(Boolean)).toHaveLength(count);
});

test.each([1, 60])('does not split a pile of %i in which everything or nothing matches', async (count) => {
  const { predict } = await open(about(FOOD, count), true);
  expect(sides(await predict('cooking'))).not.toContain(false);
  expect(sides(await predict('football'))).not.toContain(true);
});

test("the reason quotes the owner's clause and none of the item", async () => {
  const [food, sport] = await (await open(['garlic soup', 'late goal'], true)).predict('Keep cooking. Skip football.');
  expect(food.reason).toBe('Close to “cooking”, which you accept.');
  expect(sport.reason).toBe('Close to “football”, which you reject.');
});

test('files nothing where the criteria say nothing about the pile', async () => {
  const { predict } = await open(MIXED);
  for (const criteria of ['', 'volcanoes'])
    expect((await predict(criteria)).some(({ isConfident }) => isConfident)).toBe(false);
});

test('takes an empty pile, and empty, huge and identical texts', async () => {
  const { add, predict } = await open([], true);
  expect(await predict('cooking')).toEqual([]);
  await add([...['', '🙂', 'soup '.repeat(1e6), ...Array(40).fill('same')].entries()]);
  const predictions = await predict('cooking', { labels: [createModelLabel(0, 'reject')] });
  expect(predictions.filter(({ logOdds }) => Number.isFinite(logOdds))).toHaveLength(43);
});

test.each([
  ['只要发票', '请查收三月的发票', '明天一起吃饭吗'],
  ['счета за электричество', 'Ваш счет за электричество готов', 'Привет, как дела?'],
])('matches the words of %j', async (criteria, wanted, other) => {
  expect(sides(await (await open([wanted, other])).predict(criteria))).toEqual([true, false]);
});

test('the order of adding and of labels changes nothing, and adding again replaces', async () => {
  const labels = [3, 25, 9].map((id) => ({ id, decision: id < 20, model: null }));
  const other = await open(about(SPORT, 40), true);
  await other.predict('cooking');
  await other.add([...MIXED.entries()].toReversed());
  expect(await other.predict('cooking', { labels: labels.toReversed() })).toEqual(
    await (await open(MIXED, true)).predict('cooking', { labels }),
  );
});

test('an item that may never teach gets a prediction and changes no other', async () => {
  const { add, predict } = await open(MIXED, true);
  const before = await predict('cooking');
  await add([[40, 'cooking cooking soup goal referee league']]);
  const after = await predict('cooking', { neverTeach: [40], labels: [{ id: 40, decision: true, model: null }] });
  expect(after).toHaveLength(41);
  expect(after.slice(0, 40)).toEqual(before);
});

test('labels teach what the criteria leave out', async () => {
  const labels = [0, 1, 2, 3, 20, 21, 22, 23].map((id) => ({ id, decision: id < 20, model: null }));
  expect(sides(await (await open(MIXED)).predict('whatever appeals', { labels }))).toEqual(FOOD_ONLY);
});

test("the owner's label outweighs a model's on an identical text", async () => {
  const { predict } = await open(['soup', 'soup', 'soup', 'goal']);
  const labels = [{ ...createModelLabel(0, 'accept'), decision: false }, createModelLabel(1, 'accept')];
  expect(sides(await predict('', { labels }))[2]).toBe(false);
});

test('one stray accept does not outweigh the criteria on other texts', async () => {
  const labels = [20, 21, 22, 23, 24, 25].map((id) => ({ id, decision: id === 20, model: null }));
  const predictions = await (await open(MIXED, true)).predict('cooking', { labels });
  const others = (values) => values.filter((_, at) => MIXED[at] !== MIXED[20]);
  expect(others(sides(predictions))).toEqual(others(FOOD_ONLY));
});

test('a refit does not embed the criteria again', async () => {
  const { predict } = await open(MIXED, true);
  const counted = vi.fn(embed);
  for (const criteria of ['cooking', 'cooking', 'football']) await predict(criteria, { embed: counted });
  expect(counted).toHaveBeenCalledTimes(2);
});

test('goes by words alone if any item lacks an embedding', async () => {
  const { predict } = await open(MIXED);
  expect(await predict('soup', { embed })).toEqual(await predict('soup'));
});
