/** Works out every method and full path that is served, with the middleware on the way to it. */
import type { Framework } from "../../frameworks/framework.ts";
import { MAX_PREFIXES } from "./limits.ts";
import type { Program } from "./program.ts";
import type { Middleware, Reach, Route, Router } from "./router.ts";
import { type Text, text, UNRESOLVED } from "./values.ts";

/** One method and full path of a route. */
export interface Endpoint {
  method: string;
  path: Text;
  route: Route;
  /** From the outermost router inwards. */
  middleware: Middleware[];
}

/** One of the places at which a router is served. */
interface Placement {
  prefix: Text;
  /** The middleware of the routers round it, with its patterns made whole. */
  inherited: Middleware[];
}

const PARAMETER = /^(?::\w|\{.*\}$|<(?!unresolved>).*>$|\[.*\]$)/;

/** The endpoints of a traced program. A file gives each method and path once. */
export function endpointsOf(program: Program): Endpoint[] {
  const placements = new Placements(program);
  const declarations = Map.groupBy(
    program.routes.filter(({ site }) => site.scope.counts),
    ({ site, methods, path }) => `${site.scope.file.path}:${site.line}:${methods}:${path.text}`,
  );
  const endpoints = new Map<string, Endpoint>();
  for (const routes of declarations.values()) {
    const found = routes.flatMap((route) => placements.endpointsOf(route));
    const paths = new Set(found.map(({ path }) => path.text));
    for (const endpoint of found) {
      const { method, path, route } = endpoint;
      const key = `${route.site.scope.file.path}\0${method} ${path.text}`;
      if (isKnownBetter(path.text, paths) || saysNothing(endpoint) || endpoints.has(key)) continue;
      endpoints.set(key, endpoint);
    }
  }
  return [...endpoints.values()];
}

/** Whether an endpoint is within some patterns and methods. */
export function reaches(
  { paths, except, methods }: Reach,
  { method, path }: Pick<Endpoint, "method" | "path">,
): boolean {
  const fits = (pattern: Text): boolean => matches(segmentsOf(pattern), segmentsOf(path));
  return (!methods || methods.includes(method) || methods.includes("ANY")) &&
    (paths?.some(fits) ?? true) && !except?.some(fits);
}

const segmentsByText = new WeakMap<Text, string[]>();

function segmentsOf(path: Text): string[] {
  const segments = segmentsByText.get(path) ?? path.text.split("/").filter(Boolean);
  segmentsByText.set(path, segments);
  return segments;
}

function matches(pattern: string[], path: string[]): boolean {
  const open = pattern.indexOf("**");
  if (open < 0) return pattern.length === path.length && fitsFrom(0, pattern, path);
  // What follows a second `**` is not looked at, which keeps this linear.
  const tail = pattern.includes("**", open + 1) ? [] : pattern.slice(open + 1);
  return path.length >= open + tail.length && fitsFrom(0, pattern.slice(0, open), path) &&
    fitsFrom(path.length - tail.length, tail, path);
}

function fitsFrom(offset: number, pattern: string[], path: string[]): boolean {
  return pattern.every((wanted, at) => {
    const segment = path[offset + at];
    if (!wanted.includes("*")) return wanted === segment || PARAMETER.test(wanted);
    const [start, end] = wanted.split("*");
    return segment.startsWith(start) && segment.endsWith(end);
  });
}

/** Code that is traced both with and without its caller is reported the way that is known. */
function isKnownBetter(path: string, others: ReadonlySet<string>): boolean {
  if (!path.startsWith(UNRESOLVED)) return false;
  const known = path.slice(UNRESOLVED.length);
  return others.values().some((other) => other !== path && other.endsWith(known));
}

/** A helper that was tried without its arguments has only shown that it declares something. */
function saysNothing({ route, path }: Endpoint): boolean {
  const { closure } = route.site.scope.frame;
  if (!closure?.func.parameters.length || closure.use.called) return false;
  return route.path.text.includes(UNRESOLVED) && !/[^/]/.test(path.text.replaceAll(UNRESOLVED, ""));
}

class Placements {
  /** The frameworks in which a router that was not found is mounted under some prefix. */
  readonly #withLostMounts: ReadonlySet<Framework> = new Set();
  readonly #known = new Map<Router, Placement[]>();

  constructor(private readonly program: Program) {
    const prefixed = program.lostMounts.filter(({ parent, prefix, scope }) =>
      scope.counts &&
      [prefix, ...this.#of(parent).map((it) => it.prefix)].some(({ text }) => /[^/]/.test(text))
    );
    this.#withLostMounts = new Set(prefixed.map(({ parent }) => parent.framework));
    this.#known.clear();
  }

  endpointsOf(route: Route): Endpoint[] {
    const { router, router: { framework } } = route;
    return this.#of(router).flatMap((placement) => {
      const path = fullPath(placement.prefix, route.path, framework);
      const inherited = middlewareAt(router, placement, route.position);
      return route.methods.map((method) => {
        const endpoint = { method, path, route, middleware: [] };
        const global = this.program.frameworks
          .flatMap((each) => each.middlewareFor?.(endpoint, this.program) ?? []);
        const middleware = [...inherited, ...global, ...route.middleware];
        return { ...endpoint, middleware: middleware.filter((it) => reaches(it, endpoint)) };
      });
    });
  }

  #of(router: Router): Placement[] {
    const known = this.#known.get(router);
    if (known) return known;
    // A router that is mounted inside itself meets this entry.
    this.#known.set(router, []);
    const mounts = [...router.mounts, ...router.original?.mounts ?? []]
      .filter(({ scope }) => scope.counts);
    const mounted = mounts.flatMap(({ parent, prefix, scope, overrides, position }) =>
      this.#of(parent).map((outer) => {
        const isIndex = prefix.text === "/" && parent.framework.joining === "trimmed";
        const own = text(isIndex ? "" : prefix.text, [...prefix.via, scope.file.path]);
        const at = join(outer.prefix, own, parent.framework);
        return {
          prefix: overrides ? at : join(at, router.prefix, router.framework),
          inherited: middlewareAt(parent, outer, position),
        };
      })
    );
    const root = text(this.#isRoot(router) ? "" : UNRESOLVED);
    const alone = { prefix: join(root, router.prefix, router.framework), inherited: [] };
    const all = mounted.length > 0 ? mounted : [alone];
    const placements = [...new Map(all.map((each) => [each.prefix.text, each])).values()];
    if (placements.length > MAX_PREFIXES) {
      this.program.limits.add("prefixes", mounts[0].scope.file.path);
      placements.length = MAX_PREFIXES;
    }
    this.#known.set(router, placements);
    return placements;
  }

  #isRoot({ role, isParent, framework }: Router): boolean {
    return role === "app" ||
      (role === "either" && (isParent || !this.#withLostMounts.has(framework)));
  }
}

/** The middleware round a route or mount that was added when the router had `position` of its own. */
function middlewareAt(
  { middleware, framework }: Router,
  { prefix, inherited }: Placement,
  position: number,
): Middleware[] {
  const { middlewareCovers: covers } = framework;
  const whole = (patterns?: Text[]): Text[] | undefined =>
    patterns?.map((pattern) => text(`${prefix.text}/${pattern.text}`));
  const own = middleware.slice(covers === "earlier" ? position : 0)
    .slice(0, covers === "later" ? position : undefined)
    .filter(({ site }) => site.scope.counts)
    .map((each) =>
      !each.paths && !each.except
        ? each
        : ({ ...each, paths: whole(each.paths), except: whole(each.except) })
    );
  return [...inherited, ...own];
}

function fullPath(prefix: Text, path: Text, framework: Framework): Text {
  if (framework.joining === "dotted") return join(prefix, path, framework);
  const isIndex = path.text === "/" && framework.joining === "trimmed";
  const full = join(prefix, isIndex ? text("", path.via) : path, framework);
  return text(rooted(isIndex ? full.text.replace(/\/$/, "") : full.text), full.via);
}

function rooted(written: string): string {
  const path = written.replace(/<unresolved>(?:\/?<unresolved>)+/g, UNRESOLVED);
  if (path.startsWith(`/${UNRESOLVED}`)) return path.slice(1);
  return /^\(*\/|^\*$/.test(path) || path.startsWith(UNRESOLVED) ? path : `/${path}`;
}

function join(left: Text, right: Text, { joining }: Framework): Text {
  const via = [...left.via, ...right.via];
  if (right.text === "" || left.text === "") return text(left.text + right.text, via);
  if (joining === "dotted") return text(`${left.text}.${right.text}`, via);
  // Where paths are only put end to end, nothing says that an unknown prefix lacks its slash.
  if (joining === "literal" && !left.text.endsWith(UNRESOLVED)) {
    const overlap = left.text.endsWith("/") && right.text.startsWith("/") ? 1 : 0;
    return text(left.text + right.text.slice(overlap), via);
  }
  return text(`${left.text.replace(/\/$/, "")}/${right.text.replace(/^\//, "")}`, via);
}
