/** Recording what a file or symbol means now. */

import { InputError } from "../../../lib/errors.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import type { Outline } from "../../../lib/syntax/outline/types.ts";
import type { Evidence } from "../atoms/atom.ts";
import { isBytesFingerprint } from "../code/content.ts";
import { findDeclaration } from "../code/declarations.ts";
import type { Content } from "../code/project_files.ts";
import type { CodeView } from "../code/view.ts";
import { sha256 } from "../../../lib/hash.ts";
import { nearest } from "../../../lib/nearest.ts";
import { locatorOf, type Target, targetOf } from "./locator.ts";
import { twinsOf } from "./look_alikes.ts";
import { noSuchFile } from "./typed_path.ts";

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
  const locator = locatorOf(target);
  const whole = await code.fingerprint(path);
  if (whole === undefined) throw await noSuchFile(code, path);
  const outline = await code.outline(path);
  const parsed = outline && "symbols" in outline ? outline : undefined;
  if (typeof whole !== "string" || (name !== undefined && !parsed)) {
    const problem = outline && "problem" in outline ? outline.problem : "has gone";
    const hint = problem === "is a folder" ? "; cite a folder with --path" : "";
    throw new InputError(`Cannot use "${locator}" as evidence: ${path} ${problem}${hint}`);
  }
  const declaration = parsed && name !== undefined ? findDeclaration(parsed, name) : undefined;
  if (parsed && name !== undefined && !declaration) {
    throw noSuchSymbol({ path, name }, parsed);
  }
  const fingerprint = declaration?.fingerprint ?? whole;
  const likeness = declaration ? declaration.bodyFingerprint : whole;
  const { hash } = code.files.at(path) as Content;
  return {
    ...withoutAnchor(evidence),
    locator,
    fingerprint,
    body: declaration?.bodyFingerprint,
    seal: isBytesFingerprint(fingerprint) ? undefined : sealOf({ target, fingerprint, hash }),
    twins: likeness === undefined ? undefined : await twinsOf(code, { target, likeness }),
    partial: parsed?.hasErrors || undefined,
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
  return sha256(`${languageOf(path)} ${name} ${fingerprint} ${hash}`, 16);
}

function noSuchSymbol({ path, name }: Required<Target>, outline: Outline): InputError {
  const closest = nearest(name, outline.symbols.map((symbol) => symbol.name), ".");
  const hint = closest === undefined
    ? "the file declares nothing"
    : `the nearest is "${locatorOf({ path, name: closest })}"`;
  return new InputError(`Cannot find the symbol "${locatorOf({ path, name })}"; ${hint}`);
}
