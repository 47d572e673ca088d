/** What a page says about itself. */

import { type Element, find, findAll, rawText, textOf } from "./tree.ts";

const THREAD_TYPE = /["/](?:DiscussionForumPosting|QAPage)\b/;
/** As in `/threads/slow-start.41/`, `/t/slow-start/41`, `/viewtopic.php?t=41` and `/item?id=41`. */
const THREAD_PATH =
  /\/(?:t|threads?|topic|questions|discussions?|forums?)\/(?:[^/]*[/.])?\d+(?![^/.?-])|\/(?:viewtopic|showthread|thread-\d|comments\/\w|item\?id=)|[?;]topic=\d/;

/** The declarations that extraction uses. */
export interface Head {
  title: string;
  /** The address against which links resolve. */
  base: URL;
  /** The program that built the page. */
  generator: string;
  /** Whether it is marked up for sharing, as the pages of news sites and blogs are. */
  isPublication: boolean;
  /** Whether it is a forum thread or a question, whose replies are part of the content. */
  isThread: boolean;
  /** Whether it gives the time of its publication, as a story does and a manual does not. */
  isStory: boolean;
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
  const address = URL.parse(base ?? "", url) ?? url;
  return {
    title: textOf(metas.get("og:title") || title || "").slice(0, 1000),
    base: address,
    generator: metas.get("generator") ?? "",
    isPublication: [...metas.keys()].some((name) => /^(og|article|twitter):/.test(name)),
    isStory: metas.has("article:published_time"),
    isThread: THREAD_PATH.test(address.pathname + address.search) ||
      !!find(document, declaresThread),
  };
}

function declaresThread(element: Element): boolean {
  const { type, itemtype = "" } = element.attributes;
  return THREAD_TYPE.test(type === "application/ld+json" ? rawText(element) : itemtype);
}
