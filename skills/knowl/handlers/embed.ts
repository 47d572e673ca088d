import { resolve } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import type { Invocation } from "../../../lib/command/invocation.ts";
import type { Handler } from "../commands/subcommand.ts";
import { hubAddress, modelCache } from "../embedding/cache.ts";
import { loadEmbedder } from "../embedding/embedder.ts";
import { installModel } from "../embedding/install.ts";
import { modelInUse, useModel } from "../embedding/setting.ts";
import { embedAtom, pendingAtoms, pruneVectors } from "../embedding/vectors.ts";
import type { Store } from "../store.ts";
import { printLines, withStore } from "./session.ts";

interface EmbedReport {
  /** The model's folder, or null while search by meaning is off. */
  model: string | null;
  atoms: number;
  /** How many atoms the model was run on this time. */
  embedded: number;
}

export const embed: Handler = async (invocation, io) => {
  const result = await withStore(io, async (store): Promise<EmbedReport> => {
    if (!invocation.has("off")) {
      return await withProgress(io, (report) => embedAll(store, { invocation, io, report }));
    }
    useModel(store.vault.db, undefined);
    return { model: null, atoms: 0, embedded: 0 };
  });
  if (invocation.has("json")) printJson(io, result);
  else if (result.model === null) printLines(io, ["Search by meaning is off."]);
  else {
    printLines(io, [
      `Search by meaning is on. Atoms indexed: ${result.atoms} (${result.embedded} now).`,
      "Queries keep the index current from here on.",
    ]);
  }
  return 0;
};

async function embedAll(
  store: Store,
  { invocation, io, report }: { invocation: Invocation; io: Io; report(status: string): void },
): Promise<EmbedReport> {
  const { db } = store.vault;
  if (store.vault.isInMemory) {
    throw new InputError("Cannot keep the vectors: .knowl/vault.db cannot be written");
  }
  const cache = modelCache(io.env);
  if (cache === undefined) {
    throw new InputError("Cannot tell where to keep the model: set LOREKIT_CACHE_DIR to a folder");
  }
  const [modelDir, runtimeDir] = ["model-dir", "runtime-dir"].map((flag) =>
    invocation.has(flag) ? resolve(io.cwd, invocation.value(flag)!) : undefined
  );
  const source = { hub: hubAddress(io.env), fetch: io.fetch, modelDir, runtimeDir };
  const folder = await installModel({ ...source, cache, current: modelInUse(db), report });
  const model = { folder, embed: await loadEmbedder(folder) };
  useModel(db, folder);
  await store.atoms.sync();
  const atoms = store.atoms.activeCount();
  const pending = pendingAtoms(db);
  let embedded = 0;
  for (const [at, key] of pending.entries()) {
    report(`Embedding ${Math.max(0, atoms - pending.length + at)}/${atoms}`);
    if (await embedAtom(db, key, model)) embedded++;
  }
  pruneVectors(db);
  return { model: folder, atoms, embedded };
}
