import { posix } from "node:path";
import { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import { text } from "../code/routes/values.ts";
import { exportsAt } from "./_files.ts";
import { ANY, HTTP_METHODS } from "./_methods.ts";
import type { Framework } from "./framework.ts";

const PAGE = /(?:^|\/)src\/routes((?:\/[^/]+)*)\/\+page(?:@[^/]*)?\.svelte$/;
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

/** Groups are no part of a path, and `[x+2e]` is a character that a folder's name cannot hold. */
function pathOf(folders: string): string {
  return folders.replace(/\/\([^/]*\)(?=\/|$)/g, "")
    .replace(
      /\[[xu]\+(\p{AHex}{2,5})\]/gu,
      (_, code) => String.fromCodePoint(parseInt(code, 16)),
    ) ||
    "/";
}

/** A page is served where its server's `load` is, if it has one. */
function declarePage(program: Program, file: string, router: Router): void {
  const folder = posix.dirname(file);
  const servers = ["ts", "js"].map((it) => exportsAt(program, `${folder}/+page.server.${it}`));
  const scope = program.modules.load(file);
  if (!scope || servers.some((it) => it.has("load"))) return;
  new Call(program, { name: "", args: [], site: { scope, line: 1 } }).route(router, {
    methods: ["GET"],
    path: text(pathOf(PAGE.exec(file)![1])),
    middleware: layoutsOf(program, file),
  });
}

function declare(program: Program, file: string, router: Router): void {
  const [, folders = "", kind] = SERVER_FILE.exec(file) ?? [];
  const path = pathOf(folders);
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

/** SvelteKit: endpoints, pages and their form actions. */
export function svelteKit(): Framework {
  const framework: Framework = {
    joining: "trimmed",
    files: new RegExp(`${SERVER_FILE.source}|${PAGE.source}`),
    finish(program) {
      const router = new Router(framework, "app");
      for (const file of program.sources.entries) {
        if (SERVER_FILE.test(file)) declare(program, file, router);
        else if (PAGE.test(file)) declarePage(program, file, router);
      }
    },
  };
  return framework;
}
