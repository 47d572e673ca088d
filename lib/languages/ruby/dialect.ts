import { stringValue } from "../../syntax/tree/syntax.ts";
import type { Dialect, ImportReader } from "../dialect.ts";
import { form } from "./_form.ts";
import { argumentsOf } from "./_shapes.ts";
import { lowering } from "./_lowering.ts";
import { declare, scoping } from "./_symbols.ts";

const CLASS_NAME = /^\p{Lu}/u;

/** A `require` binds no name: whatever its file declares is global. */
const readRequire: ImportReader = (node) => {
  const word = node.children[0].text;
  const path = word.startsWith("require") ? stringValue(argumentsOf(node)[0]) : undefined;
  if (path === undefined || (word !== "require" && word !== "require_relative")) return [];
  return [{
    specifier: word === "require" || path.startsWith(".") ? path : `./${path}`,
    names: [],
  }];
};

/** Ruby. */
export const dialect: Dialect = {
  form,
  lowering,
  scoping,
  declare,
  // The grammar lacks a block that is passed on as `&` at the end of a line. A name stands in.
  repairs: [(text) => text.replace(/&(?=\s+\))(?<=[\s(,]&)/g, "_")],
  importCue: /require/g,
  importStatements: {},
  importExpressions: { call: readRequire },
  visibility: new Set(["protected", "private"]),
  orderedOverloads: false,
  // `Billing::Invoice.total` uses the member `total` of `Invoice`, which is looked for in `Billing`.
  useByPath(words) {
    const constants = words.findIndex((word) => !CLASS_NAME.test(word));
    const path = constants === -1 ? [...words] : words.slice(0, constants);
    const [name, member] = [path.at(-1), words.at(path.length)];
    if (name === undefined) return undefined;
    return { specifier: `.${path.slice(0, -1).join(".")}`, name, ...member && { member } };
  },
  implicitSources: () => [],
};
