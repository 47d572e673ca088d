/** Languages that products are written in, so that a report can say which it could not read. */

import { extensionOf } from "../languages/table.ts";

const EXTENSIONS: Record<string, string> = {
  "Ada": "adb",
  "Apex": "cls trigger",
  "Astro": "astro",
  "C": "c",
  "C++": "cc cpp cxx",
  "Clojure": "clj cljc cljs",
  "COBOL": "cbl cob",
  "CoffeeScript": "coffee",
  "Crystal": "cr",
  "Dart": "dart",
  "Elixir": "ex exs",
  "Elm": "elm",
  "Erlang": "erl",
  "F#": "fs",
  "Fortran": "f90",
  "Gleam": "gleam",
  "Groovy": "groovy",
  "Haskell": "hs",
  "Julia": "jl",
  "Kotlin": "kt",
  "Lua": "lua",
  "Nim": "nim",
  "Objective-C": "m mm",
  "OCaml": "ml",
  "Pascal": "pas",
  "Perl": "pl pm",
  "R": "r",
  "Scala": "scala",
  "Solidity": "sol",
  "Swift": "swift",
  "Visual Basic": "vb",
  "Zig": "zig",
};

const BY_EXTENSION: ReadonlyMap<string, string> = new Map(
  Object.entries(EXTENSIONS)
    .flatMap(([language, extensions]) => extensions.split(" ").map((it) => [`.${it}`, language])),
);

/** The language of a source file that lorekit has no grammar for. */
export function otherLanguageOf(path: string): string | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}
