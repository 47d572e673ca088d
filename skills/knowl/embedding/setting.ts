/** Which model a vault's vectors come from. Every query asks, so this loads nothing else. */

import type { Database } from "../../../lib/sqlite.ts";

/** The model's folder, if `embed` has been run. */
export function modelInUse(db: Database): string | undefined {
  const sql = "SELECT value FROM local_values WHERE name = 'embedding_model'";
  return db.get<{ value: string }>(sql)?.value;
}

/** Turns search by meaning on with the model in `folder`, or off. Other vectors are dropped. */
export function useModel(db: Database, folder: string | undefined): void {
  db.transaction(() => {
    if (modelInUse(db) === folder) return;
    db.exec(`DELETE FROM embedded_atoms; DELETE FROM vectors;
      DELETE FROM local_values WHERE name = 'embedding_model'`);
    if (folder) db.run("INSERT INTO local_values VALUES ('embedding_model', ?)", folder);
  });
}
