/** Following a file or symbol that has moved, without taking a look-alike for it. */

import { posix } from "node:path";
import { ownName } from "../../../lib/model/nodes.ts";
import type { Evidence } from "../atoms/atom.ts";
import { isBytesFingerprint, isContentFingerprint } from "../code/content.ts";
import { filesHolding } from "../code/index.ts";
import { filesBelow } from "../code/listing.ts";
import type { CodeView } from "../code/view.ts";
import { locatorOf, type Target, targetOf } from "./locator.ts";

const MAX_TWINS = 20;
/** In place of too many twins: only its own name is followed, or not even that. */
const SAME_NAME_ONLY = "*";
const NOT_FOLLOWED = "**";
/** So little is left of these without a name that equal ones in other files are chance. */
const SMALL_KINDS = new Set(["constant", "variable", "field", "member"]);

/** What to record as `twins` when anchoring `target`, whose body or fingerprint is `likeness`. */
export async function twinsOf(
  code: CodeView,
  { target, likeness }: { target: Target; likeness: string },
): Promise<string[] | undefined> {
  const twins = await lookAlikes(code, target, likeness);
  if (twins.length === 0) return undefined;
  if (twins.length <= MAX_TWINS) return twins.map(locatorOf);
  const namesakes = twins.filter((twin) => isNamesake(target, twin)).map(locatorOf);
  return namesakes.length <= MAX_TWINS ? [SAME_NAME_ONLY, ...namesakes] : [NOT_FOLLOWED];
}

/** Where anchored evidence that is no longer at its locator has gone, if that is beyond doubt. */
export async function findMove(code: CodeView, evidence: Evidence): Promise<Target | undefined> {
  const from = targetOf(evidence)!;
  const likeness = from.name === undefined ? evidence.fingerprint : evidence.body;
  const twins = evidence.twins?.filter((twin) => twin !== SAME_NAME_ONLY) ?? [];
  if (!likeness || twins.includes(NOT_FOLLOWED)) return undefined;
  const found = (await lookAlikes(code, from, likeness))
    .filter((to) => !evidence.twins?.includes(SAME_NAME_ONLY) || isNamesake(from, to));
  const present = new Set(found.map(locatorOf));
  // A twin that has gone as well may be what turned up elsewhere.
  const rivals = twins.filter((twin) => !present.has(twin))
    .flatMap((locator) => targetOf({ type: evidence.type, locator }) ?? []);
  const newcomers = found.filter((to) => !twins.includes(locatorOf(to)));
  const isOurs = (to: Target): boolean =>
    rivals.every((rival) => kinship(from, to) > kinship(rival, to));
  const [best, second] = newcomers.filter(isOurs)
    .sort((a, b) => kinship(from, b) - kinship(from, a));
  return second && kinship(from, second) === kinship(from, best) ? undefined : best;
}

/** Everything else with the same likeness that could pass for `target` after a move. */
async function lookAlikes(code: CodeView, target: Target, likeness: string): Promise<Target[]> {
  const { path: home, name } = target;
  if (name === undefined) {
    const paths = isContentFingerprint(likeness)
      ? await filesWithContent(code, home, likeness)
      : await filesHolding(code, likeness);
    return paths.filter((path) => path !== home).map((path) => ({ path }));
  }
  const found: Target[] = [];
  for (const path of new Set([home, ...await filesHolding(code, likeness)])) {
    const outline = await code.outline(path);
    for (const symbol of outline && "symbols" in outline ? outline.symbols : []) {
      if (symbol.bodyFingerprint !== likeness || (path === home && symbol.name === name)) continue;
      const isRelated = path === home || ownName(symbol.name) === ownName(name);
      if (isRelated || !SMALL_KINDS.has(symbol.kind)) found.push({ path, name: symbol.name });
    }
  }
  return found;
}

/** A rename keeps the extension or the rest of the name, which spares reading every file. */
async function filesWithContent(code: CodeView, like: string, wanted: string): Promise<string[]> {
  const { name, ext } = posix.parse(like);
  const found: string[] = [];
  for (const path of await filesBelow(code, ".")) {
    const parts = posix.parse(path);
    if (parts.ext !== ext && parts.name !== name) continue;
    const now = isBytesFingerprint(wanted)
      ? code.bytesFingerprint(path)
      : await code.fingerprint(path);
    if (now === wanted) found.push(path);
  }
  return found;
}

function isNamesake(a: Target, b: Target): boolean {
  return (a.name ?? posix.basename(a.path)) === (b.name ?? posix.basename(b.path));
}

/** How much of its address `to` has kept of `from`. */
function kinship(from: Target, to: Target): number {
  const signs = [
    from.name === to.name,
    ownName(from.name ?? "") === ownName(to.name ?? ""),
    from.path === to.path,
    posix.basename(from.path) === posix.basename(to.path),
    posix.dirname(from.path) === posix.dirname(to.path),
    posix.basename(posix.dirname(from.path)) === posix.basename(posix.dirname(to.path)),
  ];
  return signs.reduce((score, holds) => score * 2 + Number(holds), 0);
}
