/** Spells a node as text, so that two nodes that mean the same are spelled alike. */
import type { Call, Name, Node, Operation } from "../model/form.ts";
import { childrenOf, is, isScalar } from "../model/nodes.ts";
import { constantOf, patternOf } from "./constants.ts";
import { argumentsOf, isSymbolic } from "./expressions.ts";
import { localOf, type Owner } from "./part.ts";
import { isQuestion, keepsValue } from "./vocabulary.ts";

/** What a spelling is blind to. Each step up forgives more of a refactoring. */
export interface Blindness {
  /** Whether a local is spelled by its name, as a blank, or by the value that it is given. */
  locals: "named" | "blank" | "inlined";
  /** Whether a lambda's or a loop's variable has its name too, which is otherwise a blank. */
  namesPassing?: boolean;
  /** Whether a constant is spelled by its value, and a getter as the field that it gives. */
  constants?: boolean;
  /** Whether anything that is read from a variable or a field is a blank. */
  operands?: boolean;
  /** Names that only one version declares, and that may be each other's new spelling. */
  renamed?: ReadonlySet<string>;
}

/** A node as text, with the locals that its blanks stand for. */
export interface Spelling {
  text: string;
  blanks: string[];
}

const UNORDERED = new Set(["==", "*", "&", "|"]);
const MAX_INLINED = 12;

/** Spells `node`. With `shallow`, calls lose their arguments, which are parts of their own. */
export function spell(
  node: Node,
  owner: Owner,
  options: Blindness & { shallow?: boolean },
): Spelling {
  const blanks: string[] = [];
  let inlined = 0;
  // A local that becomes a field gains a sigil.
  const word = (name: string): string => options.renamed?.has(name) ? "?" : name.replace(/^@/, "");

  function text(node: Node): string {
    if (isScalar(node)) return JSON.stringify(node);
    const constant = constantOf(node, options.constants ? owner : undefined);
    if (constant) return constant.key;
    const pattern = options.constants ? patternOf(node, owner) : undefined;
    if (pattern) return text(pattern);
    switch (node.kind) {
      case "name":
        return name(node);
      case "access":
        if (options.constants && keepsValue(node.name)) return text(node.of);
        if (options.operands && !isSymbolic(node) && !isQuestion(node.name)) return "_";
        return receiver(node.of) + word(node.name);
      case "call": {
        const { callee } = node;
        const isGetter = is(callee, "access") && argumentsOf(node).length === 0;
        if (!isGetter || isQuestion(callee.name) || !options.constants) return call(node);
        if (keepsValue(callee.name)) return text(callee.of);
        return options.operands ? "_" : receiver(callee.of) + word(propertyOf(callee.name));
      }
      case "operation":
        return operation(node);
      case "pattern":
        return `/${withoutIdleEscapes(node.source)}/${node.flags}`;
      case "list":
        return options.shallow ? "[]" : `[${node.items.map(text)}]`;
      case "table":
        return options.shallow ? "{}" : `{${childrenOf(node).map(text)}}`;
      case "assign":
        return text(node.value);
      case "other":
        return `(${node.parts.map(text).join(" ")})`;
      default:
        return node.kind;
    }
  }

  function name(node: Name): string {
    if (isSelf(node)) return options.operands ? "_" : "self";
    const local = localOf(owner, node.name);
    if (!local) return options.operands && !isSymbolic(node) ? "_" : word(node.name);
    if (local.isPassing && !options.namesPassing) return "_";
    if (options.locals === "named") return word(node.name);
    if (options.locals === "inlined" && local.value !== undefined && inlined++ < MAX_INLINED) {
      return text(local.value);
    }
    blanks.push(node.name);
    return "_";
  }

  /** Within a type, `Plan::FREE` is `Self::FREE`. */
  function isSelf({ name, self }: Name): boolean {
    return self || (/^[A-Z][a-z]/.test(name) && owner.name.split(".").at(-2) === name);
  }

  function receiver(node: Node): string {
    if (is(node, "name") && isSelf(node)) return "";
    return options.operands ? "" : `${text(node)}.`;
  }

  function call({ callee, args, named = [] }: Call): string {
    const head = is(callee, "access")
      ? receiver(callee.of) + word(callee.name)
      : is(callee, "name") && !localOf(owner, callee.name)
      ? word(callee.name)
      : text(callee);
    if (options.shallow) return `${head}()`;
    const keywords = named.map(([key, value]) => `${key}=${text(value)}`).sort();
    return `${head}(${[...args.map(text), ...keywords]})`;
  }

  function operation({ operator, args }: Operation): string {
    const operands = args.map(text);
    if (UNORDERED.has(operator)) operands.sort();
    return `(${operator} ${operands.join(" ")})`;
  }

  return { text: text(node), blanks };
}

function propertyOf(getter: string): string {
  return getter.replace(/^get(?:_|(\p{Lu}))/u, (_, initial = "") => initial.toLowerCase());
}

/** Linters take out the backslashes that mean nothing in a character class. */
function withoutIdleEscapes(pattern: string): string {
  return pattern.replace(
    /\\.|\[(?:\\.|[^\]\\]){0,200}\]/g,
    (found) =>
      found[0] === "[" ? found.replace(/\\([.+*?(){}|$/]|-(?=\]$))|(\\.)/g, "$1$2") : found,
  );
}
