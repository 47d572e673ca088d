import { Properties } from "properties-file/parser";
import { parseFile, type Reader } from "./format.ts";
import { type Setting, settingOf } from "./setting.ts";

export const readProperties: Reader<Setting[]> = ([path], tree) =>
  parseFile({ tree, path }, (text) => new Properties(text).getProperties())
    .map(({ key, value, startingLineNumber: line }) =>
      settingOf(key.split("."), value, { path, line })
    );
