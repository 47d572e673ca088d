import { parseJsonData } from "./data.ts";
import { parseFile, type Reader } from "./format.ts";
import { isDescription } from "./openapi/roots.ts";
import { type Setting, settingsIn } from "./setting.ts";

export const readJson: Reader<Setting[]> = ([path], tree) =>
  parseFile(
    { tree, path },
    (text) => isDescription(text) ? [] : settingsIn(parseJsonData(text, path)[0], path),
  );
