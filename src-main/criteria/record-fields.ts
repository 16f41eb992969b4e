import { YEAR_FIELD } from '../domain/paper.ts';
import type { SourceRecord } from '../domain/record.ts';
import type { Rule } from '../domain/rule.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { testCondition } from './field-conditions.ts';

type FieldSource = Pick<SourceRecord, 'fields' | 'sender' | 'title'>;
type Fields = Readonly<Record<string, unknown>>;

/** Fields that exports name in several ways. `mention` matches a rule that needs the field to be answered. */
const STANDARD_FIELDS: Readonly<Record<string, { readonly names: RegExp; readonly mention?: RegExp }>> = {
  year: { names: YEAR_FIELD, mention: /\b(?:19|20)\d\d\b|\b(?:years?|recent|published)\b/iu },
  language: {
    names: /^(?:language|lang|la|languageoforiginaldocument)$/u,
    mention: /\b(?:languages?|english|german|french|spanish|portuguese|italian|dutch|russian|chinese|japanese)\b/iu,
  },
  'publication type': {
    names: /^(?:publicationtypes?|documenttype|itemtype|pt|dt|m3)$/u,
    mention: /\b(?:reviews?|editorials?|protocols?|letters?|conference|case reports?|trials?|preprints?|opinion)\b/iu,
  },
  recipients: {
    names: /^(?:recipients?|to|cc|bcc)$/u,
    mention: /\b(?:recipients?|addressed|(?:sent|written|wrote|directly) to|copied|b?cc)\b/iu,
  },
  sender: { names: /^(?:sender|from)$/u },
  title: { names: /^(?:title|subject)$/u },
  list: { names: /^(?:list|listid)$/u },
  date: { names: /^(?:date|createdat|created|published)$/u },
};

/** Columns that may hold an earlier verdict, which must not steer the model. */
const VERDICT_FIELD = /label|decision|verdict|includ|exclud|relevan|accept|reject|note|queue|reason/u;
/** Fields are not screened, so the model sees only values too short to carry much of an instruction. */
const SHORT_VALUE = /^(?=.{1,60}$)\S+(?: \S+){0,4}$/u;
const MAX_VALUES_SHOWN = 5;

function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function listValues(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(listValues);
  if (typeof value === 'object' && value !== null) return 'name' in value ? listValues(value.name) : [];
  return [typeof value === 'string' ? value.trim() : (JSON.stringify(value ?? undefined) ?? '')].filter(Boolean);
}

/** The values of the field named `field` or, where the record has none, of a standard field by its other names. */
function findValues(fields: Fields, field: string): string[] {
  const name = normalizeName(field);
  const collect = (matches: (candidate: string) => boolean): string[] =>
    Object.entries(fields).flatMap(([key, value]) => (matches(normalizeName(key)) ? listValues(value) : []));
  const exact = collect((candidate) => candidate === name);
  const standard = Object.values(STANDARD_FIELDS).find(({ names }) => names.test(name));
  // "to" and "cc" are different fields of a mail, though "recipients" covers both.
  const hasAliases = standard !== undefined && exact.length === 0 && !/^(?:to|b?cc)$/u.test(name);
  const values = hasAliases ? collect((candidate) => standard.names.test(candidate)) : exact;
  if (standard !== STANDARD_FIELDS.year) return values;
  return (values.length > 0 ? values : findValues(fields, 'date')).flatMap(
    (text) => /\b\d{4}\b/u.exec(text)?.[0] ?? [],
  );
}

/** The record's fields as one JSON object, with its sender and title. */
function mergeFields({ fields, sender, title }: FieldSource): UntrustedText {
  const members = [
    fields.map((json) => json.trim().slice(1, -1).trim()),
    sender.map((value) => value && `"sender":${JSON.stringify(value)}`),
    title.map((value) => value && `"title":${JSON.stringify(value)}`),
  ];
  return UntrustedText.join(members, ',').map((joined) => `{${joined}}`);
}

/** One result for each of `rules`: whether its condition holds, or null for a missing field or a rule without one. */
export function evaluateFieldRules(rules: readonly Rule[], record: FieldSource): (boolean | null)[] {
  if (rules.every(({ condition }) => !condition)) return rules.map(() => null);
  const merged = mergeFields(record);
  return rules.map(({ condition }) => {
    if (!condition) return null;
    const result = merged.measure(
      (json) => testCondition(condition, findValues(JSON.parse(json) as Fields, condition.field)) ?? NaN,
    );
    return typeof result === 'boolean' ? result : null;
  });
}

/** `Name: value` lines for the fields that the model's rules mention. Empty where they mention none. */
export function describeMentionedFields(
  rules: readonly Rule[],
  { fields }: Pick<FieldSource, 'fields'>,
): UntrustedText {
  const ruleText = rules.flatMap(({ text, condition }) => (condition ? [] : text)).join('\n');
  const splitWords = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
  const ruleWords = splitWords(ruleText);
  return fields.map((json) => {
    const parsed = JSON.parse(json) as Fields;
    const standard = Object.entries(STANDARD_FIELDS).filter(([, { mention }]) => mention?.test(ruleText));
    const own = Object.keys(parsed).filter((key) => {
      const name = normalizeName(key);
      const isStandard = standard.some(([, { names }]) => names.test(name));
      return name.length > 2 && !isStandard && !VERDICT_FIELD.test(name) && ruleWords.includes(splitWords(key));
    });
    return [...standard.map(([name]) => name), ...own]
      .flatMap((name) => {
        const values = findValues(parsed, name).map((value) => /<([^<>\s]+)>$/u.exec(value)?.[1] ?? value);
        const shown = [...new Set(values)].filter((value) => SHORT_VALUE.test(value)).slice(0, MAX_VALUES_SHOWN);
        return shown.length > 0 ? `${name}: ${shown.join(', ')}` : [];
      })
      .join('\n');
  });
}
