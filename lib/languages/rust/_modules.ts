import { posix } from "node:path";
import type { Resolve } from "../language.ts";
import { ancestors } from "../paths.ts";
import type { Project } from "../project.ts";

/** A module: its file, and the folder that holds its submodules. */
interface Module {
  file: string;
  folder: string;
}

const OWNS_ITS_FOLDER = /(^|\/)(mod|lib|main)\.rs$/;
const TARGET_OF_ITS_OWN = /(^|\/)(src\/bin|tests|examples|benches)\/[^/]+\.rs$/;

/** Follows a path through the module tree as Cargo lays it out, as far as there are files. */
export function rustResolver(project: Project): Resolve {
  const libraries = new Map<string, Module>();
  for (const folder of project.foldersAbove(/\.rs$/)) {
    const file = posix.join(folder, "src/lib.rs");
    if (!project.files.has(file)) continue;
    const name = crateName(project.readText(posix.join(folder, "Cargo.toml")) ?? "");
    if (name !== undefined) libraries.set(name, moduleOf(file));
  }

  function ownerOf(folder: string, names: string[]): Module | undefined {
    const [file] = project.first(names.map((name) => posix.join(folder, name)));
    return file === undefined ? undefined : { file, folder };
  }

  function childOf({ folder }: Module, name: string): Module | undefined {
    return ownerOf(posix.join(folder, name), ["mod.rs", `../${name}.rs`]);
  }

  function parentOf(module: Module): Module | undefined {
    const folder = posix.dirname(module.folder);
    return ownerOf(folder, ["mod.rs", `../${posix.basename(folder)}.rs`, "lib.rs", "main.rs"]);
  }

  function crateOf(from: string): Module | undefined {
    if (isCrateRoot(from)) return moduleOf(from);
    return ancestors(from).map((folder) => ownerOf(folder, ["lib.rs", "main.rs"])).find(Boolean);
  }

  function startOf(from: string, first: string): Module | undefined {
    const own = moduleOf(from);
    if (first === "crate") return crateOf(from);
    if (first === "self") return own;
    if (first === "super") return parentOf(own);
    return childOf(own, first) ?? libraries.get(first);
  }

  return (from, specifier, name) => {
    const [first, ...rest] = [...specifier.split("::"), name ?? ""].filter(Boolean);
    let module = startOf(from, first ?? "self");
    for (const segment of rest) {
      const next = module && (segment === "super" ? parentOf(module) : childOf(module, segment));
      if (!next) break;
      module = next;
    }
    return module && module.file !== from ? [module.file] : [];
  };
}

function isCrateRoot(file: string): boolean {
  if (/(^|\/)(lib|main)\.rs$/.test(file)) return true;
  return TARGET_OF_ITS_OWN.test(file) && !/(^|\/)src\/(?!bin\/)/.test(file);
}

function moduleOf(file: string): Module {
  const ownsFolder = OWNS_ITS_FOLDER.test(file) || isCrateRoot(file);
  return { file, folder: ownsFolder ? posix.dirname(file) : file.slice(0, -".rs".length) };
}

function crateName(manifest: string): string | undefined {
  const sections = manifest.split(/^(?=\[)/m);
  const nameIn = (header: string): string | undefined =>
    sections.find((section) => section.startsWith(header))
      ?.match(/^name[ \t]*=[ \t]*["']([\w-]+)/m)?.[1];
  return (nameIn("[lib]") ?? nameIn("[package]"))?.replaceAll("-", "_");
}
