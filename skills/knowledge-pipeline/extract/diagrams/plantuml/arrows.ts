/** Lines between entities: messages, transitions, associations and dependencies. */

import { type End, type Head, TERMINAL } from "../diagram.ts";
import { qualified } from "../labels.ts";
import { aliasAndLabel, NAME, nameOf } from "./names.ts";
import { labelOf, type Rule, type Sketch } from "./sketch.ts";

/** Where a message comes from or goes to, if that is not a participant. */
const OUTSIDE = "[outside]";
const DIRECTION = "(?:up?|d(?:o|own)?|l(?:e|eft)?|r(?:i|ight)?)";
const STYLE = String.raw`(?:\[[^\[\]]{0,100}\])?`;
const NEAR = String.raw`[ox]?(?:<\|\|?:?|<<?|\\\\?|//?)|\}[o|]?|\|[o|]|0\)|[*ox#+^)0@]`;
const FAR = String
  .raw`(?::?\|?\|>|>>?|\\\\?|//?)(?:[ox](?=[\s\]]))?|[o|]?\{|[o|]\||\(0|[*#+^@]|[ox0(](?=[\s"])`;
const SHAFT = String
  .raw`(?:\[[^\[\]]{1,100}\](?<=<\[[^\[\]]{1,100}\]))?[-.=~]{1,40}${STYLE}(?:${DIRECTION}(?=[-.=~>\[|(0]))?${STYLE}(?:\(?0\)?(?=[-.=~]))?[-.=~]{0,40}`;
const NOTE = String.raw`(?:\[[^\[\]]{1,80}\] )?"[^"]*"`;
const ALIAS = String.raw`(?: as (?:${NAME}))?`;
const DECORATION = String
  .raw`(?: ?(?:<<[^<>]*>>|#[\w#;.|/\\-]+(?![\w#;.|/\\-])(?::[\w#;.]+(?=[ :])){0,5}|\+\+(?: \$?\w+)?|--|\*\*|!!|\[\[[^\[\]]*\]\])){0,5}`;
const ARROW = new RegExp(
  String
    .raw`^(?:& ?)?(?:\{\w+\} )?(?<from>(?:${NAME})${ALIAS}|[\[?])?(?: ?<<[^<>]*>>)? ?(?<fromNote>${NOTE})? ?` +
    String.raw`(?<near>${NEAR})?(?<shaft>${SHAFT})(?<far>${FAR})?(?:\(\d+\))? ?` +
    String
      .raw`(?:(?<toNote>${NOTE}) ?)??(?<to>(?:${NAME})${ALIAS}|[\]?])?(?<decoration>${DECORATION}) ?(?::(?<label>.*))?$`,
  "iu",
);
const ALIASED = new RegExp(`^(${NAME}) as (${NAME})$`, "iu");

const COUNTS = new Map(
  Object.entries({ "|o": "0..1", "||": "1", "}o": "0..*", "}|": "1..*", "}": "*" })
    .flatMap((
      [mark, count],
    ) => [[mark, count], [[...mark].reverse().join("").replace("}", "{"), count]]),
);
const HEADS: readonly [mark: RegExp, head: Head][] = [
  [/<\||\|>|\^/, "triangle"],
  [/x/i, "cross"],
  [/<<|>>/, "async"],
  [/[<>\\/]/, "arrow"],
  [/[*+#]/, "diamond"],
  [/^o$/i, "hollow"],
  [/[()0@]/, "socket"],
];

/** Reads `A "1" *-- "many" B : label` and its kin. */
export const arrow: Rule = ({ text, line }, sketch) => {
  const parts = ARROW.exec(text.replace(/\s+/g, " "))?.groups;
  if (!parts) return false;
  const { from, to, shaft, near = "", far = "", label = "" } = parts;
  const isMessage = /[<>\\/]/.test(near + far) && !/[|*]/.test(near + far) &&
    !/[.=~]/.test(shaft.replace(/\[.*\]/, ""));
  // `A -> : text` leaves the diagram. Without the text, it is a line that lost its end.
  if ((!from || !to) && !(isMessage && (from || to) && label)) return false;
  if (!isMessage || /^[[(:]./.test(from ?? "") || /^[[(:]./.test(to ?? "")) {
    sketch.isSequence = false;
  }
  if (sketch.notes.has(from) || sketch.notes.has(to)) return true;
  const strokes = shaft.replace(/\[[^\]]*\]/g, "");
  const isLong = /-.*-/.test(strokes);
  const end = (name: string, mark: string, note = ""): End => ({
    id: idOf(name, { sketch, line }),
    head: HEADS.find(([pattern]) => pattern.test(mark))?.[1],
    note: COUNTS.get(mark) ?? (labelOf(note.replaceAll('"', "")) || /::(\w+)$/.exec(name)?.[1]),
  });
  sketch.relate({
    from: end(from, near, parts.fromNote),
    to: end(to, far, parts.toNote),
    label: qualified(
      labelOf(label.trim().replace(/^"([^"]*)"$/, "$1")),
      sketch.guards.findLast(Boolean) ?? "",
    ),
    isDotted: strokes.includes("."),
    isLong,
    isHidden: /hidden/i.test(shaft),
  }, line);
  if (parts.decoration.includes("--") || (sketch.activatesAlways && isLong)) sketch.calls.pop();
  if (parts.decoration.includes("++") || (sketch.activatesAlways && !isLong)) sketch.activate();
  return true;
};

function idOf(
  written: string | undefined,
  { sketch, line }: { sketch: Sketch; line: number },
): string {
  if (!written || "[]?".includes(written)) return OUTSIDE;
  if (written === TERMINAL || /^\[H\*?\]$/.test(written)) return written;
  const [, first, second] = ALIASED.exec(written) ?? [];
  if (first) {
    const { alias, label } = aliasAndLabel(first, second);
    return sketch.declare(alias, { label, line }).id;
  }
  // `(A, B) .. C` hangs a class on the association of two others.
  const pair = /^\((\w+), ?(\w+)\)$/.exec(written);
  if (pair) return `(${pair.slice(1).map((name) => sketch.mention(name, line).label).join(", ")})`;
  return sketch.mention(nameOf(written.replace(/(?<=[\w"])(?:::\w+|\[H\*?\])$/, "")), line).id;
}
