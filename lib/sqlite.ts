/**
 * The only module that knows which SQLite binding lorekit uses. It loads no npm package.
 *
 * It is Node's own: `@db/sqlite` would need `--allow-ffi`, which voids the sandbox.
 */

import { DatabaseSync, type StatementSync } from "node:sqlite";
import { messageOf } from "./errors.ts";

/** What a column or a parameter holds. */
export type SqlValue = string | number | Uint8Array | null;

/** One step in a schema's history. A list of them only ever grows at its end. */
export interface Migration {
  name: string;
  sql: string;
}

const BUSY_TIMEOUT_MS = 60_000;
const DAMAGE =
  /not a database|malformed|corrupt|no such (table|column)|already exists|unsupported file format|invalid fts5 file format|vtable constructor failed|missing row/i;

/** A statement failed. */
export class SqliteError extends Error {
  override name = "SqliteError";

  /** Whether the file is past use, so that only a new one helps. */
  get isDamage(): boolean {
    return DAMAGE.test(this.message);
  }

  /** Whether the file cannot be written: no permission, or no room. */
  get isUnwritable(): boolean {
    return /readonly database|unable to open|disk is full|disk I\/O error/i.test(this.message);
  }
}

/** An open database that several processes may share. */
export class Database {
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** Opens the file at `path`, or `:memory:`, and applies the migrations that it lacks. */
  constructor(
    path: string,
    migrations: readonly Migration[],
    { busyTimeoutMs = BUSY_TIMEOUT_MS }: { busyTimeoutMs?: number } = {},
  ) {
    this.#connection = translating(() => new DatabaseSync(path));
    try {
      this.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}; PRAGMA trusted_schema = OFF`);
      this.#useWriteAheadLog(Date.now() + busyTimeoutMs);
      this.#migrate(migrations);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Runs statements that take no parameters. */
  exec(sql: string): void {
    translating(() => this.#connection.exec(sql));
  }

  /** Runs one statement. */
  run(sql: string, ...parameters: SqlValue[]): void {
    translating(() => this.#prepared(sql).run(...parameters));
  }

  /** Every row of a query. The caller vouches for their shape. */
  all<Row>(sql: string, ...parameters: SqlValue[]): Row[] {
    return translating(() => this.#prepared(sql).all(...parameters)) as Row[];
  }

  /** The first row of a query. */
  get<Row>(sql: string, ...parameters: SqlValue[]): Row | undefined {
    return translating(() => this.#prepared(sql).get(...parameters)) as Row | undefined;
  }

  /** Runs synchronous `work` as one write, waiting for other writers first. */
  transaction<T>(work: () => T): T {
    if (this.#connection.isTransaction) return work();
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.#connection.close();
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#connection.prepare(sql));
    return statement;
  }

  /** When two processes switch a new file's mode at once, SQLite fails one without waiting. */
  #useWriteAheadLog(deadline: number): void {
    while (true) {
      try {
        return this.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      } catch (error) {
        if (!messageOf(error).includes("is locked") || Date.now() > deadline) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      }
    }
  }

  #migrate(migrations: readonly Migration[]): void {
    this.exec("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)");
    const isPending = ({ name }: Migration): boolean =>
      !this.get("SELECT 1 FROM migrations WHERE name = ?", name);
    if (!migrations.some(isPending)) return;
    this.transaction(() => {
      // Asked again, since another process may have got the write lock first.
      for (const { name, sql } of migrations.filter(isPending)) {
        this.exec(sql);
        this.run("INSERT INTO migrations VALUES (?)", name);
      }
    });
  }
}

function translating<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isSqlite = error instanceof Error && "code" in error && error.code === "ERR_SQLITE_ERROR";
    throw isSqlite ? new SqliteError(error.message, { cause: error }) : error;
  }
}
