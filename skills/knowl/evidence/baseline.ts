/**
 * What an atom has seen of the paths that it cites, so that a change which it was stored after, or
 * reviewed for, does not flag it, in any clone.
 *
 * A folder may hold thousands of files, too many to list in an atom, and one digest of them all
 * would bring a reviewed change back whenever a merge touched some other file. So files fall into
 * 256 buckets by their path, and each bucket in use has a digest. Two files in one bucket can at
 * worst flag a change again; they cannot hide one.
 */

import { lstatIfPresent } from "../../../lib/files/paths.ts";
import type { Atom, Baseline } from "../atoms/atom.ts";
import type { CodeView } from "../code/view.ts";
import { sha256 } from "../../../lib/hash.ts";
import { citationsOf } from "./citations.ts";
import { citedFiles } from "./cited_files.ts";

const SCHEME = "p1:";
const BUCKET_DIGITS = 2;
const DIGEST_DIGITS = 6;
const EMPTIED = "-".repeat(DIGEST_DIGITS);
/** The files that had a fingerprint in the first release. Its baselines hold the others' bytes. */
const FIRST_PARSED = /\.([cm]?[jt]s|[jt]sx|pyi?|go|java|rs)$/i;

/** A baseline for each path that the atom cites: from `kept` where it has one, else from the disk. */
export async function baselinesOf(
  code: CodeView,
  atom: Atom,
  kept: (path: string) => boolean = () => false,
): Promise<Baseline[]> {
  const baselines: Baseline[] = [];
  for (const { path } of atom.guidance ? [] : citationsOf(atom)) {
    if (kept(path)) baselines.push(...atom.baselines.filter((known) => known.path === path));
    else baselines.push({ path, state: await stateOf(code, path) });
  }
  return baselines;
}

/** Whether `file`, which falls under the baseline's path, is as it was then. */
export async function hasSeen(code: CodeView, baseline: Baseline, file: string): Promise<boolean> {
  const { path, state } = baseline;
  if (!state.startsWith(SCHEME)) return false;
  const info = lstatIfPresent(`${code.store.root}/${file}`);
  // To git a submodule is one path, with the files of every bucket behind it.
  if (info?.isDirectory) {
    return state === await stateOf(code, path) ||
      state === await stateOf(code, path, { asAtFirst: true });
  }
  const bucket = bucketOf(file);
  const members = (await bucketsOf(code, path)).get(bucket) ?? [];
  // A file that is committed although ignored is in no bucket, so nothing vouches for it.
  if (info && !members.includes(file)) return false;
  const recorded = digestsOf(state).get(bucket);
  if (members.length === 0) return recorded === undefined;
  return recorded === await digestOf(code, members) ||
    recorded === await digestOf(code, members, { asAtFirst: true });
}

/** The buckets in which the state `now` differs from `known`. One that was emptied has dashes. */
export function amendmentOf(known: string | undefined, now: string): string {
  const [was, is] = [known, now].map(digestsOf);
  const buckets = [...new Set([...was.keys(), ...is.keys()])].filter((it) =>
    was.get(it) !== is.get(it)
  );
  return SCHEME + buckets.sort().map((bucket) => bucket + (is.get(bucket) ?? EMPTIED)).join("");
}

/** The state `known` with an amendment laid over it. */
export function amended(known: string | undefined, amendment: string): string {
  const digests = [...new Map([...digestsOf(known), ...digestsOf(amendment)])];
  return SCHEME +
    digests.filter(([, digest]) => digest !== EMPTIED).map((it) => it.join("")).sort().join("");
}

function digestsOf(state: string | undefined): Map<string, string> {
  const entries = state?.startsWith(SCHEME) ? state.slice(SCHEME.length).match(/.{8}/g) : undefined;
  return new Map(entries?.map((it) => [it.slice(0, BUCKET_DIGITS), it.slice(BUCKET_DIGITS)]));
}

function stateOf(code: CodeView, cited: string, { asAtFirst = false } = {}): Promise<string> {
  return code.once(`state ${asAtFirst} of ${cited}`, async () => {
    const buckets = await bucketsOf(code, cited);
    await code.parse([...buckets.values()].flat());
    let state = SCHEME;
    for (const bucket of [...buckets.keys()].sort()) {
      state += bucket + await digestOf(code, buckets.get(bucket)!, { asAtFirst });
    }
    return state;
  });
}

function bucketsOf(code: CodeView, cited: string): Promise<Map<string, string[]>> {
  return code.once(
    `buckets of ${cited}`,
    async () => Map.groupBy(await citedFiles(code, cited), bucketOf),
  );
}

function bucketOf(path: string): string {
  return sha256(path, BUCKET_DIGITS);
}

function digestOf(
  code: CodeView,
  paths: readonly string[],
  { asAtFirst = false } = {},
): Promise<string> {
  return code.once(`digest ${asAtFirst} of ${paths.join("\0")}`, async () => {
    const lines: string[] = [];
    for (const path of paths) {
      lines.push(path, await meaningOf(code, path, asAtFirst && !FIRST_PARSED.test(path)));
    }
    return sha256(lines.join("\0"), DIGEST_DIGITS);
  });
}

async function meaningOf(code: CodeView, path: string, byBytes: boolean): Promise<string> {
  const location = `${code.store.root}/${path}`;
  const info = lstatIfPresent(location);
  if (info?.isSymlink) return Deno.readLinkSync(location);
  const fingerprint = byBytes ? code.bytesFingerprint(path) : await code.fingerprint(path);
  return typeof fingerprint === "string" ? fingerprint : `${info?.size} ${info?.mtime?.getTime()}`;
}
