/** Picks the declarations that may hold a constant or a rule, and cuts them down. */
import type { Habits, Lookup } from "../../../../../lib/languages/language.ts";
import { isOnlyForTests, namedIn } from "../../../../../lib/model/declarations.ts";
import type { Declaration, Func, Node } from "../../../../../lib/model/form.ts";
import {
  bareType,
  called,
  declarationsIn,
  dottedName,
  has,
  is,
  lastName,
  operandsOf,
  operation,
  resultName,
  UNREAD,
} from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { asTokens, returning, shortened, shortenedFunction } from "./shorten.ts";

/** Says whether a function is worth keeping as a value, since a schema may be built with it. */
export type KeepsFunction = (declaration: Declaration, func: Func) => boolean;

const VALIDATOR = /^(field_|model_|root_)?validator$/;
const GETTER = /^(?:get|is)([A-Z])(\w*)$/;

/** Keeps what matters of one file's declarations. */
export class Picker {
  readonly #habits: Habits;
  readonly #lookup: Lookup;

  constructor(readonly file: ParsedFile, readonly keepsFunction: KeepsFunction) {
    this.#habits = file.language.habits ?? {};
    this.#lookup = file.language.lookup;
  }

  /** Those among some statements. Any that are written apart from their type are put in a class. */
  all(body: readonly Node[], around?: Declaration): Declaration[] {
    const { declaresByAssigning } = this.#lookup;
    const written = declarationsIn(body);
    const named = declaresByAssigning || written.some(({ pattern }) => pattern)
      ? namedIn(
        body.flatMap((it) =>
          declaresByAssigning || !takesCallApart(it) ? it : this.#firstResult(it)
        ),
        declaresByAssigning,
      )
      : written;
    return named.flatMap((declaration): Declaration[] => {
      const { name, owner, line } = declaration;
      if (name === "" || name === "_" || (declaresByAssigning && name.startsWith("__"))) return [];
      const kept = isOnlyForTests(declaration, this.file.language)
        ? []
        : this.#one(declaration, around);
      if (!owner || kept.length === 0) return kept;
      return [{ kind: "declaration", declares: "class", name: owner, line, members: kept }];
    });
  }

  /** In `var Limit, _ = parse("5")` the first name takes the result, and the other an error. */
  #firstResult({ pattern, ...declaration }: Declaration): Declaration[] {
    const name = this.#habits.staticTopLevel ? resultName(pattern, declaration.value) : undefined;
    return name === undefined ? [] : [{ ...declaration, name }];
  }

  #one(declaration: Declaration, around?: Declaration): Declaration[] {
    const { declares, value, members } = declaration;
    if (declares === "function") {
      return is(value, "function") ? this.#function(declaration, value, around) : [];
    }
    if (declares === "value") return this.#value(declaration, around);
    if (members) return this.#type(declaration);
    if (this.#lookup.declaresByAssigning) return this.#value(declaration);
    if (this.#habits.lacksEnums && is(value, "name")) return [this.#head(declaration)];
    return operandsOf(value, "|")
      ? [{ ...this.#head(declaration), value: this.#union(value!) }]
      : [];
  }

  #head({ declares, name, line, modifiers, annotations = [] }: Declaration): Declaration {
    const kept = annotations.filter((it) => !this.#habits.inertAnnotations?.test(lastName(it)));
    const head: Declaration = { kind: "declaration", declares, name, line, modifiers };
    if (kept.length > 0) head.annotations = kept.map((it) => shortened(it, this.file));
    return head;
  }

  #value(declaration: Declaration, around?: Declaration): Declaration[] {
    const { type, value, members } = declaration;
    const kept: Declaration = { ...this.#head(declaration), declares: "value" };
    if (value !== undefined) kept.value = shortened(value, this.file);
    if (has(declaration, "variant")) return [members?.length ? { ...kept, type: UNREAD } : kept];
    const keepsType = kept.annotations || this.#lookup.declaresByAssigning;
    if (type !== undefined && (keepsType || dottedName(type))) {
      kept.type = shortened(type, this.file);
    }
    const inner = typeInPlace(type);
    const nested = inner && this.#habits.staticTopLevel ? this.#type(inner) : [];
    if (nested.length > 0) return [{ ...nested[0], ...kept, declares: "class" }];
    if (kept.value === UNREAD) return [];
    if (value !== undefined || keepsType) return [kept];
    const isProperty = around?.declares === "interface" || around?.declares === "type";
    const isChoice = isProperty && sidesOf(type ?? null).length > 1 &&
      sidesOf(type!).some(isLiteral);
    return isChoice ? [{ ...kept, declares: "type", value: this.#union(type!) }] : [];
  }

  #union(type: Node): Node {
    const sides = sidesOf(type).map((side) =>
      is(side, "operation") ? asTokens(side, this.file) : shortened(side, this.file)
    );
    return operation("|", sides);
  }

  #type(declaration: Declaration): Declaration[] {
    const { declares, bases = [], members: body = [] } = declaration;
    const { seesMembers, namespaced } = this.#lookup;
    const head = this.#head(declaration);
    const members = this.all(body, declaration);
    const isShape = (declares === "interface" || declares === "type") && !seesMembers;
    const mayInherit = !isShape && !this.#habits.staticTopLevel;
    const isDescribed = head.annotations?.some((it) => !/^(derive|repr)$/.test(lastName(it)));
    if (members.length === 0 && !mayInherit && !isDescribed) return [];
    const staysApart = declares === "enum" || (declares === "namespace" && namespaced);
    return [{
      ...head,
      declares: staysApart ? declares : "class",
      bases: isShape ? undefined : bases.map((base) => shortened(bareType(base), this.file)),
      members,
    }];
  }

  #function(declaration: Declaration, func: Func, around?: Declaration): Declaration[] {
    const { file } = this;
    const { name, annotations } = declaration;
    const modifiers = declaration.modifiers?.filter((it) => it !== "default");
    const asValue = (value: Node): Declaration[] => [
      { ...this.#head(declaration), declares: "value", value, modifiers },
    ];
    if (annotations?.some((it) => VALIDATOR.test(lastName(it)))) {
      return [{ ...this.#head(declaration), value: asTokens(func, file, { inside: true }) }];
    }
    if (func.parameters.length === 0 && this.#habits.defaultFunctions?.test(name)) {
      return asValue(called(shortenedFunction(func, file)));
    }
    if (around?.declares !== "class" && this.keepsFunction(declaration, func)) {
      const kept = shortenedFunction(func, file);
      return asValue(is(kept, "function") ? kept : returning(kept));
    }
    return this.#lookup.seesMembers ? this.#method(declaration, func) : [];
  }

  /** A method with its annotated parameters. An annotated getter stands for its property. */
  #method(declaration: Declaration, { parameters, returns }: Func): Declaration[] {
    const members = parameters.filter(({ annotations }) => annotations)
      .flatMap((parameter) => this.#value(parameter));
    const { name, line, annotations } = declaration;
    if (members.length > 0) {
      return [{ kind: "declaration", declares: "function", name, line, members }];
    }
    const [, initial, rest] = (annotations && parameters.length === 0 && GETTER.exec(name)) || [];
    if (!initial) return [];
    const property = initial.toLowerCase() + rest;
    return this.#value({ ...declaration, name: property, type: returns, value: undefined });
  }
}

/** The class or object type that is written in place in a type, as in `[]struct { ... }`. */
export function typeInPlace(type: Node | undefined): Declaration | undefined {
  if (is(type, "operation")) return typeInPlace(type.args.at(-1));
  return is(type, "declaration") ? type : undefined;
}

function takesCallApart(node: Node): node is Declaration {
  return is(node, "declaration") && node.pattern !== undefined && is(node.value, "call") &&
    lastName(node.value) !== "freeze";
}

function sidesOf(type: Node): Node[] {
  return operandsOf(type, "|")?.flatMap(sidesOf) ?? [type];
}

function isLiteral(node: Node): boolean {
  return typeof node === "string" || typeof node === "number";
}
