import type { Resolve } from "../../extractor.ts";
import type { Framework } from "../../../frameworks/framework.ts";
import type { Notes } from "../notes.ts";
import { Calls } from "./calls.ts";
import { Classes } from "./classes.ts";
import { Evaluator } from "./evaluator.ts";
import { ReachedLimits } from "./limits.ts";
import { Modules } from "./modules.ts";
import type { Mount, Route, Router } from "./router.ts";
import { Trials } from "./trials.ts";
import type { Value } from "./values.ts";

/** What a program is made from. */
export interface ProgramOptions {
  family: string;
  notes: ReadonlyMap<string, Notes>;
  resolve: Resolve;
  frameworks: Framework[];
  /** Reads a settings file of the project. */
  readText: (path: string) => string | undefined;
}

/**
 * The files of one language, traced as if they were starting up. Nothing of the project is
 * executed: the trace knows strings, lists, objects, functions and routers, and takes every branch.
 */
export class Program {
  readonly family: string;
  readonly frameworks: Framework[];
  readonly readText: ProgramOptions["readText"];
  readonly routes: Route[] = [];
  /** Mounts of routers that could not be found. */
  readonly lostMounts: Mount[] = [];
  readonly limits: ReachedLimits = new ReachedLimits();
  /** The library name that each of the frameworks' usual names stands for. */
  readonly usualNames: ReadonlyMap<string, string>;
  readonly modules: Modules;
  readonly evaluator: Evaluator = new Evaluator(this);
  readonly calls: Calls = new Calls(this);
  readonly classes: Classes = new Classes(this);
  readonly trials: Trials = new Trials(this);

  constructor(options: ProgramOptions) {
    this.family = options.family;
    this.frameworks = options.frameworks;
    this.readText = options.readText;
    this.usualNames = new Map(
      options.frameworks.flatMap(({ usualNames = {} }) => Object.entries(usualNames)),
    );
    this.modules = new Modules(this, options);
  }

  /** Fills `routes`. */
  trace(): void {
    this.modules.loadAll();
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

  /** The router that a value is or, as a Go handler may, wraps. */
  routerIn(value: Value | undefined): Router | undefined {
    if (value?.kind === "router") return value;
    if (value?.kind !== "object" || this.family !== "go") return undefined;
    return [...value.fields.values()].find((field) => field.kind === "router");
  }
}
