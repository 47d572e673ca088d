/** What a region of code depends on, and through what. */

import { languageOf } from "../../../lib/languages/table.ts";
import { locatorOf } from "../evidence/locator.ts";
import { usesOf } from "./uses.ts";
import type { CodeVersion, Region } from "./version.ts";

/** Functions are followed so many calls deep, and constants one step further. */
const CALL_DEPTH = 2;
/** The nearest are kept. */
const MAX_DEPENDENCIES = 40;
const CALLED = new Set(["function", "method", "accessor", "macro"]);

/** A symbol that other code uses. */
export interface Dependency extends Region {
  name: string;
  isFunction: boolean;
  /** The dependency that uses it, unless the region itself does. */
  via?: Dependency;
}

/** Nearest first. A whole file is followed only to the constants that it imports. */
export async function dependenciesOf(version: CodeVersion, region: Region): Promise<Dependency[]> {
  const found = new Map<string, Dependency>();
  const isInside = ({ path, line, endLine }: Region): boolean =>
    path === region.path && region.line <= line && endLine <= region.endLine;
  const callDepth = region.name === undefined ? 0 : CALL_DEPTH;
  let users: (Dependency | undefined)[] = [undefined];
  for (let depth = 1; depth <= callDepth + 1; depth++) {
    const next: Dependency[] = [];
    for (const via of users) {
      if (found.size >= MAX_DEPENDENCIES) break;
      for (const used of await usedBy(version, via ?? region)) {
        const isOwn = isInside(used) ||
          (used.path === region.path && region.name?.startsWith(`${used.name}.`));
        if (isOwn || found.has(locatorOf(used)) || (used.isFunction && depth > callDepth)) continue;
        next.push({ ...used, via });
        found.set(locatorOf(used), next.at(-1)!);
      }
    }
    users = next;
  }
  return [...found.values()].slice(0, MAX_DEPENDENCIES);
}

/** The way from a region to one of its dependencies, which comes last. */
export function chainTo(dependency: Dependency): Dependency[] {
  return [...dependency.via ? chainTo(dependency.via) : [], dependency];
}

function usedBy(version: CodeVersion, region: Region): Promise<Dependency[]> {
  return version.once(`uses ${region.path} ${region.line} ${region.endLine}`, async () => {
    if (!languageOf(region.path)) return [];
    const used: Dependency[] = [];
    for (const { path, declaration } of usesOf(await version.binder(region.path), region)) {
      const { name: own, line: at = 0 } = declaration;
      const round = (await version.outline(path))?.symbols
        .filter(({ line, endLine }) => line <= at && at <= endLine) ?? [];
      const symbol = round.findLast(({ name }) => name === own || name.endsWith(`.${own}`));
      if (!symbol) continue;
      const { name, kind, line, endLine, fingerprint } = symbol;
      used.push({ path, name, line, endLine, fingerprint, isFunction: CALLED.has(kind) });
    }
    return used;
  });
}
