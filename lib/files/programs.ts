import { delimiter, join } from "node:path";

/** The path of the first of these programs that is in one of the folders of `searchPath`. */
export function findProgram(names: readonly string[], searchPath = ""): string | undefined {
  const folders = searchPath.split(delimiter).filter(Boolean);
  const ending = Deno.build.os === "windows" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + ending))).find(isFile);
}

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    // PATH often names folders that are gone or closed to this user.
    return false;
  }
}
