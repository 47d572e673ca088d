/** Words the guards that endpoints have gained and lost. */
import type { FoundChange } from "../../../../../lib/changes/change.ts";
import { inlineCode } from "../../../../../lib/markdown/write.ts";
import type { FileTree, TreeChange } from "../../../../../lib/source/file_tree.ts";
import { digestOfGuards } from "../../../extract/code/routes/guard_code.ts";
import { ANONYMOUS, type Guard } from "../../../extract/code/routes/guards.ts";
import type { Site } from "../../../extract/code/routes/router.ts";
import { about, declarationOf, LIST, MAX_TOLD_APART, type Pair, quote, subject } from "./paths.ts";
import { anyWord } from "./trees.ts";

/** How the guards of one endpoint differ. */
interface Edit extends Pair {
  lost: Guard[];
  gained: Guard[];
  site: Site;
}

/** One change for each edit, however many routes it covers. */
export function guardChanges(pairs: readonly Pair[], change: TreeChange): FoundChange[] {
  const inUse = (side: keyof Pair): Set<string> =>
    new Set(pairs.flatMap((pair) => pair[side].guards.map(placeOf)));
  const [wasInUse, isInUse] = [inUse("before"), inUse("after")];
  const changed = new Set(change.files.flatMap(({ before, after }) => [before, after]));
  const edits = pairs.flatMap((pair): Edit[] => {
    const { lost, gained } = differenceOf(pair, change);
    if (lost.length + gained.length === 0) return [];
    // A guard that stands elsewhere as before was not edited: the route has left or joined it.
    const edited = [
      ...gained.filter((it) => !wasInUse.has(placeOf(it))),
      ...lost.filter((it) => !isInUse.has(placeOf(it))),
    ];
    const { site: own } = pair.after.route;
    const all = [...gained, ...lost];
    const sites = [
      ...edited,
      ...all.filter(({ site }) => site.scope.file.path === own.scope.file.path),
    ]
      .map(({ site }) => site).concat(
        own,
        all.map(({ site }) => site),
        [pair.after.route.handler, ...all.map(({ source }) => source)].flatMap(declarationOf),
      );
    const site = sites.find(({ scope }) => changed.has(scope.file.path)) ?? own;
    return [{ ...pair, lost, gained, site }];
  });
  const alike = Map.groupBy(
    edits,
    ({ lost, gained, site }) => [textsOf(lost), textsOf(gained), site.scope.file.path].join("\0"),
  );
  return [...alike.values()].flatMap((same) =>
    same.length > MAX_TOLD_APART ? [same] : [...Map.groupBy(same, ({ site }) => site.line).values()]
  ).map((same) => changeOf(same, change));
}

function changeOf(edits: Edit[], change: TreeChange): FoundChange {
  const [{ lost, gained, site }] = edits;
  const endpoints = edits.map(({ after }) => after);
  const [requires, are] = edits.length > 1 ? ["require", "are"] : ["requires", "is"];
  const clause = (verb: string, guards: Guard[], waives: boolean): string[] => {
    const texts = textsOf(guards.filter((it) => it.waives === waives)).map((text) =>
      text === ANONYMOUS ? text : inlineCode(text)
    );
    return texts.length > 0 ? [`${verb} ${LIST.format(texts)}`] : [];
  };
  const isSwap = lost.length === 1 && gained.length === 1 && !lost[0].waives && !gained[0].waives;
  const clauses = isSwap && lost[0].name === gained[0].name
    ? [`now ${requires} ${inlineCode(gained[0].text)}, not ${inlineCode(lost[0].text)}`]
    : [
      ...clause(`no longer ${requires}`, lost, false),
      ...clause(`now ${requires}`, gained, false),
      ...clause(`${are} no longer marked`, lost, true),
      ...clause(`${are} now marked`, gained, true),
    ];
  return {
    ...about(endpoints, site, change),
    kind: "guard",
    before: quote(textsOf(lost)),
    after: quote(textsOf(gained)),
    breaking: true,
    summary: `${subject(endpoints)} ${clauses.join(", and ")}.`,
    weight: lost.length > 0 ? 1 : 0.95,
  };
}

function differenceOf({ before, after }: Pair, change: TreeChange): Pick<Edit, "lost" | "gained"> {
  const without = (guards: Guard[], others: Guard[]): Guard[] =>
    guards.filter(({ text }) => !others.some((other) => other.text === text));
  const gained = without(after.guards, before.guards);
  const lost = without(before.guards, after.guards).filter((old) => {
    const at = gained.findIndex((now) => isRenamed([old, now], { before, after }, change));
    return at < 0 || gained.splice(at, 1).length === 0;
  });
  return { lost, gained };
}

/** Whether two guards are one under two names. Two that both exist in both trees never are. */
function isRenamed([old, now]: Guard[], { before, after }: Pair, change: TreeChange): boolean {
  if (digestOfGuards(before.program, [old]) !== digestOfGuards(after.program, [now])) return false;
  const isSameMaker = "name" in old.source && "name" in now.source &&
    old.source.name === now.source.name;
  if (old.source.kind === "library" || (isSameMaker && old.arguments !== "")) return true;
  return !isNamedIn(change.after, old) || !isNamedIn(change.before, now);
}

function isNamedIn(tree: FileTree, { name, source, site }: Guard): boolean {
  const { path } = ("scope" in source ? source : site).scope.file;
  return anyWord([name]).test(tree.read(path) ?? "");
}

function placeOf({ text, site }: Guard): string {
  return `${site.scope.file.path}\0${text}`;
}

function textsOf(guards: readonly Guard[]): string[] {
  return guards.map(({ text }) => text);
}
