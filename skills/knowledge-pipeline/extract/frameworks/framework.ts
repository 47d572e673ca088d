import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import type { Router } from "../code/routes/program/router.ts";
import type { Instance, Value } from "../code/routes/program/values.ts";

/** What one framework's calls and annotations mean. A hook that gives nothing passes. */
export interface Framework {
  /**
   * How a prefix and a path go together: with one slash between them (`slashed`), the same but with
   * the path `/` meaning the prefix itself (`trimmed`), or end to end (`literal`).
   */
  joining: "slashed" | "trimmed" | "literal";
  /** Its packages, which are libraries even in a repository that holds their source. */
  packages?: RegExp;
  /** What its usual names mean where nothing declares them, as under `from flask import *`. */
  usualNames?: Record<string, string>;
  /** Properties of a router that stand for the router. */
  aliases?: string[];
  /** A call of a function or constructor from outside the project. */
  callLibrary?(call: Call): Value | undefined;
  /** A call of a method on one of this framework's routers. By default it gives the router. */
  callRouter?(router: Router, call: Call): Value | undefined;
  /** A call that could not be followed, but may show by its shape that it declares a route. */
  callUnknown?(call: Call): Value | undefined;
  /** A constant or setting that is read from a library or from something unknown. */
  read?(name: string, program: Program): Value | undefined;
  /** A literal of a library's struct. */
  literal?(type: string, fields: Instance): Value | undefined;
  /** A router for a variable of which only the type is known. */
  routerOfType?(type: string): Router | undefined;
  /** Declares the routes that come from annotations or file names, once all code is traced. */
  finish?(program: Program): void;
}
