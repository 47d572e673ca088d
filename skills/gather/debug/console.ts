/** Console output and uncaught errors of a tab. */

import type { Session } from "./connection.ts";
import type { Entry, Frame } from "./evidence.ts";
import type { CallFrame, RemoteObject, StackTrace } from "./protocol.ts";

const MAX_FRAMES = 30;
const STACK_LINE = /^\s+at (?:[^(\n]{0,300}\()?([a-z][\w+-]*:\/\/\S{1,2000}):(\d+):(\d+)\)?$/gm;

export type Recorder = (entry: Omit<Entry, "viewports">) => void;

export function watchConsole(tab: Session, record: Recorder): void {
  tab.on("Runtime.exceptionThrown", ({ exceptionDetails: details }) => {
    const { text, exception, stackTrace } = details;
    const said = exception ? `${text} ${textOf(exception)}` : text;
    // A promise that the browser itself rejects is put down to the very start of the document.
    const isPlaced = !text.includes("in promise") || details.lineNumber || details.columnNumber;
    const frames = [...framesInText(said), ...framesOf(stackTrace, isPlaced ? details : {})];
    record({ kind: "exception", text: said, frames });
  });
  tab.on("Runtime.consoleAPICalled", ({ type, args, stackTrace }) => {
    const text = formatted(args);
    const kind = type === "error" || type === "assert" ? "error" : "message";
    // A logged error was thrown somewhere else than it is logged.
    const frames = [...framesInText(text), ...framesOf(stackTrace)];
    record({ kind, text: `console.${type === "warning" ? "warn" : type}: ${text}`, frames });
  });
  tab.on("Log.entryAdded", ({ entry }) => {
    // Failed requests are recorded from the network's own events, with who made them.
    if (entry.source === "network" && entry.text.startsWith("Failed to load resource")) return;
    const kind = entry.level === "error" ? "error" : "message";
    record({
      kind,
      text: `${entry.source}: ${entry.text}`,
      frames: framesOf(entry.stackTrace, entry),
    });
  });
}

/** The frames of a stack, or without one the single place that is known. */
export function framesOf(stack?: StackTrace, place: CallFrame = {}): Frame[] {
  const frames = stack?.callFrames.length ? stack.callFrames : [place];
  const fromOne = (index?: number): number | undefined => index === undefined ? index : index + 1;
  return frames.slice(0, MAX_FRAMES).flatMap(({ url, lineNumber, columnNumber }) =>
    url && !url.startsWith("data:")
      ? { url, line: fromOne(lineNumber), column: fromOne(columnNumber) }
      : []
  );
}

function framesInText(text: string): Frame[] {
  return [...text.slice(0, 20_000).matchAll(STACK_LINE)].slice(0, MAX_FRAMES)
    .map(([, url, line, column]) => ({ url, line: Number(line), column: Number(column) }));
}

/** Fills in `%s` and its like, as the console does. */
function formatted(args: RemoteObject[]): string {
  const [first = "", ...rest] = args.map(textOf);
  const filled = first.replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift();
    return value !== undefined && mark === "%c" ? "" : value ?? mark;
  });
  return [filled, ...rest].join(" ");
}

function textOf({ type, subtype, value, description, preview }: RemoteObject): string {
  if (!preview || (subtype !== undefined && subtype !== "array")) {
    return description ?? (value === undefined ? type : String(value));
  }
  const { properties } = preview;
  if (subtype === "array") return `[${properties.map(({ value }) => value).join(", ")}]`;
  return `{${properties.map(({ name, value }) => `${name}: ${value}`).join(", ")}}`;
}
