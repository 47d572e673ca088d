import type { Node } from "../../../../../lib/model/form.ts";
import { ownName } from "../../../../../lib/model/nodes.ts";
import type { Program } from "./program.ts";
import { type Middleware, Router, type Site } from "./router.ts";
import { asText, itemsOf, joined, type Making, text, type Value } from "./values.ts";

/** What a call is made of. */
export interface CallParts extends Making {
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
  /** Its annotations, those of its class and the calls that wrap it count as middleware. */
  handler?: Value;
  middleware?: Middleware[];
  formerly?: string[];
}

/** How some middleware applies. */
export type MiddlewareOptions = Omit<Middleware, "value" | "site">;

/** A call or an annotation as a framework sees it, with the means to declare what it does. */
export class Call {
  readonly name: string;
  readonly args: Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly callee: Value | undefined;
  readonly receiver: Value | undefined;
  readonly decorated: Value | undefined;
  readonly node: Node | undefined;
  readonly site: Site;

  constructor(readonly program: Program, parts: CallParts) {
    this.name = parts.name;
    this.args = parts.args;
    this.named = parts.named ?? NO_NAMES;
    this.callee = parts.callee;
    this.receiver = parts.receiver;
    this.decorated = parts.decorated;
    this.node = parts.node;
    this.site = parts.site;
  }

  /** The name without its package. */
  get word(): string {
    return ownName(this.name);
  }

  /** The file that it is written in. */
  get path(): string {
    return this.site.scope.file.path;
  }

  /** The call itself as a value, for one that stands for a guard, as `hasRole("A")` does. */
  get itself(): Value {
    return { kind: "library", name: this.name, madeBy: this };
  }

  /** An argument that may be given by position or under one of some names. */
  argument(position: number, ...names: string[]): Value | undefined {
    return names.map((name) => this.named.get(name)).find(Boolean) ?? this.args[position];
  }

  /** Some values, or lists of them, as middleware that is added here. */
  middleware(values: (Value | undefined)[], options: MiddlewareOptions = {}): Middleware[] {
    return values.flatMap(itemsOf).flatMap(itemsOf)
      .map((value) => ({ ...options, value, site: this.site }));
  }

  /** Adds middleware to a router. */
  use(router: Router, values: (Value | undefined)[], options?: MiddlewareOptions): Router {
    for (const each of this.middleware(values, options)) router.middleware.push(each);
    return router;
  }

  route(router: Router, { path = text(""), middleware = [], ...rest }: RouteOptions): Router {
    for (const each of itemsOf(path)) {
      // This is a helper for declaring routes, and no caller of it was found.
      if (each.kind === "unknown" && each.parameter) continue;
      this.program.routes.push({
        ...rest,
        router,
        path: each.kind === "unknown" && each.from ? joined([each, each.from]) : asText(each),
        site: this.site,
        position: router.middleware.length,
        middleware,
        decorator: this.decorated && this.node,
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
    const [{ scope }, position] = [this.site, parent.middleware.length];
    for (const router of itemsOf(child).map((each) => this.program.routerIn(each))) {
      if (!router || router === parent) continue;
      for (const each of itemsOf(prefix)) {
        router.mounts.push({ parent, prefix: asText(each), scope, position, overrides });
      }
    }
    return parent;
  }

  /** Mounts what can only be a router. If it was not found, no router nearby is surely an app. */
  mountRouter(parent: Router, child: Value | undefined, prefix: Value | undefined): Router {
    parent.isParent = true;
    if (child && child.kind !== "library" && !this.program.routerIn(child)) {
      this.program.lostMounts.push({ parent, prefix: asText(prefix), scope: this.site.scope });
    }
    return this.mount(parent, child, { prefix });
  }

  /** Gives a path on `router` to the handlers that wait for one, with their middleware. */
  routeWaiting(router: Router, holder: Value | undefined, path: Value | undefined): Router {
    if (holder?.kind !== "router") return this.route(router, { methods: ["ANY"], path });
    const { waiting, middleware } = holder;
    for (const each of waiting) this.route(router, { ...each, path, middleware });
    return router;
  }

  /** Makes a router under `parent`. */
  group(parent: Router, prefix?: Value, variety = ""): Router {
    const group = new Router(parent.framework, "part", variety);
    this.mount(parent, group, { prefix });
    return group;
  }

  /** Calls a function of the project, as the framework would. */
  invoke(callee: Value | undefined, ...args: Value[]): Value {
    const call = new Call(this.program, { name: "", args, callee, site: this.site });
    return this.program.calls.apply(callee, call, { always: true });
  }

  /**
   * Runs a block, or the top level of a module, with `router` as the program's `enclosing` one.
   * That is for frameworks whose calls name no router, and mean the group that they stand in.
   */
  inside(router: Router, body: Value | undefined, ...args: Value[]): Router {
    const outer = this.program.enclosing;
    this.program.enclosing = router;
    if (body?.kind === "module") this.program.modules.runAfresh(body.files[0]);
    else this.invoke(body, ...args);
    this.program.enclosing = outer;
    return router;
  }
}

const NO_NAMES: ReadonlyMap<string, Value> = new Map();
