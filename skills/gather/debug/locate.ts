/** From a place in what the browser loaded to a place in the project. */

import {
  AnyMap,
  originalPositionFor,
  sourceContentFor,
  type TraceMap,
} from "@jridgewell/trace-mapping";
import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { Corpus } from "../local/corpus.ts";
import { withoutSecretsInUrls } from "../secrets.ts";
import type { Evidence, Frame } from "./evidence.ts";

const MAX_NAMESAKES = 3;

/** A place in one of the project's files. */
export interface SourceLocation {
  path: string;
  /** From 1; absent if the file is known but not the line. */
  line?: number;
  /** How it was found, as a phrase. */
  basis: string;
}

export class Locator {
  readonly #corpus: Corpus;
  readonly #byName: Map<string, string[]>;
  readonly #maps = new Map<string, TraceMap>();
  readonly #host: string;

  constructor(corpus: Corpus, { page, evidence }: { page: string; evidence: Evidence }) {
    this.#corpus = corpus;
    this.#host = new URL(page).hostname;
    this.#byName = Map.groupBy(corpus.files.map(({ path }) => path), (it) => posix.basename(it));
    for (const [script, { url, text }] of evidence.sourceMaps) {
      try {
        const map = new AnyMap(text, url);
        // Mappings are decoded on first use, which is when damage shows.
        originalPositionFor(map, { line: 1, column: 0 });
        this.#maps.set(script, map);
      } catch {
        evidence.limitations.push(
          `The source map of ${withoutSecretsInUrls(script)} could not be read.`,
        );
      }
    }
  }

  /** The innermost frame that is the project's own; several places if their names fit alike. */
  locate(frames: readonly Frame[]): SourceLocation[] {
    for (const frame of frames) {
      const places = this.#throughMap(frame) ?? this.#byUrl(frame);
      if (places.length > 0) return places;
    }
    return [];
  }

  /** Where a style sheet has a rule for the id or a class in `selector`, such as `div#a.b`. */
  locateRule(selector: string): SourceLocation[] {
    const names = selector.match(/[#.][\w-]+/g) ?? [];
    if (names.length === 0) return [];
    const rule = new RegExp(
      `(?:${names.map(RegExp.escape).join("|")})(?![\\w-])[^{};()\n]{0,200}\\{`,
    );
    return this.#corpus.files.filter(({ path }) =>
      /\.(s?css|less|html?|vue|svelte|astro)$/i.test(path)
    )
      .flatMap(({ path }) => {
        const text = this.#corpus.text(path);
        const at = text.search(rule);
        if (at < 0) return [];
        return { path, line: text.slice(0, at).split("\n").length, basis: "by its selector" };
      }).slice(0, MAX_NAMESAKES);
  }

  #throughMap({ url, line, column = 1 }: Frame): SourceLocation[] | undefined {
    const map = this.#maps.get(url);
    if (!map || !line || column < 1) return undefined;
    const original = originalPositionFor(map, { line, column: column - 1 });
    if (original.source === null) return undefined;
    const paths = this.#filesAt(original.source);
    const content = sourceContentFor(map, original.source)?.replace(/\r\n?/g, "\n");
    const identical = paths.filter((path) => this.#corpus.text(path) === content);
    return this.#places(
      identical.length > 0 ? identical : paths,
      original.line,
      "through a source map",
    );
  }

  #byUrl({ url, line }: Frame): SourceLocation[] {
    // A library from another host may well have the name of one of the project's files.
    const { protocol, hostname, pathname } = URL.parse(url) ?? {};
    const isLocal = hostname === this.#host ||
      /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname ?? "");
    if (protocol?.startsWith("http") && !isLocal) return [];
    const paths = this.#filesAt(url);
    // `/assets/index.js` may be a bundle that has nothing to do with `src/index.js`.
    const folder = posix.basename(posix.dirname(pathname ?? ""));
    const isSure = folder === "" || paths.every((path) => `/${path}`.includes(`/${folder}/`));
    return this.#places(paths, line, isSure ? "by its URL" : "by its file name alone");
  }

  #places(paths: string[], line: number | undefined, basis: string): SourceLocation[] {
    return paths.slice(0, MAX_NAMESAKES).map((path) => ({
      path,
      line: line && line <= this.#corpus.text(path).split("\n").length ? line : undefined,
      basis: paths.length > 1 ? `${basis}, one of ${paths.length} files of that name` : basis,
    }));
  }

  /** The files whose paths share the longest ending with the URL's. */
  #filesAt(url: string): string[] {
    const route = unescape(url.replace(/^[\w+-]+:\/\/[^/]*/, "").replace(/[?#].*/s, ""));
    const segments = route.replace(/\/$/, "/index.html").split("/").reverse();
    if (segments.includes("node_modules")) return [];
    const paths = this.#byName.get(segments[0]) ?? this.#byName.get(`${segments[0]}.html`) ?? [];
    const shared = (path: string): number => {
      const own = path.split("/").reverse();
      const differing = own.findIndex((name, index) => index > 0 && name !== segments[index]);
      // A path that the URL holds whole beats one that only ends alike.
      return differing < 0 ? own.length + 0.5 : differing;
    };
    const longest = paths.reduce((most, path) => Math.max(most, shared(path)), 0);
    return paths.filter((path) => shared(path) === longest);
  }
}
