/** Statements that name an entity or say what is in it. */

import type { Entity } from "../diagram.ts";
import { memberText } from "../labels.ts";
import type { Line } from "./lines.ts";
import { aliasAndLabel, NAME, nameOf } from "./names.ts";
import { labelOf, type Rule, type Sketch } from "./sketch.ts";

const PARTICIPANTS = "participant|actor|boundary|control|entity|database|collections|queue";
/** Those whose braces hold members. The braces of the others hold entities. */
const CLASSES =
  "(?:abstract |static )?class|abstract|interface|enum|annotation|entity|object|map|json|struct|protocol|exception|metaclass|stereotype|dataclass|record";
const BOXES =
  "package|namespace|state|component|node|cloud|folder|frame|rectangle|artifact|file|card|agent|storage|stack|usecase|person|hexagon|label|circle|diamond|<>|action|process|port(?:in|out)?|archimate #\\w+";
/** In a declaration a bare name may have dashes, which in a relationship would start the arrow. */
const DECLARED = String.raw`(?:${NAME}|"")(?:-[\p{L}\p{N}_.]+)*`;
const DECLARATION = new RegExp(
  String
    .raw`^(?:create )?[-+#~]?(?:(?:mix_)?(?<keyword>${CLASSES}|${PARTICIPANTS}|${BOXES})/?(?: |(?=["\[(:])))?` +
    String
      .raw`(?<first>${DECLARED})(?: ?<[^<>]+(?:<[^<>]*>[^<>]*)*>)?(?<early> ?<<[^<>]*>>)?(?: #\w+)?(?: ?as (?<second>${DECLARED}))?(?<rest>.*)$`,
  "iu",
);
const STEREOTYPE = /<<(?: ?\([^()]*\))?([^<>]*)>>/g;
/** What may follow a name besides stereotypes, parents and a body. */
const TRIMMINGS = /\[\[[^[\]]*\]\]|<[^<>]*>|#[^\s{]+|\$\w+|\border -?\d+/g;
const PARENTS =
  /\b(extends|implements) ((?:"[^"]+"|[\p{L}\p{N}_.$]+)(?: ?, ?(?:"[^"]+"|[\p{L}\p{N}_.$]+))*)/giu;
const MEMBER = new RegExp(`^(${NAME}) ?:(.*)$`, "u");
const IS_CLASS = new RegExp(`^(?:${CLASSES})$`, "i");
const IS_PARTICIPANT = new RegExp(`^(?:${PARTICIPANTS})$`, "i");

/** Reads `class "Label" as Alias <<stereotype>> extends Base {` and its kin. */
export const declaration: Rule = (statement, sketch) => {
  const { text, line } = statement;
  const parts = DECLARATION.exec(text.replace(/\s+/g, " "))?.groups;
  if (!parts) return false;
  const { keyword = "", first, second, early = "", rest } = parts;
  if (!keyword && !second && !/^(?:[[(:]|create )/.test(text)) return false;
  // `Person(alias, "Label")` is a macro of C4, not the keyword `person` with a use case.
  if (/^[A-Z]/.test(keyword) && /^\(.*,/.test(first)) return false;
  const bare = rest.replace(STEREOTYPE, " ").replace(TRIMMINGS, " ");
  const tail = bare.replace(PARENTS, " ").trim();
  if (!/^(?:$|[{:]|\[$|as "$)/.test(tail)) return false;

  const { alias, label } = second
    ? aliasAndLabel(first, second)
    : { alias: nameOf(first), label: undefined };
  const isScoped = !second && (!IS_PARTICIPANT.test(keyword) || !sketch.isSequence);
  const entity = sketch.declare(alias, { label, line, isScoped });
  if (!IS_PARTICIPANT.test(keyword) && !text.startsWith("create ")) sketch.isSequence = false;
  entity.isGroup = /^(?:package|namespace)$/i.test(keyword);
  for (const [, name] of (early + rest).matchAll(STEREOTYPE)) {
    if (name.trim() && !entity.isGroup) entity.details?.push(`<<${labelOf(name)}>>`);
  }
  for (const [, verb, names] of bare.matchAll(PARENTS)) {
    for (const name of names.split(",")) {
      const to = { id: sketch.mention(nameOf(name.trim()), line).id, head: "triangle" as const };
      sketch.relate({ from: { id: entity.id }, to, isDotted: /^i/i.test(verb) }, line);
    }
  }
  readBody(entity, { statement, sketch, tail, hasMembers: IS_CLASS.test(keyword) });
  return true;
};

/** Reads `Name : a member or a description`. */
export const member: Rule = ({ text, line }, sketch) => {
  const [, name, written] = MEMBER.exec(text.replace(/\s+/g, " ")) ?? [];
  if (!name) return false;
  addMember(sketch.mention(nameOf(name), line), written);
  sketch.isSequence = false;
  return true;
};

function readBody(
  entity: Entity,
  body: { statement: Line; sketch: Sketch; tail: string; hasMembers: boolean },
): void {
  const { statement, sketch, tail } = body;
  if (tail === "[" || tail === 'as "') {
    const lines = sketch.lines.through(tail === "[" ? /\]$/ : /"$/, statement);
    const texts = lines.map(({ text }) => text).filter((text) => !/^[-=._]{2,}$/.test(text));
    entity.label = labelOf(texts.join("\\n").slice(0, -1));
  } else if (tail.startsWith(":")) {
    addMember(entity, tail.slice(1));
  } else if (tail.startsWith("{") && tail.endsWith("}")) {
    addMember(entity, tail.slice(1, -1));
  } else if (tail.startsWith("{") || sketch.lines.take(/^\{$/)) {
    sketch.isSequence = false;
    if (!body.hasMembers) return sketch.open(entity, statement.line);
    for (const { text } of sketch.lines.braced(statement)) addMember(entity, text);
  }
}

function addMember(entity: Entity, text: string): void {
  const isDivider = /^(?:--|==|\.\.|__)/.test(text) && /(?:--|==|\.\.|__)$/.test(text);
  if (!isDivider) entity.details?.push(memberText(labelOf(text)).replace(/[,;]$/, ""));
}
