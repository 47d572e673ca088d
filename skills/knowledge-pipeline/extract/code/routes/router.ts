/** What tracing finds: routers, and the routes, mounts and middleware on them. */
import type { Node } from "../../../../../lib/model/form.ts";
import type { Framework } from "../../frameworks/framework.ts";
import type { Scope } from "./scope.ts";
import { type Class, type Text, text, type Value } from "./values.ts";

/**
 * What it means for a router to be mounted nowhere: an `app` is then served at the root, a `part`
 * has an unknown prefix, and a router that can be `either` is judged by the rest of the project.
 */
export type Role = "app" | "part" | "either";

/** Where something is declared. */
export interface Site {
  scope: Scope;
  line: number;
}

/** Which of the routes under a router something applies to. */
export interface Reach {
  /** Patterns below the router, in which `*` is one segment and `**` any number. */
  paths?: Text[];
  except?: Text[];
  methods?: string[];
}

/** Something that runs before a handler, and may turn out to be a guard. */
export interface Middleware extends Reach {
  /** A function, a class, the result of a call, or text that names it. */
  value: Value;
  site: Site;
  /** `guard` whatever it is called, or one that `lifts` the inherited guard of its name. */
  role?: "guard" | "lifts";
  /** The setting that it belongs to. See {@link overriding}. */
  setting?: string;
}

/** The guards of a setting that each level may set anew, even to none. */
export function overriding(setting: string, values: Value[], site: Site): Middleware[] {
  const guards = values.map((value): Middleware => ({ value, site, setting, role: "guard" }));
  return [{ value: text(""), site, setting, role: "lifts" }, ...guards];
}

/** One router inside another. */
export interface Mount {
  parent: Router;
  prefix: Text;
  scope: Scope;
  /** How much middleware the parent had by then. */
  position: number;
  /** Whether `prefix` takes the place of the child's own. */
  overrides?: boolean;
}

/** A handler on a router. */
export interface Route {
  router: Router;
  methods: string[];
  path: Text;
  site: Site;
  /** How much middleware the router had by then. */
  position: number;
  handler?: Value;
  middleware: Middleware[];
  /** Methods, or whole names, that the first release gave it by mistake. Their going is no drift. */
  formerly?: string[];
  /** The decorator that declares it. Those above it wrap a function that is never served. */
  decorator?: Node;
}

/** A handler that waits for a path, as those of Axum's `get(a).post(b)` do. */
export interface Waiting {
  methods: string[];
  handler?: Value;
}

/** Anything that holds routes under a prefix: an application, group, scope or resource. */
export class Router {
  readonly kind = "router";
  readonly mounts: Mount[] = [];
  readonly middleware: Middleware[] = [];
  readonly waiting: Waiting[] = [];
  prefix = text("");
  /** The first variable that held it. */
  name = "";
  /** Whether a router that was made elsewhere was mounted on it, found or not. */
  isParent = false;
  /** The router that it is a copy of, and whose mounts are its own too. */
  original: Router | undefined;
  /** The project's subclass that it is an instance of. */
  of: Class | undefined;

  /** `variety` says which of its framework's kinds of router it is, where they differ. */
  constructor(readonly framework: Framework, public role: Role, public variety = "") {}
}
