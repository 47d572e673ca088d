/** FluentValidation's rules and Entity Framework Core's configuration: chains of calls on a property. */
import { membersOf } from "../../../../../lib/model/declarations.ts";
import type { Call, Compound, Declaration, Module, Node } from "../../../../../lib/model/form.ts";
import { dottedName, is, lastName, operandsOf } from "../../../../../lib/model/nodes.ts";
import { render } from "../../../../../lib/model/render.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import {
  bound,
  check,
  type Constraint,
  defaulting,
  type Limit,
  matching,
  OPTIONAL,
  REQUIRED,
  type Unit,
} from "../../code/validation/constraints.ts";
import {
  annotationsOf,
  type Library,
  placeOf,
  type Scanner,
} from "../../code/validation/library.ts";
import { shortened } from "../../code/values/shorten.ts";
import type { Site } from "../../code/values/sites.ts";

/** The type of the declarations that the scanner makes, which no source can spell. */
export const CHAIN = "fluent chain";
const VALIDATES = /^RuleFor(?:Each)?$/;
const CONFIGURES = /^(?:Property|HasIndex|HasAlternateKey|HasOne|HasMany)$/;
/** The steps of Entity Framework that decide what a table accepts. The rest only name or map. */
const CONSTRAINS = /^(?:HasMaxLength|HasPrecision|HasDefaultValue|IsRequired|IsUnique|OnDelete)$/;
const PRESENTS = /^(?:With(?:Message|Name|ErrorCode|State)|OverridePropertyName|Cascade)$/;

type Read = (args: Node[], field: string) => Constraint[];

const limits = (sides: Limit[], unit?: Unit): Read => (args) =>
  args.map((it, at) => bound(args.length < sides.length ? "exactly" : sides[at], it, { unit }));

const READERS = new Map<string, Read>([
  ["NotNull", () => [REQUIRED]],
  ["IsRequired", ([given]) => [given === false ? OPTIONAL : REQUIRED]],
  ["Length", limits(["min", "max"], "characters")],
  ["MinimumLength", limits(["min"], "characters")],
  ["MaximumLength", limits(["max"], "characters")],
  ["HasMaxLength", limits(["max"], "characters")],
  ["GreaterThan", limits(["above"])],
  ["GreaterThanOrEqualTo", limits(["min"])],
  ["LessThan", limits(["below"])],
  ["LessThanOrEqualTo", limits(["max"])],
  ["InclusiveBetween", limits(["min", "max"])],
  ["ExclusiveBetween", limits(["above", "below"])],
  ["Matches", ([pattern]) => [matching(pattern ?? null)]],
  ["EmailAddress", () => [check("email")]],
  ["IsUnique", ([given]) => given === false ? [] : [check("unique")]],
  ["HasDefaultValue", ([value], field) => [defaulting(value ?? null, field)]],
]);

/** Keeps each chain as a field of the model that it is about, with its steps as annotations. */
export function propertyChains(_module: Module, file: ParsedFile): Scanner {
  return {
    notice(node, site) {
      if (node.kind !== "call" || is(site.ancestors.at(-1), "access")) return undefined;
      const chain = callsOf(node);
      const start = chain.findIndex((it) =>
        VALIDATES.test(lastName(it)) || CONFIGURES.test(lastName(it))
      );
      const name = start < 0 ? "" : propertyOf(chain[start].args[0]);
      if (!name) return undefined;
      const validates = VALIDATES.test(lastName(chain[start]));
      const steps = chain.slice(start + 1)
        .filter((it) => validates ? !PRESENTS.test(lastName(it)) : CONSTRAINS.test(lastName(it)));
      if (steps.length === 0) return undefined;
      const declaration: Declaration = {
        kind: "declaration",
        declares: "value",
        name: lastName(chain[start]) === "RuleForEach" ? `${name}[]` : name,
        line: node.line,
        type: CHAIN,
        annotations: steps.map((step) =>
          shortened({ ...step, callee: { kind: "name", name: lastName(step) } }, file)
        ),
      };
      return { declaration, scope: holderOf([...site.ancestors, ...chain.slice(0, start)], site) };
    },
  };
}

/** The rules that {@link propertyChains} kept. */
export const fluentChains: Library = (found, folder) =>
  membersOf(found).filter(({ declaration }) => declaration.type === CHAIN).map((member) => {
    const field = member.declaration.name;
    const constraints = annotationsOf(member, folder).flatMap((step) => {
      const words = lastName(step).replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
      return READERS.get(lastName(step))?.(step.args, field) ?? [check(words, step.args)];
    });
    return { field, constraints, at: placeOf(member) };
  });

/** `a.B().C()` as the calls of `B` and of `C`. */
function callsOf(call: Call): Call[] {
  const calls: Call[] = [];
  for (
    let node: Node = call;
    is(node, "call");
    node = is(node.callee, "access") ? node.callee.of : null
  ) {
    calls.unshift(node);
  }
  return calls;
}

/** `Address.City` for `x => x.Address.City`, and `A, B` for `x => new { x.A, x.B }`. */
function propertyOf(selector: Node | undefined): string {
  const [result] = is(selector, "function") ? selector.body : [];
  const value = is(result, "jump") ? result.value : undefined;
  const parts = is(value, "table") ? value.entries.map((entry) => entry.value) : [value];
  return parts.map((part) => dottedName(part).split(".").slice(1).join(".")).join(", ");
}

/** A validator goes by its own name, since a model may have several; a table by its entity's. */
function holderOf(around: readonly Compound[], site: Site): string {
  for (const node of around.toReversed()) {
    if (node.kind === "call" && lastName(node) === "Entity" && node.typeArguments) {
      return render(node.typeArguments[0]);
    }
    if (node.kind !== "declaration" || node.declares !== "class") continue;
    const [, entity] = node.bases?.map((it) => operandsOf(it, "[]") ?? [])
      .find(([base]) => lastName(base) === "IEntityTypeConfiguration") ?? [];
    const classes = around.filter((it) => it.kind === "declaration").filter((it) =>
      it.declares === "class"
    );
    return entity ? lastName(entity) : classes.map(({ name }) => name).join(".");
  }
  return site.scope;
}
