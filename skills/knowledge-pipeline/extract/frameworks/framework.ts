import type { Call } from "../code/routes/call.ts";
import type { Endpoint } from "../code/routes/endpoints.ts";
import type { Program } from "../code/routes/program.ts";
import type { Middleware, Router } from "../code/routes/router.ts";
import type { Instance, Value } from "../code/routes/values.ts";

/**
 * What one framework's calls and annotations mean. A hook that gives nothing passes.
 *
 * To add one, write it in this folder and list it in `table.ts`. The interpreter in
 * `../code/routes/` knows no framework or language. `scripts/eval/routes.ts` compares the result
 * with lists of true routes.
 */
export interface Framework {
  /**
   * How a prefix and a path go together: with one slash between them (`slashed`), the same but with
   * the path `/` meaning the prefix itself (`trimmed`), end to end (`literal`), or as the names of
   * procedures do (`dotted`).
   */
  joining: "slashed" | "trimmed" | "literal" | "dotted";
  /**
   * The code at which tracing starts: any mention of a name (`Hono`, `gin.New`), a call with at
   * least some arguments (`include_router/1`), or an annotation (`@Get`). A method that much else has
   * too (`.get/2`) counts on what looks like a router, and in files that a router reaches.
   */
  signs?: readonly string[];
  /** The files at which it starts whatever they hold. */
  files?: RegExp;
  /** The files in no language that it reads settings from. */
  settingsFiles?: RegExp;
  /** Loads a library that it reads those with. */
  load?(): Promise<void>;
  /** Its packages, which are libraries even in a repository that holds their source. */
  packages?: RegExp;
  /** What its usual names mean where nothing declares them, as under `from flask import *`. */
  usualNames?: Record<string, string>;
  /** Which routes a router's middleware covers, by when they are added. The default is all. */
  middlewareCovers?: "later" | "earlier";
  /** Whether a router is itself a handler, so that functions and structs may wrap one. */
  isWrapped?: boolean;
  /** A call of a function or constructor from outside the project. */
  callLibrary?(call: Call): Value | undefined;
  /** A call of a method on one of this framework's routers. By default it gives the router. */
  callRouter?(router: Router, call: Call): Value | undefined;
  /** A call that could not be followed, but may show by its shape that it declares a route. */
  callUnknown?(call: Call): Value | undefined;
  /** A property of one of this framework's routers. */
  property?(router: Router, name: string): Value | undefined;
  /** A constant or setting that is read from a library or from something unknown. */
  read?(name: string, program: Program): Value | undefined;
  /** A literal of a library's struct. */
  literal?(type: string, fields: Instance): Value | undefined;
  /** A router for a variable of which only the type is known. */
  routerOfType?(type: string): Router | undefined;
  /** Declares the routes that come from annotations or file names, once all code is traced. */
  finish?(program: Program): void;
  /** Middleware that is on no router, such as rules by path. Asked of every endpoint, after that. */
  middlewareFor?(endpoint: Endpoint, program: Program): Middleware[];
  /** The middleware in an annotation that only lists some, as `@UseGuards(A, B)` does. */
  listedIn?(annotation: Call): Middleware[] | undefined;
}
