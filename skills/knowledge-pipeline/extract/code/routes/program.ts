import type { Language } from "../../../../../lib/languages/table.ts";
import type { Func, Module } from "../../../../../lib/model/form.ts";
import type { Framework } from "../../frameworks/framework.ts";
import { frameworksOf } from "../../frameworks/table.ts";
import type { Unreadable } from "../../source.ts";
import type { CodeProject, Resolve } from "../extractor.ts";
import { Calls } from "./calls.ts";
import { Classes } from "./classes.ts";
import { Evaluator } from "./evaluator.ts";
import { ReachedLimits } from "./limits.ts";
import { Modules } from "./modules.ts";
import type { Mount, Route, Router } from "./router.ts";
import { Signs } from "./signs.ts";
import { Trials } from "./trials.ts";
import type { Value } from "./values.ts";

const MAX_ROUNDS = 3;

/** The source files of one language, tests apart. Only what tracing reaches is asked for. */
export interface Sources {
  paths: readonly string[];
  /** The files that show a sign of a framework. */
  entries: readonly string[];
  /** A file's form. Unless it is an entry, long function bodies may be missing. */
  outline(path: string): Module | undefined;
  /** A file's form with every body. */
  whole(path: string): Module | undefined;
  /** At least the files that import or extend something of one of these names. */
  mentioning(names: ReadonlySet<string>): readonly string[];
  offers?: CodeProject["offers"];
  resolve: Resolve;
  /** Reads a settings file of the project, or lists a folder whose path ends in a slash. */
  readText(path: string): string | undefined;
}

/**
 * The files of one language, traced as if they were starting up. Nothing of the project is
 * executed: the trace knows strings, lists, objects, functions and routers, and takes every branch.
 */
export class Program {
  readonly frameworks: Framework[];
  readonly signs: Signs;
  readonly routes: Route[] = [];
  /** Mounts of routers that could not be found. */
  readonly lostMounts: Omit<Mount, "position">[] = [];
  /** The settings files that a framework needed, and could not parse. */
  readonly unreadable: Unreadable[] = [];
  readonly limits: ReachedLimits = new ReachedLimits();
  readonly modules: Modules;
  readonly evaluator: Evaluator = new Evaluator(this);
  readonly calls: Calls = new Calls(this);
  readonly classes: Classes = new Classes(this);
  readonly trials: Trials = new Trials(this);
  /** The router whose block is being run by `Call.inside`. */
  enclosing: Router | undefined;

  /** Traces the sources, which fills `routes`. */
  static trace(language: Language, sources: Sources): Program {
    let program = new Program(language, sources, new Set());
    // What was passed over cannot be taken back, so the trace starts again with what it has learnt.
    for (let round = 1; round < MAX_ROUNDS && program.trials.misjudged.size > 0; round++) {
      program = new Program(language, sources, program.followed.union(program.trials.misjudged));
    }
    return program;
  }

  /** `followed` holds functions that are known to give a router, although they show no sign. */
  private constructor(
    readonly language: Language,
    readonly sources: Sources,
    readonly followed: ReadonlySet<Func>,
  ) {
    this.frameworks = frameworksOf(language);
    this.signs = new Signs(this.frameworks);
    this.modules = new Modules(this);
    this.trials.runAll();
    for (const framework of this.frameworks) {
      this.evaluator.resetStepCount();
      framework.finish?.(this);
    }
  }

  /** The first answer that a framework gives. */
  ask<T>(question: (framework: Framework) => T | undefined): T | undefined {
    for (const framework of this.frameworks) {
      const answer = question(framework);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }

  /** The router that a value is or stands for. */
  routerIn(given: Value | undefined): Router | undefined {
    const value = given?.kind === "module" ? this.modules.defaultOf(given) : given;
    if (value?.kind !== "object") return value?.kind === "router" ? value : undefined;
    return value.fields.values().filter((field) => field.kind === "router")
      .find(({ framework }) => framework.isWrapped);
  }
}
