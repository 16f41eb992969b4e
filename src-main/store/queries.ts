import type Database from 'better-sqlite3';

/** Runs queries on a connection, and keeps their statements prepared. */
export class Queries {
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(database: Database.Database) {
    this.#database = database;
  }

  run(query: string, ...parameters: unknown[]): Database.RunResult {
    return this.withStatement(query, (statement) => statement.run(...parameters));
  }

  get<Row>(query: string, ...parameters: unknown[]): Row | undefined {
    return this.withStatement(query, (statement) => statement.get(...parameters) as Row | undefined);
  }

  all<Row>(query: string, ...parameters: unknown[]): Row[] {
    return this.withStatement(query, (statement) => statement.all(...parameters) as Row[]);
  }

  /** The first column of each row. */
  column<Value>(query: string, ...parameters: unknown[]): Value[] {
    return this.withStatement(query, (statement) => statement.pluck().all(...parameters) as Value[]);
  }

  protected withStatement<Result>(query: string, execute: (statement: Database.Statement) => Result): Result {
    const statement = this.#statements.get(query) ?? this.#database.prepare(query);
    this.#statements.set(query, statement);
    return execute(statement);
  }
}
