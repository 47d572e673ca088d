/** Where in the project a fact stands. */

import { habitsAt } from "../../../../lib/languages/table.ts";
import { InputError } from "../../../../lib/errors.ts";
import type { CodeSymbol } from "../../../../lib/syntax/outline/types.ts";
import type { Evidence } from "../../atoms/atom.ts";
import type { CodeView } from "../../code/view.ts";
import { anchorEvidence } from "../../evidence/anchor.ts";
import { locatorOf, targetOf, tidyPath } from "../../evidence/locator.ts";
import { resolveTyped } from "../../evidence/typed_path.ts";
import type { Fact } from "./read.ts";

/** Each is evidence of its own, and an atom holds only so much. */
const MOST_MEMBERS = 100;

/** A fact with its file, or the address of its ticket or page. */
export interface PlacedFact extends Fact {
  /** Relative to the project, or a URL. */
  place: string;
  isUrl: boolean;
  /** Its id, which is unique only below the folder that the pipeline ran in, after that folder. */
  key: string;
}

/** @throws {InputError} If it has no file in this project. */
export function placeFact(code: CodeView, fact: Fact): PlacedFact {
  const { id, path } = fact;
  if (!path) throw new InputError("it names no file");
  if (/^https?:\/\//.test(path)) return { ...fact, place: path, isUrl: true, key: id };
  const place = code.once(`place of ${path}`, () => resolveTyped(code.store, path));
  const file = code.files.at(place);
  if (!file) throw new InputError(`there is no ${path} here; import where the pipeline ran`);
  if ("problem" in file) throw new InputError(`${place} ${file.problem}`);
  const inner = tidyPath(path);
  const folder = place.endsWith(inner) ? place.slice(0, -inner.length) : "";
  return { ...fact, place, isUrl: false, key: folder + id };
}

/** The fact's symbols where it has any, else its file. */
export async function evidenceFor(code: CodeView, fact: PlacedFact): Promise<Evidence[]> {
  const { place: path, isUrl } = fact;
  if (isUrl) return [{ type: "url", locator: path, relationship: "derived_from" }];
  const outline = await code.outline(path);
  const symbols = outline && "symbols" in outline ? symbolsOf(fact, outline.symbols) : [];
  const evidence: Evidence[] = [];
  for (const name of symbols.length > 0 ? symbols.map(({ name }) => name) : [undefined]) {
    const [type, locator] = [name === undefined ? "file" : "symbol", locatorOf({ path, name })];
    evidence.push(await anchorEvidence(code, { type, locator, relationship: "supports" }));
  }
  return evidence;
}

/** `evidence` at the fact's file if the fact has moved there from another; else the very same list. */
export async function followingFact(
  code: CodeView,
  fact: PlacedFact,
  evidence: Evidence[],
): Promise<Evidence[]> {
  const places = evidence.map(placeOfEvidence);
  if (places.length === 0 || places.includes(fact.place)) return evidence;
  // An import puts its own evidence first, and what follows from other places is someone's addition.
  return [
    ...await evidenceFor(code, fact),
    ...evidence.filter((_, at) => places[at] !== places[0]),
  ];
}

export function placeOfEvidence(evidence: Evidence): string {
  return targetOf(evidence)?.path ?? evidence.locator;
}

function symbolsOf(fact: PlacedFact, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  const line = fact.line ?? 0;
  const isNamed = ({ name }: CodeSymbol): boolean => `.${name}`.endsWith(`.${fact.name}`);
  const owns = ({ name }: CodeSymbol): boolean => fact.name.startsWith(`${name}.`);
  const around = symbols.filter((symbol) => symbol.line <= line && line <= symbol.endLine)
    .sort((a, b) => (a.endLine - a.line) - (b.endLine - b.line) || b.name.length - a.name.length);
  // Names come first, since several declarations may share a line.
  const own = around.find(isNamed) ?? symbols.find(({ name }) => name === fact.name) ??
    around.find(owns) ?? around.at(0);
  const members = looseMembers(fact, symbols);
  if (members === undefined) return [];
  return [...new Set([own ?? [], members].flat())];
}

/**
 * A Go enum's values are constants beside its type, whose own declaration says nothing of them.
 * `undefined` if there are too many to cite.
 */
function looseMembers(fact: PlacedFact, symbols: readonly CodeSymbol[]): CodeSymbol[] | undefined {
  if (fact.extractor !== "enum-constants" || !habitsAt(fact.place).lacksEnums) return [];
  const names = new Set(fact.content.split(", ").map((member) => member.split(" = ")[0]));
  const members = symbols.filter(({ name, kind }) => kind === "constant" && names.has(name));
  return members.length > MOST_MEMBERS ? undefined : members;
}
