/** The commit that a branch is compared with, or what to fetch to get it. */

import { InputError } from "../../../lib/errors.ts";
import type { Git } from "./git.ts";

const DEEPEN = '"git fetch --unshallow" (with actions/checkout, set "fetch-depth: 0")';

export async function findMergeBase(git: Git, since: string): Promise<string> {
  if (since.trim() === "" || /^[-^]|\0/.test(since)) {
    throw new InputError(`Cannot use --since "${since}": expected a branch, tag or commit`);
  }
  const found = await git.run(["merge-base", "--end-of-options", since, "HEAD"]);
  if (found.success) return found.text().trim();
  throw new InputError(`Cannot compare with "${since}": ${await diagnose(git, since)}`);
}

async function diagnose(git: Git, since: string): Promise<string> {
  const shallow = await git.run(["rev-parse", "--is-shallow-repository"]);
  if (!shallow.success) return shallow.stderr.replace(/^fatal: /, "");
  const isShallow = shallow.text().trim() === "true";
  const exists = async (ref: string): Promise<boolean> =>
    (await git.run(["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`])).success;
  if (!await exists("HEAD")) return "this branch has no commit yet";
  if (await exists(since)) {
    return isShallow
      ? `this clone is shallow and lacks the merge base. Run ${DEEPEN}`
      : "it has no history in common with HEAD";
  }
  const fetch = `there is no such commit here. Run "${await fetchCommand(git, since)}"`;
  return isShallow ? `${fetch} and, as this clone is shallow, ${DEEPEN}` : fetch;
}

/** A single-branch clone makes no remote-tracking branch unless the refspec names it. */
async function fetchCommand(git: Git, since: string): Promise<string> {
  const ref = since.split(/[~^]|@\{/)[0].replace(/^(refs\/)?remotes\//, "");
  if (ref === "HEAD" || ref === "@") return "git fetch origin";
  if (/^[0-9a-f]{7,64}$/.test(ref)) return `git fetch origin ${ref}`;
  const remotes = (await git.run(["remote"])).text().split("\n").filter(Boolean);
  const remote = [...remotes, "origin"].find((name) => ref.startsWith(`${name}/`));
  if (remote === undefined) return `git fetch origin ${ref}:${ref}`;
  return `git fetch ${remote} ${ref.slice(remote.length + 1)}:refs/remotes/${ref}`;
}
