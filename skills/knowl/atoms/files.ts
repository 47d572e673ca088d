/** Finding and reading the files under `.knowl/atoms`. */

import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { join } from "node:path";
import { decodeText, MIB } from "../../../lib/files/text.ts";
import { assertConfined } from "../../../lib/files/write.ts";
import { sha256 } from "../../../lib/hash.ts";
import { ATOMS_FOLDER } from "../project.ts";
import type { AtomProblem, StoredAtom } from "./atom.ts";

export const MAX_ATOM_BYTES = MIB;

/** Every atom that can be used, and every file that cannot. */
export interface Catalogue {
  /** Sorted by id. */
  atoms: StoredAtom[];
  problems: AtomProblem[];
}

/** Where a new atom goes. */
export function atomFile(id: string): string {
  return `${ATOMS_FOLDER}/${id}.md`;
}

/** Whether a file's name makes it an atom. Editors and atomic writes leave hidden files about. */
export function isAtomName(name: string): boolean {
  return !name.startsWith(".") && /\.md$/i.test(name) && name.toLowerCase() !== "readme.md";
}

/** The project-relative path of every atom file, in subfolders too. */
export function listAtomFiles(root: string, beforeFolder?: (folder: string) => void): string[] {
  assertConfined(root, join(root, ATOMS_FOLDER));
  const files: string[] = [];
  const visit = (folder: string): void => {
    beforeFolder?.(folder);
    try {
      for (const { name, isDirectory, isSymlink } of Deno.readDirSync(`${root}/${folder}`)) {
        if (isDirectory) visit(`${folder}/${name}`);
        // A link may stand for a folder of atoms, so it is listed in order to be reported.
        else if (isAtomName(name) || (isSymlink && !name.startsWith("."))) {
          files.push(`${folder}/${name}`);
        }
      }
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  };
  visit(ATOMS_FOLDER);
  return files;
}

/** An atom file's text and its hash, what is wrong with the file, or `undefined` if it is gone. */
export function readAtomText(
  root: string,
  file: string,
): { text: string; hash: string } | AtomProblem | undefined {
  try {
    const { isFile, size } = Deno.lstatSync(`${root}/${file}`);
    if (!isFile) throw new InputError("It is a link, or not a regular file");
    if (size > MAX_ATOM_BYTES) throw new InputError("It is larger than the limit of 1 MiB");
    const text = decodeText(Deno.readFileSync(`${root}/${file}`));
    return { text, hash: sha256(text, 16) };
  } catch (error) {
    rethrowIfDenied(error);
    if (error instanceof Deno.errors.NotFound) return undefined;
    return { file, line: 1, message: messageOf(error) };
  }
}

/** Reads every atom straight from its file. */
export async function scanAtoms(root: string): Promise<Catalogue> {
  const { parseAtom } = await import("./format.ts");
  const found: Catalogue = { atoms: [], problems: [] };
  for (const file of listAtomFiles(root)) {
    const source = readAtomText(root, file);
    if (!source) continue;
    if ("line" in source) found.problems.push(source);
    else {
      const parsed = await parseAtom(source.text, file);
      if ("id" in parsed) found.atoms.push({ atom: parsed, file, hash: source.hash });
      else found.problems.push(parsed);
    }
  }
  return settleDuplicates(found);
}

/** Of files with one id, the one named after it counts and the rest become problems. */
export function settleDuplicates({ atoms, problems }: Catalogue): Catalogue {
  const order = ({ atom, file }: StoredAtom): string =>
    file === atomFile(atom.id) ? atom.id : atom.id + file;
  const sorted = atoms.map((stored) => [order(stored), stored] as const)
    .sort(([a], [b]) => a < b ? -1 : 1);
  const settled: Catalogue = { atoms: [], problems: [...problems] };
  for (const [, stored] of sorted) {
    const holder = settled.atoms.at(-1);
    if (holder?.atom.id !== stored.atom.id) settled.atoms.push(stored);
    else {
      const message = `The id ${holder.atom.id} belongs to ${holder.file}: remove this one's id`;
      settled.problems.push({ file: stored.file, line: 1, message });
    }
  }
  settled.problems.sort((a, b) => a.file < b.file ? -1 : 1);
  return settled;
}
