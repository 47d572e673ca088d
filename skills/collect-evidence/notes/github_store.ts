import { Buffer } from "node:buffer";
import { isServiceError } from "../../../lib/http/errors.ts";
import { type GitHubApi, repoPath } from "../../../lib/services/github/api.ts";
import type { RepoName } from "../../../lib/services/github/types.ts";
import type { TreeEntry } from "../../../lib/git/objects.ts";
import type { NoteStore } from "./store.ts";

type Ref = { ref?: string; object?: { sha?: string } };
type Tree = { truncated?: boolean; tree?: { path: string; type: string; sha: string }[] };

/** The notes that were pushed, read through the Git Data API. A clone fetches none by default. */
export function githubStore(api: GitHubApi, repo: RepoName): NoteStore {
  const git = `${repoPath(repo)}/git`;
  const pathOf = (kind: string, id: string): string => `${git}/${kind}/${encodeURIComponent(id)}`;

  /** Only the second route is documented to know notes; it matches by prefix. */
  async function notesCommit(): Promise<string | undefined> {
    for (const route of ["ref", "matching-refs"]) {
      try {
        const refs = [await api.get<Ref | Ref[]>(`${git}/${route}/notes/commits`)].flat();
        return refs.find(({ ref }) => !ref || ref === "refs/notes/commits")?.object?.sha;
      } catch (error) {
        if (!isServiceError(error, "not_found", "invalid")) throw error;
      }
    }
    return undefined;
  }

  return {
    place: "GitHub",
    async root() {
      const commit = await notesCommit();
      return commit &&
        (await api.get<{ tree?: { sha?: string } }>(pathOf("commits", commit))).tree?.sha;
    },
    async tree(id) {
      const whole = await api.get<Tree>(`${pathOf("trees", id)}?recursive=1`);
      return entriesOf(whole.truncated ? await api.get<Tree>(pathOf("trees", id)) : whole);
    },
    async blob(id) {
      const blob = await api.get<{ content?: string; encoding?: string }>(pathOf("blobs", id));
      return Buffer.from(blob.content ?? "", blob.encoding === "utf-8" ? "utf8" : "base64");
    },
  };
}

/** A folder whose content is in the same listing needs no request of its own. */
function entriesOf({ tree = [] }: Tree): TreeEntry[] {
  const listed = new Set(tree.map(({ path }) => path.slice(0, Math.max(path.lastIndexOf("/"), 0))));
  return tree.filter(({ path }) => !listed.has(path))
    .map(({ path, type, sha }) => ({
      name: path.replaceAll("/", ""),
      id: sha,
      kind: type === "tree" ? "tree" : "file",
    }));
}
