/** D2's `vars`, and the `${name}` and `...${name}` that stand for them. */

import { assertWithin } from "../diagram.ts";
import type { Statement, Value } from "./syntax.ts";

type Definitions = Map<string, Value>;

/** The statements with their variables filled in. One that an import defines stays as written. */
export function substituted(all: readonly Statement[]): Statement[] {
  // Variables can be made of each other, so a short text could grow without end.
  let added = 0;

  function fill(statement: Statement, scopes: readonly Definitions[], depth: number): Statement[] {
    const { line, spread, key, value } = statement;
    const find = (name: string): Value | undefined =>
      scopes.find((scope) => scope.has(name.toLowerCase()))?.get(name.toLowerCase());
    const fillText = (text: string, isNested = false): string =>
      text.replace(/\$\{([^{}]{1,200})\}/g, (written, name: string) => {
        const found = find(name)?.text ?? written;
        assertWithin("characters", { count: added += found.length, line });
        return isNested ? found : fillText(found, true);
      });
    assertWithin("depth", { count: depth, line });
    if (key[0]?.text.toLowerCase() === "vars") return [];
    const mapNamed = (text?: string): Statement[] | undefined =>
      text?.startsWith("${") ? find(text.slice(2, -1))?.map : undefined;
    if (mapNamed(value.text)) {
      const map = [{ ...statement, key: [], connections: [], value: {}, spread: value.text }];
      return fill({ ...statement, value: { map: [...map, ...value.map ?? []] } }, scopes, depth);
    }
    const included = mapNamed(spread);
    if (included) {
      assertWithin("characters", { count: added += JSON.stringify(included).length, line });
      return included.flatMap((inner) => fill({ ...inner, line }, scopes, depth + 1));
    }
    const text = value.text && fillText(value.text);
    const map = value.map && fillAll(value.map, scopes, depth + 1);
    return [{ ...statement, value: { ...value, text, map } }];
  }

  function fillAll(
    statements: readonly Statement[],
    outer: readonly Definitions[],
    depth: number,
  ): Statement[] {
    const own: Definitions = new Map();
    define(statements.filter(({ key }) => key[0]?.text.toLowerCase() === "vars"), own, []);
    return statements.flatMap((statement) => fill(statement, [own, ...outer], depth));
  }

  return fillAll(all, [], 0);
}

function define(
  statements: readonly Statement[],
  into: Definitions,
  outerKey: readonly string[],
): void {
  for (const { key, value } of statements.filter(({ key }) => key.length > 0)) {
    const names = [...outerKey, ...key.map(({ text }) => text.toLowerCase())];
    into.set(names.slice(1).join("."), value);
    define(value.map ?? [], into, names);
  }
}
