import { hash } from 'node:crypto';
import type { SourceRecord } from '../domain/record.ts';

/** The `identity` of a record that is a whole file. Its own id is the file's name, which a rename changes. */
export const WHOLE_FILE = '\0file';

/** The digests by which an import recognises a record. They are stored, so changing one needs a migration. */
export interface RecordKeys {
  /** The own id, or `WHOLE_FILE`. Empty where there is none. */
  readonly identity: string;
  /** Equal for records that are one revision. */
  readonly contentKey: string;
  /** Equal for records that are copies of each other. A mail's fields are left out, since each mailbox adds its own. */
  readonly matchKey: string;
}

export function computeDigest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

export function getIdentity(ownId: string, path: string): string {
  return ownId !== '' && `/${path.replaceAll('\\', '/')}`.endsWith(`/${ownId}`) ? WHOLE_FILE : ownId;
}

/** The JSON `fields` with the keys of every object sorted, so that column order does not affect a digest. */
function canonicalizeFields(fields: string): string {
  try {
    const parsed: unknown = JSON.parse(fields, (_, value: unknown, context?: { source?: string }) => {
      // An integer above 2^53 would lose digits.
      if (typeof value === 'number' && context?.source) return JSON.rawJSON(context.source);
      if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
      return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    });
    return JSON.stringify(parsed);
  } catch (error) {
    // Format 1 can hold fields that nest deeper than the call stack.
    if (error instanceof RangeError) return fields;
    throw error;
  }
}

export function computeRecordKeys(
  { ownId, source, sender, title, text, hidden, fields }: Omit<SourceRecord<string>, 'confidential'>,
  isMail: boolean,
): RecordKeys {
  const identity = getIdentity(ownId, source);
  const contentKey = computeDigest(sender, title, text, ...hidden.map((piece) => piece.text));
  const matchKey = computeDigest(identity, contentKey, isMail && identity ? '' : canonicalizeFields(fields));
  return { identity, contentKey, matchKey };
}

/** The keys that keep a deleted record out of a sync: that of its copies and, given an id, one that ignores its fields. */
export function listTombstoneKeys({ identity, contentKey, matchKey }: RecordKeys, fileId: number): string[] {
  return identity === '' ? [matchKey] : [matchKey, computeDigest(fileId, identity, contentKey)];
}
