import type { SourceRecord } from '../domain/record.ts';
import type { Passage } from '../domain/rule.ts';
import { spansIn, type Finding } from '../domain/screening.ts';
import type { UntrustedText } from '../untrusted/untrusted-text.ts';

type Searched = Pick<SourceRecord, 'title' | 'text'>;

export interface QuotedPassage extends Passage {
  /** Verbatim. */
  readonly text: UntrustedText;
}

/** A sentence of at most about 300 characters. A line break ends it, unless the next line continues in lower case. */
const SENTENCE =
  /[\p{L}\p{N}\p{Sc}](?:[^.!?。！？\n]|[.!?](?!\s+[^\p{Ll}]|\s*$)|\n(?=\p{Ll})){0,300}(?:[.!?。！？]|\S{0,30})/gu;
const MAX_PASSAGES = 200;
const STEM_LENGTH = 5;
const FUNCTION_WORDS = new Set(
  'the and are that which where who with for from about they their not only any such was were this have has'.split(' '),
);

export function quotePassage(record: Searched, passage: Passage): QuotedPassage {
  return { ...passage, text: record[passage.place].map((text) => text.slice(passage.start, passage.end)) };
}

/** The sentences of a record's text and then its title, less any that overlaps one of `findings`. */
export function listPassages(record: Searched, findings: readonly Finding[]): QuotedPassage[] {
  const passages: Passage[] = [];
  for (const place of record.title.equals(record.text) ? (['text'] as const) : (['text', 'title'] as const)) {
    const flagged = spansIn(findings, place);
    record[place].measure((text) => {
      for (const { 0: sentence, index: start } of text.matchAll(SENTENCE).take(MAX_PASSAGES)) {
        const end = start + sentence.trimEnd().length;
        if (!flagged.some((span) => span.start < end && start < span.end)) passages.push({ place, start, end });
      }
      return passages.length;
    });
  }
  return passages.map((passage) => quotePassage(record, passage));
}

function listStems(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return new Set(
    words.filter((word) => !FUNCTION_WORDS.has(word)).map((word) => word.replace(/s$/u, '').slice(0, STEM_LENGTH)),
  );
}

/** How many word stems `text` shares with `ruleText`. */
export function countSharedStems(text: UntrustedText, ruleText: string): number {
  return text.measure((plain) => listStems(plain).intersection(listStems(ruleText)).size);
}

/** The passage that shares most words with `ruleText`, or the text's only sentence. Null where none shares any. */
export function findPassageByWords(passages: readonly QuotedPassage[], ruleText: string): QuotedPassage | null {
  const counts = passages.map(({ text }) => countSharedStems(text, ruleText));
  const best = Math.max(0, ...counts);
  if (best > 0) return passages[counts.indexOf(best)] ?? null;
  return passages.filter(({ place }) => place === 'text').length <= 1 ? (passages[0] ?? null) : null;
}
