/** One side of a change: the owners of all its changed files, and who refers to whom. */
import { namesIn } from "../expressions.ts";
import { idOf, type Owner, type Part } from "../part.ts";

/** How many calls deep a check may be moved and still be the same check. */
const MAX_CALL_DEPTH = 3;
const MAX_REACHED = 200;

/** The changed files as they are on one side. */
export class Version {
  readonly parts: Part[];

  readonly #byId: Map<string, Owner>;
  readonly #byName: Map<string, Owner[]>;
  readonly #mentions = new Map<Owner, Set<string>>();
  readonly #reached = new Map<Owner, Set<Owner>>();

  /** Fills `declared` with the names of its functions, types, constants and fields. */
  constructor(readonly owners: readonly Owner[], readonly declared: Set<string>) {
    this.parts = owners.flatMap(({ parts }) => parts);
    this.#byId = new Map(owners.map((owner) => [idOf(owner), owner]));
    this.#byName = Map.groupBy(owners, ({ shortName }) => shortName);
    for (const owner of owners) {
      for (const name of [owner.shortName, ...owner.fields ?? []]) this.declared.add(name);
      for (const { path: [name] } of owner.isFunction ? [] : owner.parts) {
        if (name) this.declared.add(name);
      }
    }
  }

  /** The owner of the same name in the same file as `owner` of the other side. */
  namesake(owner: Owner): Owner | undefined {
    return this.#byId.get(idOf(owner));
  }

  /** The owners that other code calls `name`. */
  named(name: string): readonly Owner[] {
    return this.#byName.get(name) ?? [];
  }

  /** The identifiers in the code of `owner`. */
  mentions(owner: Owner): ReadonlySet<string> {
    let names = this.#mentions.get(owner);
    if (!names) {
      names = new Set(owner.parts.flatMap(({ node, sort }) =>
        // A callback is often given by its name, as in `before_action :check_owner`.
        typeof node === "string" && sort !== "member" ? [node] : namesIn(node)
      ));
      this.#mentions.set(owner, names);
    }
    return names;
  }

  /** The functions that `owner` calls, directly or through others. */
  reachedFrom(owner: Owner): ReadonlySet<Owner> {
    let reached = this.#reached.get(owner);
    if (reached) return reached;
    reached = new Set();
    let frontier = [owner];
    for (let depth = 0; depth < MAX_CALL_DEPTH && reached.size < MAX_REACHED; depth++) {
      frontier = frontier.flatMap((it) =>
        [...this.mentions(it)].flatMap((name) => this.named(name))
      )
        .filter((it) => it.isFunction && !reached.has(it) && reached.add(it));
    }
    this.#reached.set(owner, reached);
    return reached;
  }
}
