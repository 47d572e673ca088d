import { resolve } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { decodeText, MIB, readBytes, readText } from "../../../lib/files/text.ts";
import { writeAtomic } from "../../../lib/files/write.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { counted, oneLine } from "../../../lib/terminal/text.ts";
import type { Handler } from "../commands/subcommand.ts";
import { exportLines } from "../transfer/export.ts";
import { importText } from "../transfer/import.ts";
import { printLines, reporting, withStore } from "./session.ts";

/** Parsed, an input takes several times its size, and all of it must fit in a gigabyte. */
const MAX_IMPORT_BYTES = 128 * MIB;

export const exportAtoms: Handler = async (invocation, io) => {
  const [file = "-"] = invocation.operands;
  const { lines, atoms } = await withStore(io, exportLines);
  if (file === "-") {
    printLines(io, invocation.has("json") ? ["[", lines.join(",\n"), "]"] : lines);
    return 0;
  }
  writeAtomic(resolve(io.cwd, file), `${lines.join("\n")}\n`);
  if (invocation.has("json")) printJson(io, { file, atoms });
  else printLines(io, [`Exported ${counted(atoms, "atom")} to ${oneLine(file)}.`]);
  return 0;
};

export const importAtoms: Handler = async (invocation, io) => {
  const [file] = invocation.operands;
  // Read first, so that a retry on a rebuilt vault does not find stdin used up.
  const text = await readInput(file, io);
  const listed = (flag: string): string[] =>
    invocation.values(flag).flatMap((list) => list.split(",")).map((value) => value.trim());
  const options = {
    label: file === "-" ? "stdin" : `"${file}"`,
    domains: listed("domain"),
    extractors: listed("extractor"),
  };
  return await reporting({
    run: (store) => importText(store, text, options),
    text: ({ imported, updated, unchanged, feedback, flagged = [] }) => [
      `Imported ${counted(imported, "atom")}; ${updated} updated, ${unchanged} unchanged.`,
      ...feedback === undefined ? [] : [`Logged ${counted(feedback, "new signal")} as feedback.`],
      ...flagged.map((id) => `${id} needs a review.`),
    ],
    remarks: ({ skipped }) => skipped.map((what) => `Skipped ${what}`),
  })(invocation, io);
};

async function readInput(file: string, io: Io): Promise<string> {
  const maxBytes = MAX_IMPORT_BYTES;
  if (file !== "-") return readText(resolve(io.cwd, file), { maxBytes, label: file });
  if (!io.stdin) throw new InputError('Cannot import "-": nothing is piped in');
  return decodeText(await readBytes(io.stdin(), { maxBytes, label: "stdin" }));
}
