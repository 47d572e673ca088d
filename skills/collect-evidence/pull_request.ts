/** Reading the pull request: the part of the evidence without which there is no bundle. */

import { isServiceError, orFailure, ServiceError } from "../../lib/http/errors.ts";
import { COMMIT_CAP, type GitHubClient } from "../../lib/services/github/client.ts";
import type * as GitHub from "../../lib/services/github/types.ts";
import { insufficiencyOf, type Run } from "./run.ts";
import type { Writers } from "./trust.ts";

/** Everything that GitHub has on a pull request. */
export interface PullData {
  pull: GitHub.PullRequest;
  /** A failure here is survived, since the manifest lists the files too. */
  files: GitHub.ChangedFile[] | ServiceError;
  commits: GitHub.Commit[];
  comments: GitHub.Post[];
  reviewComments: GitHub.ReviewComment[];
  reviews: GitHub.Review[];
}

/** What the reading of one pull request works with. */
export interface PullRequestContext {
  github: GitHubClient;
  name: GitHub.ItemName;
  run: Run;
  writers: Writers;
}

/** The comments under the pull request, where its manifest may be. */
export async function readConversation(
  { github, name, run, writers }: PullRequestContext,
): Promise<GitHub.Post[] | ServiceError> {
  const comments = await run.required(github.comments(name));
  return comments instanceof ServiceError ? comments : await writers.recognise(comments, run);
}

/**
 * Asks for every part at once. The conversation is handed in, since the caller wants it sooner.
 *
 * @throws {Insufficient} If a required part cannot be had.
 */
export async function readPullRequest(
  conversation: Promise<GitHub.Post[] | ServiceError>,
  reading: PullRequestContext,
): Promise<PullData> {
  const { github, name, run, writers } = reading;
  const recognised = <T extends GitHub.Post>(posts: T[]): Promise<T[]> =>
    writers.recognise(posts, run);
  const outcomes = await Promise.all([
    run.required(github.pullRequest(name).then(async (pull) => (await recognised([pull]))[0])),
    conversation,
    run.required(github.files(name)),
    run.required(github.commits(name)),
    run.required(github.reviewComments(name).then(recognised)),
    run.required(github.reviews(name).then(recognised)),
  ]);
  const [pull, comments, files, commits, reviewComments, reviews] = outcomes;
  // A rate limit explains whatever else went wrong, and it passes.
  need(outcomes.find((outcome) => isServiceError(outcome, "rate_limit")));
  const data = {
    pull: need(pull),
    comments: need(comments),
    files: isServiceError(files, "not_found") ? need(files) : files,
    commits: need(commits),
    reviewComments: need(reviewComments),
    reviews: isServiceError(reviews, "not_found") ? [] : need(reviews),
  };
  if (isServiceError(reviews)) run.warn(`Cannot read the reviews: ${reviews.message}`);
  return { ...data, commits: await pastTheCap(data, reading) };
}

/** The state of each review thread, where GitHub will tell. */
export async function readThreadStates(
  { github, name, run }: PullRequestContext,
): Promise<Map<number, GitHub.ThreadState> | ServiceError> {
  const states = await orFailure(github.threadStates(name));
  if (states instanceof ServiceError) run.noteOptionalFailure(states);
  return states;
}

function need<T>(outcome: T | ServiceError): T {
  if (outcome instanceof ServiceError) throw insufficiencyOf(outcome);
  return outcome;
}

/** A comparison has no cap. It is believed only if it has as many commits as the pull request. */
async function pastTheCap(
  { pull, commits }: Pick<PullData, "pull" | "commits">,
  { github, name, run }: PullRequestContext,
): Promise<GitHub.Commit[]> {
  const total = pull.totals.commits;
  const isCapped = commits.length >= COMMIT_CAP;
  if (total === undefined ? !isCapped : total <= commits.length) return commits;
  if (isCapped) {
    const all = await orFailure(
      github.commitsBetween(name, { base: pull.base.sha, head: pull.head.sha }),
    );
    if (all instanceof ServiceError) run.noteOptionalFailure(all);
    else if (all.length === total) return all;
  }
  run.warn(`GitHub lists only ${commits.length} of ${total ?? "possibly more"} commits`);
  return commits;
}
