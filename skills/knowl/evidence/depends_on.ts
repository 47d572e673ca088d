/**
 * The record of what evidence depends on. It stands beside the fingerprint, which covers only the
 * evidence itself. An entry is `path#name meaning text`: the last two are short hashes of the
 * symbol's fingerprint, and of its file's text, which spares parsing a file that is untouched.
 */

import { languageOf } from "../../../lib/languages/table.ts";
import type { Evidence } from "../atoms/atom.ts";
import { findDeclaration } from "../code/declarations.ts";
import type { Dependency } from "../code/dependencies.ts";
import type { CodeView } from "../code/view.ts";
import { splitSymbolLocator, type Target, targetOf } from "./locator.ts";

const DIGITS = 8;

interface Recorded extends Required<Target> {
  meaning: string;
  text: string;
}

/** What `target` depends on now, as it is stored. */
export async function recordDependencies(code: CodeView, target: Target): Promise<string[]> {
  return (await dependenciesNow(code, target)).map(({ path, name, fingerprint }) =>
    `${path}#${name} ${meaningOf(fingerprint)} ${textOf(code, path)}`
  ).sort();
}

/** Whether it is code that was anchored before dependencies were recorded, or never. */
export function lacksRecord(evidence: Evidence): boolean {
  return !evidence.dependsOn && !evidence.gone && !!languageOf(targetOf(evidence)?.path ?? "");
}

export function recordedOf({ dependsOn = [] }: Evidence): Recorded[] {
  return dependsOn.flatMap((entry) => readEntry(entry) ?? []);
}

function readEntry(entry: string): Recorded | undefined {
  const target = splitSymbolLocator(entry.slice(0, -2 * DIGITS - 2));
  const [meaning, text] = entry.slice(-2 * DIGITS - 1).split(" ");
  return target && { ...target, meaning, text };
}

/** The recorded dependencies whose files have been edited since. */
export function touchedOf(code: CodeView, { dependsOn = [] }: Evidence): Recorded[] {
  // Thousands of atoms depend on the same few helpers.
  const known = code.once("touched dependencies", () => new Map<string, Recorded[]>());
  return dependsOn.flatMap((entry) => {
    if (!known.has(entry)) {
      const recorded = readEntry(entry);
      known.set(entry, recorded && textOf(code, recorded.path) !== recorded.text ? [recorded] : []);
    }
    return known.get(entry)!;
  });
}

/** Whether the evidence was anchored while something that it depends on had this fingerprint. */
export function hasRecorded({ dependsOn = [] }: Evidence, fingerprint: string): boolean {
  return dependsOn.some((entry) => entry.includes(` ${meaningOf(fingerprint)} `));
}

/** The recorded dependencies that mean something else now. The evidence itself is at `target`. */
export async function changedDependencies(
  code: CodeView,
  evidence: Evidence,
  target: Target,
): Promise<Required<Target>[]> {
  const changed: Recorded[] = [];
  for (const recorded of touchedOf(code, evidence)) {
    const outline = await code.outline(recorded.path);
    const same = outline && "symbols" in outline &&
      (findDeclaration(outline, recorded.name) ??
        await (await code.parts(recorded.path)).find(recorded.name));
    // One that has only moved to another file is found by binding the names again.
    const heirs = same && "fingerprint" in same ? [same] : await dependenciesNow(code, target);
    if (!heirs.some(({ fingerprint }) => meaningOf(fingerprint) === recorded.meaning)) {
      changed.push(recorded);
    }
  }
  return changed;
}

async function dependenciesNow(code: CodeView, target: Target): Promise<Dependency[]> {
  const { dependenciesOf } = await import("../code/dependencies.ts");
  const version = await code.version();
  const region = await version.region(target);
  return region ? await dependenciesOf(version, region) : [];
}

function meaningOf(fingerprint: string): string {
  return fingerprint.slice(-DIGITS);
}

function textOf(code: CodeView, path: string): string {
  const file = code.files.at(path);
  return file && "hash" in file ? file.hash.slice(0, DIGITS) : "-".repeat(DIGITS);
}
