/** What is known about a piece of code. */

import { readEvidence } from "../atoms/draft.ts";
import { type AtomReport, freshnessNow, reportsOn } from "../atoms/show.ts";
import { filesBelow } from "../code/listing.ts";
import { type CodeView, withCode } from "../code/view.ts";
import {
  ANY_GLOB,
  citationsOf,
  isAtOrBelow,
  isGlob,
  selfAndFolders,
} from "../evidence/citations.ts";
import { matcherOf } from "../evidence/cited_files.ts";
import { type Target, targetOf } from "../evidence/locator.ts";
import type { Store } from "../store.ts";
import { logRetrieval } from "../usage/log.ts";

/** An atom that is about the code asked for. */
export interface AboutHit extends AtomReport {
  /** The locators and cited paths that tie it to that code. */
  via: string[];
}

/**
 * The active atoms about a file, a folder, a symbol or any other locator: those with evidence there
 * first, then those that cite it. With `isSynced` the caller has brought the index up to date.
 * A `null` surface keeps the look-up out of the access log.
 */
export async function atomsAbout(
  store: Store,
  subject: string,
  { surface = "about", isSynced = false }: { surface?: string | null; isSynced?: boolean } = {},
): Promise<AboutHit[]> {
  const asked = readEvidence(store, subject);
  const target = targetOf(asked);
  if (!isSynced) await store.atoms.sync();
  const hits = await withCode(store, async (code) => {
    const mentions = target ? await mentionsFor(code, target.path) : [asked.locator];
    const [from, to] = target?.path === "." ? ["", "\u{10ffff}"] : rangeBelow(target?.path);
    const nearby = store.atoms.where(
      `key IN (SELECT key FROM mentions WHERE target IN (SELECT value FROM json_each(?))
         UNION SELECT key FROM mentions WHERE target >= ? AND target < ?)`,
      JSON.stringify(mentions),
      from,
      to,
    );
    const withEvidence: AboutHit[] = [];
    const citing: AboutHit[] = [];
    for (const report of await reportsOn(code, nearby)) {
      const locators = report.evidence.filter(({ type, locator, newLocator }) =>
        target
          ? [locator, newLocator ?? locator].some((at) => overlaps(target, { type, locator: at }))
          : locator === asked.locator
      ).map(({ locator }) => locator);
      const paths = target ? await citedPaths(code, report, target.path) : [];
      const via = [...new Set([...locators, ...paths])];
      const hit = { ...report, freshness: freshnessNow(report), via };
      if (via.length > 0) (locators.length > 0 ? withEvidence : citing).push(hit);
    }
    return [...withEvidence, ...citing];
  });
  if (surface !== null) {
    logRetrieval(store, { ids: hits.map(({ id }) => id), query: subject, surface });
  }
  return hits;
}

/** The path, the folders above it, any glob, and whatever might have moved into the file. */
async function mentionsFor(code: CodeView, path: string): Promise<string[]> {
  const mentions = [ANY_GLOB, ".", ...selfAndFolders(path)];
  const fingerprint = await code.fingerprint(path);
  if (typeof fingerprint === "string") {
    mentions.push(fingerprint, code.bytesFingerprint(path) ?? fingerprint);
  }
  const outline = await code.outline(path);
  const symbols = outline && "symbols" in outline ? outline.symbols : [];
  return [...mentions, ...symbols.map(({ bodyFingerprint }) => bodyFingerprint)];
}

/** Every path below a folder sorts between these two, since `0` follows `/`. */
function rangeBelow(folder: string | undefined): [string, string] {
  return folder === undefined ? ["", ""] : [`${folder}/`, `${folder}0`];
}

/** A symbol overlaps its file, its members and what it is a member of. */
function overlaps(asked: Target, evidence: { type: string; locator: string }): boolean {
  const target = targetOf(evidence);
  if (!target || !isAtOrBelow(target.path, asked.path)) return false;
  if (asked.name === undefined || target.name === undefined) return true;
  const [a, b] = [`${asked.name}.`, `${target.name}.`];
  return a.startsWith(b) || b.startsWith(a);
}

async function citedPaths(code: CodeView, atom: AtomReport, asked: string): Promise<string[]> {
  const paths: string[] = [];
  for (const { path, via } of citationsOf(atom)) {
    // A tag such as "v1.2" is only known to be a path once it matches one.
    const isBelow = isAtOrBelow(path, asked) && (asked !== "." || via === "path");
    const matches = await matcherOf(code, path);
    const matchesWithin = isGlob(path) && (await filesBelow(code, asked)).some(matches);
    if (isBelow || matches(asked) || matchesWithin) paths.push(path);
  }
  return paths;
}
