/** A PlantUML diagram while it is being read. */

import {
  assertWithin,
  type Diagram,
  DiagramError,
  type Entity,
  type Omission,
  type Relationship,
} from "../diagram.ts";
import { plainLabel } from "../labels.ts";
import type { Line, Lines } from "./lines.ts";

/** Reads a statement of one form. It returns false, having changed nothing, for any other. */
export type Rule = (statement: Line, sketch: Sketch) => boolean;

/** What the statements so far have drawn. */
export class Sketch {
  /** Cleared by whatever a sequence diagram cannot hold, which is how PlantUML tells them apart. */
  isSequence = true;
  /** The labels of the open `alt`, `loop` and like blocks. */
  readonly guards: string[] = [];
  /** The messages that are still to be answered. */
  readonly calls: { from: string; to: string }[] = [];
  activatesAlways = false;
  /** Whether C4 boundaries end with a macro instead of a brace. */
  endsBoundaries = false;
  /** The aliases of notes, whose lines are no relationships. */
  readonly notes = new Set<string>();
  readonly #entities = new Map<string, Entity>();
  readonly #byLabel = new Map<string, Entity>();
  /** Those that a declaration, rather than a mention, has put somewhere. */
  readonly #declared = new Set<Entity>();
  readonly #relationships: (Relationship & { isLong?: boolean })[] = [];
  readonly #frames: { entity?: Entity; line: number }[] = [];

  constructor(readonly lines: Lines, readonly omissions: Omission[]) {}

  get isEmpty(): boolean {
    return this.#entities.size === 0;
  }

  /** The entity that a name refers to, which a first mention creates. */
  mention(name: string, line: number): Entity {
    return this.#find(name) ?? this.#byLabel.get(name) ?? this.#create(name, line);
  }

  /** The entity of a declaration. If it `isScoped`, two frames may each have one of that name. */
  declare(name: string, options: { label?: string; line: number; isScoped?: boolean }): Entity {
    const { label, line, isScoped } = options;
    const parent = this.#parent;
    let entity = this.#find(name) ?? this.#create(name, line);
    const isElsewhere = parent !== undefined && entity.parent !== parent;
    if (isScoped && isElsewhere && this.#declared.has(entity)) {
      entity = this.#create(`${parent}.${name}`, line);
      entity.label = labelOf(name);
    }
    if (!this.#declared.has(entity)) entity.line = line;
    if (!this.#declared.has(entity) || parent !== undefined) entity.parent = parent;
    this.#declared.add(entity);
    if (label !== undefined) {
      entity.label = labelOf(label);
      this.#byLabel.set(label, entity);
    }
    if (parent !== undefined) this.#byLabel.set(`${parent}.${name}`, entity);
    return entity;
  }

  /** `isLong` marks two dashes: a reply in a sequence diagram, and layout anywhere else. */
  relate(relationship: Relationship & { isLong?: boolean }, line: number): void {
    assertWithin("relationships", { count: this.#relationships.push(relationship), line });
  }

  /** Makes the last message wait for an answer. */
  activate(): void {
    const last = this.#relationships.at(-1);
    if (!last) return;
    const [from, to] = last.to.head ? [last.from, last.to] : [last.to, last.from];
    this.calls.push({ from: from.id, to: to.id });
  }

  /** Puts what follows inside `entity`; without one, inside a frame that nobody sees. */
  open(entity: Entity | undefined, line: number): void {
    assertWithin("depth", { count: this.#frames.push({ entity, line }), line });
  }

  close(line: number): void {
    if (!this.#frames.pop()) throw new DiagramError("this closes nothing", line);
  }

  finish(): Diagram {
    const unclosed = this.#frames.at(-1);
    if (unclosed) throw new DiagramError("this block is never closed", unclosed.line);
    const entities = [...this.#entities.values()];
    const parents = new Set(entities.map(({ parent }) => parent));
    return {
      // An empty package is a box like any other.
      entities: entities.map((entity) =>
        parents.has(entity.id) ? entity : { ...entity, isGroup: false }
      ),
      relationships: this.#relationships.map(({ isLong, ...relationship }) => ({
        ...relationship,
        isDotted: relationship.isDotted || (isLong && this.isSequence),
      })),
    };
  }

  get #parent(): string | undefined {
    return this.#frames.findLast(({ entity }) => entity)?.entity?.id;
  }

  #find(name: string): Entity | undefined {
    for (const { entity } of this.#frames.toReversed()) {
      const own = entity && this.#entities.get(`${entity.id}.${name}`);
      if (own) return own;
    }
    return this.#entities.get(name);
  }

  #create(id: string, line: number): Entity {
    const entity = { id, label: labelOf(id), line, parent: this.#parent, details: [] };
    assertWithin("entities", { count: this.#entities.set(id, entity).size, line });
    return entity;
  }
}

/** Text without Creole's markup, sprites and links. */
export function labelOf(text: string): string {
  const bare = text.replace(/<[$&][^<>]{1,80}>|\\[lrt]|(?:^|(?<=\\n))[=-]{2,}/g, " ")
    .replace(/\[\[[^\s[\]]{1,500} ?([^[\]]{0,500})\]\]/g, "$1")
    .replace(/(?<![\w:])(\/\/|""|__)(?=\S)(.{1,300}?)\1(?!\w)/g, "$2");
  return plainLabel(bare);
}
