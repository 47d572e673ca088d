import type { Program } from "./program.ts";
import { Router, type Site } from "./router.ts";
import { asText, itemsOf, joined, text, type Value } from "./values.ts";

/** What a call is made of. */
export interface CallParts {
  /** A method's name, or the whole name of a library function. */
  name: string;
  args: Value[];
  named?: ReadonlyMap<string, Value>;
  receiver?: Value;
  /** What it decorates, if it is a decorator. */
  decorated?: Value;
  site: Site;
}

/** What {@link Call.route} declares. */
export interface RouteOptions {
  methods: string[];
  /** One path or a list of them. Nothing means the router's own. */
  path?: Value;
  handler?: Value;
}

/** A call or an annotation as a framework sees it, with the means to declare what it does. */
export class Call {
  readonly name: string;
  readonly args: Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly receiver: Value | undefined;
  readonly decorated: Value | undefined;
  readonly site: Site;

  constructor(readonly program: Program, parts: CallParts) {
    this.name = parts.name;
    this.args = parts.args;
    this.named = parts.named ?? new Map();
    this.receiver = parts.receiver;
    this.decorated = parts.decorated;
    this.site = parts.site;
  }

  /** The name without its package. */
  get word(): string {
    return this.name.slice(this.name.lastIndexOf(".") + 1);
  }

  /** An argument that may be given by position or under one of some names. */
  argument(position: number, ...names: string[]): Value | undefined {
    return names.map((name) => this.named.get(name)).find(Boolean) ?? this.args[position];
  }

  route(router: Router, { methods, path = text(""), handler }: RouteOptions): Router {
    for (const each of itemsOf(path)) {
      // This is a helper for declaring routes, and no caller of it was found.
      if (each.kind === "unknown" && each.parameter) continue;
      this.program.routes.push({
        router,
        methods,
        path: each.kind === "unknown" && each.from ? joined([each, each.from]) : asText(each),
        site: this.site,
        handler,
      });
    }
    return router;
  }

  /** Mounts a router, or each of a list, under one prefix or each of a list. */
  mount(
    parent: Router,
    child: Value | undefined,
    { prefix = text(""), overrides }: { prefix?: Value; overrides?: boolean } = {},
  ): Router {
    for (const router of itemsOf(child).map((each) => this.program.routerIn(each))) {
      if (!router || router === parent) continue;
      for (const each of itemsOf(prefix)) {
        router.mounts.push({ parent, prefix: asText(each), scope: this.site.scope, overrides });
      }
    }
    return parent;
  }

  /** Mounts what can only be a router. If it was not found, no router nearby is surely an app. */
  mountRouter(parent: Router, child: Value | undefined, prefix: Value | undefined): Router {
    const isLost = child && child.kind !== "library" && !this.program.routerIn(child);
    parent.isParent = true;
    if (isLost) {
      this.program.lostMounts.push({ parent, prefix: asText(prefix), scope: this.site.scope });
    }
    return this.mount(parent, child, { prefix });
  }

  /** Gives a path on `router` to the handlers that wait for one. */
  routeEndpoints(router: Router, waiting: Value | undefined, path: Value | undefined): Router {
    const endpoints = waiting?.kind === "router" ? waiting.endpoints : [{ methods: ["ANY"] }];
    for (const endpoint of endpoints) this.route(router, { ...endpoint, path });
    return router;
  }

  /** Makes a router under `parent`. */
  group(parent: Router, prefix?: Value, variety = ""): Router {
    const group = new Router(parent.framework, "part");
    group.variety = variety;
    this.mount(parent, group, { prefix });
    return group;
  }

  /** Calls a function of the project, as the framework would. */
  invoke(callee: Value | undefined, ...args: Value[]): Value {
    return this.program.calls.apply(
      callee,
      new Call(this.program, { name: "", args, site: this.site }),
    );
  }
}
