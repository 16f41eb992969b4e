import { hash } from 'node:crypto';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { SourceRecord } from './record.ts';

/** An item with one of its occurrences. `confidential` is as of the moment when it was loaded. */
export interface Item extends SourceRecord {
  readonly id: number;
  readonly projectId: number;
  readonly revisionId: number;
  readonly occurrenceId: number;
  /** The `item_key`, which is unique to the item within its project. */
  readonly key: string;
  readonly fetchedAt: number;
}

/** What the judges read. Some exports repeat the title as the text. */
export function readableText({ title, text }: Pick<SourceRecord, 'title' | 'text'>): UntrustedText {
  return title.equals(text) ? text : UntrustedText.join([title, text], '\n\n');
}

/** A digest of a record's text, and of its id or, where it has none, its fields. */
export function recordKey(record: SourceRecord): string {
  const identity = record.ownId.length > 0 ? record.ownId : record.fields;
  const parts = [identity, record.sender, record.title, record.text, ...record.hidden.map(({ text }) => text)];
  return hash('sha256', parts.map((part) => part.digest()).join());
}

export const SHORT_KEY_DIGITS = 12;

/** Names one item where an id names several. A stored record keeps the key that it was given. */
export function shortKey(record: SourceRecord | Item): string {
  return 'key' in record ? record.key : recordKey(record).slice(0, SHORT_KEY_DIGITS);
}

/** The id that people and scripts see. */
export function shownId(record: SourceRecord): UntrustedText {
  return record.ownId.length > 0 ? record.ownId : record.ownId.map(() => shortKey(record));
}

/** The record's own date, where it has one in ISO order, as mail and feeds do. */
export function dateOf({ fields }: Pick<SourceRecord, 'fields'>): number | null {
  const written = /"(?:date|created_at|published)":"(\d{4}-\d\d-\d\d[^"]{0,25})"/iu;
  return fields.measure((json) => Date.parse(written.exec(json)?.[1] ?? '')) || null;
}
