/** What a page says about itself. */

import { type Element, find, findAll, rawText, textOf } from "./tree.ts";

const THREAD_TYPE = /["/](?:DiscussionForumPosting|QAPage)\b/;
const THREAD_PATHS = [
  // /threads/slow-start.41/, /t/slow-start/41, /questions/41/slow-start
  /\/(?:t|threads?|topic|questions|discussions?|forums?)\/(?:[^/]*[/.])?\d+(?![^/.?-])/,
  // phpBB, vBulletin, MyBB, Bugzilla, Hacker News, Reddit and SMF
  /\/(?:viewtopic|showthread|thread-\d|show_bug|item\?id=|comments\/\w)|[?;]topic=\d/,
  // A forge that no handler reads: /owner/repository/issues/41
  /^\/[^/]+\/[^/]+\/(?:-\/)?issues\/\d+$/,
];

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

    isThread: THREAD_PATHS.some((path) => path.test(address.pathname + address.search)) ||
      !!find(document, declaresThread),
  };
}

function declaresThread(element: Element): boolean {
  const { type, itemtype = "" } = element.attributes;
  return THREAD_TYPE.test(type === "application/ld+json" ? rawText(element) : itemtype);
}
