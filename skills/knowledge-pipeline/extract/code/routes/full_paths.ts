import type { Framework } from "../../frameworks/framework.ts";
import { MAX_PREFIXES, type ReachedLimits } from "./program/limits.ts";
import type { Program } from "./program/program.ts";
import type { Route, Router } from "./program/router.ts";
import { stillCounts } from "./program/scope.ts";
import { type Text, text, UNRESOLVED } from "./program/values.ts";

/** Works out every path at which a route is served. */
export class FullPaths {
  /** The frameworks in which a router that was not found is mounted under some prefix. */
  readonly #withLostMounts: ReadonlySet<Framework> = new Set();
  readonly #prefixes = new Map<Router, Text[]>();
  readonly #limits: ReachedLimits;

  constructor({ lostMounts, limits }: Program) {
    this.#limits = limits;
    const prefixed = lostMounts.filter(({ parent, prefix, scope }) =>
      stillCounts(scope.frame.run) &&
      [prefix, ...this.#prefixesOf(parent)].some(({ text }) => /[^/]/.test(text))
    );
    this.#withLostMounts = new Set(prefixed.map(({ parent }) => parent.framework));
    this.#prefixes.clear();
  }

  of({ router, path }: Route): Text[] {
    const { framework } = router;
    return this.#prefixesOf(router).map((prefix) => {
      const isIndex = path.text === "/" && framework.joining === "trimmed";
      const full = join(prefix, isIndex ? text("", path.via) : path, framework);
      const trimmed = isIndex ? full.text.replace(/\/$/, "") : full.text;
      return text(rooted(trimmed), full.via);
    });
  }

  #prefixesOf(router: Router): Text[] {
    const known = this.#prefixes.get(router);
    if (known) return known;
    // A router that is mounted inside itself meets this entry.
    this.#prefixes.set(router, []);
    const mounts = [...router.mounts, ...router.original?.mounts ?? []]
      .filter(({ scope }) => stillCounts(scope.frame.run));
    const mounted = mounts.flatMap(({ parent, prefix, scope, overrides }) =>
      this.#prefixesOf(parent).map((outer) => {
        const isIndex = prefix.text === "/" && parent.framework.joining === "trimmed";
        const own = text(isIndex ? "" : prefix.text, [...prefix.via, scope.file.path]);
        const at = join(outer, own, parent.framework);
        return overrides ? at : join(at, router.prefix, router.framework);
      })
    );
    const root = text(this.#isRoot(router) ? "" : UNRESOLVED);
    const all = mounted.length > 0 ? mounted : [join(root, router.prefix, router.framework)];
    const prefixes = [...new Map(all.map((each) => [each.text, each])).values()];
    if (prefixes.length > MAX_PREFIXES) {
      this.#limits.add("prefixes", mounts[0].scope.file.path);
      prefixes.length = MAX_PREFIXES;
    }
    this.#prefixes.set(router, prefixes);
    return prefixes;
  }

  #isRoot({ role, isParent, framework }: Router): boolean {
    return role === "app" ||
      (role === "either" && (isParent || !this.#withLostMounts.has(framework)));
  }
}

function rooted(written: string): string {
  const path = written.replace(/<unresolved>(?:\/?<unresolved>)+/g, UNRESOLVED);
  if (path.startsWith(`/${UNRESOLVED}`)) return path.slice(1);
  return path.startsWith("/") || path.startsWith(UNRESOLVED) || path === "*" ? path : `/${path}`;
}

function join(left: Text, right: Text, { joining }: Framework): Text {
  const via = [...left.via, ...right.via];
  if (right.text === "" || left.text === "") return text(left.text + right.text, via);
  // Where paths are only put end to end, nothing says that an unknown prefix lacks its slash.
  if (joining === "literal" && !left.text.endsWith(UNRESOLVED)) {
    const overlap = left.text.endsWith("/") && right.text.startsWith("/") ? 1 : 0;
    return text(left.text + right.text.slice(overlap), via);
  }
  return text(`${left.text.replace(/\/$/, "")}/${right.text.replace(/^\//, "")}`, via);
}
