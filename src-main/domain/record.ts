import type { UntrustedText } from '../untrusted/untrusted-text.ts';

/** Why a person would not see a piece of text. */
export const CONCEALMENTS = ['comment', 'not-displayed', 'same-colour', 'tiny', 'off-page', 'alt-text'] as const;
export type Concealment = (typeof CONCEALMENTS)[number];

export interface HiddenText<Text = UntrustedText> {
  readonly how: Concealment;
  readonly text: Text;
}

/** A link in a mail's HTML, with the words that it was shown as. A mail's `links` field lists them. */
export interface Link {
  readonly text: string;
  readonly url: string;
}

/** A table may have a column of the same name, which is a field like any other. */
export function isLinkList(value: unknown): value is Link[] {
  const whole = (entry: Partial<Link> | null): boolean =>
    typeof entry?.text === 'string' && typeof entry.url === 'string';
  return Array.isArray(value) && value.every(whole);
}

/** A whole mail as it was sent, or a citation as RIS in UTF-8. */
export interface Original {
  readonly kind: 'mail' | 'ris';
  readonly bytes: Uint8Array;
}

/** One mail, row or file, as a reader yields it. `Text` is a plain string only inside the reader's process. */
export interface SourceRecord<Text = UntrustedText> {
  /** The record's own id. Empty where it has none. */
  readonly ownId: Text;
  /** The file that held it, as a path. */
  readonly source: Text;
  /** Empty unless the record is a mail. */
  readonly sender: Text;
  readonly title: Text;
  /** What a person would see. */
  readonly text: Text;
  readonly hidden: readonly HiddenText<Text>[];
  /** The record's other fields as a JSON object: kept, and never sent to a judge. */
  readonly fields: Text;
  readonly confidential: boolean;
  /** Kept for a record that can be exported as it came. */
  readonly original?: Original;
}

/** A file or row that could not be read. */
export interface ReadProblem<Text = UntrustedText> {
  readonly source: Text;
  readonly line: number | null;
  /** Winnow's own words: the cause and what to do. It never quotes the file. */
  readonly cause: string;
}

export function mapRecord<From, To>(record: SourceRecord<From>, convert: (text: From) => To): SourceRecord<To> {
  return {
    ownId: convert(record.ownId),
    source: convert(record.source),
    sender: convert(record.sender),
    title: convert(record.title),
    text: convert(record.text),
    hidden: record.hidden.map(({ how, text }) => ({ how, text: convert(text) })),
    fields: convert(record.fields),
    confidential: record.confidential,
    original: record.original,
  };
}

/** A record that is nothing but a text. */
export function recordOf(text: UntrustedText, source: string): SourceRecord {
  const [blank, fields, named] = [text.map(() => ''), text.map(() => '{}'), text.map(() => source)];
  return {
    ownId: blank,
    source: named,
    sender: blank,
    title: blank,
    text,
    hidden: [],
    fields,
    confidential: text.confidential,
  };
}

export function confidentialIf(record: SourceRecord, condition: boolean): SourceRecord {
  return condition ? { ...mapRecord(record, (text) => text.confidentialIf(true)), confidential: true } : record;
}
