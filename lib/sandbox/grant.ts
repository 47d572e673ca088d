/** A skill's permissions as plain data: the one source for flags, Workers and `permissions`. */

/** What a skill may do. Paths are absolute; whatever is not listed is refused. */
export interface Grant {
  read: string[];
  write: string[];
  /** `host:port` pairs, or `"any"` where the skill's own guard is the wall. */
  net: string[] | "any";
  env: string[];
  run: string[];
  sys: string[];
  /** A second wall only: a Worker takes no deny lists, so no contract may rest on these. */
  deny: { read: string[]; write: string[]; net: string[] };
}

type List = readonly (string | undefined)[];

/** The parts of a grant. `undefined` entries are dropped, which suits optional flags. */
export interface GrantParts {
  read?: List;
  write?: List;
  net?: List | "any";
  env?: List;
  run?: List;
  sys?: List;
  deny?: { read?: List; write?: List; net?: List };
}

/** The kinds of permission that a grant can allow. */
export const ALLOW_KINDS = ["read", "write", "net", "env", "run", "sys"] as const;

/** The kinds of permission that a grant can deny. */
export const DENY_KINDS = ["read", "write", "net"] as const;

/** Builds a grant from the parts that are needed. */
export function createGrant({ read, write, net, env, run, sys, deny }: GrantParts): Grant {
  return {
    read: distinct(read),
    write: distinct(write),
    net: net === "any" ? net : distinct(net),
    env: distinct(env),
    run: distinct(run),
    sys: distinct(sys),
    deny: { read: distinct(deny?.read), write: distinct(deny?.write), net: distinct(deny?.net) },
  };
}

/** The `host:port` that a grant needs to reach `address`. */
export function hostOf(address: string | URL): string {
  const url = new URL(address);
  return `${url.hostname}:${url.port || (url.protocol === "http:" ? 80 : 443)}`;
}

function distinct(list: List = []): string[] {
  return [...new Set(list.filter((entry) => entry !== undefined))];
}
