import type { SourceRecord } from '../domain/record.ts';
import type { Input } from '../sources/read.ts';
import type { Winnow } from './winnow.ts';

/** Labels the unstored records of `input` that lie at a confidential location. Standard input has no location. */
export function labelByLocation({ store }: Winnow, input: Input, records: readonly SourceRecord[]): SourceRecord[] {
  return 'bytes' in input ? [...records] : store.confidentiality.labelRecords(records);
}
