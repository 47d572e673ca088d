import type { RawFact } from "../../../fact.ts";
import type { ProjectLinker } from "../extractor.ts";
import { familyAt } from "../values/symbols.ts";
import { FRAMEWORKS } from "../../frameworks/table.ts";
import { FullPaths } from "./full_paths.ts";
import { Program } from "./program/program.ts";
import type { Route } from "./program/router.ts";
import { stillCounts } from "./program/scope.ts";
import { type Closure, UNRESOLVED } from "./program/values.ts";

/** Traces each language's files together, and gives a fact for every method and full path. */
export const link: ProjectLinker = (project) => {
  const { resolve, readText } = project;
  const notes = project.filesWith("routes").map((path) =>
    [path, project.notes("routes", path)!] as const
  );
  const byFamily = Map.groupBy(notes, ([path]) => familyAt(path));
  return [...byFamily].flatMap(([family, files]) => {
    const frameworks = FRAMEWORKS[family].map((create) => create());
    const program = new Program({ family, notes: new Map(files), resolve, frameworks, readText });
    program.trace();
    const facts = factsOf(program);
    for (const remark of program.limits.remarks()) project.remark(remark);
    return facts;
  });
};

function factsOf(program: Program): RawFact[] {
  const paths = new FullPaths(program);
  const declarations = Map.groupBy(
    program.routes.filter(({ site }) => stillCounts(site.scope.frame.run)),
    ({ site, methods, path }) => `${site.scope.file.path}:${site.line}:${methods}:${path.text}`,
  );
  const facts = new Map<string, RawFact>();
  for (const routes of declarations.values()) {
    const found = routes.flatMap((route) => paths.of(route).map((full) => ({ route, full })));
    const fulls = new Set(found.map(({ full }) => full.text));
    for (const { route, full } of found) {
      if (isKnownBetter(full.text, fulls) || saysNothing(route, full.text)) continue;
      for (const method of route.methods) {
        const fact = factOf(route, `${method} ${full.text}`, full.via);
        const key = `${fact.path}\0${fact.name}`;
        if (!facts.has(key)) facts.set(key, fact);
      }
    }
  }
  return [...facts.values()];
}

/** Code that is traced both with and without its caller is reported the way that is known. */
function isKnownBetter(path: string, others: ReadonlySet<string>): boolean {
  if (!path.startsWith(UNRESOLVED)) return false;
  const known = path.slice(UNRESOLVED.length);
  return [...others].some((other) => other !== path && other.endsWith(known));
}

/** A helper that was tried without its arguments has only shown that it declares something. */
function saysNothing({ path, site }: Route, full: string): boolean {
  const { closure } = site.scope.frame;
  if (!closure?.step.params?.length || closure.use.called) return false;
  return path.text.includes(UNRESOLVED) && !/[^/]/.test(full.replaceAll(UNRESOLVED, ""));
}

function factOf({ site, handler }: Route, name: string, files: readonly string[]): RawFact {
  const { path } = site.scope.file;
  const via = [...new Set(files)].filter((file) => file !== path).sort();
  const isLocal = handler?.kind === "function" && handler.scope.file.path === path;
  const symbol = (isLocal ? symbolOf(handler) : undefined) ?? enclosingSymbol(site.scope);
  return {
    type: "business_process",
    extractor: "api-paths",
    source: "code-extractor",
    name,
    content: name,
    path,
    line: site.line,
    ...symbol && { symbol },
    ...via.length > 0 && { via },
  };
}

function symbolOf({ step, scope }: Closure): string | undefined {
  if (scope.frame.closure || !step.name) return undefined;
  const owner = step.owner ?? scope.frame.owner?.step.name;
  return owner ? `${owner}.${step.name}` : step.name;
}

function enclosingSymbol({ frame }: Route["site"]["scope"]): string | undefined {
  if (!frame.closure) return frame.owner?.step.name;
  return symbolOf(frame.closure) ?? enclosingSymbol(frame.closure.scope);
}
