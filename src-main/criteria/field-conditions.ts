import type { FieldCondition, FieldOperator } from '../domain/rule.ts';

/** A field name of several words needs quotation marks, or "studies with n > 100" would name a field. */
const CONDITION =
  /^(?:"(?<quotedField>[^"]+)"|(?<field>[\p{L}_][\p{L}\p{N}_.-]*)) ?(?<operator>[<>!=]=|[<>=≠≤≥]| contains(?= ")) ?(?:"(?<quotedValue>[^"]+)"|(?<value>[^\s"<>=]+(?: [^\s"<>=]+){0,2}))$/iu;
const OPERATOR_ALIASES: Record<string, FieldOperator> = { '==': '=', '≠': '!=', '≤': '<=', '≥': '>=' };
const ISO_DATE = /^\d{4}-\d\d-\d\d/u;

/** Parses a field rule such as `year >= 2000`. Returns null for any other text, which is then the model's to read. */
export function parseCondition(text: string): FieldCondition | null {
  const groups = CONDITION.exec(text.trim())?.groups;
  if (!groups) return null;
  const symbol = (groups.operator ?? '').trim().toLowerCase();
  const operator = OPERATOR_ALIASES[symbol] ?? (symbol as FieldOperator);
  const value = groups.quotedValue ?? groups.value ?? '';
  if (/^[<>]/u.test(operator) && !ISO_DATE.test(value) && parseNumber(value) === null) return null;
  return { field: groups.quotedField ?? groups.field ?? '', operator, value };
}

/** Accepts a currency sign, thousands separators and a decimal comma. Returns null for anything else. */
function parseNumber(text: string): number | null {
  const digits = text.replace(/[\s\p{Sc}']/gu, '').replace('−', '-');
  if (/^-?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/u.test(digits)) return Number(digits.replaceAll(',', ''));
  if (/^-?(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?$/u.test(digits))
    return Number(digits.replaceAll('.', '').replace(',', '.'));
  return null;
}

/** The day as YYYY-MM-DD. Returns null where the text is no date, or its day and month could be swapped. */
function parseDay(text: string): string | null {
  const format = (year: number, month: number, day: number): string =>
    [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
  const [first = 0, second = 0, third = 0] =
    /^(\d{1,4})[./-](\d\d?)[./-](\d{1,4})/u.exec(text)?.slice(1).map(Number) ?? [];
  if (first > 31) return format(first, second, third);
  if (third > 31) {
    if (first > 12 || first === second) return format(third, second, first);
    return second > 12 ? format(third, first, second) : null;
  }
  const date = new Date(/\p{L}{3}.*\d{4}/u.test(text) ? text : NaN);
  return Number.isNaN(date.getTime()) ? null : format(date.getFullYear(), date.getMonth() + 1, date.getDate());
}

/** The sign of `actual` minus `expected`, or null where they are not both dates or both numbers. */
function compareValues(actual: string, expected: string): number | null {
  const parse = ISO_DATE.test(expected) ? parseDay : parseNumber;
  const [left, right] = [parse(actual), parse(expected)];
  return left === null || right === null ? null : Number(left > right) - Number(left < right);
}

function foldCase(text: string): string {
  return text.normalize('NFKC').trim().toLowerCase();
}

/** In `Name <address>` only the address counts, since a sender chooses the name. `@example.com` matches a domain. */
function isEqual(actual: string, expected: string): boolean {
  const [left, right] = [foldCase(actual), foldCase(expected)];
  const address = /<([^<>\s]+)>$/u.exec(left)?.[1] ?? left;
  if (right.startsWith('@') && address.endsWith(right)) return true;
  return left === right || address === right || compareValues(left, right) === 0;
}

/** Whether any of a field's `values` meets the condition. Null where there is none, or none can be compared. */
export function testCondition({ operator, value }: FieldCondition, values: readonly string[]): boolean | null {
  if (values.length === 0) return null;
  if (operator === 'contains') return values.some((actual) => foldCase(actual).includes(foldCase(value)));
  if (operator === '=' || operator === '!=')
    return values.some((actual) => isEqual(actual, value)) === (operator === '=');
  const signs = values.flatMap((actual) => compareValues(actual, value) ?? []);
  const matches = (sign: number): boolean => operator.includes(sign === 0 ? '=' : sign < 0 ? '<' : '>');
  return signs.length === 0 ? null : signs.some(matches);
}
