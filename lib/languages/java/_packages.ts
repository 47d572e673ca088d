/** Looking through a Java project's own prefix, such as `com/acme/shop`. */
import type { Packages } from "../language.ts";

const SOURCE_ROOT = /^(?:src\/\w+\/java|src(?=\/(?:com|org|net|io)\/.+\/))\/(.+)\/[^/]+$/;
const TOP_LEVEL_DOMAIN = /^(com|org|net|edu|gov|dev|[a-z]{2})$/;

/** The prefix is what all packages of one organisation have in common. */
export function packagesIn(paths: readonly string[]): Packages {
  const shared = new Map<string, string[]>();
  for (const path of paths) {
    const packages = path.endsWith(".java") ? packagesOf(path) : undefined;
    if (!packages) continue;
    const prefix = shared.get(organisationOf(packages)) ?? packages;
    const end = prefix.findIndex((name, index) => packages[index] !== name);
    shared.set(organisationOf(packages), end < 0 ? prefix : prefix.slice(0, end));
  }
  return (path) => {
    const packages = packagesOf(path);
    if (!packages) return undefined;
    const prefix = shared.get(organisationOf(packages)) ?? [];
    if (packages.length > prefix.length) return packages.slice(prefix.length);
    // A file in the prefix itself is named by its innermost package that is not the organisation's.
    return packages.slice(organisationOf(packages).split("/").length).reverse();
  };
}

function packagesOf(path: string): string[] | undefined {
  return SOURCE_ROOT.exec(path)?.[1].split("/");
}

function organisationOf(packages: readonly string[]): string {
  return packages.slice(0, TOP_LEVEL_DOMAIN.test(packages[0]) ? 2 : 1).join("/");
}
