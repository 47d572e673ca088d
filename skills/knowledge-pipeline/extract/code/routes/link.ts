/** Turns what tracing finds into facts. */
import { languageOf, roleOf } from "../../../../../lib/languages/table.ts";
import { qualify } from "../../../../../lib/model/nodes.ts";
import type { RawFact } from "../../../fact.ts";
import type { ProjectLinker } from "../extractor.ts";
import { type Endpoint, endpointsOf } from "./endpoints.ts";
import { digestOfGuards } from "./guard_code.ts";
import { type Guard, guardsOf } from "./guards.ts";
import { Program } from "./program.ts";
import type { Scope } from "./scope.ts";
import type { Closure } from "./values.ts";

/** Traces each language's files together, and gives facts for every endpoint and its guards. */
export const link: ProjectLinker = (project) =>
  [...Map.groupBy(project.filesWith("routeEntry"), languageOf)].flatMap(([language, entries]) => {
    if (!language) return [];
    const own = (paths: readonly string[]): string[] =>
      paths.filter((path) => languageOf(path) === language);
    const whole = (path: string): ReturnType<typeof project.module> =>
      project.notes("routeEntry", path) ??
        (roleOf(path) === "source" ? project.module(path) : undefined);
    const program = Program.trace(language, {
      // Whoever asks for these is traced again when any file comes or goes.
      get paths(): string[] {
        return own(project.filesWith("routeMentions"));
      },
      entries,
      whole,
      outline: (path) => project.notes("routeOutline", path) ?? whole(path),
      mentioning: (names) => own(project.filesListing("routeMentions", names)),
      offers: project.offers,
      resolve: project.resolve,
      readText: project.readText,
    });
    const facts = endpointsOf(program).flatMap((endpoint) => {
      const [route, guards] = [routeFact(endpoint), guardsOf(program, endpoint)];
      if (guards.length === 0) return [route];
      return [route, { ...guardFact(route, guards), guardCode: digestOfGuards(program, guards) }];
    });
    for (const remark of program.limits.remarks()) project.remark(remark);
    for (const file of program.unreadable) project.cannotRead(file);
    return facts;
  });

function routeFact({ method, path: full, route: { site, handler, formerly } }: Endpoint): RawFact {
  const { path } = site.scope.file;
  const isLocal = handler?.kind === "function" && handler.scope.file.path === path;
  const symbol = (isLocal ? symbolOf(handler) : undefined) ?? enclosingSymbol(site.scope);
  const name = `${method} ${full.text}`;
  return {
    type: "business_process",
    extractor: "api-paths",
    source: "code-extractor",
    name,
    content: name,
    path,
    line: site.line,
    ...symbol && { symbol },
    ...viaOf(full.via, path),
    ...formerly && { formerly: formerly.map((it) => it.includes(" ") ? it : `${it} ${full.text}`) },
  };
}

function guardFact({ formerly: _, ...route }: RawFact, guards: readonly Guard[]): RawFact {
  const listed = (waives: boolean, verb: string): string[] => {
    const texts = guards.filter((guard) => guard.waives === waives).map(({ text }) => text);
    return texts.length > 0 ? [`${verb} ${texts.sort().join(", ")}`] : [];
  };
  const files = guards.flatMap(({ site, source }) => [
    site.scope.file.path,
    ..."scope" in source ? [source.scope.file.path] : [],
  ]);
  return {
    ...route,
    type: "business_rule",
    extractor: "route-guards",
    name: `Guards of ${route.name}`,
    content: [...listed(false, "requires"), ...listed(true, "is marked")].join("; "),
    ...viaOf([...route.via ?? [], ...files], route.path),
  };
}

function viaOf(files: readonly string[], own: string): Pick<RawFact, "via"> {
  const via = [...new Set(files)].filter((file) => file !== own).sort();
  return via.length > 0 ? { via } : {};
}

function symbolOf({ name, declaration, scope }: Closure): string | undefined {
  if (scope.frame.closure || !name) return undefined;
  return qualify(declaration?.owner ?? scope.frame.owner?.name, name);
}

function enclosingSymbol({ frame }: Scope): string | undefined {
  if (!frame.closure) return frame.owner?.name;
  return symbolOf(frame.closure) ?? enclosingSymbol(frame.closure.scope);
}
