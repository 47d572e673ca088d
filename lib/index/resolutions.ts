/** What each import was found to mean, so that a new file voids only the results that missed it. */

import type { Resolver } from "../syntax/resolve.ts";
import type { FileIndex, Lookups } from "./file_index.ts";

/** The files that each specifier and name of one importer mean. */
type Answers = Record<string, string[]>;

const KIND = "imports";

/** A resolver whose answers are kept in an index. */
export class Resolutions {
  readonly #answers = new Map<string, Answers>();
  readonly #unsaved = new Set<string>();
  #resolver: Resolver | undefined;

  constructor(private readonly index: FileIndex, private readonly create: () => Resolver) {}

  /** Asks everything again. Due whenever the set of files or a settings file has changed. */
  recheck(importers: readonly string[]): void {
    for (const importer of importers) {
      const answers = this.#answersOf(importer);
      for (const [question, files] of Object.entries(answers)) {
        if (this.#ask(importer, question).join("\0") === files.join("\0")) continue;
        this.index.invalidate(KIND, importer);
        this.#unsaved.add(importer);
      }
    }
  }

  /** Resolves on behalf of one result. */
  resolverFor(lookups: Lookups): Resolver["resolve"] {
    return (importer, specifier, name) => {
      lookups.dependOn(KIND, importer);
      const question = `${specifier}\0${name ?? ""}`;
      const known = this.#answersOf(importer)[question];
      if (!known) this.#unsaved.add(importer);
      return known ?? this.#ask(importer, question);
    };
  }

  /** Puts the new answers into the index. */
  flush(): void {
    for (const importer of this.#unsaved) this.index.setMemo(importer, this.#answersOf(importer));
  }

  #answersOf(importer: string): Answers {
    let answers = this.#answers.get(importer);
    if (!answers) this.#answers.set(importer, answers = this.index.memo<Answers>(importer) ?? {});
    return answers;
  }

  #ask(importer: string, question: string): string[] {
    const [specifier, name] = question.split("\0");
    const files = (this.#resolver ??= this.create()).resolve(
      importer,
      specifier,
      name || undefined,
    );
    return this.#answersOf(importer)[question] = files;
  }
}
