/** The plain tree that outlines and fingerprints are made from. */

const NO_CHILDREN: Syntax[] = [];

/** A node, free of comments and of the choices that formatters make. */
export class Syntax {
  /** The grammar's name for its role in its parent. */
  field: string | undefined = undefined;
  children: Syntax[] = NO_CHILDREN;
  /** What a leaf says, in its one canonical spelling. */
  text = "";
  /** Zero if its position among its siblings matters. Otherwise only this number does. */
  rank = 0;
  /** Whether this is the name in a declaration rather than a mention of one. */
  declares = false;
  /** Whether it is a keyword or a punctuation mark. */
  isKeyword = false;
  /** How many levels lie below it. */
  height = 0;
  /** The two halves of its hash, once `hashed`. */
  high = 0;
  low = 0;
  hashed = false;

  constructor(public type: string, public start: number, public end: number) {}

  /** The first child in a role. */
  get(field: string): Syntax | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  /** Every child in a role. */
  all(field: string): Syntax[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The first child of a type. A keyword's or punctuation mark's type is its text. */
  find(type: string): Syntax | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  /** Every child of one of these types. */
  filter(...types: string[]): Syntax[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  /** Its leaves joined without spaces, as in `a.b.c`. */
  get spelling(): string {
    // With `map` here, the engine spends a tenth of a cold run's compiling on inlining the recursion.
    let spelling = this.text;
    for (const child of this.children) spelling += child.spelling;
    return spelling;
  }

  /** Takes on other children, and their extent. */
  adopt(children: Syntax[]): this {
    this.children = children;
    if (children.length === 0) return this;
    this.start = children[0].start;
    this.end = this.height = 0;
    for (const { start, end, height } of children) {
      if (start < this.start) this.start = start;
      if (end > this.end) this.end = end;
      if (height >= this.height) this.height = height + 1;
    }
    return this;
  }

  /** Drops the children of these types. */
  without(...types: string[]): this {
    return this.adopt(this.children.filter((child) => !types.includes(child.type)));
  }
}

/** A leaf that the source does not spell so, placed where `at` is. */
export function token(text: string, at: Syntax, type = "token"): Syntax {
  const leaf = new Syntax(type, at.start, at.end);
  leaf.text = text;
  leaf.isKeyword = type === "token" || type === text;
  return leaf;
}

/** A {@linkcode token} that is a name or a value, even if it is spelt like its type. */
export function word(text: string, at: Syntax, type: string): Syntax {
  return Object.assign(token(text, at, type), { isKeyword: false });
}

/** A new inner node. */
export function group(type: string, children: Syntax[]): Syntax {
  return new Syntax(type, 0, 0).adopt(children);
}

/** A string literal with this value, however it was quoted and escaped. */
export function stringToken(value: string, at: Syntax): Syntax {
  return token(`"${value}`, at, "string");
}

/** The value of a {@linkcode stringToken}. */
export function stringValue(node: Syntax | undefined): string | undefined {
  return node?.type === "string" && node.text !== "" ? node.text.slice(1) : undefined;
}

/** Calls `visit` on `node` and everything below it, parents first. */
export function forEachNode(node: Syntax, visit: (node: Syntax) => void): void {
  visit(node);
  for (const child of node.children) forEachNode(child, visit);
}
