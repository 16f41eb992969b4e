import { isDeepStrictEqual } from 'node:util';
import type { Clause } from '../criteria/clauses.ts';
import {
  computeLearnerTerm,
  computeModelTerm,
  DEFAULT_CALIBRATION,
  LEARNER_REJECT_CUTOFF,
} from '../decision/calibration.ts';
import { fitScoreScales, fitWeights, type CalibrationSample } from '../decision/fit-calibration.ts';
import type { Calibration, TrainingLabel } from '../domain/judgement.ts';
import { clamp, sigmoid, toUnit } from '../domain/numbers.ts';
import { firstGuess, type Guess } from './first-guess.ts';
import type { Meaning } from './meanings.ts';
import { MeaningSpace, rarity, TermSpace } from './space.ts';
import { fitResidualModel, type SoftLabel } from './teaching.ts';
import { termsOf, type Terms } from './terms.ts';
import { lessonViews, type ViewsFor } from './views.ts';
import { byMeaning, byWords, type Witnesses } from './witnesses.ts';

interface Features {
  readonly terms: Terms;
  readonly embedding: Float32Array | null;
}

/** All that the first guess depends on, besides the pile. */
interface Question {
  readonly clauses: readonly Clause[];
  readonly meanings: readonly Meaning[] | null;
  readonly neverTeach: readonly number[];
}

/** One entry for each item in every list. */
interface Predictions {
  readonly ids: readonly number[];
  readonly calibration: Calibration;
  readonly priors: Float32Array;
  readonly logOdds: Float32Array;
  readonly isConfident: Uint8Array;
  /** The index of the nearest clause on the predicted side, or -1. */
  readonly nearest: Int32Array;
}

export interface LearnerService {
  add(items: readonly { id: number; text: string; embedding: Float32Array | null }[]): void;
  predict(input: Question & { readonly labels: readonly TrainingLabel[] }): Predictions;
}

interface Groundwork {
  readonly question: Question;
  readonly ids: readonly number[];
  readonly teacherRows: ReadonlyMap<number, number>;
  readonly witnesses: Witnesses;
  readonly guess: Guess;
  readonly viewsFor: ViewsFor;
}

/** Bounds the time that a calibration takes. The owner's decisions are kept first. */
const MAX_CALIBRATION_SAMPLES = 1000;
/** How far rare accepts can raise the cutoff for Accept, in log-odds. */
const MAX_CUTOFF_RISE = 3;

export function createService(): LearnerService {
  const pile = new Map<number, Features>();
  let groundwork: Groundwork | null = null;
  return {
    add(items) {
      groundwork = null;
      for (const { id, text, embedding } of items) {
        pile.set(id, { terms: termsOf(text), embedding: embedding && toUnit(embedding) });
      }
    },
    predict({ labels, ...question }) {
      if (!groundwork || !isDeepStrictEqual(groundwork.question, question)) groundwork = prepare(pile, question);
      return fitAndPredict(groundwork, labels);
    },
  };
}

function prepare(pile: ReadonlyMap<number, Features>, question: Question): Groundwork {
  const ids = [...pile.keys()].sort((a, b) => a - b);
  const rows = ids.map((id) => pile.get(id)!);
  const barred = new Set(question.neverTeach);
  const teachers = [...ids.keys()].filter((row) => !barred.has(ids[row]!));
  const dimensions = question.meanings?.[0]?.embedding.length ?? 0;
  const embedded = dimensions > 0 && rows.every(({ embedding }) => embedding?.length === dimensions);
  const terms = rows.map((row) => row.terms);
  const embeddings = rows.map((row) => row.embedding!);
  const witnesses = {
    words: byWords(new TermSpace(terms, teachers, rarity), question.clauses),
    meaning: embedded
      ? byMeaning(new MeaningSpace(embeddings, teachers, dimensions), question.clauses, question.meanings!)
      : null,
  };
  const teacherRows = new Map(teachers.map((row) => [ids[row]!, row]));
  const viewsFor = lessonViews(terms, witnesses.meaning?.space ?? null, teachers);
  return { question, ids, teacherRows, witnesses, guess: firstGuess(witnesses, teachers), viewsFor };
}

/** Calibrates the model's scores, trains the learner on them and on the decisions, and calibrates again with its help. */
function fitAndPredict(groundwork: Groundwork, allLabels: readonly TrainingLabel[]): Predictions {
  const { ids, teacherRows, witnesses, guess, viewsFor } = groundwork;
  const labels = allLabels
    .flatMap((label) => (teacherRows.has(label.id) ? { ...label, row: teacherRows.get(label.id)! } : []))
    .sort((a, b) => Number(a.decision === null) - Number(b.decision === null) || a.row - b.row);
  const listSamples = (logOdds: Float32Array): CalibrationSample[] =>
    labels
      .flatMap(({ model, decision, row }) =>
        model ? { evidence: model, decision, learnerLogOdds: logOdds[row]! } : [],
      )
      .slice(0, MAX_CALIBRATION_SAMPLES);

  const initial = fitScoreScales(listSamples(guess.logOdds));
  const softLabels = new Map<number, SoftLabel>();
  for (const { row, decision, model } of labels) {
    if (decision !== null) softLabels.set(row, { target: Number(decision), by: 'owner' });
    else if (model) {
      const prior = initial.baseLogOdds + computeLearnerTerm(guess.logOdds[row]!);
      softLabels.set(row, { target: sigmoid(prior + computeModelTerm(model, initial.calibration)), by: 'model' });
    }
  }
  const { logOdds, mayAccept, mayReject, shareLogOdds } = fitResidualModel(
    viewsFor,
    [...teacherRows.values()],
    guess,
    softLabels,
  );
  const samples = listSamples(logOdds);
  const acceptCutoff = DEFAULT_CALIBRATION.acceptCutoff + clamp(-shareLogOdds, 0, MAX_CUTOFF_RISE);
  const calibration = fitWeights(samples, { ...fitScoreScales(samples).calibration, acceptCutoff }, shareLogOdds);

  const { words, meaning } = witnesses;
  const isConfident = Uint8Array.from(logOdds, (value, row) =>
    Number((value > acceptCutoff && mayAccept[row]) || (value < LEARNER_REJECT_CUTOFF && mayReject[row])),
  );
  const nearest = Int32Array.from(logOdds, (value, row) => {
    const side = value >= 0 ? 'accept' : 'reject';
    const clause = meaning?.[side]?.nearest[row] ?? -1;
    return clause >= 0 ? clause : (words[side]?.nearest[row] ?? -1);
  });
  return { ids, calibration, priors: guess.logOdds, logOdds, isConfident, nearest };
}
