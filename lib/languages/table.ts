/**
 * The languages that lorekit reads. Loads no parser.
 * @module
 */
import { csharp } from "./csharp/mod.ts";
import { go } from "./go/mod.ts";
import { java } from "./java/mod.ts";
import { javascript } from "./javascript/mod.ts";
import type { FileRole, Habits, Language, Lookup } from "./language.ts";
import { php } from "./php/mod.ts";
import { python } from "./python/mod.ts";
import { ruby } from "./ruby/mod.ts";
import { rust } from "./rust/mod.ts";

export type { FileRole, Language };

/** Every language. */
export const LANGUAGES: readonly Language[] = [
  javascript,
  python,
  go,
  java,
  rust,
  ruby,
  php,
  csharp,
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => Object.keys(language.grammars).map((it) => [it, language])),
);
const FIXTURE_FOLDER =
  /(^|\/)(__fixtures__|fixtures?|[\w.]+[-_]fixtures|test[-_]?data|testFixtures|__mocks__|mocks|__snapshots__|src\/(test|it)\/resources)\//;
const FIXTURE_FILE = /[._](fixtures?|mocks?|stories|story)\.\w+$|(^|\/)mocks?\.\w+$/;
const TEST_FOLDER =
  /(^|\/)(tests?|__tests?__|tests?[-_](unit|integration)|e2e|cypress|[\w.]+[-_]e2e|(unit|integration|e2e|functional|acceptance)[-_]?tests?|[a-z]*(?<!la|con|at)test[-_]?(utils?|helpers?))\//;

/** Every extension that has a language, for `walkProject`. */
export const SOURCE_EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

/** A path's extension, with its dot and in lower case. */
export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf(".")).toLowerCase();
}

/** The language of a file, by its name. */
export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

/** Tells tests and their fixtures from the product, by a project-relative path alone. */
export function roleOf(path: string): FileRole {
  const language = languageOf(path);
  const usual = (part: string): FileRole => {
    const fixtures = [FIXTURE_FOLDER, FIXTURE_FILE, language?.fixtureFiles];
    if (fixtures.some((pattern) => pattern?.test(part))) return "fixture";
    return TEST_FOLDER.test(part) || language?.testFiles?.test(part) ? "test" : "source";
  };
  return language?.roleOf?.(path, usual) ?? usual(path);
}

/** The habits of a file's language. */
export function habitsAt(path: string): Habits {
  return languageOf(path)?.habits ?? {};
}

/** The lookup rules of a file's language. */
export function lookupAt(path: string): Partial<Lookup> {
  return languageOf(path)?.lookup ?? {};
}
