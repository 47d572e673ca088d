import { parse } from "smol-toml";
import { lineFinder } from "../../../../lib/text/lines.ts";
import { parseFile, type Reader } from "./format.ts";
import { type Setting, settingsIn } from "./setting.ts";

export const readToml: Reader<Setting[]> = ([path], tree) =>
  parseFile({ tree, path }, (text) => {
    const code = text.replace(/^[ \t]*#.*/gm, (it) => it.replace(/./g, " "));
    const lineAt = lineFinder(text);
    // The library keeps no positions, so each key is looked for after the one that holds it.
    const lineOf = (steps: readonly PropertyKey[]): number =>
      lineAt(
        steps.filter((it) => typeof it === "string").reduce((offset, key) => {
          const pattern = new RegExp(`(?<![\\w-])${RegExp.escape(key)}["']?\\s*[=.\\]]`, "g");
          pattern.lastIndex = offset;
          return pattern.exec(code)?.index ?? offset;
        }, 0),
      );
    return settingsIn({ value: parse(text, { integersAsBigInt: "asNeeded" }), lineOf }, path);
  });
