import { type Middleware, Router } from "../code/routes/router.ts";
import { isOpaque, makingOf, object, text, type Value } from "../code/routes/values.ts";
import { exportsAt } from "./_files.ts";
import { extended, middlewareOf } from "./_procedures.ts";
import type { Framework } from "./framework.ts";

const DIRECTIVE = "use server";
const MAKES_BUILDER = /^(?:next-safe-action\.createSafeActionClient|zsa\.createServerAction)$/;

/** React's server actions: what a `"use server"` file exports, plain or made by a builder. */
export function serverActions(): Framework {
  const built = new Map<Value, { handler?: Value; middleware: Middleware[] }>();
  const framework: Framework = {
    joining: "dotted",
    signs: [DIRECTIVE],
    callLibrary({ name, word, args }) {
      if (/^next-safe-action\..*define$/.test(name) && word === "define") return args[0];
      return MAKES_BUILDER.test(name) ? new Router(framework, "part") : undefined;
    },
    callRouter(builder, call) {
      if (call.name === "use") return extended(builder, call);
      if (!/^(?:action|stateAction|handler)$/.test(call.name)) return undefined;
      const action = object([]);
      built.set(action, { handler: call.args[0], middleware: middlewareOf(builder) });
      return action;
    },
    finish(program) {
      const root = new Router(framework, "app");
      for (const file of program.sources.entries) {
        if (!program.modules.load(file)?.file.form.body.includes(DIRECTIVE)) continue;
        for (const [name, { value, call }] of exportsAt(program, file)) {
          const isAction = built.has(value) || value.kind === "function" ||
            (isOpaque(value) && makingOf(value));
          const served = built.get(value) ?? { handler: value };
          if (isAction) call.route(root, { methods: ["ACTION"], path: text(name), ...served });
        }
      }
    },
  };
  return framework;
}
