/** A clone's refs and configuration, read from git's own files. */

import { join } from "node:path";
import { InputError } from "../errors.ts";
import { lstatIfPresent } from "../files/paths.ts";
import { MIB, readTextIfPresent } from "../files/text.ts";
import type { GitLocation } from "./location.ts";

const MAX_PACKED_REFS = 64 * MIB;
const MAX_SYMBOLIC_HOPS = 5;
/** A URL, or git's short `user@host:path`. Whatever stands before an `@` may be a token. */
const REMOTE =
  /^(?:[\w+]+:\/\/(?:[^/]*@)?|[^/]*@)([\w.-]+)(?::\d+\/|[:/])([\w./~-]+?)(?:\.git)?\/?$/;
const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
/** What git-check-ref-format(1) forbids. It also keeps a name from leading out of git's folders. */
const NO_REF = /\.\.|[\0-\x20~^:?*[\\]|(^|\/)[./]|@\{/;

/** The object that a ref such as `HEAD` or `refs/notes/commits` points at, loose or packed. */
export function readRef(location: GitLocation, ref: string): string | undefined {
  if (lstatIfPresent(join(location.commonDir, "reftable"))) {
    throw new InputError(
      "its refs are in the reftable format, which is not supported; " +
        '"git refs migrate --ref-format=files" converts them',
    );
  }
  let name = ref;
  for (let hop = 0; hop < MAX_SYMBOLIC_HOPS; hop++) {
    if (NO_REF.test(name)) return undefined;
    const loose = looseRef(location, name);
    if (loose === undefined) return packedRef(location.commonDir, name);
    // FETCH_HEAD goes on after its first id.
    if (!loose.startsWith("ref: ")) return loose.split(/\s/)[0];
    name = loose.slice("ref: ".length);
  }
  throw new InputError(`"${ref}" is a loop of symbolic refs`);
}

/** The ref that a symbolic one such as `HEAD` stands for. */
export function symbolicTarget(location: GitLocation, ref: string): string | undefined {
  return /^ref: (.+)$/.exec(looseRef(location, ref) ?? "")?.[1];
}

/** The branch that work is merged into: the remote's default, or else the first usual name. */
export function defaultBranch(location: GitLocation): string | undefined {
  const candidates = [
    symbolicTarget(location, "refs/remotes/origin/HEAD"),
    ...USUAL_DEFAULTS.flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]),
  ];
  return candidates.find((ref) => ref && readRef(location, ref))
    ?.replace(/^refs\/(remotes|heads)\//, "");
}

/** The address of the `origin` remote, as the clone's own configuration has it. */
export function originUrl(location: GitLocation): string | undefined {
  return configValue(location, "remote.origin", "url");
}

/** The host of the `origin` remote and the repository's path there, without any credentials. */
export function originOf(location: GitLocation): { host: string; path: string } | undefined {
  const [, host, path] = REMOTE.exec(originUrl(location) ?? "") ?? [];
  return host ? { host: host.toLowerCase(), path } : undefined;
}

/** The first value of a key in the clone's own configuration. Includes are not followed. */
export function configValue(
  { commonDir }: GitLocation,
  section: string,
  key: string,
): string | undefined {
  const config = readTextIfPresent(join(commonDir, "config"), { maxBytes: 8 * MIB }) ?? "";
  let current = "";
  for (const line of config.split("\n").map((text) => text.trim())) {
    const [, name, subsection] = /^\[([\w.-]+)(?:\s+"(.*)")?\]/.exec(line) ?? [];
    if (name) current = name.toLowerCase() + (subsection === undefined ? "" : `.${subsection}`);
    const [, found, value] = /(?:^|\])\s*([\w-]+)\s*=\s*"?([^\s"#;]+)/.exec(line) ?? [];
    if (current === section && found?.toLowerCase() === key) return value;
  }
  return undefined;
}

function looseRef({ gitDir, commonDir }: GitLocation, name: string): string | undefined {
  // `HEAD` and its kin belong to one worktree; everything under `refs/` is shared.
  const path = join(name.startsWith("refs/") ? commonDir : gitDir, name);
  if (!lstatIfPresent(path)?.isFile) return undefined;
  return readTextIfPresent(path, { maxBytes: MAX_PACKED_REFS })?.trim();
}

function packedRef(commonDir: string, name: string): string | undefined {
  const packed = readTextIfPresent(join(commonDir, "packed-refs"), { maxBytes: MAX_PACKED_REFS });
  const end = packed?.indexOf(` ${name}\n`) ?? -1;
  return end < 0 ? undefined : packed?.slice(packed.lastIndexOf("\n", end) + 1, end);
}
