/** Matches the endpoints of two trees, and words those that came, went or moved. */
import type { FoundChange } from "../../../../../lib/changes/change.ts";
import { surroundingsOf } from "../../../../../lib/changes/surroundings.ts";
import { inlineCode } from "../../../../../lib/markdown/write.ts";
import { shorten } from "../../../../../lib/model/render.ts";
import { isOtherFile } from "../../../../../lib/source/file_kinds.ts";
import { shapeOf } from "../../../../../lib/model/nodes.ts";
import type { TreeChange } from "../../../../../lib/source/file_tree.ts";
import type { Endpoint } from "../../../extract/code/routes/endpoints.ts";
import type { Guard } from "../../../extract/code/routes/guards.ts";
import { wrappedBy } from "../../../extract/code/routes/middleware_names.ts";
import type { Program } from "../../../extract/code/routes/program.ts";
import type { Site } from "../../../extract/code/routes/router.ts";
import { UNRESOLVED, type Value } from "../../../extract/code/routes/values.ts";

/** An endpoint of one tree. */
export interface Served extends Endpoint {
  program: Program;
  guards: Guard[];
}

/** One endpoint in both trees. */
export interface Pair {
  before: Served;
  after: Served;
}

/** The endpoints of both trees. */
export interface Pairing {
  pairs: Pair[];
  removed: Served[];
  added: Served[];
}

/** More changes of one kind than this in one file are told as one. */
export const MAX_TOLD_APART = 3;
/** Joins words with commas and "and". */
export const LIST: Intl.ListFormat = new Intl.ListFormat("en-GB");
const MAX_QUOTE = 600;

/** Pairs endpoints by their address, and what is left by its declaration or its handler. */
export function pairUp(before: Served[], after: Served[], change: TreeChange): Pairing {
  const moves = new Map(change.files.map((file) => [file.before, file.after]));
  const earlier = new Set(before);
  const fileOf = (it: Served): string => {
    const { path } = it.route.site.scope.file;
    return earlier.has(it) && moves.get(path) || path;
  };
  const pairing: Pairing = { pairs: [], removed: before, added: after };
  const keys: ((it: Served) => string | undefined)[] = [
    (it) => `${addressOf(it)} ${fileOf(it)}`,
    addressOf,
    (it) => `${it.method} ${it.route.path.text} ${fileOf(it)} ${handlerOf(it)}`,
    (it) => handlerOf(it) && `${it.method} ${handlerOf(it)}`,
    (it) => handlerOf(it) && `${it.path.text} ${handlerOf(it)}`,
  ];
  for (const keyOf of keys) {
    const candidates = Map.groupBy(pairing.added, keyOf);
    const paired = new Set<Served>();
    for (const old of pairing.removed) {
      const key = keyOf(old);
      const now = key ? candidates.get(key)?.shift() : undefined;
      if (now) pairing.pairs.push({ before: old, after: now });
      if (now) paired.add(old).add(now);
    }
    pairing.removed = pairing.removed.filter((it) => !paired.has(it));
    pairing.added = pairing.added.filter((it) => !paired.has(it));
  }
  return pairing;
}

/** The routes that are gone, new, or at another address. */
export function routeChanges(
  { pairs, removed, added }: Pairing,
  change: TreeChange,
): FoundChange[] {
  const moved = pairs.filter(({ before, after }) =>
    addressOf(before) !== addressOf(after) && !isInternal(after)
  );
  const stillServed = new Set([...pairs.map((it) => it.after), ...added].map(addressOf));
  const wasServed = new Set([...pairs.map((it) => it.before), ...removed].map(addressOf));
  return [
    ...byFile(removed.filter((it) => !stillServed.has(addressOf(it)))).map((gone): FoundChange => ({
      ...about(gone, gone[0].route.site, change),
      before: quote(gone.map(nameOf)),
      after: null,
      breaking: !gone.every((it) =>
        isInternal(it) || stillServed.has(addressOf({ ...it, method: "ANY" }))
      ),
      summary: `${subject(gone)} ${gone.length > 1 ? "are" : "is"} gone.`,
      weight: 0.9,
    })),
    ...[...Map.groupBy(moved, differenceOf).values()].map((same) => moveOf(same, change)),
    ...byFile(added.filter((it) => !wasServed.has(addressOf(it)))).map((made): FoundChange => ({
      ...about(made, made[0].route.site, change),
      before: null,
      after: quote(made.map(nameOf)),
      breaking: false,
      summary: `${subject(made)} ${made.length > 1 ? "are" : "is"} new${guardedBy(made)}.`,
      weight: 0.75,
    })),
  ];
}

/** What a change to some endpoints says of them and of its place. */
export function about(
  endpoints: readonly Served[],
  { scope: { file: { path } }, line }: Site,
  { before, after, files }: TreeChange,
): Pick<FoundChange, "level" | "kind" | "name" | "path" | "line"> {
  const { path: home } = endpoints[0].route.site.scope.file;
  const isProduct = isOtherFile(home) ||
    surroundingsOf(home, after.contentId(home) ? after : before);
  const others = endpoints.length > 1 ? ` and ${endpoints.length - 1} more` : "";
  const isKnown = endpoints.some(({ path }) => path.text.replace(/^\//, "") !== UNRESOLVED);
  return {
    level: isProduct && isKnown ? "rule" : "detail",
    kind: "route",
    name: nameOf(endpoints[0]) + others,
    path: files.find((file) => file.before === path)?.after ?? path,
    line,
  };
}

/** Where a function or class is written, or the class behind a view. */
export function declarationOf(value: Value | undefined): Site[] {
  const found = value?.kind === "object"
    ? value.fields.values().find((it) => it.kind === "class")
    : value;
  const isDeclared = found?.kind === "function" || found?.kind === "class";
  return isDeclared ? [{ scope: found.scope, line: found.declaration?.line ?? 1 }] : [];
}

/** `GET /a`, or that and how many more. */
export function subject(endpoints: readonly Served[]): string {
  const [first, second] = endpoints.slice(0, 2).map((it) => inlineCode(nameOf(it)));
  if (endpoints.length < 3) return second ? `${first} and ${second}` : first;
  return `${first} and ${endpoints.length - 1} other routes`;
}

/** Some names as one quotation. */
export function quote(names: readonly string[]): string | null {
  return shorten(names.join(", "), MAX_QUOTE) || null;
}

function moveOf(same: Pair[], change: TreeChange): FoundChange {
  const [olds, [now]] = [same.map((it) => it.before), same.map((it) => it.after)];
  const isChanged = (path: string): boolean => change.files.some((file) => file.after === path);
  const { site, router } = now.route;
  const sites = [
    site,
    ...declarationOf(now.route.handler),
    ...router.mounts.map(({ scope }) => ({ scope, line: 1 })),
  ];
  const place = about(olds, sites.find((it) => isChanged(it.scope.file.path)) ?? site, change);
  const source = isChanged(place.path)
    ? undefined
    : [now, olds[0]].flatMap((it) => it.path.via).find(isChanged);
  const [from, to] = differenceOf(same[0]).split("\n").map(inlineCode);
  const isLost = now.path.text.includes(UNRESOLVED) && !olds[0].path.text.includes(UNRESOLVED);
  const summary = isLost
    ? `${subject(olds)} can no longer be found at ${same.length > 1 ? "those paths" : "that path"}.`
    : same.length > 1
    ? `${subject(olds)} moved from ${from} to ${to}.`
    : `${subject(olds)} is now ${inlineCode(nameOf(now))}.`;
  const isWidened = now.method === "ANY" && now.path.text === olds[0].path.text;
  return {
    ...place,
    ...source && { path: source, line: 1 },
    ...olds[0].path.text.includes(UNRESOLVED) && !now.path.text.includes(UNRESOLVED) &&
      { level: "detail" },
    before: quote(olds.map(nameOf)),
    after: quote(same.map((it) => nameOf(it.after))),
    breaking: !isWidened && !olds[0].path.text.startsWith(UNRESOLVED),
    summary,
    weight: 0.85,
  };
}

/** The starts of a moved path, or else its ends, on a line each and without what both share. */
function differenceOf({ before, after }: Pair): string {
  if (before.method !== after.method) return `${nameOf(before)}\n${nameOf(after)}`;
  const [old, now] = [before, after].map(({ path }) => path.text.split(/(?=[/.])/));
  if (old.at(-1) !== now.at(-1)) {
    const [was, is] = [before, after].map(({ path }) => path.text.split(/(?=[/.{])/));
    const shared = was.findIndex((it, index) => it !== is[index]);
    return [was, is].map((it) => `…${it.slice(shared < 0 ? was.length : shared).join("")}`).join(
      "\n",
    );
  }
  while (old.length > 0 && old.at(-1) === now.at(-1)) [old, now].forEach((it) => it.pop());
  return [old, now].map((it) => it.join("") || "/").join("\n");
}

function guardedBy([{ guards }, other]: Served[]): string {
  const required = guards.filter(({ waives }) => !waives).map(({ name }) => inlineCode(name));
  return other || required.length === 0
    ? ""
    : `, and requires ${LIST.format([...new Set(required)].slice(-MAX_TOLD_APART))}`;
}

function byFile(endpoints: Served[]): Served[][] {
  return [...Map.groupBy(endpoints, (it) => it.route.site.scope.file.path).values()]
    .flatMap((same) => same.length > MAX_TOLD_APART ? [same] : same.map((it) => [it]));
}

function nameOf({ method, path }: Endpoint): string {
  return `${method} ${path.text}`;
}

/** What a caller writes, which does not depend on what the parameters are called. */
function addressOf(endpoint: Endpoint): string {
  // `{user:id}` names the column that the parameter is looked up in.
  return nameOf(endpoint).replace(/(?<=\{\w+):(id|uuid|slug)(?=\})/g, "").replace(
    /(?<=\/:|[{[]|\[\.\.\.|\(\?P?<)\w+|(?<=[<:])(?!unresolved>)\w+(?=>)/g,
    "",
  );
}

/** A server action is called by the application's own pages, under whatever name it has. */
function isInternal({ method }: Endpoint): boolean {
  return method === "ACTION";
}

/** The code of an endpoint's handler, or else its name. */
function handlerOf({ route, program }: Served): string {
  let { handler } = route;
  while (handler && wrappedBy(handler)) handler = wrappedBy(handler);
  if (handler?.kind === "function") return shapeOf(program.modules.bodyOf(handler));
  return handler?.kind === "class" || handler?.kind === "unknown" ? handler.name ?? "" : "";
}
