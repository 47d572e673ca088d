/** The library's surface, one promise a line, read from `deno doc --json`. */

import config from "../../deno.json" with { type: "json" };

/** The few shapes of `deno doc --json` that matter here; the rest is carried along as it is. */
interface Node {
  kind?: string;
  name?: string;
  repr?: string;
  optional?: boolean;
  tsType?: Node;
  returnType?: Node;
  left?: Node;
  params?: Node[];
  properties?: Node[];
  methods?: Node[];
  constructors?: Node[];
  extends?: Node[] | string;
  functionDef?: Node;
  def?: Node;
  value?: unknown;
}

interface Documentation {
  nodes: Record<string, { symbols?: { name: string; declarations: Node[] }[] }>;
}

/** A line for every entry, and for every export and member of the skills' entries. */
export async function librarySurface(): Promise<string[]> {
  const lines = Object.keys(config.exports).map((entry) => `entry ${entry}`);
  for (const [entry, path] of Object.entries(config.exports)) {
    if (!/^\.\/skills\/.*\/mod\.ts$/.test(path)) continue;
    const { stdout } = await new Deno.Command(Deno.execPath(), {
      args: ["doc", "--json", path],
      cwd: new URL("../..", import.meta.url),
      stderr: "inherit",
    }).output();
    const { nodes }: Documentation = JSON.parse(new TextDecoder().decode(stdout));
    for (const { name, declarations } of Object.values(nodes).flatMap((it) => it.symbols ?? [])) {
      const promises = declarations.flatMap((declaration) => linesOf(name, declaration));
      lines.push(...promises.map((promise) => `${entry} ${promise}`));
    }
  }
  return lines;
}

function linesOf(name: string, { kind, def = {} }: Node): string[] {
  if (kind === "function") return [`function ${name}${signature(def)}`];
  if (kind === "typeAlias") {
    const { tsType } = def;
    const members = tsType?.kind === "union" ? tsType.value as Node[] : [tsType];
    return members.map((member) => `type ${name} | ${typeText(member)}`);
  }
  const bases = typeof def.extends === "string" ? [def.extends] : def.extends?.map(typeText) ?? [];
  return [
    `${kind} ${name}${def.tsType ? `: ${typeText(def.tsType)}` : ""}`,
    ...[
      ...bases.map((base) => ` extends ${base}`),
      ...(def.constructors ?? []).map((it) => `.constructor${signature(it)}`),
      ...(def.properties ?? []).map((it) => `.${field(it)}`),
      ...(def.methods ?? []).map((it) => `.${it.name}${signature(it.functionDef ?? it)}`),
    ].map((member) => `${kind} ${name}${member}`),
  ];
}

function field({ name, optional, tsType }: Node): string {
  return `${name}${optional ? "?" : ""}: ${typeText(tsType)}`;
}

/** Parameters go by position, so their names are no part of the promise. */
function signature({ params = [], returnType }: Node): string {
  const parameters = params.map(({ kind, optional, tsType, left }) =>
    typeText(tsType ?? left?.tsType) + (optional || kind === "assign" ? "?" : "")
  );
  return `(${parameters.join(", ")})${returnType ? `: ${typeText(returnType)}` : ""}`;
}

function typeText(type: Node | undefined): string {
  const { kind, repr = "unknown", value } = type ?? {};
  const list = (types: unknown, joint: string): string =>
    (types as Node[]).map(typeText).join(joint);
  const inner = value as Node & { typeParams?: Node[]; operator?: string };
  switch (kind) {
    case "literal":
      return inner.kind === "string" ? JSON.stringify(repr) : repr;
    case "typeRef":
      return inner.typeParams?.length ? `${repr}<${list(inner.typeParams, ", ")}>` : repr;
    case "union":
      return `(${list(value, " | ")})`;
    case "intersection":
      return `(${list(value, " & ")})`;
    case "tuple":
      return `[${list(value, ", ")}]`;
    case "array":
      return `${typeText(inner)}[]`;
    case "parenthesized":
      return typeText(inner);
    case "typeOperator":
      return `${inner.operator} ${typeText(inner.tsType)}`;
    case "typeLiteral":
      return `{ ${(inner.properties ?? []).map(field).join("; ")} }`;
    case "fnOrConstructor":
      return signature({ params: inner.params, returnType: inner.tsType });
    default:
      return repr;
  }
}
