interface Branch<T> {
  entries: T[];
  next?: Map<string, Branch<T>>;
}

/**
 * Finds the entries whose words all occur in a text. It is a trie over sorted words, so a look-up
 * costs what the text's own words allow, however many entries there are.
 */
export class WordIndex<T> {
  readonly #root: Branch<T> = { entries: [] };

  add(words: Iterable<string>, entry: T): void {
    let branch = this.#root;
    for (const word of sorted(words)) {
      branch.next ??= new Map();
      if (!branch.next.has(word)) branch.next.set(word, { entries: [] });
      branch = branch.next.get(word)!;
    }
    branch.entries.push(entry);
  }

  /** The entries found, in groups that were added under the same words. */
  within(text: Iterable<string>): (readonly T[])[] {
    const words = sorted(text);
    const groups: T[][] = [];
    const visit = ({ entries, next }: Branch<T>, from: number): void => {
      if (entries.length > 0) groups.push(entries);
      for (let index = from; next && index < words.length; index++) {
        const branch = next.get(words[index]);
        if (branch) visit(branch, index + 1);
      }
    };
    visit(this.#root, 0);
    return groups;
  }
}

function sorted(words: Iterable<string>): string[] {
  return [...new Set(words)].sort();
}
