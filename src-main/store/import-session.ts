import { recordKey } from '../domain/item.ts';
import { mapRecord, type SourceRecord } from '../domain/record.ts';
import { ChangeCandidates, createMarkedIdTest, OCCURRENCE_COLUMNS } from './change-candidates.ts';
import { matchChanges, type Change, type Matchable } from './change-matching.ts';
import { registerFile, type FileOwner, type StoredFile } from './files.ts';
import { splitItem } from './merges.ts';
import { computeRecordKeys, listTombstoneKeys, WHOLE_FILE } from './record-keys.ts';
import {
  getPaperKeys,
  RecordWriter,
  type Arrival,
  type IncomingRecord,
  type OccurrenceReference,
} from './record-writer.ts';
import { ID_LIST, type Sql } from './sql.ts';

const DEFERRED_BATCH_SIZE = 250;

interface OpenFile extends StoredFile {
  readonly path: string;
  /** By match key, the last occurrence that this read has claimed or skipped, so that identical rows each claim their own. */
  readonly cursors: Map<string, number>;
  hasDeferredRecords?: boolean;
}

interface ReadRecord extends IncomingRecord {
  readonly file: OpenFile;
}

interface DeferredRecord extends ReadRecord, Matchable {
  /** In `#buffered`. */
  readonly index: number;
}

interface StoredCopy extends OccurrenceReference {
  readonly isSuperseded: number;
  readonly ownId: string;
  readonly location: string;
  /** Whether the source that is being read covers its file. */
  readonly isInSource: number;
}

/** The occurrences with one match key. */
interface Copies {
  readonly current: StoredCopy | undefined;
  readonly superseded: StoredCopy[];
  /** Those whose file is gone, oldest last. */
  readonly movable: StoredCopy[];
  readonly byOwnId: Map<string, StoredCopy>;
  /** Whether this read may yet find that one of them has left its file. */
  readonly mayHaveMoved: boolean;
}

/** Pasted input has no earlier state to be an edit of: only an id says that two of its records are one. */
function isAllowed({ file, identity }: ReadRecord, change: Change): boolean {
  return !file.isPasted || (change === 'fields' && identity !== '');
}

/**
 * One read of one source. A record that could be a later state of a stored one is deferred until `finish`, since only
 * then is it known which stored records are still there unchanged.
 */
export class ImportSession {
  readonly #sql: Sql;
  readonly #source: FileOwner;
  readonly #skipsDeleted: boolean;
  readonly #writer: RecordWriter;
  readonly #claimedIds = new Set<number>();
  readonly #newFileIds = new Set<number>();
  readonly #candidates: ChangeCandidates;
  readonly #copies = new Map<string, Copies>();
  readonly #deferred: DeferredRecord[] = [];
  /** The results since the first deferred record, which are held back to keep the input order. */
  readonly #buffered: (Arrival | undefined)[] = [];
  #file: OpenFile | undefined;

  /** With `skipsDeleted`, a record that the owner deleted is left out. Without, it is restored. */
  constructor(sql: Sql, source: FileOwner, skipsDeleted: boolean) {
    this.#sql = sql;
    this.#source = source;
    this.#skipsDeleted = skipsDeleted;
    this.#writer = new RecordWriter(sql, source);
    this.#candidates = new ChangeCandidates(sql, source.projectId);
  }

  /** While true, a file that has been read is not yet stored whole. */
  get hasDeferredRecords(): boolean {
    return this.#deferred.length > 0;
  }

  /** Returns the results that are ready, in input order. */
  add(records: readonly SourceRecord[]): Arrival[] {
    this.#sql.write(() => {
      const hasTombstones = !!this.#sql.get('SELECT 1 FROM forgotten WHERE project_id = ?', this.#source.projectId);
      for (const record of records) this.#addRecord(this.#prepare(record), hasTombstones);
    });
    return this.hasDeferredRecords ? [] : this.#takeResults();
  }

  /** Stores the deferred records, yielding after each transaction, and returns the remaining results. */
  *finish(): Generator<void, Arrival[]> {
    const deferred = this.#deferred.splice(0);
    const readFileIds = new Set(deferred.map(({ fileId }) => fileId));
    const { occurrences, files } = this.#candidates.load(
      readFileIds.union(this.#listOriginIds(deferred)),
      this.#claimedIds,
    );
    const known = occurrences.filter(({ isInferred }) => !isInferred);
    const { matches, relocated } = matchChanges(deferred, known, files, isAllowed);
    // A move is only inferred, so the record that takes over the id can still be an edit of the confidential text.
    const hasMarkedId = createMarkedIdTest(known);
    // Unmatched records go last, so that they find the occurrences that the others have superseded. A copy of an
    // occurrence that is updated in place goes first, while it still has that occurrence's match key.
    const updates = matches.values().filter(({ change }) => change === 'fields' || change === 'id');
    const updatedKeys = new Set(updates.map(({ occurrence }) => occurrence.matchKey));
    const getRank = (read: DeferredRecord): number => (matches.has(read) ? 1 : updatedKeys.has(read.matchKey) ? 0 : 2);
    deferred.sort((a, b) => getRank(a) - getRank(b));
    this.#copies.clear();
    yield* this.#writeInBatches(relocated, (occurrence) => {
      const { laterCopyId } = occurrence;
      if (laterCopyId !== null && this.#findCurrent(laterCopyId))
        this.#writer.replaceOccurrence(occurrence, laterCopyId);
    });
    yield* this.#writeInBatches(deferred, (read) => {
      // Another source that covers the same file can have stored the change meanwhile.
      const arrival =
        this.#claimUnchanged(read) ?? this.#applyChange(read, matches.get(read)) ?? this.#addUnmatched(read);
      this.#buffered[read.index] = this.#claim(read, arrival, arrival.outcome === 'added' && hasMarkedId(read));
    });
    const disprovedIds = occurrences
      .filter((each) => each.isInferred && readFileIds.has(each.fileId))
      .map(({ id }) => id);
    if (disprovedIds.length > 0)
      this.#sql.run(`UPDATE occurrences SET is_superseded = 1 WHERE id IN (${ID_LIST})`, JSON.stringify(disprovedIds));
    return this.#takeResults();
  }

  *#writeInBatches<Entry>(entries: readonly Entry[], writeEntry: (entry: Entry) => void): Generator<void> {
    for (let start = 0; start < entries.length; start += DEFERRED_BATCH_SIZE) {
      this.#sql.write(() => {
        for (const entry of entries.slice(start, start + DEFERRED_BATCH_SIZE)) writeEntry(entry);
      });
      yield;
    }
  }

  /** The missing files that held a copy of one of `reads`. */
  #listOriginIds(reads: readonly ReadRecord[]): Set<number> {
    const copies = new Set(reads.map((read) => this.#findCopies(read)));
    return new Set(copies.values().flatMap((each) => each?.movable.map(({ fileId }) => fileId) ?? []));
  }

  #takeResults(): Arrival[] {
    return this.#buffered.splice(0).filter((arrival) => arrival !== undefined);
  }

  #prepare(record: SourceRecord): ReadRecord {
    const plain = mapRecord(record, (text) => text.dangerouslyReveal());
    if (this.#file?.path !== plain.source)
      this.#file = { ...registerFile(this.#sql, this.#source, plain.source), path: plain.source, cursors: new Map() };
    const file = this.#file;
    if (file.isNew) this.#newFileIds.add(file.id);
    return { ...computeRecordKeys(plain, record.original?.kind === 'mail'), record, plain, file, fileId: file.id };
  }

  #addRecord(read: ReadRecord, hasTombstones: boolean): void {
    const unchanged = this.#claimUnchanged(read);
    if (!unchanged && hasTombstones && this.#staysDeleted(read)) return;
    if (unchanged || !this.#canBeChange(read)) {
      this.#buffered.push(this.#claim(read, unchanged ?? this.#addUnmatched(read)));
      return;
    }
    read.file.hasDeferredRecords = true;
    this.#deferred.push({
      ...read,
      ...getPaperKeys(read.record),
      fields: read.plain.fields,
      index: this.#buffered.length,
    });
    this.#buffered.push(undefined);
  }

  #staysDeleted(read: ReadRecord): boolean {
    // Format 1 stored its tombstones under `recordKey`.
    const keys = JSON.stringify([recordKey(read.record), ...listTombstoneKeys(read, read.fileId)]);
    const tombstones = `FROM forgotten WHERE project_id = ? AND key IN (${ID_LIST})`;
    if (this.#skipsDeleted) return !!this.#sql.get(`SELECT 1 ${tombstones}`, this.#source.projectId, keys);
    this.#sql.run(`DELETE ${tombstones}`, this.#source.projectId, keys);
    return false;
  }

  #canBeChange(read: ReadRecord): boolean {
    // A mailbox is read only in part, and a sender chooses the Message-ID, so one of its mails never replaces another.
    if (read.record.original?.kind === 'mail' && !/\.emlx?$/iu.test(read.file.path)) return false;
    if (!this.#newFileIds.has(read.fileId) || read.file.hasDeferredRecords) return true;
    if (read.identity === WHOLE_FILE) return !!this.#findCopies(read);
    return !read.file.isPasted && (this.#findCopies(read)?.mayHaveMoved || this.#candidates.resemblesMissingRow(read));
  }

  #claim({ record, file, matchKey }: ReadRecord, arrival: Arrival, inheritsLabel = false): Arrival {
    this.#claimedIds.add(arrival.occurrenceId);
    file.cursors.set(matchKey, Math.max(arrival.occurrenceId, file.cursors.get(matchKey) ?? 0));
    if (record.confidential || inheritsLabel)
      this.#sql.run('UPDATE items SET confidential = 1 WHERE id = ? AND NOT confidential', arrival.id);
    return arrival;
  }

  #claimUnchanged({ file, matchKey }: ReadRecord): Arrival | undefined {
    const arrival = this.#sql.get<Arrival>(
      `SELECT item_id AS id, id AS occurrenceId, 'known' AS outcome FROM occurrences INDEXED BY occurrences_by_match
       WHERE match_key = ? AND file_id = ? AND occurrences.id > ? AND NOT is_superseded ORDER BY occurrences.id LIMIT 1`,
      matchKey,
      file.id,
      file.cursors.get(matchKey) ?? 0,
    );
    if (arrival || file.isNew) return arrival;
    // The rest are superseded. The cursor skips them, so that each identical row does not scan them again.
    const [lastId] = this.#sql.column<number | null>(
      'SELECT max(id) FROM occurrences INDEXED BY occurrences_by_match WHERE match_key = ? AND file_id = ?',
      matchKey,
      file.id,
    );
    if (lastId) file.cursors.set(matchKey, lastId);
    return undefined;
  }

  #findCurrent(id: number): OccurrenceReference | undefined {
    return this.#sql.get(`SELECT ${OCCURRENCE_COLUMNS} FROM occurrences o WHERE id = ? AND NOT is_superseded`, id);
  }

  #applyChange(read: ReadRecord, match?: { change: Change; occurrence: { id: number } }): Arrival | undefined {
    const occurrence = match && this.#findCurrent(match.occurrence.id);
    if (!occurrence) return undefined;
    if (match.change === 'move') return this.#writer.moveOccurrence(read, occurrence);
    if (match.change === 'text') return this.#writer.reviseText(read, occurrence);
    const isMoved = occurrence.fileId !== read.fileId;
    const id = isMoved ? this.#writer.moveOccurrence(read, occurrence).occurrenceId : occurrence.id;
    return this.#writer.updateFields(read, { ...occurrence, id });
  }

  /** Cached, so that a run of identical records takes linear time. */
  #findCopies({ matchKey }: ReadRecord): Copies | undefined {
    const cached = this.#copies.get(matchKey);
    if (cached) return cached;
    const all = this.#sql.all<StoredCopy>(
      `SELECT ${OCCURRENCE_COLUMNS}, o.is_superseded AS isSuperseded, o.own_id AS ownId, f.location,
         EXISTS (SELECT 1 FROM source_files WHERE file_id = f.id AND source_id = ?) AS isInSource
       FROM occurrences o CROSS JOIN files f ON f.id = o.file_id WHERE o.match_key = ? AND o.project_id = ? ORDER BY o.id DESC`,
      this.#source.id,
      matchKey,
      this.#source.projectId,
    );
    if (all.length === 0) return undefined;
    const current = all.filter(({ isSuperseded }) => !isSuperseded);
    const unclaimed = current.filter(({ id }) => !this.#claimedIds.has(id));
    const movable = unclaimed.filter(({ location }) => this.#candidates.isFileMissing(location));
    const copies = {
      current: current.at(-1),
      superseded: all.filter(({ isSuperseded }) => isSuperseded),
      movable,
      mayHaveMoved: movable.length > 0 || unclaimed.some(({ isInSource }) => isInSource),
      byOwnId: new Map(current.map((copy) => [copy.ownId, copy])),
    };
    this.#copies.set(matchKey, copies);
    return copies;
  }

  /** Stores a record that is no later state of one in its own file: a moved record, a copy or a new item. */
  #addUnmatched(read: ReadRecord): Arrival {
    const copies = this.#findCopies(read);
    if (!copies) return this.#writer.addItem(read);
    const moved = copies.movable.pop();
    if (moved && this.#findCurrent(moved.id)) return this.#writer.moveOccurrence(read, moved);
    const former = copies.superseded.find(({ fileId }) => fileId === read.fileId);
    const restored = former && this.#restore(former);
    if (restored) return restored;
    // Files with equal content and different names are separate items. So is a former text beside its own edit.
    const original =
      read.identity === WHOLE_FILE
        ? copies.byOwnId.get(read.plain.ownId)
        : (copies.current ?? (former ? undefined : copies.superseded[0]));
    if (original && this.#sql.get('SELECT 1 FROM occurrences WHERE id = ?', original.id))
      return this.#writer.addCopy(read, original);
    if (read.identity !== WHOLE_FILE) this.#copies.delete(read.matchKey);
    return this.#writer.addItem(read);
  }

  /** Restores a merged item that was taken for an earlier state of its leader, but is still in its file. */
  #restore({ id, itemId }: OccurrenceReference): Arrival | undefined {
    const [item] = this.#sql.all<{ leader: number; isPaper: number }>(
      `SELECT leader_id AS leader, id IN (SELECT item_id FROM papers) AS isPaper FROM items i
       WHERE id = ? AND leader_id IS NOT NULL
         AND NOT EXISTS (SELECT 1 FROM occurrences WHERE item_id = i.id AND NOT is_superseded)`,
      itemId,
    );
    if (!item) return undefined;
    this.#sql.run('UPDATE occurrences SET is_superseded = 0 WHERE id = ?', id);
    if (!item.isPaper) splitItem(this.#sql, item.leader, itemId);
    return { id: itemId, occurrenceId: id, outcome: 'updated' };
  }
}
