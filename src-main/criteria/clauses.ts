import { matchWholeWord } from './cues.ts';
import { parseCriteria } from './rules.ts';
import { namesSubject, parseSegments, trimFiller } from './segments.ts';

/** A phrase that the learner compares items with, and whether similarity to it favours Accept. */
export interface Clause {
  readonly text: string;
  readonly accept: boolean;
  /** The name of its rule. Null for context. */
  readonly rule: string | null;
}

/** The marks in "1,000" and "10:30" separate nothing. */
const LIST_SEPARATOR = new RegExp(
  String.raw`(?!(?<=\d)[,:]\d)[,:()、，]|${matchWholeWord('including|such as|especially|for example|e\\.g\\.?|like')}`,
  'iu',
);

/** Returns `text` and, if it is a list, each of its members. */
function listPhrases(text: string): string[] {
  const members = text.split(LIST_SEPARATOR).map(trimFiller).filter(namesSubject);
  return members.length > 1 ? [members.join(', '), ...members] : members;
}

/** Context counts towards Accept, since it usually names the owner's subject. Field rules give no clause. */
export function listClauses(criteria: string): Clause[] {
  const { context, rules } = parseCriteria(criteria);
  const subjects = context.filter((text) => parseSegments(text).every(({ effect }) => effect !== 'doubt'));
  const clauses = [
    ...subjects.map((text) => ({ text, accept: true, rule: null })),
    ...rules.flatMap(({ text, effect, name, condition }) =>
      condition ? [] : { text, accept: effect !== 'exclude', rule: name },
    ),
  ].flatMap((clause) => listPhrases(clause.text).map((text) => ({ ...clause, text })));
  return [...new Map(clauses.map((clause) => [`${clause.accept} ${clause.text}`, clause])).values()];
}
