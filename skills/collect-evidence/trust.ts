/** Whose words count. Anyone can comment, and what a comment lists is read with the team's tokens. */

import { orFailure, ServiceError } from "../../lib/http/errors.ts";
import type { GitHubClient } from "../../lib/services/github/client.ts";
import type { Post, RepoName } from "../../lib/services/github/types.ts";
import type { Run } from "./run.ts";

const TRUSTED = new Set(["OWNER", "MEMBER", "COLLABORATOR"]);
/** So that a crowd of strangers on one pull request cannot spend the token's hourly budget. */
const MAX_LOOKUPS = 50;

/** Whether the links in `post` may be followed. It must have passed {@link Writers.recognise}. */
export function isTrusted({ association, isBot }: Post): boolean {
  return isBot || TRUSTED.has(association.toUpperCase());
}

/** The logins of the trusted people among the authors. A bot may repeat anybody, so none is. */
export function trustedAuthors(posts: readonly Post[]): string[] {
  const people = posts.filter((post) => isTrusted(post) && !post.isBot && post.author !== "ghost");
  return [...new Set(people.map(({ author }) => author))].sort();
}

/**
 * Who can write to a repository. GitHub reports a member whose membership is private as a
 * contributor or a stranger. A branch in the repository proves nothing, since anyone can open a
 * pull request from one, so the permission itself is asked for, once for each login.
 */
export class Writers {
  readonly #github?: GitHubClient;
  readonly #repo: RepoName;
  readonly #answers = new Map<string, Promise<boolean | ServiceError>>();
  /** Set once the token turns out to lack the permission to ask. */
  #isRefused = false;

  /** Without a client, as there is without a token, GitHub's associations stand. */
  constructor(repo: RepoName, github?: GitHubClient) {
    this.#repo = repo;
    this.#github = github;
  }

  /** `posts`, with each author who can write to the repository as a collaborator. */
  async recognise<T extends Post>(posts: readonly T[], run: Run): Promise<T[]> {
    const doubted = new Set(posts.filter((post) => !isTrusted(post)).map(({ author }) => author));
    doubted.delete("ghost");
    if (doubted.size > MAX_LOOKUPS) {
      run.warn(
        `Only ${MAX_LOOKUPS} of ${doubted.size} outside authors were checked for write access`,
      );
    }
    const writers = new Set<string>();
    await Promise.all(
      [...doubted].slice(0, MAX_LOOKUPS).map(async (login) => {
        const answer = await this.#canWrite(login);
        if (answer === true) writers.add(login);
        if (!(answer instanceof ServiceError)) return;
        run.noteOptionalFailure(answer);
        // Whoever reads a project that is not their own is always refused, which is no news.
        if (answer.status === 403 && answer.kind === "auth") this.#isRefused = true;
        else {run.warn(
            `Cannot tell whether ${login} can write to the repository: ${answer.message}`,
          );}
      }),
    );
    return posts.map((post) =>
      writers.has(post.author) ? { ...post, association: "COLLABORATOR" } : post
    );
  }

  async #canWrite(login: string): Promise<boolean | ServiceError> {
    if (!this.#github || this.#isRefused) return false;
    const asking = this.#answers.get(login) ?? orFailure(this.#github.canWrite(this.#repo, login));
    this.#answers.set(login, asking);
    const answer = await asking;
    if (answer instanceof ServiceError) this.#answers.delete(login);
    return answer;
  }
}
