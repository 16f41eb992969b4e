import { isConfidentialName, setsConfidential } from '../../domain/confidential-label.ts';
import { DOI_FIELD, isFieldNamed, PMID_FIELD } from '../../domain/paper.ts';
import type { Draft } from '../format.ts';
import { isMailName, isPlain, isQuestion, meaningOf, namesContext, type Role } from './column-names.ts';

/** Positions of the columns that have a part to play. */
export interface Columns {
  readonly id?: number;
  readonly title?: number;
  readonly text: readonly number[];
  readonly confidential: readonly { readonly name: string; readonly index: number }[];
  /** Whether the rows are mail, which is always confidential. */
  readonly mail: boolean;
}

/** Positions that are settled beforehand. A null title is none. */
export interface Pinned {
  readonly title?: number | null;
  readonly text?: readonly number[];
}

interface Candidate {
  readonly index: number;
  readonly name: string;
  readonly role?: Role;
  readonly rank: number;
  /** The sampled values that are not blank. */
  readonly values: readonly string[];
}

/** Beside a title, a column of unknown name must run to about a sentence to be taken for the text. */
const SENTENCE_LETTERS = 30;
/** More than a name or a place takes. */
const ANSWER_LETTERS = 15;
/** As in `HELP-12`, by which people know an issue that also has a number. */
const ISSUE_KEY = /^[A-Z][A-Z\d_]+-\d+$/u;

/** Chooses by name, and where no name says which column is the text, by the sampled rows. */
export function chooseColumns(
  names: readonly string[],
  sample: readonly (readonly string[])[],
  pinned: Pinned = {},
): Columns {
  const all = names
    .map((name, index): Candidate => {
      const values = sample.map((row) => row[index]?.trim() ?? '').filter((value) => value !== '');
      return { index, name, rank: 0, ...meaningOf(name), values };
    })
    .sort((a, b) => Number(a.values.length === 0) - Number(b.values.length === 0) || a.rank - b.rank);
  const columns = all.filter(({ index }) => index !== pinned.title && !pinned.text?.includes(index));
  const heading =
    pinned.title === undefined
      ? columns.find(({ role }) => role === 'title')
      : all.find(({ index }) => index === pinned.title);
  const summary = columns.find(({ role }) => role === 'summary');
  const text = chooseText(columns, heading, summary);
  const summaryIsText = !pinned.text && text[0] === summary;
  const title = heading ?? (pinned.title === null || summaryIsText ? undefined : summary);

  return {
    id: chooseId(all)?.index,
    title: title?.index,
    text: pinned.text ?? text.map(({ index }) => index),
    confidential: names.flatMap((name, index) => (isConfidentialName(name) ? [{ name, index }] : [])),
    mail: names.some(isMailName),
  };
}

function chooseText(columns: readonly Candidate[], heading?: Candidate, summary?: Candidate): Candidate[] {
  const titled = heading ?? summary;
  const texts = ownTexts(columns, titled);
  const answers = texts.some(isPlain) ? [] : answersIn(columns.filter((column) => column !== titled));
  if (answers.length > 0) return answers;

  // The notes on a paper are its reader's, and no stand-in for an abstract.
  const isPaper = titled && columns.some(({ name }) => isFieldNamed(name, DOI_FIELD) || isFieldNamed(name, PMID_FIELD));
  const remarks = columns.filter(({ role, name }) => role === 'remark' && !(isPaper && /notes?$/iu.test(name)));
  const unknown = columns.filter(({ role }) => role === undefined);
  const text =
    texts.find(({ values }) => values.length === 0 || values.some((value) => /\P{N}/u.test(value))) ??
    texts[0] ??
    (heading && summary) ??
    wordiest(remarks, 1) ??
    (titled ? wordiest(unknown.filter(varies), SENTENCE_LETTERS) : wordiest(unknown, 1)) ??
    (heading ? undefined : summary);
  return text ? [text] : [];
}

/** The description of an issue's project or type is no stand-in for its own, even where that is empty. */
function ownTexts(columns: readonly Candidate[], title?: Candidate): Candidate[] {
  const texts = columns.filter(({ role }) => role === 'text');
  if (!title || namesContext(title.name)) return texts;
  const own = texts.filter(({ name }) => !namesContext(name));
  return own.length > 0 ? own : texts.filter(({ name }) => !name.includes('.'));
}

/** In a form's responses, every column that people filled in their own words. None in any other table. */
function answersIn(columns: readonly Candidate[]): Candidate[] {
  const isFree = ({ role, values }: Candidate): boolean =>
    role !== 'id' &&
    role !== 'metadata' &&
    varies({ values: values.filter((value) => lettersIn([value]) >= ANSWER_LETTERS) });
  const isForm = columns.some((column) => isQuestion(column.name) && isFree(column));
  return isForm ? columns.filter(isFree).sort((a, b) => a.index - b.index) : [];
}

function chooseId(columns: readonly Candidate[]): Candidate | undefined {
  // Web of Science calls its list of keywords `ID`.
  const ids = columns.filter(({ role, values }) => role === 'id' && !values.some((value) => value.includes('; ')));
  const isIssueKey = ({ name, values }: Candidate): boolean =>
    /^(?:issue.?)?key$/iu.test(name) && values.length > 0 && values.every((value) => ISSUE_KEY.test(value));
  return ids.find(isIssueKey) ?? ids.find((column) => column.rank < 4 || varies(column));
}

/** Labels repeat; texts and ids seldom do. */
function varies({ values }: Pick<Candidate, 'values'>): boolean {
  return new Set(values).size > values.length * 0.8;
}

function wordiest(columns: readonly Candidate[], leastLetters: number): Candidate | undefined {
  return columns
    .filter(({ values }) => values.length > 0 && lettersIn(values) >= leastLetters * values.length)
    .map((column) => ({ column, letters: lettersIn([...new Set(column.values)]) }))
    .sort((a, b) => b.letters - a.letters)[0]?.column;
}

/** Letters in ordinary words. Addresses, links and codes do not count. */
function lettersIn(values: readonly string[]): number {
  const words = values.flatMap((value) => value.slice(0, 1000).split(/\s+/u));
  const ordinary = words.filter((word) => !/^[!-~]*(?:[@_]|:\/\/|\d)/u.test(word));
  return ordinary.join('').match(/\p{L}/gu)?.length ?? 0;
}

/** What the chosen columns say of one row, or null if it has neither title nor text. */
export function draftFromRow(columns: Columns, cells: readonly string[]): Draft | null {
  const cell = (index?: number): string => cells[index ?? -1]?.trim() ?? '';
  const [title, text] = [cell(columns.title), columns.text.map(cell).filter(Boolean).join('\n\n')];
  if (title === '' && text === '') return null;
  const confidential =
    columns.mail || columns.confidential.some(({ name, index }) => setsConfidential(name, cell(index)));
  return { ownId: cell(columns.id), title, text, confidential };
}
