/** The passages of a page that still give a route that has been moved or removed. */

import type { Change } from "../../../../lib/changes/change.ts";
import { lineAt } from "../../../../lib/documents/blocks.ts";
import { UNRESOLVED } from "../../extract/code/routes/values.ts";
import type { OutdatedPassage } from "../../result.ts";
import type { Page } from "./page.ts";

const ROUTE = new RegExp(String.raw`^(?:([A-Z]+) )?(?:${UNRESOLVED})?(/\S*)$`);
const METHOD = /\b(GET|POST|PUT|PATCH|DELETE)\b/g;
const PARAMETER = /^[:{<[*]/;
const HOST = String.raw`://[\w.:-]+|[\s\`](?:[\w-]+\.)+[a-z]{2,}|localhost:\d+`;
/** What precedes a route is a host or a placeholder for one, but no further segment. */
const START = String.raw`(?<=^|[\s\`"'(}>]|[A-Z]|${HOST})`;

/** A route that is no longer served as it was. */
export interface LostRoute {
  change: Change;
  method?: string;
  path: string;
  /** What it has become, if it was moved. */
  now?: { method?: string; path: string };
  pattern: RegExp;
}

/** The route that `change` moves or removes, if it does. */
export function lostRouteOf(change: Change): LostRoute | undefined {
  if (change.kind !== "route" || change.before === null) return undefined;
  const [was, is] = [change.before, change.after].map((it) => ROUTE.exec(it ?? ""));
  const segments = was?.[2].split("/").filter(Boolean) ?? [];
  // Behind a prefix that the code does not state, one word is too little to know a route by.
  const isTail = change.before.includes(`${UNRESOLVED}/`) && !was?.[2].includes(UNRESOLVED);
  if (!was || segments.filter((it) => !PARAMETER.test(it)).length < (isTail ? 2 : 1)) return;
  const source = segments.map((it) => PARAMETER.test(it) ? "([^/\\s`]+)" : RegExp.escape(it));
  const start = isTail ? "" : START;
  return {
    change,
    method: methodOf(was),
    path: was[2],
    now: is ? { method: methodOf(is), path: is[2] } : undefined,
    pattern: new RegExp(`${start}/${source.join("/")}(?=/?(?![\\w/<{:*-]|\\.\\w))`, "gm"),
  };
}

function methodOf([, method]: RegExpExecArray): string | undefined {
  return /^(ANY|ALL)$/.test(method) ? undefined : method;
}

/** The lines of `page` that give one of `routes`. */
export async function routePassagesIn(
  page: Page,
  routes: readonly LostRoute[],
): Promise<OutdatedPassage[]> {
  const possible = routes.filter(({ pattern }) => page.text.search(pattern) >= 0);
  if (possible.length === 0 || page.file.role === "decision" || page.file.role === "page") {
    return [];
  }
  return (await page.blocks()).flatMap((block) =>
    possible.flatMap((route) =>
      [...block.text.matchAll(route.pattern)].flatMap((match) => {
        const line = lineAt(block, match.index);
        const text = page.lineText(line);
        if (!isMeant(route, { match, text })) return [];
        const [name, now] = [route, route.now].map((it) => [it?.method, it?.path].join(" ").trim());
        const reason = route.now
          ? `\`${name}\` is now \`${now}\`.`
          : `\`${name}\` is no longer served.`;
        const corrected = correctedLine(route, { match, text });
        return page.passage(line, { reason, change: route.change, corrected });
      })
    )
  );
}

interface Occurrence {
  match: RegExpExecArray;
  /** Its line. */
  text: string;
}

function isMeant({ method, path, now }: LostRoute, { match, text }: Occurrence): boolean {
  const methods: string[] = text.match(METHOD) ?? [];
  if (methods.length > 0) return method === undefined || methods.includes(method);
  // Without a method, the path may stand for another route on it; and `/docs` is also a folder.
  const isLink = /\]\($/.test(match.input.slice(0, match.index));
  const isTelling = /.\/./.test(path) ||
    /:\/\/localhost\S*$/.test(match.input.slice(0, match.index));
  return isTelling && !isLink && (now ? now.path !== path : (method ?? "GET") === "GET");
}

function correctedLine(
  { method, now }: LostRoute,
  { match, text }: Occurrence,
): string | undefined {
  const parameters = match.slice(1);
  const segments = now?.path.replace(/(?<=.)\/$/, "").split("/");
  if (segments?.filter((it) => PARAMETER.test(it)).length !== parameters.length) return undefined;
  const path = segments.map((it) => PARAMETER.test(it) ? parameters.shift() : it).join("/");
  const moved = text.replace(match[0], () => path);
  return method && now?.method ? moved.replace(method, now.method) : moved;
}
