import type { Migration } from "../../../lib/sqlite.ts";

/** The history of vault.db. Add to the end; never change a step that has been released. */
export const MIGRATIONS: readonly Migration[] = [
  {
    name: "001_atom_index",
    sql: `
      -- Narrow, since every command reads all of it. A file has an id or a problem.
      CREATE TABLE atom_files (
        key INTEGER PRIMARY KEY, file TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL,
        hash TEXT NOT NULL, id TEXT, identity TEXT, active INTEGER, problem TEXT
      );
      CREATE INDEX atom_files_by_id ON atom_files (id);
      CREATE INDEX atom_files_by_identity ON atom_files (identity);
      CREATE TABLE atoms (key INTEGER PRIMARY KEY, json TEXT NOT NULL);
      -- The rest hold active atoms only.
      CREATE TABLE settled_atoms (
        key INTEGER NOT NULL, path TEXT NOT NULL, state TEXT NOT NULL, PRIMARY KEY (key, path)
      ) WITHOUT ROWID;
      CREATE INDEX settled_atoms_by_file ON settled_atoms (path, state);
      CREATE TABLE mentions (
        key INTEGER NOT NULL, target TEXT NOT NULL, PRIMARY KEY (key, target)
      ) WITHOUT ROWID;
      CREATE INDEX mentions_by_target ON mentions (target);
      CREATE VIRTUAL TABLE atom_search USING fts5 (
        title, body, tags, code,
        content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
      );`,
  },
  {
    name: "002_code_index",
    sql: `
      CREATE TABLE project_files (
        path TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT NOT NULL, skip TEXT
      ) WITHOUT ROWID;
      -- Keyed by content, so that a renamed file or another branch's version is parsed once.
      CREATE TABLE outlines (
        key TEXT NOT NULL PRIMARY KEY, problem TEXT, symbols INTEGER NOT NULL, fingerprint TEXT,
        bodies TEXT, outline TEXT
      );
      CREATE INDEX outline_summaries ON outlines (key, symbols, problem, fingerprint);`,
  },
  {
    name: "003_access_log",
    sql: `
      CREATE TABLE local_values (name TEXT PRIMARY KEY, value TEXT NOT NULL);
      CREATE TABLE access_log (
        atom_id TEXT NOT NULL, at TEXT NOT NULL, surface TEXT NOT NULL, query_fingerprint TEXT,
        rank INTEGER, used INTEGER, useful INTEGER, caused_correction INTEGER
      );`,
  },
  {
    name: "004_change_impact",
    sql: `
      CREATE TABLE impact_readers (
        key INTEGER PRIMARY KEY, session TEXT NOT NULL, agent TEXT NOT NULL,
        active_at INTEGER NOT NULL, ended INTEGER NOT NULL DEFAULT 0, shell_folder TEXT,
        UNIQUE (session, agent)
      );
      CREATE TABLE impact_files (
        reader INTEGER NOT NULL, path TEXT NOT NULL, stamp TEXT NOT NULL, hash TEXT NOT NULL,
        state TEXT NOT NULL, PRIMARY KEY (reader, path)
      );
      CREATE INDEX impact_files_by_hash ON impact_files (hash);
      CREATE TABLE impact_texts (hash TEXT PRIMARY KEY, text TEXT NOT NULL);
      CREATE TABLE impact_intents (
        path TEXT NOT NULL, reader INTEGER NOT NULL, hash TEXT, at INTEGER NOT NULL,
        done INTEGER NOT NULL, PRIMARY KEY (path, reader)
      ) WITHOUT ROWID;
      CREATE TABLE impact_memos (key TEXT PRIMARY KEY, memo TEXT NOT NULL, at INTEGER NOT NULL);
      CREATE TABLE impact_told (
        reader INTEGER NOT NULL, subject TEXT NOT NULL, state TEXT NOT NULL,
        PRIMARY KEY (reader, subject)
      ) WITHOUT ROWID;
      CREATE TABLE impact_findings (
        id TEXT NOT NULL UNIQUE, reader INTEGER NOT NULL, tier TEXT NOT NULL, detail TEXT NOT NULL,
        detected_at TEXT NOT NULL, told INTEGER NOT NULL DEFAULT 0,
        reverted INTEGER NOT NULL DEFAULT 0, resolution TEXT, resolved_at TEXT
      );
      CREATE INDEX impact_findings_by_reader ON impact_findings (reader, told);`,
  },
  {
    name: "005_impact_rounds",
    sql: "ALTER TABLE impact_readers ADD COLUMN rounds INTEGER NOT NULL DEFAULT 0",
  },
  {
    // Triggers keep these true even while an earlier release writes to the same vault.
    name: "006_search",
    sql: `
      CREATE TABLE imported_facts (key INTEGER PRIMARY KEY);
      INSERT INTO imported_facts
        SELECT key FROM atoms WHERE json ->> 'source' = 'knowledge-pipeline';
      CREATE TRIGGER atom_added AFTER INSERT ON atoms
        WHEN new.json ->> 'source' = 'knowledge-pipeline'
        BEGIN INSERT INTO imported_facts VALUES (new.key); END;
      CREATE TABLE vectors (digest TEXT PRIMARY KEY, bytes BLOB NOT NULL);
      -- A turn is never used twice, so a server can ask for the rows that it has not seen.
      CREATE TABLE embedded_atoms (
        turn INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER NOT NULL UNIQUE, digest TEXT NOT NULL,
        id TEXT NOT NULL, category TEXT NOT NULL
      );
      CREATE TRIGGER atom_removed AFTER DELETE ON atoms BEGIN
        DELETE FROM imported_facts WHERE key = old.key;
        DELETE FROM embedded_atoms WHERE key = old.key;
      END;`,
  },
  {
    // A file in a language that is now parsed was hashed by its bytes, and is hashed by its text.
    name: "007_reread_files",
    sql: "DELETE FROM project_files",
  },
  {
    // Atoms have fields that were their authors' own keys, so each file is read again.
    name: "008_causes",
    sql: `
      UPDATE atom_files SET stamp = '', hash = '';
      DELETE FROM settled_atoms;
      CREATE TABLE causes (key TEXT PRIMARY KEY, change TEXT NOT NULL, json TEXT NOT NULL);
      CREATE TABLE last_bases (branch TEXT PRIMARY KEY, base TEXT NOT NULL);`,
  },
  {
    // A text is NULL where there was no such file.
    name: "009_briefing",
    sql: `
      ALTER TABLE impact_readers ADD COLUMN calls INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE impact_readers ADD COLUMN characters INTEGER NOT NULL DEFAULT 0;
      CREATE TABLE texts_before_edits (
        reader INTEGER NOT NULL, path TEXT NOT NULL, text TEXT, PRIMARY KEY (reader, path)
      );
      CREATE TABLE first_texts (
        session TEXT NOT NULL, path TEXT NOT NULL, text TEXT, PRIMARY KEY (session, path)
      );
      CREATE TABLE undermined_atoms (
        session TEXT NOT NULL, id TEXT NOT NULL, claim TEXT NOT NULL, asked INTEGER NOT NULL,
        PRIMARY KEY (session, id)
      ) WITHOUT ROWID;`,
  },
];
