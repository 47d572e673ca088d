/** Running gather on stored pages, and reading back what it wrote. */

import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { gather } from "../../skills/gather/mod.ts";
import { scratchFolder } from "../_script.ts";

type Root = ReturnType<typeof fromMarkdown>;

/** Any node of parsed Markdown. */
export type Nodes = Root | Root["children"][number];

/** Serves the pages on loopback and gives the file that gather writes for each; empty if it fails. */
export async function gatherPages(pages: string[]): Promise<string[]> {
  const headers = { "content-type": "text/html; charset=utf-8" };
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen(): void {} },
    ({ url }) => new Response(pages[Number(new URL(url).pathname.slice(1))], { headers }),
  );
  const urls = pages.map((_, index) => `http://127.0.0.1:${server.addr.port}/${index}`);
  using scratch = scratchFolder();
  const outputDir = scratch.path;
  const results = await gather(urls, { outputDir, allowPrivate: urls, timeoutMs: 600_000 });
  return results.map(({ output }) => output ? Deno.readTextFileSync(output) : "");
}

export function parseMarkdown(markdown: string): Root {
  return fromMarkdown(markdown, {
    extensions: [gfmTable()],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
}

/** The text that a reader sees: no markup, link targets or descriptions of images. */
export function plainText(node: Nodes): string {
  if (node.type === "break" || node.type === "html") return " ";
  if ("value" in node) return node.value;
  if (!("children" in node)) return "";
  const isLine = /^(paragraph|heading|strong|emphasis|link|tableCell)$/.test(node.type);
  return node.children.map(plainText).join(isLine ? "" : "\n");
}
