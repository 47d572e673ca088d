import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import type { Class, Closure } from "../code/routes/program/values.ts";

/** The first annotation with one of some names, on the first of `targets` that has one. */
export function annotation(
  program: Program,
  targets: (Class | Closure)[],
  word: RegExp,
): Call | undefined {
  return targets.flatMap((target) => program.calls.annotationsOf(target))
    .find((call) => word.test(call.word));
}

/** Each method of a class, as its declarations from the class itself up to its interfaces. */
export function inheritedMethods(program: Program, type: Class): Closure[][] {
  const lineage = program.classes.ownLineage(type);
  const methods = new Map<string, Closure[]>();
  for (const each of lineage) {
    // Overloads of one length are told apart by their order.
    const overloads = Map.groupBy(
      each.methods,
      ({ step }) => `${step.name}/${step.params?.length}`,
    );
    for (const [signature, declared] of overloads) {
      for (const [index, method] of declared.entries()) {
        const key = `${signature}/${index}`;
        methods.set(key, [...methods.get(key) ?? [], method]);
      }
    }
  }
  return [...methods.values()];
}
