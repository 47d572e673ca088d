import type { Framework } from "../../../frameworks/framework.ts";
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

/** One router inside another. */
export interface Mount {
  parent: Router;
  prefix: Text;
  scope: Scope;
  /** Whether `prefix` takes the place of the child's own. */
  overrides?: boolean;
}

/** A handler on a router. */
export interface Route {
  router: Router;
  methods: string[];
  path: Text;
  site: Site;
  handler?: Value;
}

/** Anything that holds routes under a prefix: an application, group, scope or resource. */
export class Router {
  readonly kind = "router";
  readonly mounts: Mount[] = [];
  /** Handlers that wait for a path, as those of Axum's `get(a).post(b)` do. */
  readonly endpoints: { methods: string[]; handler?: Value }[] = [];
  prefix = text("");
  /** Which of its framework's kinds of router it is, where they differ in their methods. */
  variety = "";
  /** Whether a router that was made elsewhere was mounted on it, found or not. */
  isParent = false;
  /** The router that it is a copy of, and whose mounts are its own too. */
  original: Router | undefined;
  /** The project's subclass that it is an instance of. */
  of: Class | undefined;

  constructor(readonly framework: Framework, public role: Role) {}
}
