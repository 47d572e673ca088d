/** From the command line, stdin and the output folder to a list of targets. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { decodeText, MIB, readBytes } from "../../../lib/files/text.ts";
import type { Io } from "../../../lib/terminal/io.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { HANDLERS } from "../handlers/table.ts";
import { outputFolder } from "../output/folder.ts";
import { type Skipped, storedAt, storedIn } from "../output/stored.ts";
import type { Target } from "../targets.ts";
import { findUrls } from "../urls.ts";
import { fileOperands, urlOperands } from "./operands.ts";

const MAX_STDIN_BYTES = 16 * MIB;
/** They travel to the sandbox as arguments, of which a system takes only so many. */
const MAX_STDIN_URLS = 2000;
const MAX_URL_LENGTH = 30_000;
const MAX_URLS_LENGTH = 500_000;

/** What a command line asks to be fetched. */
export interface Request {
  targets: Target[];
  /** The URLs among them that were read from stdin. */
  piped: string[];
  skipped: Skipped[];
}

/** @throws {InputError} If there is input and none of it is a target. */
export async function readRequest(invocation: Invocation, io: Io): Promise<Request> {
  if (invocation.has("refresh")) {
    const folders = HANDLERS.map((it) => outputFolder(invocation, io, it.folderVariable));
    const found = [...new Set(folders)].map(storedIn);
    const skipped = found.flatMap((folder) => folder.skipped);
    return { targets: found.flatMap((folder) => folder.sources), piped: [], skipped };
  }
  const { operands } = invocation;
  const usesStdin = !invocation.has("handler") && (operands.length === 0 || operands.includes("-"));
  const pasted = usesStdin ? await readStdin(io) : "";
  const piped = withinLimits(findUrls(pasted));
  const format = invocation.value("format");
  const links = [...urlOperands(invocation), ...piped].map((url) => ({ url, format }));
  const { sources, skipped } = storedAt(fileOperands(invocation, io.cwd));
  const targets = [...links, ...sources];
  if (targets.length > 0) return { targets, piped, skipped };
  if (skipped.length > 0) {
    throw new InputError(`Cannot fetch "${skipped[0].path}" again: ${skipped[0].reason}`);
  }
  const input = oneLine(`${operands.join(" ")} ${pasted.trim().slice(0, 200)}`, 80);
  if (!input) return { targets: confirmedUrls(invocation).map((url) => ({ url })), piped, skipped };
  throw new InputError(
    `Found no URL in "${input}": start a link with https://, or use --search or --local`,
  );
}

/** The values of `--allow-private`. */
export function confirmedUrls(invocation: Invocation): readonly string[] {
  const urls = invocation.values("allow-private");
  const unusable = urls.find((url) => !/^https?:$/.test(URL.parse(url)?.protocol ?? ""));
  if (unusable === undefined) return urls;
  throw new InputError(`Cannot use --allow-private "${unusable}": expected an http or https URL`);
}

/** The front door passes the URLs on as arguments, whose size the system limits. */
function withinLimits(urls: string[]): string[] {
  if (urls.length > MAX_STDIN_URLS) {
    throw new InputError(`Cannot gather ${urls.length} URLs: the limit is ${MAX_STDIN_URLS}`);
  }
  if (
    urls.some(({ length }) => length > MAX_URL_LENGTH) || urls.join("").length > MAX_URLS_LENGTH
  ) {
    const limits = `${MAX_URL_LENGTH} characters each and ${MAX_URLS_LENGTH} in all`;
    throw new InputError(`Cannot gather the URLs on stdin: the limit is ${limits}`);
  }
  return urls;
}

async function readStdin({ stdin }: Io): Promise<string> {
  if (!stdin) return "";
  return decodeText(await readBytes(stdin(), { maxBytes: MAX_STDIN_BYTES, label: "stdin" }));
}
