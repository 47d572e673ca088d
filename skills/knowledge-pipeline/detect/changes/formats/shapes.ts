/** Walks two contracts side by side, so that what types are called and how they are built is no change. */

import {
  BODY,
  type Contract,
  describeField,
  describeShape,
  type Field,
  type Flow,
  resolved,
  type Shape,
} from "../../../extract/formats/contract.ts";
import { type FileLine, looseName } from "../../../extract/formats/format.ts";
import { isKnown, limitChange, typeChange } from "./values.ts";
import {
  code,
  difference,
  type Finding,
  gainsAndLosses,
  lostMembers,
  type Note,
} from "./wording.ts";

/** Where in the contract two shapes stand. */
interface Site {
  /** The nearest named type or operation, then the fields that lead here. */
  names: string[];
  flow: Flow;
  place: FileLine;
}

/** What differs between two contracts. */
export function compareContracts(before: Contract, after: Contract): Note[] {
  return new Comparison(before, after).run();
}

class Comparison {
  readonly #notes: Note[] = [];
  readonly #seen = new Set<string>();
  readonly #identities = new Map<string, string>();
  /** Shapes wait here, so that a long chain of types cannot fill the stack. */
  readonly #waiting: [Shape, Shape, Site][] = [];

  constructor(private readonly before: Contract, private readonly after: Contract) {}

  run(): Note[] {
    this.#operations();
    for (const [name, now] of this.after.types) {
      for (const flow of this.before.types.has(name) ? now.flows ?? [] : []) {
        this.#waiting.push([{ ref: name }, { ref: name }, { names: [name], flow, place: now }]);
      }
    }
    for (const [old, now, site] of this.#waiting) this.#shapes(old, now, site);
    if (this.#notes.length === 0) this.#lostTypes();
    return this.#notes;
  }

  #note({ names, place }: Site, { aspect, ...finding }: Finding): void {
    const name = nameOf(names);
    const words = names[0].includes(" ") ? names : names.join(".").split(".").slice(-2);
    // A field that several types inherit changes once, where it is written.
    const origin = [place.path, place.line, names.at(-1), aspect].join("\0");
    const identity = this.#identities.get(origin) ??
      looseName([...words, aspect].join("|"));
    this.#identities.set(origin, identity);
    this.#notes.push({
      kind: "payload",
      name,
      place,
      identity,
      ...finding,
      summary: `${code(name)} ${finding.summary}`,
    });
  }

  #operations(): void {
    for (const [key, now] of this.after.operations) {
      const old = this.before.operations.get(key);
      const name = now.label ?? key;
      const site: Site = { names: [name], flow: "response", place: now };
      if (old) this.#field(old, now, site);
      else {this.#note(site, {
          aspect: "new",
          summary: "is new",
          after: describeField(name, now, 5),
          weight: 0.6,
        });}
    }
    for (const [key, old] of this.before.operations) {
      if (this.after.operations.has(key)) continue;
      const name = old.label ?? key;
      const own = old.label?.split(" ")[1] ?? key.split(".").at(-1)!;
      this.#note({ names: [name], flow: "request", place: old }, {
        aspect: "gone",
        summary: "is no longer offered",
        before: name,
        breaking: true,
        weight: 0.85,
        values: [{ names: [name], before: own }],
      });
    }
  }

  /** A message that no operation here uses may be an event, or be used from another file. */
  #lostTypes(): void {
    const kept = new Set([...this.after.types.values()].map(({ shape }) => describeShape(shape)));
    for (const [name, old] of this.before.types) {
      const isFollowed = [...this.#seen].some((key) => key.startsWith(`${name}\0`));
      const before = describeShape(old.shape);
      if (!old.flows || this.after.types.has(name) || isFollowed || kept.has(before)) continue;
      this.#note({ names: [name], flow: "response", place: old }, {
        aspect: "gone",
        summary: "is gone",
        before: `${name} ${before}`,
        breaking: true,
        weight: 0.55,
        values: [{ names: [name], before: name }],
      });
    }
  }

  #field(old: Field, now: Field, site: Site): void {
    const own = site.names.at(-1)!;
    const quotes = { before: describeField(own, old, 5), after: describeField(own, now, 5) };
    if (old.number !== now.number) {
      const summary = `is renumbered from ${old.number} to ${now.number}`;
      this.#note(site, { ...quotes, aspect: "number", summary, breaking: true, weight: 0.9 });
    }
    if (Boolean(old.isRequired) !== Boolean(now.isRequired)) {
      const isRequest = site.flow === "request";
      const state = isRequest ? "required" : "always returned";
      this.#note(site, {
        ...quotes,
        aspect: "required",
        summary: `is ${now.isRequired ? "now" : "no longer"} ${state}`,
        breaking: isRequest === Boolean(now.isRequired),
        weight: isRequest || !now.isRequired ? 0.75 : 0.5,
      });
    }
    if (old.guard !== now.guard) {
      const [removed, added] = [old, now].map(({ guard }) => guard ? [guard] : []);
      this.#note(site, {
        kind: "guard",
        aspect: "guards",
        summary: gainsAndLosses(["requires", "requires"], { added, removed }),
        before: old.guard,
        after: now.guard,
        breaking: true,
        weight: 0.9,
      });
    }
    if (old.accepts && now.accepts) {
      this.#waiting.push([old.accepts, now.accepts, { ...site, flow: "request" }]);
    }
    this.#waiting.push([old.shape, now.shape, site]);
  }

  #shapes(written: Shape, rewritten: Shape, outer: Site): void {
    const [old, now] = [resolved(written, this.before), resolved(rewritten, this.after)];
    // A response that had no schema is only now described.
    if (old.type === "nothing" && outer.flow === "response") return;
    // A type of a file that did not change is known by its name alone.
    const isOpaque = !isKnown(old) || !isKnown(now);
    const retyped = isOpaque && written.ref && written.ref === rewritten.ref
      ? undefined
      : typeChange(old, now, outer.flow);
    if (retyped) return this.#note(outer, retyped);
    const named = rewritten.ref === undefined ? undefined : this.after.types.get(rewritten.ref);
    const site = named ? { ...outer, names: [rewritten.ref!], place: named } : outer;
    for (const limit of new Set([old, now].flatMap(({ limits = {} }) => Object.keys(limits)))) {
      const isOwn = [written, rewritten].some(({ limits = {} }) => limit in limits);
      const at = isOwn ? outer : site;
      const finding = limitChange(limit, [old.limits?.[limit], now.limits?.[limit]], at);
      if (finding) this.#note(at, finding);
    }
    if (written.ref !== undefined && rewritten.ref !== undefined) {
      const key = [written.ref, rewritten.ref, site.flow].join("\0");
      if (this.#seen.has(key) || isOpaque) return;
      this.#seen.add(key);
    }
    if (old.items && now.items) this.#waiting.push([old.items, now.items, site]);
    this.#members(old, now, site);
    this.#fields(old, now, site);
  }

  #members({ members: old }: Shape, { members: now }: Shape, site: Site): void {
    const changed = difference(old?.keys() ?? [], now?.keys() ?? []);
    for (const [name, { number, shape }] of now ?? []) {
      const was = old?.get(name);
      if (was?.shape && shape) this.#waiting.push([was.shape, shape, site]);
      if (!was || was.number === number) continue;
      this.#note({ ...site, names: [...site.names, name] }, {
        aspect: "number",
        summary: `is renumbered from ${was.number} to ${number}`,
        before: `${name} = ${was.number}`,
        after: `${name} = ${number}`,
        breaking: true,
        weight: 0.9,
      });
    }
    if (changed.added.length + changed.removed.length === 0) return;
    const [gone, come] = [old?.get(changed.removed[0])?.shape, now?.get(changed.added[0])?.shape];
    if (gone?.ref && come?.ref && changed.added.length === 1 && changed.removed.length === 1) {
      return void this.#waiting.push([gone, come, site]);
    }
    this.#note(site, {
      aspect: "members",
      summary: !now
        ? "may now be any value"
        : gainsAndLosses([old ? "allows" : "allows only", "allows"], changed),
      before: old && (changed.removed.length > 0 ? changed.removed : [...old.keys()]).join(", "),
      after: now && (changed.added.length > 0 ? changed.added : [...now.keys()]).join(", "),
      breaking: old && now ? changed.removed.length > 0 : (site.flow === "request") === !old,
      weight: 0.75,
      values: now && lostMembers(site.names.toReversed(), changed),
    });
  }

  #fields(oldShape: Shape, newShape: Shape, site: Site): void {
    const [old, now] = [oldShape, newShape].map(({ fields = new Map<string, Field>() }) =>
      new Map([...fields].filter(([, { only }]) => (only ?? site.flow) === site.flow))
    );
    for (const [name, field] of now) {
      const names = name === BODY ? site.names : [...site.names, field.label ?? name];
      if (old.has(name)) this.#field(old.get(name)!, field, { ...site, names, place: field });
    }
    const changed = difference(old.keys(), now.keys());
    const { added, removed } = changed;
    if (added.length + removed.length === 0) return;
    const isRequest = site.flow === "request";
    const demands = isRequest && added.some((name) => now.get(name)!.isRequired);
    const isEither = this.after.types.get(site.names[0])?.flows?.length === 2;
    const verb = isEither ? "has" : isRequest ? "accepts" : "returns";
    const quote = (names: string[], fields: Map<string, Field>) =>
      names.map((name) => describeField(name, fields.get(name)!, 5)).join("; ");
    this.#note({ ...site, place: now.get(added[0]) ?? site.place }, {
      aspect: `fields ${added.toSorted()} ${removed.toSorted()}`,
      summary: gainsAndLosses([demands && added.length === 1 ? "requires" : verb, verb], changed),
      before: quote(removed, old),
      after: quote(added, now),
      breaking: removed.length > 0 || demands,
      weight: removed.length > 0 || demands ? 0.8 : 0.65,
      values: lostMembers(site.names.toReversed(), changed),
    });
  }
}

/** `Loan.dueAt`, or `POST /loans dueAt`. */
function nameOf([owner, ...fields]: string[]): string {
  return [owner, fields.join(".")].filter(Boolean).join(owner.includes(" ") ? " " : ".");
}
