import { expect, test } from 'vitest';
import { mean, sigmoid } from '../domain/numbers.ts';
import { MeaningSpace } from './space.ts';
import { fitResidualModel } from './teaching.ts';
import { termsOf } from './terms.ts';
import { lessonViews } from './views.ts';

/** Teaches a pile of made-up embeddings and no words. Lessons are pairs of a row and whether it is accepted. */
function open(embeddings, guessOf = () => 0) {
  const rows = [...embeddings.keys()];
  const terms = rows.map(() => termsOf(''));
  const viewsFor = lessonViews(terms, new MeaningSpace(embeddings, rows, embeddings[0].length), rows);
  const never = rows.map(() => false);
  const guess = { logOdds: Float32Array.from(rows, guessOf), mayAccept: never, mayReject: never };
  return (lessons) =>
    fitResidualModel(
      viewsFor,
      rows,
      guess,
      new Map(lessons.map(([id, accept]) => [id, { target: Number(accept), by: 'owner' }])),
    ).logOdds;
}

/** Four subjects in turn, at the points of a compass. */
const compass = (count) =>
  Array.from({ length: count }, (_, row) => Float32Array.of([1, 0, -1, 0][row % 4], [0, 1, 0, -1][row % 4]));
const eastAndWest = (count) => Array.from({ length: count }, (_, row) => [row, row % 2 === 0]);

test('learns two wanted subjects that no one direction picks out', () => {
  const untaught = [...open(compass(40))(eastAndWest(16))].slice(16);
  expect(untaught.map((logOdds) => logOdds > 0)).toEqual(untaught.map((_, at) => at % 2 === 0));
});

test('what was taught and taken back leaves no trace', () => {
  const lean = open(compass(40));
  lean(eastAndWest(30));
  expect(lean(eastAndWest(8))).toEqual(open(compass(40))(eastAndWest(8)));
});

test('still learns from more lessons than closeness can afford', () => {
  const lessons = Array.from({ length: 2000 }, (_, row) => [row, row % 4 < 2]);
  const untaught = [...open(compass(4000))(lessons)].slice(-4);
  expect(untaught.map((logOdds) => logOdds > 0)).toEqual([true, true, false, false]);
});

test('accepting the best items, as expected, does not make the rest lean to accept', () => {
  const unlike = Array.from({ length: 300 }, (_, row) => new Float32Array(300).with(row, 1));
  const lean = open(unlike, (row) => (row < 60 ? 3 : -1));
  const chances = lean(Array.from({ length: 60 }, (_, row) => [row, true])).map(sigmoid);
  expect(mean(chances.slice(60))).toBeLessThan(0.5);
});
