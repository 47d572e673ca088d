/** Tells tests and their fixtures from the product, by path alone. */

/** `test` covers helpers that live among tests too; a `fixture` is input to tests and yields nothing. */
export type FileRole = "source" | "test" | "fixture";

const FIXTURE_FOLDER =
  /(^|\/)(__fixtures__|fixtures?|[\w.]+[-_]fixtures|test[-_]?data|testFixtures|__mocks__|mocks|__snapshots__|src\/(test|it)\/resources)\//;
const FIXTURE_FILE =
  /[._](fixtures?|mocks?|stories|story)\.\w+$|(^|\/)(conftest\.py|mock_\w+\.go|mocks?\.\w+)$/;
const TEST_FOLDER =
  /(^|\/)(tests?|__tests?__|tests?[-_](unit|integration)|e2e|cypress|[\w.]+[-_]e2e|(unit|integration|e2e|functional|acceptance)[-_]?tests?|[a-z]*(?<!la|con|at)test[-_]?(utils?|helpers?))\//;
const SPEC_FOLDER = /^specs?\/.*\.[cm]?[jt]sx?$/;
const TEST_FILE =
  /[._-](test|spec)s?\.[cm]?[jt]sx?$|\.cy\.[jt]sx?$|(^|\/)test\.[cm]?[jt]sx?$|_test\.go$|(^|\/)(test_[^/]*|[^/]*_tests?|tests?)\.(py|rs)$/;
const JAVA_SOURCE_SET = /(?:^|\/)src\/([^/]+)\/java\//;
const JAVA_TEST_FILE = /(Tests?|[a-z]IT|TestCase)\.java$/;
/** Here a folder's name is part of a URL, so `app/api/tests/route.ts` is the product. */
const NEXT_ROUTE = /(^|\/)(app\/(.*\/)?(route|page)|pages\/api\/[^.]*)\.[jt]sx?$/;

/** What a project-relative path holds. */
export function roleOf(path: string): FileRole {
  const sourceSet = JAVA_SOURCE_SET.exec(path);
  if (sourceSet) {
    // Below a source set, folders are packages, and may be called anything.
    const module = path.slice(0, sourceSet.index + 1);
    if (FIXTURE_FOLDER.test(module) || sourceSet[1] === "testFixtures") return "fixture";
    return /test|^it$/i.test(sourceSet[1]) ? "test" : "source";
  }
  const route = NEXT_ROUTE.exec(path);
  const telling = route && !path.includes("__") ? path.slice(0, route.index + 1) : path;
  if (FIXTURE_FOLDER.test(telling) || FIXTURE_FILE.test(telling)) return "fixture";
  const patterns = [TEST_FOLDER, SPEC_FOLDER, TEST_FILE, JAVA_TEST_FILE];
  return patterns.some((pattern) => pattern.test(telling)) ? "test" : "source";
}
