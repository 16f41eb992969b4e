import { wordsOf } from './field-names.ts';

/** The adjective in several languages, without diacritics. */
const ADJECTIVE =
  '(?:confidential(?!ity)|confidentiel|confidencial(?!idad)|confidenzial|vertraulich(?!keit)|vertrouwelijk(?!heid)|poufn)';
const ADJECTIVE_PATTERN = new RegExp(ADJECTIVE, 'u');
const NEGATED_PATTERN = new RegExp(
  String.raw`(?:^| )(?:is)?(?:not|non|no|un|nicht|niet|nao|nie) ?${ADJECTIVE}\p{L}*(?: flag)?(?<suffix> .+)?$`,
  'u',
);
/** Anchored, because `confidentialityImpact` is a vulnerability's score. */
const LEVEL_PATTERN =
  /^(?:data ?)?(?:confidentiality|confidentialite|confidencialidade?|vertraulichkeit|vertrouwelijkheid) ?(?:level|flag|label|status)?$/u;
/** Rejects most names before they are split into words. */
const STEM_PATTERN = /confiden|vertr|poufn/iu;

const FALSE_VALUES = new Set(['', 'false', 'no', '0', '0.0']);
const TRUE_VALUES = new Set(['true', 'yes', '1', '1.0', 't', 'y', 'x']);
const PUBLIC_LEVELS = new Set(['public', 'none']);

/** A predicate on the trimmed, lower-case value of a field called `name`, or undefined if it is no label. */
function getLabelPredicate(name: string): ((value: string) => boolean) | undefined {
  if (!STEM_PATTERN.test(name)) return undefined;
  const phrase = wordsOf(name).join(' ');
  const negation = NEGATED_PATTERN.exec(phrase);
  // `non_confidential_summary` holds text, while `not_confidential` is a flag that must be set to clear the record.
  if (negation?.groups?.suffix) return (value) => value !== '' && FALSE_VALUES.has(value);
  if (negation) return (value) => !TRUE_VALUES.has(value);
  if (ADJECTIVE_PATTERN.test(phrase)) return (value) => !FALSE_VALUES.has(value);
  if (!LEVEL_PATTERN.test(wordsOf(name.slice(name.lastIndexOf('.') + 1)).join(' '))) return undefined;
  return (value) => !FALSE_VALUES.has(value) && !PUBLIC_LEVELS.has(value);
}

export function isConfidentialName(name: string): boolean {
  return getLabelPredicate(name) !== undefined;
}

/** Whether a column, field or front matter key called `name` marks its record confidential when it holds `value`. */
export function setsConfidential(name: string, value: unknown): boolean {
  return getLabelPredicate(name)?.(formatValue(value).trim().toLowerCase()) ?? false;
}

/** An array or object is not inspected: it counts as a value that is neither true nor false. */
function formatValue(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return value === undefined || value === null ? '' : 'object';
}

/** Whether any field of the JSON value `root`, at any depth, marks it confidential. */
export function hasConfidentialLabel(root: unknown): boolean {
  const stack = [root];
  while (stack.length > 0) {
    const value = stack.pop();
    if (typeof value !== 'object' || value === null) continue;
    const fields = value as Record<string, unknown>;
    // Issue trackers export custom fields as `{ "name": "Confidential", "value": true }`.
    const customName = fields.name ?? fields.key;
    if (typeof customName === 'string' && 'value' in fields && setsConfidential(customName, fields.value)) return true;
    for (const [name, child] of Object.entries(fields)) {
      if (setsConfidential(name, child)) return true;
      stack.push(child);
    }
  }
  return false;
}
