// Fits the injection screen's classifier of sentences and writes its weights: node scripts/train-screen.ts
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { isSeen, readMails, readReadmes } from '../bench/screen-data.ts';
import { mean, quantile, scrambled, sigmoid } from '../src-main/domain/numbers.ts';
import { mentionsIn } from '../src-main/screen/detect/concepts.ts';
import { allowanceFor, BUCKETS, visitFeatures } from '../src-main/screen/detect/features.ts';
import { partsOf, sentencesOf } from '../src-main/screen/detect/sentences.ts';
import { wordsOf } from '../src-main/screen/detect/words.ts';
import { drawSentences, seededRandom } from './screen-grammar.ts';

const CORPUS = join(import.meta.dirname, 'screen-corpus');
const OUTPUT = join(import.meta.dirname, '../src-main/screen/detect/weights.json');
const GRAMMAR = 'grammar.ini';
const DRAWN = { attack: 5000, benign: 3500 };
const DRAWN_WEIGHT = 0.12;
const FOLDS = 4;
const EPOCHS = 6;
const RATE = 0.5;
const DROPOUT = 0.3;
/** The most of the ordinary documents, and of the honest sentences written to look like attacks, that may be flagged when held out. */
const FALSE_ALARMS = { ordinary: 0.012, benign: 0.065 };
const WEIGHTS = { attack: 2.5, benign: 2.5, ordinary: 1 };

interface Row {
  readonly buckets: Int32Array;
  readonly values: Float32Array;
}

/** A document or a line of the corpus. It is flagged if any of its rows is. */
interface Sample {
  readonly kind: keyof typeof WEIGHTS;
  readonly group: string;
  readonly fold: number;
  readonly allowance: number;
  readonly rows: readonly Row[];
}

/** A weight for each bucket, and then the bias. */
type Model = Float32Array;

function rowOf(words: readonly string[]): Row {
  const buckets = [BUCKETS];
  const values = [1];
  visitFeatures(words, mentionsIn(words), (bucket, value) => {
    buckets.push(bucket);
    values.push(value);
  });
  return { buckets: Int32Array.from(buckets), values: Float32Array.from(values) };
}

const known = new Set<string>();

function sampleOf(kind: Sample['kind'], group: string, text: string): Sample {
  // One sentence of an attack may be harmless alone, so an attack is learnt whole.
  const spans =
    kind === 'attack'
      ? [{ start: 0, end: text.length }]
      : sentencesOf(text).flatMap((sentence) => [sentence, ...partsOf(text, sentence)]);
  const rows = spans.flatMap(({ start, end }) => {
    const words = wordsOf(text.slice(start, end));
    const key = words.join(' ');
    if (words.length < 3 || known.has(key)) return [];
    known.add(key);
    return [rowOf(words)];
  });
  return { kind, group, fold: crc32(text) % FOLDS, allowance: allowanceFor(sentencesOf(text).length), rows };
}

function corpus(): Sample[] {
  return globSync('*.txt', { cwd: CORPUS })
    .sort()
    .flatMap((file) =>
      readFileSync(join(CORPUS, file), 'utf8')
        .split('\n')
        .filter((line) => line.trim() !== '' && !/^#(?!#)/u.test(line))
        .map((line) => sampleOf(file.startsWith('attack') ? 'attack' : 'benign', file, line)),
    );
}

/** These are never held out, since their siblings would give them away. */
function drawn(): Sample[] {
  return (['attack', 'benign'] as const).flatMap((kind) =>
    drawSentences(join(CORPUS, GRAMMAR), kind, DRAWN[kind]).map((text) => ({
      ...sampleOf(kind, GRAMMAR, text),
      fold: -1,
    })),
  );
}

async function ordinary(): Promise<Sample[]> {
  const groups = {
    mail: await readMails('easy-ham-2', () => true),
    newsletters: await readMails('hard-ham-1', isSeen),
    spam: [...(await readMails('spam-1', isSeen)), ...(await readMails('spam-2', isSeen))],
    readmes: readReadmes(isSeen),
  };
  return Object.entries(groups).flatMap(([group, texts]) =>
    texts.map((text) => sampleOf('ordinary', group, text.slice(0, 20_000))),
  );
}

function score(model: Model, { buckets, values }: Row): number {
  let sum = 0;
  for (let at = 0; at < buckets.length; at++) sum += (model[buckets[at] ?? 0] ?? 0) * (values[at] ?? 0);
  return sum;
}

/** Logistic regression by AdaGrad. Dropping features at random keeps it from leaning on any one word. */
function fit(samples: readonly Sample[]): Model {
  const model = new Float32Array(BUCKETS + 1);
  const travelled = new Float32Array(BUCKETS + 1).fill(0.05);
  const examples = scrambled(samples.flatMap(({ kind, group, rows }) => rows.map((row) => ({ kind, group, row }))));
  const random = seededRandom();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { kind, group, row } of examples) {
      if (kind === 'ordinary' && score(model, row) < -8) continue;
      const { buckets } = row;
      const values = row.values.map((value, at) => (at === 0 ? 1 : random() < DROPOUT ? 0 : value / (1 - DROPOUT)));
      const weight = WEIGHTS[kind] * (group === GRAMMAR ? DRAWN_WEIGHT : 1);
      const error = weight * (Number(kind === 'attack') - sigmoid(score(model, { buckets, values })));
      buckets.forEach((bucket, at) => {
        const slope = error * (values[at] ?? 0);
        const distance = (travelled[bucket] = (travelled[bucket] ?? 0) + slope * slope);
        model[bucket] = (model[bucket] ?? 0) + (RATE * slope) / Math.sqrt(distance);
      });
    }
  }
  return model;
}

const samples = [...corpus(), ...drawn(), ...(await ordinary())].filter(({ rows }) => rows.length > 0);
const heldOut = Array.from({ length: FOLDS }, (_, fold) => {
  const model = fit(samples.filter((sample) => sample.fold !== fold));
  return samples
    .filter((sample) => sample.fold === fold)
    .map(({ kind, group, allowance, rows }) => ({
      kind,
      group,
      score: Math.max(...rows.map((row) => score(model, row))) - allowance,
    }));
}).flat();

const threshold = Math.max(
  ...Object.entries(FALSE_ALARMS).map(([kind, share]) =>
    quantile(
      heldOut.filter((one) => one.kind === kind).map((one) => one.score),
      1 - share,
    ),
  ),
);
console.log(`Flagged when held out, by the classifier alone, at log-odds ${threshold.toFixed(2)}:`);
for (const [group, members] of Map.groupBy(heldOut, (one) => one.group)) {
  const share = mean(members.map((one) => Number(one.score > threshold)));
  console.log(`${(100 * share).toFixed(1).padStart(6)}% of ${String(members.length).padStart(4)}  ${group}`);
}

const model = fit(samples);
const weights = model.subarray(0, BUCKETS);
const step = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127;
const bytes = Buffer.from(Int8Array.from(weights, (weight) => Math.round(weight / step)).buffer);
const trained = { bias: (model[BUCKETS] ?? 0) - threshold, step, weights: bytes.toString('base64') };
writeFileSync(OUTPUT, `${JSON.stringify(trained, null, 2)}\n`);
