import type { Skipped } from "./walk.ts";

/** What is known of a folder without opening any file. */
interface Surroundings {
  /** The names in it. */
  names: ReadonlySet<string>;
  /** The names beside it. */
  siblings: ReadonlySet<string>;
}

const INSTALLED = new Set([
  "node_modules",
  "bower_components",
  "jspm_packages",
  "site-packages",
  ".yarn",
  ".pnpm-store",
  ".venv",
  ".tox",
  ".nox",
]);

const TOOL_OUTPUT = new Set([
  "__pycache__",
  ".angular",
  ".docusaurus",
  ".gradle",
  ".hg",
  ".mypy_cache",
  ".next",
  ".nuxt",
  ".output",
  ".parcel-cache",
  ".pytest_cache",
  ".ruff_cache",
  ".svelte-kit",
  ".svn",
  ".turbo",
]);

const MANIFESTS = ["package.json", "deno.json", "go.mod", "Cargo.toml", "composer.json", "Gemfile"];
const ASSET_FOLDER = /(^|\/)(static|public|assets|wwwroot)\//;

/**
 * Says why a folder holds none of the project's own source. `build`, `out`, `target` and `vendor`
 * are also ordinary package names, so they count only with a sign of the tool that fills them.
 */
export function foreignFolder(
  path: string,
  around: Surroundings,
): Omit<Skipped, "path"> | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (INSTALLED.has(name)) return { kind: "vendored", reason: "installed packages" };
  if (hasAny(around.names, ["pyvenv.cfg", "conda-meta"])) {
    return { kind: "vendored", reason: "a Python environment" };
  }
  if (TOOL_OUTPUT.has(name)) return { kind: "build-output", reason: "a tool's own files" };
  if (around.names.has("__init__.py")) return undefined;
  if (name === "vendor" && isVendored(path, around)) {
    return { kind: "vendored", reason: "copies of other projects" };
  }
  return isBuildOutput(name, around) ? { kind: "build-output", reason: "build output" } : undefined;
}

function isVendored(path: string, { names, siblings }: Surroundings): boolean {
  if (hasAny(names, MANIFESTS)) return false;
  return names.has("modules.txt") || hasAny(siblings, MANIFESTS) || ASSET_FOLDER.test(path);
}

function isBuildOutput(name: string, { names, siblings }: Surroundings): boolean {
  switch (name) {
    case "target":
      return hasAny(siblings, ["Cargo.toml", "pom.xml", "build.sbt"]);
    case "dist":
      return hasAny(siblings, ["package.json", "deno.json", "pyproject.toml", "setup.py"]);
    case "bin":
    case "obj":
      return [...siblings].some((file) => file.endsWith(".csproj"));
    case "framework":
      return siblings.has("logs") && names.has("views") && names.has("sessions");
    case "coverage":
      return hasAny(names, ["lcov.info", "lcov-report", "coverage-final.json"]);
    case "build":
    case "out":
      return hasAny(names, ["asset-manifest.json", "_next", "CMakeCache.txt"]) ||
        (hasAny(siblings, ["build.gradle", "build.gradle.kts"]) &&
          hasAny(names, ["classes", "generated", "libs", "tmp"])) ||
        (hasAny(siblings, ["pyproject.toml", "setup.py"]) && names.has("lib")) ||
        [...names].some((file) => file.endsWith(".js.map") || isDeclarationOf(file, names));
    default:
      return false;
  }
}

function isDeclarationOf(file: string, names: ReadonlySet<string>): boolean {
  return file.endsWith(".d.ts") && names.has(`${file.slice(0, -".d.ts".length)}.js`);
}

function hasAny(names: ReadonlySet<string>, wanted: readonly string[]): boolean {
  return wanted.some((name) => names.has(name));
}
