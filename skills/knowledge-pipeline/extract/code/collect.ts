/** The facts in a project's code. */

import { languageOf } from "../../../../lib/languages/table.ts";
import { SettingsReader } from "../../cache/consulted.ts";
import type { StampedFile } from "../../cache/recent_files.ts";
import type { Extraction } from "../extraction.ts";
import type { Inventory } from "../inventory.ts";
import type { RawFact } from "../../fact.ts";
import type { Project } from "../../project.ts";
import { brokenSettings } from "./broken_settings.ts";
import { link as linkConstants } from "./constants/link.ts";
import type { CodeProject } from "./extractor.ts";
import type { FileScan, Notes } from "./file_scan.ts";
import { link as linkRoutes } from "./routes/link.ts";
import { mayPass, scanFiles } from "./scan_files.ts";
import { link as linkTests } from "./tests/link.ts";
import { roleOf } from "../../../../lib/languages/table.ts";
import { link as linkValidation } from "./validation/link.ts";

type Problems = Pick<Extraction, "unreadable" | "opaque" | "damaged" | "skipped">;

/** Scans and links every source and test file of the inventory. */
export async function collectCode(project: Project, inventory: Inventory): Promise<Extraction> {
  const files = await codeFiles(inventory, project.config.extractionExclude);
  const scans = await scanFiles(project, { files, engineKey: inventory.engineKey });
  const settings = new SettingsReader(project, inventory);
  const paths = files.map(({ path }) => path);
  const remarks: string[] = [];
  const facts = linkAll(scans, {
    root: project.root,
    files: paths,
    readText: settings.readText,
    remark: (text) => remarks.push(text),
  });
  return {
    facts,
    remarks,
    ...problemsOf(scans),
    brokenSettings: brokenSettings(settings.texts),
    consulted: await settings.consulted(),
    mayDifferNextTime: [...scans.values()].some(mayPass),
  };
}

async function codeFiles({ files }: Inventory, exclude: readonly string[]): Promise<StampedFile[]> {
  const code = files.filter(({ path }) => languageOf(path) && roleOf(path) !== "fixture");
  if (exclude.length === 0) return code;
  const { default: picomatch } = await import("picomatch");
  const globs = exclude.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  const isExcluded = picomatch(globs, { dot: true, nonegate: true });
  return code.filter(({ path }) => !isExcluded(path));
}

function linkAll(scans: ReadonlyMap<string, FileScan>, project: CodeProject): RawFact[] {
  function notesOf<Key extends keyof Notes>(key: Key): Map<string, NonNullable<Notes[Key]>> {
    const byPath = new Map<string, NonNullable<Notes[Key]>>();
    for (const [path, { notes }] of scans) {
      const own = notes?.[key];
      if (own) byPath.set(path, own);
    }
    return byPath;
  }
  return [
    linkRoutes(notesOf("routes"), project),
    linkValidation(notesOf("validation"), project),
    linkConstants(notesOf("constants"), project),
    linkTests(notesOf("tests"), project),
  ].flat();
}

function problemsOf(scans: ReadonlyMap<string, FileScan>): Problems {
  const problems: Problems = { unreadable: [], opaque: [], damaged: new Map(), skipped: [] };
  for (const [path, { damage, unreadable }] of scans) {
    if (damage) problems.damaged.set(path, damage);
    if (!unreadable) continue;
    const { kind, reason, line } = unreadable;
    if (kind === "binary" || kind === "minified") problems.opaque.push({ path, reason });
    if (kind === "binary" || kind === "minified" || kind === "generated") {
      problems.skipped.push({ path, reason });
    } else problems.unreadable.push({ path, line, reason });
  }
  return problems;
}
