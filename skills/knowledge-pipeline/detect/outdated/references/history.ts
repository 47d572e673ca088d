/**
 * What a project has had, from samples of its history. A reference that has rotted was right when
 * it was written, so the commits that wrote the unresolved ones are the samples that matter most.
 */
import { InputError } from "../../../../../lib/errors.ts";
import { MIB } from "../../../../../lib/files/text.ts";
import type { Commit, Repository, TreeEntry } from "../../../../../lib/git/objects.ts";
import { shallowCommits } from "../../../../../lib/git/revisions.ts";
import { subtreeOf } from "../../../../../lib/git/tracked_files.ts";
import type { FileTree } from "../../../../../lib/source/file_tree.ts";
import { blobText, ownFiles } from "../../../../../lib/source/revision_tree.ts";
import type { Citation, Past } from "./dead.ts";
import { PathSet } from "./paths.ts";

const MAX_COMMITS = 10_000;
const EVEN_SAMPLES = 32;
const MAX_BIRTHS = 200;
/** How much earlier code is searched for names. Paths cost so little that all samples give theirs. */
const MAX_TEXT = 96 * MIB;

/** One content of one file, and how many commits ago it was last seen. */
interface Version {
  path: string;
  id: string;
  age: number;
}

/** The first-parent history of a project. */
export class History {
  /** The newest first. */
  readonly commits: Commit[] = [];
  /** Whether the history goes on beyond the last of them. */
  readonly isCut: boolean;
  /** Whether some sampled files were not searched, or are not in the clone. */
  isPartial = false;
  readonly #blobs = new Map<string, string | undefined>();

  /** @param prefix The project's folder in the repository: empty, or ending in `/`. */
  constructor(readonly repository: Repository, head: Commit, readonly prefix: string) {
    const shallow = shallowCommits(repository);
    let commit: Commit | undefined = head;
    while (commit && this.commits.push(commit) < MAX_COMMITS && !shallow.has(commit.id)) {
      const parent: string | undefined = commit.parents[0];
      commit = parent === undefined ? undefined : repository.commit(parent);
    }
    this.isCut = this.commits.at(-1)!.parents.length > 0 || shallow.has(this.commits.at(-1)!.id);
  }

  /** The files of the sampled commits, less the versions that `present` still has. */
  pastOf(citations: readonly Citation[], present: FileTree): Past {
    const births = new Map(citations.map((it) => [it, this.#birthOf(it)]));
    const step = (this.commits.length - 1) / EVEN_SAMPLES;
    const samples = [
      ...Array.from({ length: EVEN_SAMPLES + 1 }, (_, at) => Math.round(at * step)),
      ...[...new Set(births.values())].sort((a, b) => a - b).slice(0, MAX_BIRTHS),
    ];
    const files = this.#filesOf(new Set(samples.sort((a, b) => a - b)));
    const own = new Set(ownFiles([...new Set(files.map(({ path }) => path))]));
    const places = new Map(present.list().map((path) => [present.contentId(path), path]));
    const lost = files.filter(({ path }) => present.contentId(path) === undefined).reverse();
    const moves = new Map(
      lost.flatMap(({ path, id }) => places.has(id) ? [[path, places.get(id)!]] : []),
    );
    let budget = MAX_TEXT;
    const versions = files.filter(({ path, id }) => own.has(path) && present.contentId(path) !== id)
      .map(({ path, id, age }) => ({
        path,
        age,
        read: (): string | undefined => {
          this.isPartial ||= budget <= 0;
          const text = budget > 0 ? this.#attempt(() => blobText(this.repository, id)) : undefined;
          budget -= text?.length ?? 0;
          return text;
        },
      }));
    return {
      paths: new PathSet(own),
      versions,
      moves,
      ageOf: (citation) => births.get(citation) ?? 0,
      had: (path, age) => this.#entryAt(age, path) !== undefined,
    };
  }

  /** The place among the commits of the one since which the page has had this reference. */
  #birthOf({ page, name }: Citation): number {
    const has = (at: number): boolean => this.#textAt(at, page.file.path)?.includes(name) ?? false;
    if (!has(0)) return 0;
    let [newer, older] = [0, this.commits.length];
    while (older - newer > 1) {
      const middle = (newer + older) >> 1;
      if (has(middle)) newer = middle;
      else older = middle;
    }
    return newer;
  }

  /** Citations come page by page, so only one page's versions are kept. */
  #textAt(at: number, path: string): string | undefined {
    if (!this.#blobs.has(`0 ${path}`)) this.#blobs.clear();
    const key = `${at} ${path}`;
    if (!this.#blobs.has(key)) {
      const entry = this.#entryAt(at, path);
      const text = entry?.kind === "file"
        ? this.#attempt(() => blobText(this.repository, entry.id))
        : undefined;
      this.#blobs.set(key, text);
    }
    return this.#blobs.get(key);
  }

  #entryAt(at: number, path: string): TreeEntry | undefined {
    const [, folder, name] = /^(.*\/|)([^/]+)$/.exec(this.prefix + path)!;
    return this.#attempt(() => {
      const tree = subtreeOf(this.repository, this.commits[at].tree, folder);
      return tree ? this.repository.tree(tree).find((it) => it.name === name) : undefined;
    });
  }

  /** Each version of each file once. A folder that an earlier sample had too is not opened again. */
  #filesOf(samples: Iterable<number>): Version[] {
    const files: Version[] = [];
    const seen = new Set<string>();
    for (const at of samples) {
      const top = this.#attempt(() =>
        subtreeOf(this.repository, this.commits[at].tree, this.prefix)
      );
      const pending = top ? [{ folder: "", id: top }] : [];
      for (const { folder, id } of pending) {
        for (const entry of this.#attempt(() => this.repository.tree(id)) ?? []) {
          const path = folder + entry.name;
          if (seen.size === seen.add(entry.id + path).size) continue;
          if (entry.kind === "tree") pending.push({ folder: `${path}/`, id: entry.id });
          else if (entry.kind === "file") files.push({ path, id: entry.id, age: at });
        }
      }
    }
    return files;
  }

  /** A blobless clone has the paths of its history, and not the files. */
  #attempt<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.isPartial = true;
      return undefined;
    }
  }
}
