/** GitHub Actions annotations. */

import { printable } from "./text.ts";

/** One annotation on a pull request or a job's summary. */
export interface Annotation {
  level: "error" | "warning" | "notice";
  message: string;
  title?: string;
  file?: string;
  line?: number;
}

/** The workflow command for `annotation`: one line, whatever its text holds. */
export function workflowCommand({ level, message, file, line, title }: Annotation): string {
  const properties = Object.entries({ file, line, title })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const head = properties.length > 0 ? `${level} ${properties.join(",")}` : level;
  return printable(`::${head}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`);
}

/** Text for a log, in which nothing that a project wrote can pass for a workflow command. */
export function inert(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, "$1\\::").replaceAll("##[", "##\\[");
}
