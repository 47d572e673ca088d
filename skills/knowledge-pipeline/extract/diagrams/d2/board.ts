/** Carries out the statements of one D2 board. */

import { assertWithin, DiagramError, type Omission } from "../diagram.ts";
import { isPattern, matching, passes } from "./patterns.ts";
import { assign, attributeOf, isNull } from "./settings.ts";
import { type Edge, isKeyword, Shape } from "./shapes.ts";
import type { Connection, Segment, Statement, Value } from "./syntax.ts";

/** The shapes and connections of one picture. */
export class Board {
  readonly root = new Shape("", 1);
  readonly edges: Edge[] = [];
  readonly omissions: Omission[] = [];
  readonly #parallel = new Map<string, Edge[]>();
  /** A pattern also matches shapes that are declared after it. */
  readonly #patterns: [Statement, Shape][] = [];
  #shapeCount = 0;

  /** `spend` is told of the work done, and may throw. */
  constructor(statements: readonly Statement[], private readonly spend: (steps: number) => void) {
    this.#run(statements, this.root);
    for (const [statement, scope] of this.#patterns) {
      if (statement.connections.length > 0) this.#connectPattern(statement, scope);
      else this.#declarePattern(statement, scope);
    }
  }

  /** The value of `shape:`, in lower case. */
  kindOf({ attributes }: Shape): string | undefined {
    return attributeOf(attributes, { name: "shape", root: this.root.attributes })?.toLowerCase();
  }

  #run(statements: readonly Statement[], scope: Shape): void {
    for (const statement of statements) {
      const { key, connections, value, line, spread } = statement;
      this.spend(1 + key.length + connections.length);
      const isImport = spread?.startsWith("@") || (value.isBare && value.text?.startsWith("@"));
      if (isImport) this.omissions.push({ line, what: "D2 imports (each file is read alone)" });
      if (spread !== undefined || statement.filter) continue;
      const names = [key, ...connections.flatMap(({ from, to }) => [from, to])].flat();
      if (!names.some(isPattern)) {
        if (connections.length > 0) this.#connect(statement, scope);
        else this.#declare({ ...statement, value: isImport ? {} : value }, scope);
      } else if (statement.index === undefined) {
        this.#patterns.push([statement, scope]);
      }
    }
  }

  #declare({ key, value, line }: Statement, scope: Shape): void {
    const split = key.findIndex(isKeyword);
    const shape = this.#shapeAt(split < 0 ? key : key.slice(0, split), { scope, line });
    if (split >= 0) {
      assign(shape.attributes, key.slice(split), value);
    } else if (isNull(value)) {
      shape.isRemoved = true;
      shape.parent?.children.delete(shape.name.toLowerCase());
    } else {
      if (!isVisibility(value)) assign(shape.attributes, [], { ...value, map: undefined });
      this.#run(value.map ?? [], shape);
    }
  }

  #connect(statement: Statement, outer: Shape): void {
    const { key, connections, index, field, value, line } = statement;
    const scope = this.#shapeAt(key, { scope: outer, line });
    for (const { arrow, ...ends } of connections) {
      const [from, to] = [ends.from, ends.to].map((end) => this.#shapeAt(end, { scope, line }));
      const known = this.#parallel.get(edgeKey({ from, to, arrow })) ?? [];
      const isNew = index === undefined && !isNull(value);
      const meant = typeof index === "number" ? known.slice(index, index + 1) : known;
      const edges = isNew ? [this.#addEdge({ from, to, arrow }, line)] : meant;
      this.spend(edges.length * (1 + (value.map?.length ?? 0)));
      for (const edge of edges) {
        if (field.length === 0 && isNull(value)) edge.isRemoved = true;
        else if (!isVisibility(value)) assign(edge.attributes, field, value);
      }
    }
  }

  #declarePattern(statement: Statement, scope: Shape): void {
    const { key, value, line } = statement;
    const split = key.findIndex(isKeyword);
    const end = (split < 0 ? key : key.slice(0, split)).findLastIndex(isPattern) + 1;
    if (end === 0) return;
    this.spend(this.#shapeCount * end);
    const conditions = { statements: value.map ?? [], root: this.root.attributes };
    for (const shape of matching(scope, key.slice(0, end))) {
      if (!passes(shape, conditions)) continue;
      // What a later declaration says outranks the pattern.
      const own = shape.line > line ? [...shape.attributes] : [];
      this.#declare({ ...statement, key: key.slice(end) }, shape);
      for (const [name, text] of own) shape.attributes.set(name, text);
    }
  }

  #connectPattern({ key, connections, value, line }: Statement, scope: Shape): void {
    const find = (path: readonly Segment[]): Shape[] => {
      if (!path.some(isPattern)) return [this.#shapeAt(path, { scope, line })];
      this.spend(this.#shapeCount * path.length);
      const leavesOnly = path.at(-1)!.text.startsWith("**");
      return matching(scope, path).filter(({ children }) => !leavesOnly || children.size === 0);
    };
    for (const { arrow, ...ends } of connections) {
      const [sources, targets] = [ends.from, ends.to].map((end) => find([...key, ...end]));
      for (const from of sources) {
        for (const to of targets.filter((target) => target !== from)) {
          this.spend(1 + (value.map?.length ?? 0));
          assign(this.#addEdge({ from, to, arrow }, line).attributes, [], value);
        }
      }
    }
  }

  #addEdge(ends: Omit<Edge, "attributes">, line: number): Edge {
    const edge = { ...ends, attributes: new Map() };
    assertWithin("relationships", { count: this.edges.push(edge), line });
    const key = edgeKey(ends);
    if (!this.#parallel.get(key)?.push(edge)) this.#parallel.set(key, [edge]);
    return edge;
  }

  #shapeAt(path: readonly Segment[], { scope, line }: { scope: Shape; line: number }): Shape {
    let shape = this.#homeOf(path[0], scope);
    for (const { text, isQuoted } of path) {
      if (text === "_" && !isQuoted) {
        if (!shape.parent) throw new DiagramError("_ refers to a parent, and there is none", line);
        shape = shape.parent;
        continue;
      }
      const name = text.toLowerCase();
      if (!shape.children.has(name)) {
        assertWithin("entities", { count: ++this.#shapeCount, line });
        assertWithin("depth", { count: shape.depth + 1, line });
        shape.children.set(name, new Shape(text, line, shape));
      }
      shape = shape.children.get(name)!;
    }
    return shape;
  }

  /** Within the groups of a sequence diagram, a name refers to the diagram's actor. */
  #homeOf(first: Segment | undefined, scope: Shape): Shape {
    for (let outer = scope.parent; first && outer; outer = outer.parent) {
      if (this.kindOf(outer) !== "sequence_diagram") continue;
      return outer.children.has(first.text.toLowerCase()) ? outer : scope;
    }
    return scope;
  }
}

function edgeKey(
  { from, to, arrow }: { from: Shape; to: Shape } & Pick<Connection, "arrow">,
): string {
  return `${from.id}\0${arrow}\0${to.id}`;
}

/** `suspend` hides a shape from one view of a model, which still holds it. */
function isVisibility({ text, isBare }: Value): boolean {
  return isBare === true && /^(?:un)?suspend$/.test(text ?? "");
}
