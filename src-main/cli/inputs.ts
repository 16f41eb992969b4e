import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError, Option, type Command, type OptionValues } from '@commander-js/extra-typings';
import { parseDate } from 'chrono-node/en';
import type { Input } from '../app/import.ts';
import { UsageError } from '../domain/errors.ts';
import { decodeText } from '../platform/decode-text.ts';
import { readTextFile } from '../platform/read-text-file.ts';

export async function standardInputText(): Promise<string> {
  return decodeText(await buffer(process.stdin));
}

export type ReadingOptions = { readonly titleColumn?: string; readonly textColumn?: string[]; readonly since?: number };

/** A date in words or in ISO order. 03/04/2026 is refused, since it is two different days. */
function startOf(written: string): number {
  const [first = 0, second = 0] = /^\s*(\d\d?)[./-](\d\d?)\b/u.exec(written)?.slice(1).map(Number) ?? [];
  if (first !== second && first <= 12 && second <= 12)
    throw new InvalidArgumentError('Its day and month could be either way round. Write it as 2026-04-03.');
  const date = parseDate(written.replace(/^(\d{4})[./](\d\d?)[./]/u, '$1-$2-'));
  if (!date) throw new InvalidArgumentError('Write it as 2026-04-03, "3 April 2026" or "2 weeks ago".');
  return date.setHours(0, 0, 0, 0);
}

/** Adds the flags of every command that reads records. */
export function withReading<Args extends unknown[], Options extends OptionValues, Globals extends OptionValues>(
  command: Command<Args, Options, Globals>,
): Command<Args, Options & ReadingOptions, Globals> {
  command
    .option('--title-column <name>', 'the column or field that holds the title; "" for none')
    .option('--text-column <name>', 'one that holds the text; repeat it for several', collect)
    .option('--since <date>', 'leave out mail and feed entries from before this day', startOf);
  return command as Command<Args, Options & ReadingOptions, Globals>;
}

export function inputsFrom(
  paths: readonly string[],
  { titleColumn: title, textColumn: text, since }: ReadingOptions,
): Promise<Input[]> {
  if (paths.indexOf('-') !== paths.lastIndexOf('-')) throw new UsageError('Standard input (-) can be named only once.');
  const reading = { since, columns: title === undefined && text === undefined ? undefined : { title, text } };
  return Promise.all(
    paths.map(async (path) => {
      if (path === '-') return { ...reading, name: 'stdin', bytes: await buffer(process.stdin) };
      return /^https?:\/\//iu.test(path) ? { ...reading, url: path } : { ...reading, path };
    }),
  );
}

/** Undefined where neither flag was given. `others` are the command's other inputs, of which one may be `-`. */
export async function criteriaFrom(
  { criteria, criteriaFile }: { criteria?: string; criteriaFile?: string },
  others: readonly string[],
): Promise<string | undefined> {
  if (criteriaFile === undefined && criteria === undefined) return undefined;
  if (criteriaFile !== undefined && criteria !== undefined)
    throw new UsageError('Give --criteria or --criteria-file, not both.');
  if (criteriaFile === '-' && others.includes('-')) throw new UsageError('Standard input (-) can be named only once.');
  if (criteria !== undefined && /\.\w+$/u.test(criteria) && existsSync(criteria))
    throw new UsageError(`${criteria} is a file. To read the criteria from it, give it as --criteria-file.`);
  const stray = others.find((path) => /^\p{L}+$/u.test(path) && !existsSync(path));
  if (stray !== undefined && /^\S+$/u.test(criteria ?? ''))
    throw new UsageError(`There is no file ${stray}. If it is a word of the criteria, put them in quotation marks.`);
  const text =
    criteria ?? (criteriaFile === '-' ? await standardInputText() : readTextFile(criteriaFile ?? '', 'criteria file'));
  if (text.trim() === '') throw new UsageError('The criteria are empty. Say what to accept, and what to reject.');
  return text;
}

export const NO_MODEL_OPTION = new Option('--no-model', 'use the learner alone').conflicts('shortcuts');
export const MODEL_OPTION = new Option('--model', 'turn the language model on again for a project that has it off');
export const NO_SHORTCUTS_OPTION = new Option('--no-shortcuts', 'have the model read every item');
export const MAX_MODEL_ITEMS_OPTION = new Option(
  '--max-model-items <count>',
  'have the model read at most so many items, and the learner classify the rest',
)
  .argParser((value) => (value === '0' ? 0 : wholeNumber(value)))
  .conflicts('shortcuts');
export const SOURCE_OPTION = new Option('--source <file>', "where files share an id, the source in the item's row");

/** The project's new `noModel`, or undefined where the flags leave it unchanged. `--no-shortcuts` implies `--model`. */
export function getNoModelSetting({ model, shortcuts }: { model?: boolean; shortcuts?: boolean }): boolean | undefined {
  if (shortcuts === false) return false;
  return model === undefined ? undefined : !model;
}

/** For a flag that can be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Parses a flag's value. */
export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/u.test(value)) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(value);
}
