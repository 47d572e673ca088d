/** Fetching the source maps of a tab's scripts. The browser does it, since we have no network. */

import { Buffer } from "node:buffer";
import { MIB } from "../../../lib/files/text.ts";
import type { Session } from "./connection.ts";
import type { Evidence } from "./evidence.ts";

const MAX_MAP_BYTES = 32 * MIB;
const MAX_MAPS = 30;

export class SourceMapLoader {
  readonly #tab: Session;
  readonly #declared = new Map<string, string>();

  constructor(tab: Session) {
    this.#tab = tab;
    tab.on("Debugger.scriptParsed", ({ url, sourceMapURL }) => {
      if (url && sourceMapURL) this.#declared.set(url, sourceMapURL);
    });
  }

  /** Adds the maps of the scripts that some fault passed through. */
  async loadInto(evidence: Evidence, frameId: string): Promise<void> {
    const scripts = evidence.entries.filter(({ kind }) => kind !== "message")
      .flatMap(({ frames }) => frames.map(({ url }) => url));
    for (const script of new Set(scripts)) {
      const declared = this.#declared.get(script);
      if (!declared || evidence.sourceMaps.has(script)) continue;
      if (evidence.sourceMaps.size === MAX_MAPS) return;
      const url = URL.parse(declared, script);
      if (url?.protocol === "data:") {
        evidence.sourceMaps.set(script, { url: script, text: await inlineText(url) });
      } else if (url && url.origin === URL.parse(script)?.origin) {
        // Only from the script's own origin: this request is free of the rules that bind a page.
        evidence.sourceMaps.set(script, { url: url.href, text: await this.#fetch(url, frameId) });
      }
    }
  }

  /** Empty if it is missing or too large. */
  async #fetch({ href: url }: URL, frameId: string): Promise<string> {
    const options = { disableCache: false, includeCredentials: true };
    const answer = await this.#tab.send("Network.loadNetworkResource", { frameId, url, options })
      .catch(() => undefined);
    const handle = answer?.resource.stream;
    const chunks: Buffer[] = [];
    for (let size = 0; handle && size <= MAX_MAP_BYTES; size += chunks[chunks.length - 1].length) {
      const { data, eof, base64Encoded } = await this.#tab.send("IO.read", { handle, size: MIB });
      chunks.push(Buffer.from(data, base64Encoded ? "base64" : "utf8"));
      if (eof) return Buffer.concat(chunks).toString();
    }
    return "";
  }
}

function inlineText(url: URL): Promise<string> {
  return fetch(url).then((response) => response.text(), () => "");
}
