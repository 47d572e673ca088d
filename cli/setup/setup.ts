/** `lorekit setup`: adds lorekit to a project's coding agents, or takes it out. */

import { posix } from "node:path";
import { InputError } from "../../lib/errors.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { configured } from "../../skills/knowl/config.ts";
import { claude } from "../../skills/knowl/hook/hosts/claude.ts";
import type { HookCommand, Host, SettingsFile } from "../../skills/knowl/hook/hosts/host.ts";
import { hostsUsedIn, isInstalled } from "../../skills/knowl/hook/hosts/installed.ts";
import { HOSTS } from "../../skills/knowl/hook/hosts/table.ts";
import { findProject, initRoot } from "../../skills/knowl/project.ts";
import { setHooks } from "./hooks.ts";
import { changeJson } from "./json_settings.ts";
import { Plan, type PlannedFile } from "./plan.ts";
import { changeServer, isReplaceable } from "./servers.ts";
import { planSkills } from "./skills.ts";
import { configPath, hookCommandOf, isOnPath, type Start, startOf } from "./starts.ts";

const LOCAL_FILES = "*.local.json";

export interface SetupOptions {
  /** By default, every host that the project uses. */
  host?: string;
  dryRun?: boolean;
  force?: boolean;
  remove?: boolean;
}

export interface SetupReport {
  root: string;
  dryRun: boolean;
  hosts: string[];
  files: PlannedFile[];
  /** That of the first host, for a POSIX shell. Absent after a removal. */
  hookCommand?: string;
  /** What is left for the person to do or to know. */
  remarks: string[];
}

interface Work {
  io: Io;
  plan: Plan;
  force: boolean;
  needsLine: boolean;
  remarks: Set<string>;
}

export async function setUp(io: Io, options: SetupOptions): Promise<SetupReport> {
  const { dryRun = false, force = false, remove = false } = options;
  const root = initRoot(io.cwd, undefined);
  const hosts = hostsFor(root, options);
  const needsLine = [...hosts, ...hostsUsedIn(root).map((name) => HOSTS.get(name)!)]
    .some(({ needsLines }) => needsLines);
  const work = {
    io,
    force,
    needsLine,
    plan: new Plan(root),
    remarks: new Set(remove ? [] : nextSteps(root)),
  };
  const staying = [...HOSTS.values()].filter((it) => !hosts.includes(it) && isInstalled(it, root));
  let hookCommand: string | undefined;
  for (const host of hosts) {
    const command = await (remove ? takeOut(host, staying, work) : putIn(host, work));
    hookCommand ??= command?.posix;
  }
  // Hooks that were set up before such a host came are mended.
  if (!remove && hosts.some((it) => it.needsLines) && staying.includes(claude)) {
    await putIn(claude, work);
  }
  const files = work.plan.files();
  if (files.some(({ action }) => action === "kept")) {
    const action = remove ? "removes" : "replaces";
    work.remarks.add(
      `A skill whose text differs from this version's was kept: --force ${action} it`,
    );
  }
  if (!dryRun) work.plan.carryOut();
  const names = hosts.map(({ name }) => name);
  return { root, dryRun, hosts: names, files, hookCommand, remarks: [...work.remarks] };
}

function hostsFor(root: string, { host, remove }: SetupOptions): Host[] {
  const names = host === undefined ? hostsUsedIn(root) : [host];
  if (names.length > 0 || remove) return names.map((name) => HOSTS.get(name)!);
  throw new InputError(
    `Cannot tell which coding agent "${root}" uses: name one of ${[...HOSTS.keys()].join(", ")}`,
  );
}

function nextSteps(root: string): string[] {
  if (!findProject(root)) return ['Next: "lorekit knowl init"; the hooks do nothing without it'];
  if (configured(root, "impact.enabled")) return [];
  return ['To deny stale edits as well: "lorekit knowl config set impact.enabled true"'];
}

async function putIn(host: Host, work: Work): Promise<HookCommand> {
  const { plan, remarks } = work;
  const { hooks, server } = host;
  const isLocal = "isLocal" in hooks && hooks.isLocal === true;
  // A file that the team shares names `lorekit` by a path only if it must.
  const byName = isOnPath(work.io);
  const where = { host, cwd: plan.root, env: work.io.env };
  const use = ({ config }: Start, sharedFile?: string): void => {
    if (config) planLocal(plan, config.path, () => `${JSON.stringify(config.value, null, 2)}\n`);
    if (sharedFile === undefined || byName) return;
    remarks.add(
      `${sharedFile} names this machine's paths, as "lorekit" is not on PATH: ` +
        "install it and run this again before you commit that file",
    );
  };

  const hook = await startOf("hook", { ...where, byName: byName && !isLocal });
  const command = { ...hookCommandOf(hook), needsLine: work.needsLine };
  use(hook, isLocal ? undefined : hooks.path);
  if (isLocal) planLocal(plan, hooks.path, (text) => withHooks(text, host, command));
  else plan.change(hooks.path, (text) => withHooks(text, host, command));

  const serve = await startOf("serve", { ...where, byName });
  const path = pathOf(plan, server);
  let isWritten = false;
  plan.change(path, (text) =>
    changeServer(text, server, (entry) => {
      isWritten = isReplaceable(entry);
      return isWritten ? { ...entry, ...server.entry(serve.argv) } : entry;
    }));
  if (isWritten) use(serve, path);

  await planSkills(plan, host.skillsFolder, { ...work, remove: false });
  if (host.trust) remarks.add(`${host.title} skips what is not trusted, in silence: ${host.trust}`);
  return command;
}

/** What one of the `staying` hosts uses too is left. */
async function takeOut(host: Host, staying: Host[], work: Work): Promise<undefined> {
  const { plan } = work;
  const { hooks, server, skillsFolder } = host;
  plan.change(hooks.path, (text) => withHooks(text, host, undefined));
  if (!staying.some((other) => other.server.path === server.path)) {
    plan.change(pathOf(plan, server), (text) => changeServer(text, server, () => undefined));
  }
  if (!staying.some((other) => other.skillsFolder === skillsFolder)) {
    await planSkills(plan, skillsFolder, { ...work, remove: true });
    for (const script of ["hook", "serve"] as const) {
      plan.change(configPath(host, script), () => undefined);
    }
  }
  if ("isLocal" in hooks && plan.read(hooks.path) === undefined) {
    plan.change(
      ignoreFileFor(hooks.path),
      (text) => text === `${LOCAL_FILES}\n` ? undefined : text,
    );
  }
}

/** The text of a host's file of hooks with `command` as lorekit's, or without lorekit's. */
function withHooks(
  text: string | undefined,
  { hooks }: Host,
  command: HookCommand | undefined,
): string | undefined {
  if ("source" in hooks) return command && hooks.source(command);
  const { required = {}, hasComments } = hooks;
  return changeJson(text, {
    hasComments,
    change(settings): void {
      if (command) Object.assign(settings, { ...required, ...settings });
      setHooks(settings, command ? hooks.entries(command) : {});
      if (Object.keys(settings).some((key) => !(key in required))) return;
      for (const key in required) delete settings[key];
    },
  });
}

/** Plans a file that git must leave out. */
function planLocal(plan: Plan, path: string, change: Parameters<Plan["change"]>[1]): void {
  plan.change(ignoreFileFor(path), (text = "") => {
    if (text.split("\n").some((line) => line.trim() === LOCAL_FILES)) return text;
    return `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${LOCAL_FILES}\n`;
  });
  plan.change(path, change);
}

function ignoreFileFor(path: string): string {
  return posix.join(posix.dirname(path), ".gitignore");
}

function pathOf(plan: Plan, { path, otherPath }: SettingsFile): string {
  return otherPath && plan.read(otherPath) !== undefined ? otherPath : path;
}
