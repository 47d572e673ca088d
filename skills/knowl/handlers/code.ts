import { counted, oneLine } from "../../../lib/terminal/text.ts";
import { indexCode } from "../code/index.ts";
import { listSymbols } from "../code/symbols.ts";
import { reporting } from "./session.ts";

const EXAMPLES_PER_REASON = 3;

export const index = reporting({
  quiet: true,
  run: indexCode,
  text: ({ files, parsed, symbols, skipped }) => [
    `Indexed ${counted(symbols, "symbol")} in ${counted(files, "file")}; parsed ${parsed}.`,
    ...[...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, group]) => {
      const examples = group.slice(0, EXAMPLES_PER_REASON).map(({ path }) => path);
      const more = group.length > examples.length ? ", …" : "";
      return oneLine(`Skipped ${group.length} (${reason}): ${examples.join(", ")}${more}`);
    }),
  ],
});

export const symbols = reporting({
  quiet: true,
  run: (store, { operands: [file] }) => listSymbols(store, file),
  text: (listed, paint) =>
    listed.length === 0 ? ["No symbols."] : listed.map(({ line, kind, locator, files = [] }) => {
      const target = files.length > 0 ? paint("dim", ` -> ${oneLine(files.join(", "), 200)}`) : "";
      return `${String(line).padStart(5)}  ${kind.padEnd(9)}  ${oneLine(locator)}${target}`;
    }),
});
