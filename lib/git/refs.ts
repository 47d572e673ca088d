/** A clone's refs and its `origin`, read from git's own files. */

import { join } from "node:path";
import { InputError } from "../errors.ts";
import { lstatIfPresent } from "../files/paths.ts";
import { MIB, readTextIfPresent } from "../files/text.ts";
import type { GitLocation } from "./location.ts";

const MAX_PACKED_REFS = 64 * MIB;
const MAX_SYMBOLIC_HOPS = 5;

/** The commit that a ref such as `refs/notes/commits` points at, loose or packed. */
export function readRef({ commonDir }: GitLocation, ref: string): string | undefined {
  if (lstatIfPresent(join(commonDir, "reftable"))) {
    throw new InputError("its refs are in the reftable format, which is not supported");
  }
  let name = ref;
  for (let hop = 0; hop < MAX_SYMBOLIC_HOPS; hop++) {
    const loose = readTextIfPresent(join(commonDir, name), { maxBytes: MIB })?.trim();
    const target = /^ref: (refs(?:\/[\w-][\w.-]*)+)$/.exec(loose ?? "")?.[1];
    if (!target) return loose ?? packedRef(commonDir, name);
    name = target;
  }
  throw new InputError(`"${ref}" is a loop of symbolic refs`);
}

/** The address of the `origin` remote, as the clone's own configuration has it. */
export function originUrl({ commonDir }: GitLocation): string | undefined {
  const config = readTextIfPresent(join(commonDir, "config"), { maxBytes: 8 * MIB }) ?? "";
  let inOrigin = false;
  for (const line of config.split("\n").map((text) => text.trim())) {
    if (line.startsWith("[")) inOrigin = /^\[remote(?:\s+"origin"|\.origin)\]/i.test(line);
    const url = inOrigin && /(?:^|\])\s*url\s*=\s*"?([^\s"#;]+)/i.exec(line)?.[1];
    if (url) return url;
  }
  return undefined;
}

function packedRef(commonDir: string, name: string): string | undefined {
  const packed = readTextIfPresent(join(commonDir, "packed-refs"), { maxBytes: MAX_PACKED_REFS });
  const end = packed?.indexOf(` ${name}\n`) ?? -1;
  return end < 0 ? undefined : packed?.slice(packed.lastIndexOf("\n", end) + 1, end);
}
