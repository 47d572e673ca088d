/** Naming commits as gitrevisions(7) does, and finding where two lines of history part. */

import { join } from "node:path";
import { InputError } from "../errors.ts";
import { MIB, readTextIfPresent } from "../files/text.ts";
import type { Commit, Repository } from "./objects.ts";
import { readRef } from "./refs.ts";

const DEEPEN =
  'the clone is shallow; run "git fetch --unshallow", or check out with fetch-depth: 0';
/** In git's order of precedence. */
const REF_FOLDERS = ["refs", "refs/tags", "refs/heads", "refs/remotes"];

/**
 * The commit that a branch, tag or hash names, after any `^`, `^2` and `~3`.
 *
 * @throws {InputError} If there is none, saying what to do.
 */
export function resolveRevision(repository: Repository, revision: string): Commit {
  const [, name, steps] = /^([^~^]+)((?:[~^]\d*)*)$/.exec(revision) ?? [];
  if (!name) {
    throw new InputError("expected a branch, tag or hash, which ^ or ~ and a number may follow");
  }
  let commit = repository.commit(idOf(repository, name === "@" ? "HEAD" : name));
  const cutOff = shallowCommits(repository);
  function stepTo(parent: number): void {
    if (cutOff.has(commit.id)) throw new InputError(DEEPEN);
    const id = commit.parents[parent];
    if (id === undefined) throw new InputError(`commit ${shortId(commit.id)} has no such parent`);
    commit = repository.commit(id);
  }
  for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = Number(digits || 1);
    if (sign === "^" && count > 0) stepTo(count - 1);
    else for (let step = 0; step < count; step++) stepTo(0);
  }
  return commit;
}

/**
 * The newest commit in the history of both. It reads only the commits since they parted.
 *
 * @throws {InputError} If the clone holds none.
 */
export function mergeBase(repository: Repository, first: Commit, second: Commit): Commit {
  const [FIRST, SECOND, BOTH, OLDER] = [1, 2, 3, 4];
  const cutOff = shallowCommits(repository);
  const marks = new Map<string, number>();
  const queue: Commit[] = [];
  const bases: Commit[] = [];
  const markOf = ({ id }: Commit): number => marks.get(id) ?? 0;
  function reach(id: string, mark: number): void {
    const known = marks.get(id) ?? 0;
    if ((known & mark) === mark) return;
    marks.set(id, known | mark);
    const commit = repository.commit(id);
    // Newest last; among equals, the one that was reached first.
    queue.splice(queue.findLastIndex(({ time }) => time < commit.time) + 1, 0, commit);
  }

  reach(first.id, FIRST);
  reach(second.id, SECOND);
  // A clock that was wrong can bring up a common ancestor before a better one, so the walk goes on
  // until all that is left lies behind one that was found.
  while (queue.some((commit) => !(markOf(commit) & OLDER))) {
    const [commit] = queue.splice(-1);
    const isBase = markOf(commit) === BOTH;
    if (isBase) bases.push(commit);
    if (cutOff.has(commit.id)) continue;
    for (const parent of commit.parents) reach(parent, markOf(commit) | (isBase ? OLDER : 0));
  }
  const best = bases.find((commit) => !(markOf(commit) & OLDER));
  if (best) return best;
  throw new InputError(cutOff.size > 0 ? DEEPEN : "it has no commit in common with HEAD");
}

/** The commits of a shallow clone whose parents were not fetched. */
export function shallowCommits({ location }: Repository): Set<string> {
  const text = readTextIfPresent(join(location.commonDir, "shallow"), { maxBytes: 64 * MIB });
  return new Set(text?.split("\n").filter(Boolean));
}

/** An id as people read it. */
function shortId(id: string): string {
  return id.slice(0, 7);
}

function idOf(repository: Repository, name: string): string {
  const { location } = repository;
  const refs = [
    .../^(refs\/|([A-Z]+_)*HEAD$)/.test(name) ? [name] : [],
    ...REF_FOLDERS.map((folder) => `${folder}/${name}`),
    `refs/remotes/${name}/HEAD`,
  ];
  for (const ref of refs) {
    const id = readRef(location, ref);
    if (id) return id;
  }
  const ids = /^[0-9a-f]{4,64}$/i.test(name) ? repository.idsStartingWith(name.toLowerCase()) : [];
  if (ids.length === 1) return ids[0];
  if (ids.length > 1) throw new InputError("several hashes start so; give more of it");
  if (name === "HEAD") throw new InputError("the repository has no commit yet");
  const advice = readRef(location, `refs/remotes/origin/${name}`)
    ? `try "origin/${name}"`
    : shallowCommits(repository).size > 0
    ? DEEPEN
    : 'check the spelling, or run "git fetch"';
  throw new InputError(`there is no such branch, tag or commit: ${advice}`);
}
