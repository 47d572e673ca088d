/** `lorekit setup claude`. */

import { InputError } from "../../lib/errors.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { configured } from "../../skills/knowl/config.ts";
import { findProject, initRoot } from "../../skills/knowl/project.ts";
import { ownFile, shellWord } from "../deno_command.ts";
import { SKILLS } from "../skills.ts";
import { addHooks, addServer } from "./claude_settings.ts";
import { planJson, type PlannedFile, planText, writePlanned } from "./planned_file.ts";
import { directStart, isOnPath, type Start } from "./starts.ts";

/** The hooks name this machine's paths, so they go in the settings that are not committed. */
const SETTINGS = ".claude/settings.local.json";
const SERVERS = ".mcp.json";
const LOCAL_FILES = "*.local.json";

export interface SetupReport {
  root: string;
  dryRun: boolean;
  files: Pick<PlannedFile, "path" | "action">[];
  hookCommand: string;
  /** What is left for the person to do or to know. */
  remarks: string[];
}

export async function setUpClaude(
  io: Io,
  { dryRun, force }: { dryRun: boolean; force: boolean },
): Promise<SetupReport> {
  const root = initRoot(io.cwd, undefined);
  const remarks = nextSteps(root);
  const hook = await directStart("hook", { cwd: root, env: io.env });
  const hookCommand = hook.argv.map(shellWord).join(" ");
  const planned = [
    ...configOf(root, hook),
    planText(root, ".claude/.gitignore", ignoringLocalFiles),
    planJson(root, SETTINGS, (settings) => addHooks(settings, hookCommand)),
    ...await planServer(root, { io, remarks }),
    ...await planSkills(root, { io, force }),
  ];
  if (planned.some(({ action }) => action === "kept")) {
    remarks.push("A skill whose text differs from this version's was kept: --force replaces it");
  }
  if (!dryRun) { for (const file of planned) writePlanned(root, file); }
  const files = planned.map(({ path, action }) => ({ path, action }));
  return { root, dryRun, files, hookCommand, remarks };
}

function nextSteps(root: string): string[] {
  const enable = '"lorekit knowl config set impact.enabled true"';
  if (!findProject(root)) return [`Next: "lorekit knowl init", and for change impact ${enable}`];
  return configured(root, "impact.enabled") ? [] : [`The hooks do nothing until ${enable}`];
}

function ignoringLocalFiles(text = ""): string {
  if (text.split("\n").some((line) => line.trim() === LOCAL_FILES)) return text;
  return `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${LOCAL_FILES}\n`;
}

function configOf(root: string, { config }: Start): PlannedFile[] {
  if (!config) return [];
  return [planText(root, config.path, () => `${JSON.stringify(config.value, null, 2)}\n`)];
}

/** The list of servers is shared with the team, so it names `lorekit` by a path only if it must. */
async function planServer(
  root: string,
  { io, remarks }: { io: Io; remarks: string[] },
): Promise<PlannedFile[]> {
  const isPortable = isOnPath(io);
  const start: Start = isPortable
    ? { argv: ["lorekit", "knowl", "serve"] }
    : await directStart("serve", { cwd: root, env: io.env });
  let isUsed = false;
  const servers = planJson(root, SERVERS, (config) => isUsed = addServer(config, start.argv));
  if (isUsed && !isPortable) {
    remarks.push(
      `${SERVERS} names this machine's paths, as "lorekit" is not on PATH: ` +
        "install it and run this again before you commit that file",
    );
  }
  return [...isUsed ? configOf(root, start) : [], servers];
}

function planSkills(
  root: string,
  { io, force }: { io: Io; force: boolean },
): Promise<PlannedFile[]> {
  return Promise.all([...SKILLS.keys()].map(async (name) => {
    const text = await ownText(`skills/${name}/SKILL.md`, io);
    const file = planText(root, `.claude/skills/${name}/SKILL.md`, () => text);
    return file.action === "updated" && !force ? { path: file.path, action: "kept" } : file;
  }));
}

/** One of lorekit's own files, whether it is on disk, in the binary or on a registry. */
async function ownText(pathInPackage: string, io: Io): Promise<string> {
  const source = ownFile(pathInPackage);
  if (!/^https?:/.test(source)) return (await Deno.readTextFile(source)).replaceAll("\r\n", "\n");
  const response = await io.fetch(source);
  const text = await response.text();
  if (response.ok) return text;
  throw new InputError(`Cannot fetch "${source}": HTTP ${response.status}`);
}
