import { meaningOf } from './column-names.ts';
import { isObject, type JsonObject } from './json-records.ts';

/** A record as a row, with `fields.summary` for the name of a nested value. */
export type Flat = ReadonlyMap<string, string>;

const MAX_DEPTH = 3;
const MAX_RICH_TEXT_DEPTH = 50;

export function asObject(value: unknown): JsonObject {
  if (isObject(value)) return value;
  return typeof value === 'string' ? { text: value } : Object.fromEntries(Array.isArray(value) ? value.entries() : []);
}

export function flatten(object: JsonObject, prefix = '', depth = 1, row = new Map<string, string>()): Flat {
  for (const [key, value] of Object.entries(object)) {
    if (isRichText(key, value)) row.set(prefix + key, wordingOf(value));
    else if (isObject(value) && depth < MAX_DEPTH) flatten(value, `${prefix}${key}.`, depth + 1, row);
    else row.set(prefix + key, asCell(value));
  }
  return row;
}

function asCell(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (JSON.isRawJSON(value)) return value.rawJSON;
  return Array.isArray(value) && value.every((member) => typeof member === 'string') ? value.join('\n') : '';
}

/** A document as Jira and many editors keep it, or a text in parts, as in `content: [{ text }]`. */
function isRichText(key: string, value: unknown): boolean {
  if (isObject(value)) return value.type === 'doc' && Array.isArray(value.content);
  return Array.isArray(value) && value.some(isObject) && meaningOf(key)?.role === 'text';
}

function wordingOf(node: unknown, separator = '\n', depth = 0): string {
  if (Array.isArray(node) && depth < MAX_RICH_TEXT_DEPTH)
    return node.map((part) => wordingOf(part, separator, depth + 1)).join(separator);
  if (!isObject(node)) return asCell(node);
  const { type, text, content, attrs } = node;
  if (type === 'hardBreak') return '\n';
  if (content && !text) return wordingOf(content, type === 'paragraph' || type === 'heading' ? '' : '\n', depth + 1);
  return asCell(text ?? (isObject(attrs) ? (attrs.text ?? attrs.url) : ''));
}
