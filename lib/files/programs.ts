import { posix, win32 } from "node:path";

/** What Windows starts by a bare name. npm and Deno install their commands as `.cmd`. */
const WINDOWS_ENDINGS = [".exe", ".cmd", ".bat"];

/** The path of the first of these programs that is in one of the folders of `searchPath`. */
export function findProgram(names: readonly string[], searchPath = ""): string | undefined {
  return programPaths(names, { searchPath, os: Deno.build.os }).find(isFile);
}

/** Where these programs may be on a system, in the order that counts. */
export function programPaths(
  names: readonly string[],
  { searchPath, os }: { searchPath: string; os: string },
): string[] {
  const [{ delimiter, join }, endings] = os === "windows"
    ? [win32, WINDOWS_ENDINGS]
    : [posix, [""]];
  // Windows allows quotes round a folder of PATH.
  const folders = searchPath.split(delimiter).map((it) => it.replace(/^"(.*)"$/, "$1"))
    .filter(Boolean);
  return names.flatMap((name) =>
    folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
  );
}

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    // PATH often names folders that are gone or closed to this user.
    return false;
  }
}
