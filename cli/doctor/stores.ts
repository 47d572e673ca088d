import { messageOf } from "../../lib/errors.ts";
import { findRoot } from "../../lib/files/paths.ts";
import { counted } from "../../lib/terminal/text.ts";
import { openKnowl } from "../../skills/knowl/mod.ts";
import { findProject } from "../../skills/knowl/project.ts";
import { readGraphBytes } from "../../skills/knowledge-pipeline/graph/file.ts";
import { parseGraph } from "../../skills/knowledge-pipeline/graph/format.ts";
import { GRAPH_FILE, KNOWLEDGE_FOLDER } from "../../skills/knowledge-pipeline/layout.ts";
import { openProject } from "../../skills/knowledge-pipeline/project.ts";
import type { Check } from "./check.ts";

type Outcome = Omit<Check, "group" | "name">;

const STORES: Record<string, (cwd: string) => Promise<Outcome>> = {
  "Knowledge graph": graphOutcome,
  "Atoms": atomsOutcome,
};

/** Opens the stores of the project round `cwd`, writing nothing. */
export function checkStores(cwd: string): Promise<Check[]> {
  return Promise.all(
    Object.entries(STORES).map(async ([name, outcomeOf]): Promise<Check> => {
      const outcome = await outcomeOf(cwd).catch((error): Outcome => broken(messageOf(error)));
      return { group: "stores", name, ...outcome };
    }),
  );
}

function broken(detail: string): Outcome {
  return { state: "broken", detail, remedy: "Mend that file, or restore it from git" };
}

async function graphOutcome(cwd: string): Promise<Outcome> {
  const root = findRoot(cwd, [KNOWLEDGE_FOLDER, ".git"]) ?? cwd;
  const bytes = readGraphBytes(await openProject(root, { write: false }));
  if (bytes) return { state: "ok", detail: counted(parseGraph(bytes).entries.size, "fact") };
  const remedy = `Run "lorekit knowledge-pipeline --fix" and commit ${GRAPH_FILE}`;
  return { state: "absent", detail: "none yet", remedy };
}

async function atomsOutcome(cwd: string): Promise<Outcome> {
  if (!findProject(cwd)) {
    return { state: "absent", detail: "none yet", remedy: 'Run "lorekit knowl init"' };
  }
  using knowl = openKnowl(cwd, { readOnly: true });
  const { atoms, problems } = await knowl.status();
  if (problems.length === 0) return { state: "ok", detail: counted(atoms, "atom") };
  return broken(
    problems.map(({ file, line, message }) => `${file}:${line}: ${message}`).join("; "),
  );
}
