import { accessSync, closeSync, constants, existsSync, openSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { errorCode, WinnowError, wrongPlace } from '../domain/errors.ts';
import { migrate } from './migrate.ts';
import { Queries } from './queries.ts';
import { copyDatabase } from './upkeep.ts';

export const IN_MEMORY = ':memory:';

const PATIENCE_MS = 30_000;

function advice(code: string): string {
  if (code === 'SQLITE_FULL' || code === 'ENOSPC') return 'The disk is full. Free some space, and run it again.';
  if (/NOTADB|CORRUPT/u.test(code)) return 'It is damaged, or is not a database. Restore a backup, or move it away.';
  if (code.startsWith('SQLITE_BUSY')) return 'Another program is holding it. Try again in a moment.';
  return 'Check that its folder has room and can be written, or choose another.';
}

function explained<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    const message = `Cannot use ${file} (${code}). ${advice(code)} What was saved before is kept.`;
    throw wrongPlace(file, error) ?? new WinnowError(message, { cause: error });
  }
}

/** For this one step SQLite does not wait for another writer, such as a second Winnow that is making the same file. */
function enterWalMode(database: Database.Database, deadline = Date.now() + PATIENCE_MS): void {
  try {
    database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  } catch (error) {
    if (errorCode(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
    database.exec('BEGIN IMMEDIATE; COMMIT');
    enterWalMode(database, deadline);
  }
}

function open(file: string): Database.Database {
  if (file !== IN_MEMORY) {
    // SQLite gives its side files the mode of the database, and would open a read-only one without a word.
    if (existsSync(file)) accessSync(file, constants.W_OK);
    else closeSync(openSync(file, 'a', 0o600));
  }
  const database = new Database(file, { timeout: PATIENCE_MS });
  try {
    database.exec('PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY');
    // An import batch touches about 1,000 index pages, so the default would checkpoint after nearly every one.
    database.exec('PRAGMA wal_autocheckpoint = 8000');
    migrate(database);
    enterWalMode(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A connection that keeps its statements prepared, and whose errors say what to do. */
export class Sql extends Queries {
  /** The connection that holds the owner's projects: this one, unless this one is transient. */
  readonly persistent: Sql;
  readonly #database: Database.Database;
  #longWrite: Promise<void> | undefined;

  constructor(file: string, persistent?: Sql) {
    const database = explained(file, () => open(file));
    super(database);
    this.#database = database;
    this.persistent = persistent ?? this;
  }

  /** Takes the write lock at the start, so that another process makes this one wait rather than fail. */
  write<Result>(work: () => Result): Result {
    return explained(this.#database.name, () => this.#database.transaction(work).immediate());
  }

  /**
   * One transaction that lets the process go on at each `yield`. What others write meanwhile is committed with it, and
   * they can read it half done, unless they wait `inTurn`.
   */
  writeInSlices<Result>(work: Generator<void, Result>): Promise<Result> {
    return this.inTurn(async () => {
      this.run('BEGIN IMMEDIATE');
      const ended = Promise.withResolvers<void>();
      this.#longWrite = ended.promise;
      try {
        let slice = work.next();
        for (; !slice.done; slice = work.next()) {
          await setImmediate();
          // SQLite takes the whole transaction back when any statement meets a full disk.
          if (!this.#database.inTransaction)
            throw new WinnowError(
              'The change could not be saved, and none of it was made. Check that the disk has room.',
            );
        }
        this.run('COMMIT');
        return slice.value;
      } finally {
        this.#longWrite = undefined;
        ended.resolve();
        if (this.#database.inTransaction) this.run('ROLLBACK');
      }
    });
  }

  /** Starts `work` at once or, while a write in slices is half done, after it and in the order of asking. */
  async inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    while (this.#longWrite) await this.#longWrite;
    return work();
  }

  /** Deleted rows are zeroed in the database, but live on in its log until this empties it. */
  scrub(): void {
    if (this.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy) {
      throw new WinnowError(
        'Another program is reading the database, so deleted text is still on disk. Close it and try again.',
      );
    }
  }

  copyTo(file: string): void {
    explained(file, () => copyDatabase(this.#database, file));
  }

  close(): void {
    this.#database.close();
  }

  protected override withStatement<Result>(query: string, execute: (statement: Database.Statement) => Result): Result {
    return explained(this.#database.name, () => super.withStatement(query, execute));
  }
}

/** Binds a list to `IN (${ID_LIST})`, whatever its length. */
export const ID_LIST = 'SELECT value FROM json_each(?)';
