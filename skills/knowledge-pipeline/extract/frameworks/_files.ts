/** For frameworks whose routes are files, and whose handlers are what those export. */
import { namesOf } from "../../../../lib/model/declarations.ts";
import { declarationsIn } from "../../../../lib/model/nodes.ts";
import { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import type { Value } from "../code/routes/values.ts";

/** An export, with a call at its place through which to declare it. */
export interface Export {
  value: Value;
  call: Call;
}

/** What a file exports, by name. */
export function exportsAt(program: Program, file: string): Map<string, Export> {
  const scope = program.modules.load(file);
  if (!scope) return new Map();
  // An outline has no lines.
  const { body = [], imports = [] } = program.sources.whole(file) ?? {};
  const exported = [...program.modules.exportsOf({ kind: "module", files: [file] })];
  return new Map(exported.map(([name, value]) => {
    const isHere = value.kind === "function" && value.scope === scope;
    const names = [isHere && value.name, name];
    const [declaration] = names.flatMap((it) =>
      declarationsIn(body).filter((each) => it && namesOf(each).includes(it))
    );
    const line = (declaration ?? imports.find(({ names }) => names.some((it) => it.local === name)))
      ?.line;
    const site = { scope, line: line ?? 1 };
    return [name, { value, call: new Call(program, { name, args: [], site }) }];
  }));
}
