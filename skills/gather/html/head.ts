/** What a page says about itself. */

import { type Element, find, findAll, textOf } from "./tree.ts";

/** The declarations that extraction uses. */
export interface Head {
  title: string;
  /** The address against which links resolve. */
  base: URL;
  /** The program that built the page. */
  generator: string;
  /** Whether it is marked up for sharing, as the pages of news sites and blogs are. */
  isPublication: boolean;
}

export function readHead(document: Element, url: URL): Head {
  const metas = new Map(
    findAll(document, ({ tag }) => tag === "meta").map(({ attributes }) => [
      (attributes.property ?? attributes.name ?? "").toLowerCase(),
      attributes.content ?? "",
    ]),
  );
  const title = find(document, ({ tag, parent }) => tag === "title" && parent?.tag !== "svg");
  const base = find(document, ({ tag }) => tag === "base")?.attributes.href;
  return {
    title: textOf(metas.get("og:title") || title || "").slice(0, 1000),
    base: URL.parse(base ?? "", url) ?? url,
    generator: metas.get("generator") ?? "",
    isPublication: [...metas.keys()].some((name) => /^(og|article|twitter):/.test(name)),
  };
}
