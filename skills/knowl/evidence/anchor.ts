/** Recording what a file or symbol means now. */

import { InputError } from "../../../lib/errors.ts";
import { extensionOf, languageOf } from "../../../lib/languages/table.ts";
import type { Evidence } from "../atoms/atom.ts";
import { isBytesFingerprint } from "../code/content.ts";
import { findDeclaration } from "../code/declarations.ts";
import type { Content, Unusable } from "../code/project_files.ts";
import type { CodeView } from "../code/view.ts";
import { sha256 } from "../../../lib/hash.ts";
import { nearest } from "../../../lib/nearest.ts";
import { recordDependencies } from "./depends_on.ts";
import type { FoundPart } from "./parts/find.ts";
import { locatorOf, rangeOf, type Target, targetOf } from "./locator.ts";
import { twinsOf } from "./look_alikes.ts";
import { noSuchFile } from "./typed_path.ts";

const MAX_RANGE = 500;

/**
 * `evidence` anchored to the disk, at `target` if it has moved there. Other types pass unchanged.
 *
 * @throws {InputError} If it does not resolve, naming the nearest thing that does.
 */
export async function anchorEvidence(
  code: CodeView,
  evidence: Evidence,
  target: Target | undefined = targetOf(evidence),
): Promise<Evidence> {
  if (!target) return evidence;
  const { path, name } = target;
  const whole = await code.fingerprint(path);
  if (whole === undefined) throw await noSuchFile(code, path);
  if (typeof whole !== "string") throw unusable(target, whole);
  const outline = await code.outline(path);
  const parsed = outline && "symbols" in outline ? outline : undefined;
  const declaration = parsed && name !== undefined ? findDeclaration(parsed, name) : undefined;
  const part = name === undefined || declaration ? undefined : await partAt(code, { path, name });
  const found = part ? { path, name: part.name } : target;
  const fingerprint = (declaration ?? part)?.fingerprint ?? whole;
  const likeness = name === undefined ? whole : declaration?.bodyFingerprint;
  const { hash } = code.files.at(path) as Content;
  return {
    ...withoutAnchor(evidence),
    locator: locatorOf(found),
    fingerprint,
    body: declaration?.bodyFingerprint ?? part?.body,
    seal: isBytesFingerprint(fingerprint)
      ? undefined
      : sealOf({ target: found, fingerprint, hash }),
    twins: likeness === undefined ? part?.twins : await twinsOf(code, { target, likeness }),
    partial: parsed?.hasErrors || undefined,
    dependsOn: parsed && await recordDependencies(code, found),
  };
}

/** What a person said about the evidence, without what was computed. */
export function withoutAnchor(evidence: Evidence): Evidence {
  const { type, locator, relationship, excerpt, observedAt, metadata } = evidence;
  return { type, locator, relationship, excerpt, observedAt, metadata };
}

/** Covers the name and the fingerprint too, so that editing either by hand breaks it. */
export function sealOf(anchor: { target: Target; fingerprint: string; hash: string }): string {
  const { target: { path, name = "" }, fingerprint, hash } = anchor;
  const grammar = languageOf(path)?.grammars[extensionOf(path)];
  return sha256(`${grammar} ${name} ${fingerprint} ${hash}`, 16);
}

async function partAt(code: CodeView, target: Required<Target>): Promise<FoundPart> {
  const { path, name } = target;
  const range = rangeOf(name);
  if (range && (range.line < 1 || range.endLine - range.line >= MAX_RANGE)) {
    throw new InputError(
      `Cannot use "${
        locatorOf(target)
      }" as evidence: a range starts at line 1 or later, and has at most ${MAX_RANGE} lines`,
    );
  }
  const parts = await code.parts(path);
  const part = await parts.find(name);
  if (part && "problem" in part) throw unusable(target, part);
  if (part) return part;
  if (range) throw unusable(target, { problem: "has no code or text on those lines" });
  const outline = await code.outline(path);
  const { noun, parts: named } = await parts.list();
  const all = [...outline && "symbols" in outline ? outline.symbols : [], ...named];
  const closest = nearest(name, all.map((each) => each.name), ".");
  const hint = closest === undefined
    ? "the file declares nothing"
    : `the nearest is "${locatorOf({ path, name: closest })}"`;
  throw new InputError(`Cannot find the ${noun} "${locatorOf(target)}"; ${hint}`);
}

function unusable(target: Target, { problem }: Unusable): InputError {
  const hint = problem === "is a folder" ? "; cite a folder with --path" : "";
  return new InputError(
    `Cannot use "${locatorOf(target)}" as evidence: ${target.path} ${problem}${hint}`,
  );
}
