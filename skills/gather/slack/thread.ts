/** A Slack thread as one Markdown file. */

import { labelFences } from "../../../lib/markdown/fences.ts";
import { escapeLine, link } from "../../../lib/markdown/write.ts";
import { SlackClient } from "../../../lib/services/slack/client.ts";
import type { SlackLink } from "../../../lib/services/slack/links.ts";
import type { SlackFile, SlackMessage } from "../../../lib/services/slack/types.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { Attach, Context, Page } from "../handlers/handler.ts";
import { slugOf } from "../output/names.ts";
import { downloadFiles } from "./files.ts";

const IMAGE = /\.(png|jpe?g|gif|webp|svg|bmp)$/i;

export async function readThread(thread: SlackLink, context: Context): Promise<Page> {
  context.trail.method = "slack-api";
  const client = new SlackClient({ ...context.transport, ...context.services.slack });
  const messages = await client.thread(thread);
  const downloads = await downloadFiles(messages.flatMap(({ files }) => files), context);
  const opening = firstLineOf(messages[0].markdown);
  return {
    name: slugOf(opening) || slugOf(`slack-${thread.channel}-${messages[0].ts}`),
    title: oneLine(opening, 80) || "Slack Thread",
    // The time of the last message, not of the fetch, which would make every refresh a change.
    preface: { above: "Slack thread archive", below: `Last updated: ${timeOf(messages.at(-1)!)}` },
    markdown: (attach) =>
      messages.map((message) =>
        renderMessage(message, message.files.map((it) => renderFile(it, downloads.get(it), attach)))
      ).join("\n\n"),
  };
}

function renderMessage(message: SlackMessage, files: string[]): string {
  return [
    "---",
    `**${escapeLine(message.author)}** · ${timeOf(message)}`,
    labelFences(message.markdown),
    files.length > 0 && ["📎 **Attachments**", ...files].join("\n- "),
  ].filter(Boolean).join("\n\n");
}

function renderFile(file: SlackFile, bytes: Uint8Array | undefined, attach: Attach): string {
  if (file.state === "deleted") return "(a deleted file)";
  if (file.state === "hidden") return "(a file hidden by the plan's limit)";
  const name = file.name ?? file.id;
  const label = escapeLine(name);
  if (file.state === "external" && /^https?:/.test(file.url ?? "")) return link(label, file.url!);
  const path = attach({ id: file.id, name, bytes })?.replace(/[%#]/g, encodeURIComponent);
  if (!path) return `${label} (not downloaded)`;
  return `${IMAGE.test(name) ? "!" : ""}[${label}](<${path}>)`;
}

/** In UTC, so that the file is the same on every machine. */
function timeOf({ time }: SlackMessage): string {
  return `${time.slice(0, 16).replace("T", " ")} UTC`;
}

/** The first line with words in it, without its markup. */
function firstLineOf(markdown: string): string {
  const line = markdown.split("\n").find((text) => /[\p{L}\p{N}]/u.test(text)) ?? "";
  return line.slice(0, 500).replace(/\]\([^)]*\)/g, "").replace(/^(?:[>#]+ |- )+/, "")
    .replace(/\\([!-/:-@[-`{-~]|$)|[*~`[]/g, "$1").trim();
}
