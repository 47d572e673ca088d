/** What a region of code depends on, and through what. */

import { languageOf } from "../../../lib/languages/table.ts";
import { locatorOf } from "../evidence/locator.ts";
import { type Use, usesOf } from "./uses.ts";
import type { CodeVersion, Region } from "./version.ts";

/** Functions are followed so many calls deep, and constants one step further. */
const CALL_DEPTH = 2;
/** The nearest are kept. */
export const MAX_DEPENDENCIES = 40;
/** In lines. */
const LARGE_OBJECT = 5;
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
    for (const use of usesOf(await version.binder(region.path), region)) {
      used.push(...await regionsOf(version, use));
    }
    return used;
  });
}

/** Of a large object, such as a project's settings, only the member that is read counts. */
async function regionsOf(
  version: CodeVersion,
  { path, declaration, key }: Use,
): Promise<Dependency[]> {
  const { name: own, line: at = 0 } = declaration;
  const symbol = (await version.outline(path))?.symbols.findLast(({ name, line, endLine }) =>
    line <= at && at <= endLine && (name === own || name.endsWith(`.${own}`))
  );
  if (!symbol) return [];
  const { name, kind, line, endLine, fingerprint } = symbol;
  const whole = { path, name, line, endLine, fingerprint, isFunction: CALLED.has(kind) };
  if (key === undefined || endLine - line < LARGE_OBJECT) return [whole];
  const names = (await version.parts(path)?.list())?.parts.map((part) => part.name)
    .filter((it) => it.startsWith(`${name}.`) && it.endsWith(`.${key}`)) ?? [];
  const members = await Promise.all(
    [...new Set(names)].map((name) => version.region({ path, name })),
  );
  if (members.length > 0) {
    return members.flatMap((it) =>
      it
        ? {
          ...whole,
          line: it.line,
          endLine: it.endLine,
          name: it.name!,
          fingerprint: it.fingerprint,
        }
        : []
    );
  }
  return [whole];
}
