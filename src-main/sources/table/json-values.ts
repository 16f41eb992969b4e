import JSON5 from 'json5';
import type { Flaw } from '../format.ts';
import { truncateDeepJson } from '../json-depth.ts';

export interface JsonValue {
  readonly line: number;
  readonly value: unknown;
}

declare global {
  interface JSON {
    rawJSON(source: string): object;
    isRawJSON(value: unknown): value is { rawJSON: string };
  }
}

const INVALID = 'This is not valid JSON. Look for a missing quote, comma or bracket.';
/** What Python writes for a missing number, a comma after the last member, and a comment on a line of its own. */
const NEARLY_JSON = /NaN|Infinity|,\s*[\]}]|(?:^|\n)[ \t]*\/[/*]/u;
/** An empty line, a bracket around the records, or a comment. */
const NO_VALUE = /^(?:[[\]]?$|#|\/\/)/u;
/** An object that is alone on its line, or is spread over lines with only its own braces in the margin. */
const OBJECT_IN_MARGIN = /^\{(?:.*\},?[ \t]*$|[ \t]*\n(?:[ \t].*\n)*\})/mu;

/** The one value of a JSON document, or else each value of a file that has one on every line. */
export function* jsonValues(text: string): Generator<JsonValue | Flaw> {
  const whole = parseAt(text, 1);
  if ('value' in whole) return yield whole;
  const pages = pagesIn(text);
  if (pages) return yield { line: 1, value: pages };
  const isDocument = /^\s*[[{]\s*\n|^\s*\[/u.test(text) && !OBJECT_IN_MARGIN.test(text);
  if (isDocument) return yield whole;

  let line = 1;
  for (const [piece] of text.matchAll(/\{[ \t]*\n(?:[ \t].*\n)+\}.*\n?|[^\n]*\n?/gu)) {
    const written = piece.trim().replace(/,$/u, '');
    if (!NO_VALUE.test(written)) yield parseAt(written, line);
    line += linesIn(piece);
  }
}

/** Lists of records that follow each other with nothing between, as `gh api --paginate` writes them. */
function pagesIn(text: string): unknown[] | undefined {
  if (!/^\s*\[\s*\{/u.test(text)) return undefined;
  const pages: unknown[] = [];
  let [start, depth, quoted] = [0, 0, false];
  for (const { 0: sign, index } of text.matchAll(/\\.|["[\]]/gu)) {
    if (sign === '"') quoted = !quoted;
    else if (sign === '[' && !quoted) depth++;
    else if (sign === ']' && !quoted && --depth === 0) {
      const page = parseAt(text.slice(start, index + 1), 1);
      if ('cause' in page) return undefined;
      pages.push(page.value);
      start = index + 1;
    }
  }
  return text.slice(start).trim() === '' ? pages : undefined;
}

function parseAt(text: string, line: number): JsonValue | Flaw {
  // Without a reviver, the parser does not recurse.
  const reviver = /\d{16}/u.test(text) ? keepLongNumbers : undefined;
  const parsedText = reviver ? truncateDeepJson(text) : text;
  try {
    return { line, value: JSON.parse(parsedText, reviver) };
  } catch (error) {
    if (NEARLY_JSON.test(text)) return parseLeniently(truncateDeepJson(text), line);
    const position = / at position (\d+)[^"]*$/u.exec(error instanceof Error ? error.message : '')?.[1];
    return { line: line + linesIn(parsedText.slice(0, Number(position ?? 0))), cause: INVALID };
  }
}

function parseLeniently(text: string, line: number): JsonValue | Flaw {
  try {
    return { line, value: JSON5.parse(text, withoutLostNumbers) };
  } catch (error) {
    return { line: line + ((error as { lineNumber?: number }).lineNumber ?? 1) - 1, cause: INVALID };
  }
}

/** JSON5 cannot keep the digits of a long id, and a rounded one would be wrong in silence. */
function withoutLostNumbers(_: string, value: unknown): unknown {
  if (typeof value !== 'number') return value;
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) throw new RangeError(INVALID);
  return Number.isFinite(value) ? value : null;
}

/** An id of sixteen digits or more would be rounded as a number. */
function keepLongNumbers(_: string, value: unknown, context?: { source?: string }): unknown {
  const source = context?.source;
  return typeof value === 'number' && source && source.length > 15 ? JSON.rawJSON(source) : value;
}

function linesIn(text: string): number {
  return text.split('\n').length - 1;
}
