import type { Review } from "../types.ts";
import { giteaFor, githubFor, parsePullAddress } from "./address.ts";
import { numberDiscussion } from "./discussion.ts";

/** Options of {@link fetchReview}. */
export interface FetchReviewOptions {
  /** GitHub's API, by default the public one, and the token for it. */
  github?: { url?: string; graphqlUrl?: string; token?: string };
  /** A Gitea or Forgejo and its token. A pull request on any other is fetched without the token. */
  gitea?: { url?: string; token?: string };
  /** Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** Is given a line to show while a forge that limits requests is waited for. */
  onStatus?: (status: string) => void;
}

/**
 * Fetches and numbers the reviews, threads and conversation of a GitHub, Gitea or Forgejo pull request.
 *
 * @throws {InputError} If the address is not a pull request's.
 * @throws {ServiceError} If the forge refuses or cannot be reached.
 */
export async function fetchReview(url: string, options: FetchReviewOptions = {}): Promise<Review> {
  const address = parsePullAddress(url);
  const { fetch = globalThis.fetch, onStatus } = options;
  if (address.forge === "gitea") {
    const { readGitea } = await import("./gitea.ts");
    const gitea = { ...giteaFor(address, options.gitea), fetch, onStatus };
    return numberDiscussion(await readGitea(address, gitea), address);
  }
  const github = { ...githubFor(address, options.github), fetch, onStatus };
  const { readGitHub } = await import("./github.ts");
  return numberDiscussion(await readGitHub(address, github), address);
}
