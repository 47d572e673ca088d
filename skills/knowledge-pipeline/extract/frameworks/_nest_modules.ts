import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import {
  type Class,
  type Closure,
  fieldOf,
  itemsOf,
  joined,
  type Text,
  text,
  type Value,
} from "../code/routes/program/values.ts";

/** The decorators of NestJS on a class or method that have one of some names. */
export function decorator(
  program: Program,
  target: Class | Closure,
  word: RegExp,
): Call[] {
  return program.calls.annotationsOf(target)
    .filter((call) => call.name.startsWith("@nestjs/") && word.test(call.word));
}

/** Which module declares each controller, which modules each imports, and their router paths. */
export class ModuleGraph {
  readonly owners = new Map<Value, Value[]>();
  readonly #imports = new Map<Value, Value[]>();
  readonly #paths = new Map<Value, Text[]>();

  constructor(program: Program) {
    for (const module of program.classes.all) {
      const options = decorator(program, module, /^Module$/)[0]?.args[0];
      for (const controller of itemsOf(fieldOf(options, "controllers"))) {
        this.owners.set(controller, [...this.owners.get(controller) ?? [], module]);
      }
      const imports = itemsOf(fieldOf(options, "imports"));
      this.#imports.set(module, imports.map((each) => fieldOf(each, "module") ?? each));
      for (const each of imports) this.#addPaths(fieldOf(each, ROUTES), text(""));
    }
  }

  pathsOf(controller: Class): Text[] {
    return this.owners.get(controller)?.flatMap((module) => this.#paths.get(module) ?? text("")) ??
      [text("")];
  }

  reachableFrom(root: Value | undefined): Set<Value> {
    const reached = new Set(itemsOf(root));
    for (const module of reached) {
      for (const each of this.#imports.get(module) ?? []) reached.add(each);
    }
    return reached;
  }

  #addPaths(routes: Value | undefined, base: Text): void {
    for (const route of itemsOf(routes)) {
      const path = joined([base, fieldOf(route, "path") ?? text("")], "/");
      const module = fieldOf(route, "module") ?? route;
      this.#paths.set(module, [...this.#paths.get(module) ?? [], path]);
      this.#addPaths(fieldOf(route, "children"), path);
    }
  }
}

/** The field in which the argument of `RouterModule.register` is kept. */
export const ROUTES = "router module";
