/** Guards that are calls in a handler's body, as `authorize @post` and `Gate::authorize(…)` are. */
import type { Node } from "../../../../lib/model/form.ts";
import { is, lastName, walk } from "../../../../lib/model/nodes.ts";
import { render } from "../../../../lib/model/render.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import type { Middleware } from "../code/routes/router.ts";
import { type Closure, text, type Value } from "../code/routes/values.ts";

/** The calls of some names in a handler, each with the abilities that it names. */
export function checksIn({ modules }: Program, handler: Closure, names: RegExp): Middleware[] {
  const found: Middleware[] = [];
  walk(modules.bodyOf(handler), (node) => {
    const name = lastName(node);
    if (node.kind !== "call" || !names.test(name)) return;
    const args = node.args.flatMap(abilityIn);
    found.push({
      value: { kind: "library", name, madeBy: { name, args } },
      site: { scope: handler.scope, line: node.line ?? 1 },
      role: "guard",
    });
  });
  return found;
}

/** A word or a class's constant. A sentence is the message of the refusal. */
function abilityIn(argument: Node): Value[] {
  if (typeof argument === "string") return /\s/.test(argument) ? [] : [text(argument)];
  const name = is(argument, "access") ? argument.name : "";
  return /^[A-Z]/.test(name) ? [{ kind: "library", name }] : [];
}

/** Some named arguments of a call as they are written, which is how a guard shows them. */
export function spelled({ node }: Call, names: readonly string[]): Map<string, Value> {
  const named = is(node, "call") ? node.named ?? [] : [];
  return new Map(
    named.filter(([name]) => names.includes(name)).map(([name, value]) => {
      const written = typeof value === "string" ? value : render(value);
      return [name, { ...text(written), literal: true }];
    }),
  );
}
