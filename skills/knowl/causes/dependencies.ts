/** What a piece of evidence depends on in two versions, as far as that may differ. */

import { ownName } from "../../../lib/model/nodes.ts";
import type { Evidence } from "../atoms/atom.ts";
import { dependenciesOf, type Dependency } from "../code/dependencies.ts";
import type { Region } from "../code/version.ts";
import { recordedOf } from "../evidence/depends_on.ts";
import type { Target } from "../evidence/locator.ts";
import type { Versions } from "./edits.ts";

interface Dependencies {
  earlier: Dependency[];
  later: Dependency[];
}

/** Binding names parses many files, so the evidence's record is used wherever it still holds. */
export async function dependenciesIn(
  versions: Versions,
  evidence: Evidence,
  { before, after }: { before: Region; after: Region },
): Promise<Dependencies> {
  return await fromRecord(versions, evidence, before) ?? {
    earlier: await dependenciesOf(versions.before, before),
    later: await dependenciesOf(versions.after, after),
  };
}

/** Whether a name in the file may have come to mean something in another. */
async function importsDiffer(
  { before, after }: Versions,
  path: string,
): Promise<boolean> {
  const [old, now] = [await before.outline(path), await after.outline(path)];
  const bindings = (outline: typeof old): Set<string> =>
    new Set(
      outline?.imports.flatMap(({ specifier, names }) =>
        names.length > 0 ? names.map((it) => `${specifier} ${it.imported} ${it.local}`) : specifier
      ),
    );
  return !old || !now || !bindings(old).isSubsetOf(bindings(now));
}

async function fromRecord(
  versions: Versions,
  evidence: Evidence,
  user: Region,
): Promise<Dependencies | undefined> {
  if (!evidence.dependsOn) return undefined;
  const changed = versions.before.once(
    "changed",
    () => new Set(versions.files.map((it) => it.before)),
  );
  const recorded = recordedOf(evidence);
  for (const path of new Set([user, ...recorded].map(({ path }) => path))) {
    if (changed.has(path) && await importsDiffer(versions, path)) return undefined;
  }
  const found: Dependencies = { earlier: [], later: [] };
  for (const { path, name } of recorded.filter(({ path }) => changed.has(path))) {
    const old = await versions.before.region({ path, name });
    const now = await versions.after.region({ path, name });
    if (!now) return undefined;
    if (!old || old.fingerprint === now.fingerprint) continue;
    const dependency = { ...old, name, isFunction: false };
    found.earlier.push({
      ...dependency,
      via: await userOf(versions, dependency, { user, recorded }),
    });
    found.later.push({ ...dependency, ...now, name });
  }
  return found;
}

/** The recorded dependency that names `used`, unless the evidence itself does. */
async function userOf(
  versions: Versions,
  used: Required<Target>,
  { user, recorded }: { user: Region; recorded: readonly Required<Target>[] },
): Promise<Dependency | undefined> {
  const word = ownName(used.name);
  const names = ({ path, line, endLine }: Region): boolean =>
    versions.before.lines(path).slice(line - 1, endLine).some((text) => text.includes(word));
  if (names(user)) return undefined;
  const others = recorded.filter(({ path, name }) => path !== used.path || name !== used.name);
  for (const { path, name } of others) {
    const region = versions.before.text(path)?.includes(word) &&
      await versions.before.region({ path, name });
    if (!region || !names(region)) continue;
    const via = await userOf(versions, { path, name }, { user, recorded: others });
    return { ...region, name, isFunction: true, via };
  }
}
