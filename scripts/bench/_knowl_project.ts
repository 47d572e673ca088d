/** A git repository made of a real tree, with as many atoms anchored to its code as are asked for. */

import { dirname, join } from "node:path";
import { walkProject } from "../../lib/files/walk.ts";
import { sleep } from "../../lib/sleep.ts";
import { planAddition } from "../../skills/knowl/atoms/add.ts";
import { type AtomChange, saveAtoms } from "../../skills/knowl/atoms/save.ts";
import { sourceIndex } from "../../skills/knowl/code/index.ts";
import { withCode } from "../../skills/knowl/code/view.ts";
import { locatorOf, type Target } from "../../skills/knowl/evidence/locator.ts";
import { Store } from "../../skills/knowl/store.ts";

const SETTLING_MS = 2500;

/** Until a file is two seconds old, knowl cannot trust its times and reads it again on every use. */
export function letFilesSettle(): Promise<void> {
  return sleep(SETTLING_MS);
}

/** Runs git in `folder`, unaffected by the machine's configuration. */
export function git(folder: string, ...args: string[]): void {
  const { success, stderr } = new Deno.Command("git", {
    args: [
      "-c",
      "user.name=bench",
      "-c",
      "user.email=bench@example.com",
      "-c",
      "gc.auto=0",
      ...args,
    ],
    cwd: folder,
    env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
  }).outputSync();
  if (!success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
}

export function commitAll(folder: string): void {
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message", "change");
}

/** Copies the tree's own files into a new repository. */
export function copyAsRepository(tree: string, to: string): void {
  for (const { path } of walkProject(tree).files) {
    Deno.mkdirSync(dirname(join(to, path)), { recursive: true });
    Deno.copyFileSync(join(tree, path), join(to, path));
  }
  git(to, "init", "--quiet", "--initial-branch=main");
}

/**
 * Anchors atoms to symbols spread evenly over the project, and gives those symbols. Every fifth atom
 * cites its file as well, and every fiftieth its folder.
 */
export async function storeAtoms(root: string, count: number): Promise<Required<Target>[]> {
  using store = new Store(root);
  return await store.writing(() =>
    withCode(store, async (code) => {
      const all: Required<Target>[] = [];
      for (const path of (await sourceIndex(code)).keys.keys()) {
        const outline = await code.outline(path);
        const symbols = outline && "symbols" in outline ? outline.symbols : [];
        all.push(...symbols.map(({ name }) => ({ path, name })));
      }
      const targets = Array.from({ length: count }, (_, at) =>
        all[Math.floor(at * all.length / count)]);
      const changes: AtomChange[] = [];
      for (const [index, { path, name }] of targets.entries()) {
        changes.push(
          await planAddition(code, {
            category: "fact",
            title: `${name} keeps rule ${index}`,
            content: `${name} in ${path} is relied on by its callers. It must stay idempotent, ` +
              "since a failed request is retried, and it reports errors instead of hiding them.",
            evidence: [locatorOf({ path, name })],
            affectedPaths: index % 50 === 0 ? [dirname(path)] : index % 5 === 0 ? [path] : [],
            tags: [`area-${index % 40}`],
          }),
        );
      }
      await saveAtoms(store, changes);
      return targets;
    })
  );
}
