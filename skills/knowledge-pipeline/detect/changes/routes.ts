/** The routes that a change adds, removes or moves, and the guards that it puts on or takes off. */
import type { FoundChange } from "../../../../lib/changes/change.ts";
import { languageOf, LANGUAGES, roleOf } from "../../../../lib/languages/table.ts";
import type { TreeChange } from "../../../../lib/source/file_tree.ts";
import { endpointsOf } from "../../extract/code/routes/endpoints.ts";
import { guardsOf } from "../../extract/code/routes/guards.ts";
import { Program } from "../../extract/code/routes/program.ts";
import { frameworksOf } from "../../extract/frameworks/table.ts";
import type { FinderContext } from "./finder.ts";
import { guardChanges } from "./routes/guards.ts";
import { pairUp, routeChanges, type Served } from "./routes/paths.ts";
import { mayAlterRoutes } from "./routes/relevance.ts";
import { Trees } from "./routes/trees.ts";

/** Traces both trees, in each language whose routes the change can alter. */
export async function findRouteChanges(
  change: TreeChange,
  context: FinderContext = { unreadable() {} },
): Promise<FoundChange[]> {
  const found: FoundChange[] = [];
  const paths = change.files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  for (const language of LANGUAGES) {
    const settings = frameworksOf(language).flatMap((it) => it.settingsFiles ?? []);
    const hasSettings = paths.some((path) => settings.some((it) => it.test(path)));
    const isSource = (path: string): boolean =>
      languageOf(path) === language && roleOf(path) === "source";
    if (!hasSettings && !paths.some(isSource)) continue;
    const files = change.files.filter(({ before, after }) =>
      isSource(before ?? "") || isSource(after ?? "")
    );
    const trees = await Trees.open(language, { ...change, files }, context);
    if (!hasSettings && !mayAlterRoutes(trees)) continue;
    const programs = [change.before, change.after]
      .map((tree) => Program.trace(language, trees.sourcesOf(tree)));
    // A broken settings file is reported with the settings, and its routes are not gone.
    if (hasSettings && programs.some(({ unreadable }) => unreadable.length > 0)) continue;
    const [before, after] = programs.map((program): Served[] =>
      endpointsOf(program).map((endpoint) => (
        { ...endpoint, program, guards: guardsOf(program, endpoint) }
      ))
    );
    const pairing = pairUp(before, after, change);
    found.push(...routeChanges(pairing, change), ...guardChanges(pairing.pairs, change));
  }
  return found;
}
