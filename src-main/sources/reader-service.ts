import { WinnowError } from '../domain/errors.ts';
import { mapRecord, type ReadProblem, type SourceRecord } from '../domain/record.ts';
import { sum } from '../domain/sum.ts';
import { emptyBatch, isFull, type PlainBatch } from './batch.ts';
import { describeFailure } from './file-failure.ts';
import type { ColumnPreview, Draft, ListedFeed } from './format.ts';
import { BATCH_SIZE, MAX_RECORD_CHARACTERS } from './limits.ts';
import type { Located, Progress } from './mail/read-mailbox.ts';
import { openFile, type FileToRead } from './open-file.ts';

export interface Part extends PlainBatch {
  readonly done: boolean;
  /** The digests of the messages of a mailbox that were left out on purpose. */
  readonly skipped: string[];
  /** The one message of a mailbox that the next part will parse, and that is to blame if that part never comes. */
  readonly upcoming?: Located;
  /** The size of the last record's original, where that is too large for one message and comes through `piece`. */
  readonly withheld?: number;
}

type Entry = SourceRecord<string> | ReadProblem<string> | ListedFeed | Progress;

export interface ReaderService {
  /** Starts on a file, and gives its first batch. */
  open(file: FileToRead): Promise<Part>;
  next(): Promise<Part>;
  piece(offset: number): Uint8Array;
  preview(file: FileToRead): Promise<ColumnPreview | null>;
}

/** Fits in one read of a pipe, so the parent need not join it up. */
const PIECE_BYTES = 60_000;
const NOTHING = new Uint8Array();
const LISTS_FEEDS = 'This file is a list of feeds. To follow them, import the file directly.';
const TOO_LONG = `This record is longer than the limit of ${MAX_RECORD_CHARACTERS / 1e6} million characters. Split it.`;

export function createService(): ReaderService {
  let entries: AsyncGenerator<Entry> | undefined;
  let withheld: Uint8Array = NOTHING;

  async function next(): Promise<Part> {
    withheld = NOTHING;
    const batch = { ...emptyBatch(), skipped: [] as string[] };
    while (!isFull(batch)) {
      const entry = (await entries?.next())?.value as Entry | undefined;
      if (!entry) return { ...batch, done: true };
      if ('upcoming' in entry) return { ...batch, ...entry, done: false };
      if ('cause' in entry) {
        batch.problems.push(entry);
      } else if ('feed' in entry) {
        batch.feeds.push(entry.feed);
      } else if ('skipped' in entry) {
        batch.skipped.push(entry.skipped.digest);
        batch.size += entry.skipped.size;
      } else if (entry.original && entry.original.bytes.length > BATCH_SIZE) {
        // A message between processes is copied twice at each end.
        withheld = entry.original.bytes;
        batch.records.push({ ...entry, original: { ...entry.original, bytes: NOTHING } });
        return { ...batch, size: batch.size + withheld.length, done: false, withheld: withheld.length };
      } else {
        batch.records.push(entry);
        batch.size += charactersIn(entry) + (entry.original?.bytes.length ?? 0);
      }
    }
    return { ...batch, done: false };
  }

  return {
    open(file) {
      entries = readEntries(file);
      return next();
    },
    next,
    piece(offset) {
      const piece = new Uint8Array(withheld.subarray(offset, offset + PIECE_BYTES));
      // Frees it now, since the parent is about to need its most memory to store it.
      if (offset + PIECE_BYTES >= withheld.length) (withheld.buffer as ArrayBuffer).transfer(0);
      return piece;
    },
    preview: async (file) => (await openFile(file)).preview(),
  };
}

async function* readEntries(file: FileToRead): AsyncGenerator<Entry> {
  const { source, since = -Infinity } = file;
  try {
    const opened = await openFile(file);
    let found = false;
    for await (const entry of opened.read()) {
      found = true;
      if ('feed' in entry && !file.mayListFeeds) throw new WinnowError(LISTS_FEEDS);
      if ('feed' in entry || 'skipped' in entry || 'upcoming' in entry) yield entry;
      else if ('cause' in entry) yield { ...entry, source };
      else if (entry.date === undefined || entry.date >= since) yield finish(entry, source);
    }
    if (!found && !opened.mayBeEmpty)
      throw new WinnowError('This file is empty of records. Check what was saved or exported.');
  } catch (error) {
    yield { source, line: null, cause: describeFailure(error) };
  }
}

function finish(draft: Draft, source: string): Entry {
  const { ownId = '', sender = '', title = '', text = '', hidden = [], fields = {}, confidential = false } = draft;
  const json = JSON.stringify(fields);
  const record = { ownId, source, sender, title, text, hidden, fields: json, confidential, original: draft.original };
  if (charactersIn(record) > MAX_RECORD_CHARACTERS) return { source, line: draft.line ?? null, cause: TOO_LONG };
  return { ...mapRecord(record, (value) => value.toWellFormed().replace(/\r\n?/gu, '\n').trim()), source };
}

function charactersIn({ ownId, sender, title, text, fields, hidden }: SourceRecord<string>): number {
  const parts = [ownId, sender, title, text, fields, ...hidden.map((piece) => piece.text)];
  return sum(parts, (part) => part.length);
}
