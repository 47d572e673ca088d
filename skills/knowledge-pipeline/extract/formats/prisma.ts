/**
 * Prisma's schema language, which has one declaration a line. Its usual parser,
 * `@mrleebo/prisma-ast`, runs a configuration script of the project that is being read on import.
 */

import { concealScalar } from "../../../../lib/model/conceal.ts";
import { lineFinder } from "../../../../lib/text/lines.ts";
import { type FileLine, FormatError, parseFile, type Reader } from "./format.ts";
import { type Column, type Constraint, emptySchema, type Schema, type Table } from "./schema.ts";

/** A field, an enum's value, or a block's attribute, which has no name. */
interface Line extends FileLine {
  name: string;
  type: string;
  /** What stands between the brackets of each attribute. */
  attributes: Map<string, string>;
}

interface Block extends FileLine {
  kind: string;
  name: string;
  lines: Line[];
}

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|@@?[\w.]+|[\p{L}\w]+|\S|\n/gu;

export const readPrisma: Reader<Schema> = (paths, tree) => {
  const blocks = paths.flatMap((path) => parseFile({ tree, path }, (text) => blocksOf(text, path)));
  const models = new Set(blocks.filter(({ kind }) => kind === "model").map(({ name }) => name));
  const schema = emptySchema();
  for (const block of blocks) {
    const { kind, name, path, line, lines } = block;
    const mapped = lines.find(({ attributes }) => attributes.has("@@map"));
    const key = storedName({ name, attributes: mapped?.attributes }).toLowerCase();
    if (kind === "model") schema.tables.set(key, tableOf(block, models));
    if (kind !== "enum") continue;
    schema.enums.set(key, {
      path,
      line,
      name,
      members: lines.filter((it) => it.name).map(storedName),
    });
  }
  return schema;
};

function blocksOf(text: string, path: string): Block[] {
  const lineAt = lineFinder(text);
  const blocks: Block[] = [];
  let open: Block | undefined;
  let tokens: string[] = [];
  let [depth, line] = [0, 1];
  const fail = (reason: string, at = line) => new FormatError({ path, line: at }, reason);
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (/^\/[/*]./.test(token) || token === "//") continue;
    if (tokens.length === 0) line = lineAt(index);
    depth += Number(token === "(") - Number(token === ")");
    if (token === '"' || depth < 0) throw fail(`a ${token} has no partner`);
    if (depth > 0 || !"{}\n".includes(token)) {
      if (token !== "\n") tokens.push(token);
      continue;
    }
    if (token === "{") {
      if (open) throw fail(`"${open.name}" is never closed`, open.line);
      if (tokens.length !== 2) throw fail("expected the kind and the name of a block");
      blocks.push(open = { path, line, kind: tokens[0], name: tokens[1], lines: [] });
    } else if (!open && (token === "}" || tokens.length > 0)) throw fail("expected a block");
    else if (tokens.length > 0) open!.lines.push({ path, line, ...lineOf(tokens) });
    if (token === "}") open = undefined;
    tokens = [];
  }
  if (depth > 0) throw fail("a ( has no partner");
  if (open) throw fail(`"${open.name}" is never closed`, open.line);
  return blocks;
}

function lineOf(tokens: readonly string[]): Omit<Line, keyof FileLine> {
  const parts: string[][] = [[]];
  for (const token of tokens) {
    token.startsWith("@") ? parts.push([token]) : parts.at(-1)!.push(token);
  }
  const [[name = "", ...type], ...rest] = parts;
  const attributes = new Map(rest.map(([name, ...args]) => [name, args.slice(1, -1).join("")]));
  return { name, type: type.join(""), attributes };
}

function tableOf({ path, line, name, lines }: Block, models: ReadonlySet<string>): Table {
  const keys = new Map(lines.map((it) => [it.name, storedName(it).toLowerCase()]));
  const keysOf = (args: string): string[] =>
    (/(?:^|fields:)\[([^\]]*)/.exec(args)?.[1] ?? "").replace(/\([^)]*\)/g, "").split(",")
      .filter(Boolean).map((it) => keys.get(it) ?? it);
  const columns = new Map<string, Column>();
  const constraints: Constraint[] = [];
  for (const { name, type: written, attributes, ...place } of lines) {
    const [type, isRequired] = [written.replace(/\?$/, ""), !written.endsWith("?")];
    const [relation, key] = [attributes.get("@relation") ?? "", keys.get(name)!];
    const compound = attributes.get("@@unique") ?? attributes.get("@@id");
    if (compound || attributes.has("@unique") || attributes.has("@id")) {
      const columns = compound ? keysOf(compound) : [key];
      constraints.push({ ...place, kind: "unique", names: [], columns });
    }
    if (relation.includes("fields:")) {
      constraints.push({
        ...place,
        kind: "reference",
        names: [],
        label: name,
        columns: keysOf(relation),
        target: type,
        onDelete: /onDelete:(\w+)/.exec(relation)?.[1] ?? (isRequired ? "Restrict" : "SetNull"),
        onUpdate: /onUpdate:(?!Cascade)(\w+)/.exec(relation)?.[1],
      });
    } else if (name && !models.has(type.replace("[]", ""))) {
      const native = [...attributes].find(([it]) => it.includes(".") && !/time/i.test(it));
      const size = native?.[1] ?? "";
      columns.set(key, {
        ...place,
        name,
        type,
        size,
        isRequired,
        default: defaultOf(name, attributes),
      });
    }
  }
  return { path, line, name, columns, constraints };
}

function storedName(
  { name, attributes }: { name: string; attributes?: Line["attributes"] },
): string {
  return /"(.*)"/.exec(attributes?.get("@map") ?? attributes?.get("@@map") ?? "")?.[1] ?? name;
}

function defaultOf(name: string, attributes: Line["attributes"]): Column["default"] {
  const text = attributes.get("@default")?.replace(/^value:|,map:".*"$/g, "");
  if (text === undefined) return attributes.has("@updatedAt") ? { computed: "now()" } : null;
  if (text.endsWith(")")) return { computed: text };
  if (text === "true" || text === "false") return { value: text === "true" };
  return {
    value: /^-?[\d.]+$/.test(text) ? Number(text) : concealScalar(name, text.replace(/^"|"$/g, "")),
  };
}
