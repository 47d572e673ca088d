/** The memento notes of a pull request's commits, from GitHub and from the local repository. */

import { messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { encodingOf } from "../../../lib/files/text.ts";
import type { GitLocation } from "../../../lib/git/location.ts";
import type { GitHubApi } from "../../../lib/services/github/api.ts";
import type { RepoName } from "../../../lib/services/github/types.ts";
import { counted } from "../../../lib/terminal/text.ts";
import type { MementoEvidence } from "../bundle.ts";
import type { Run } from "../run.ts";
import { githubStore } from "./github_store.ts";
import { carriedNote, parseNote } from "./sections.ts";
import { localStore, type NoteFinder, noteFinder, type NoteStore } from "./store.ts";

/** A store, and a finder that remembers its trees. */
export interface NoteSource {
  store: NoteStore;
  find: NoteFinder;
}

interface NoteSearch {
  sources: readonly NoteSource[];
  /** The pull request's commits, which tell what a short SHA stands for. */
  commits: readonly string[];
  mergeSha: string | null;
  /** Whether each commit is said to have a note, so that finding none is worth a warning. */
  expected: boolean;
  run: Run;
}

/** GitHub, which has the team's copy, and then the clone. */
export function noteSources(
  repo: RepoName,
  { api, clone }: { api: GitHubApi; clone?: GitLocation },
): NoteSource[] {
  const stores = [githubStore(api, repo), ...clone ? [localStore(clone)] : []];
  return stores.map((store) => ({ store, find: noteFinder(store) }));
}

/** The notes that exist for `shas`, in their order. */
export async function collectNotes(
  shas: readonly string[],
  search: NoteSearch,
): Promise<MementoEvidence[]> {
  const { commits, mergeSha, expected, run: { warn } } = search;
  const read = noteReader(search);
  const notes = await Promise.all(shas.map(async (sha): Promise<MementoEvidence[]> => {
    const short = sha.toLowerCase();
    let summary = await read(commits.find((commit) => commit.startsWith(short)) ?? short);
    if (summary === undefined && expected && mergeSha) {
      summary = carriedNote(await read(mergeSha) ?? "", short);
    }
    if (summary === undefined) {
      if (expected) warn(`No note was found for commit ${sha}: was refs/notes/commits pushed?`);
      return [];
    }
    const sections = parseNote(summary);
    const unparsed = sections.unparsed_lines.length;
    if (unparsed > 0) {
      warn(
        `The note of ${sha} has ${counted(unparsed, "line")} in no known form: see unparsed_lines`,
      );
    }
    return [{ sha, summary, ...sections }];
  }));
  return notes.flat();
}

/** Reads the note of a commit from the first source that has it. */
function noteReader(
  { sources, run }: NoteSearch,
): (sha: string) => Promise<string | undefined> {
  const { warn } = run;

  async function attempt<T>({ place }: NoteStore, work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      rethrowIfDenied(error);
      run.noteOptionalFailure(error);
      warn(`Cannot read notes from ${place}: ${messageOf(error)}`);
      return undefined;
    }
  }

  return async (sha) => {
    const found = (await Promise.all(
      sources.map(async ({ store, find }) =>
        (await attempt(store, find(sha)) ?? []).map((note) => ({ ...note, store }))
      ),
    )).flat();
    if (found.some(({ commit }) => commit !== found[0].commit)) {
      warn(`Several commits that start with ${sha} have notes, so none is taken`);
      return undefined;
    }
    for (const { store, blob } of found) {
      const bytes = await attempt(store, store.blob(blob));
      if (!bytes) continue;
      if (found.some((other) => other.blob !== blob)) {
        warn(`The note of ${sha.slice(0, 7)} differs between its copies: ${store.place} is used`);
      }
      return new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);
    }
    return undefined;
  };
}
