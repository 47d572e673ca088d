import { posix } from "node:path";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import { text } from "../code/routes/values.ts";
import { exportsAt } from "./_files.ts";
import { ANY, HTTP_METHODS } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const SERVER_FILE =
  /(?:^|\/)src\/routes((?:\/[^/]+)*)\/\+(server|page\.server|layout\.server)\.[jt]s$/;

/** The `load` of each layout round a page, which runs before the page's own. */
function layoutsOf(program: Program, page: string): Middleware[] {
  return program.sources.entries.flatMap((file) => {
    const folder = posix.dirname(file);
    if (SERVER_FILE.exec(file)?.[2] !== "layout.server" || !page.startsWith(`${folder}/`)) {
      return [];
    }
    const { value, call } = exportsAt(program, file).get("load") ?? {};
    const alias = `${posix.basename(folder)}/+layout`;
    return value?.kind === "function" && call?.middleware([{ ...value, alias }]) || [];
  });
}

function declare(program: Program, file: string, router: Router): void {
  const [, folders = "", kind] = SERVER_FILE.exec(file) ?? [];
  const path = folders.replace(/\/\([^/]*\)(?=\/|$)/g, "") || "/";
  for (const [name, { value: handler, call }] of exportsAt(program, file)) {
    if (kind === "server" && (HTTP_METHODS.includes(name) || name === "fallback")) {
      call.route(router, {
        methods: [name === "fallback" ? ANY : name],
        path: text(path),
        handler,
      });
    }
    if (kind !== "page.server") continue;
    if (name === "load") {
      call.route(router, {
        methods: ["GET"],
        path: text(path),
        handler,
        middleware: layoutsOf(program, file),
      });
    }
    for (
      const [key, action] of name === "actions" && handler.kind === "object" ? handler.fields : []
    ) {
      const at = text(key === "default" ? path : `${path}?/${key}`);
      call.route(router, { methods: ["POST"], path: at, handler: action });
    }
  }
}

/** SvelteKit: endpoints, and the `load` and form actions of pages that have a server side. */
export function svelteKit(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    files: SERVER_FILE,
    finish(program) {
      const router = new Router(framework, "app");
      for (const file of program.sources.entries) {
        if (SERVER_FILE.test(file)) declare(program, file, router);
      }
    },
  };
  return framework;
}
