/** Finds the tests of a file. */
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { goTests } from "./languages/go.ts";
import { javaTests } from "./languages/java.ts";
import { javascriptTests } from "./languages/javascript.ts";
import { pythonTests } from "./languages/python.ts";
import { rustTests } from "./languages/rust.ts";
import type { Notes } from "./notes.ts";

export type { Notes } from "./notes.ts";

const FINDERS: Record<string, (file: ParsedFile) => Notes> = {
  javascript: javascriptTests,
  python: pythonTests,
  go: goTests,
  java: javaTests,
  rust: rustTests,
};

/** Notes each test with its suites. A file whose text shows none is not parsed. */
export function scan(file: ParsedFile): Notes | undefined {
  const tests = FINDERS[file.language.name](file);
  return tests.length > 0 ? tests : undefined;
}
