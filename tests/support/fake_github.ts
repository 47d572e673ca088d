/** GitHub's REST and GraphQL APIs on loopback, with their paging, caps and refusals. */

import { Buffer } from "node:buffer";
import { FakeServer, json, type Recorded } from "./fake_server.ts";
import type { TempProject } from "./project.ts";

/** A record as it is on the wire. Tests give only the fields they care about. */
export type Wire = Record<string, unknown>;

export interface PullData {
  /** Fields of the pull request itself. */
  fields?: Wire;
  files?: string[];
  commits?: { sha: string; message: string }[];
  comments?: Wire[];
  reviewComments?: Wire[];
  reviews?: Wire[];
  /** Ids of the first comments of resolved threads. */
  resolved?: number[];
  /** Numbers of the issues that were linked to it by hand. */
  closes?: number[];
}

export const MERGE_SHA = "9f8e7d6".padEnd(40, "0");
const TIME = "2026-04-01T09:00:00Z";

/** A comment by a member. Ids are filled in from 1 upwards within each list unless given. */
export function post(login: string, body: string, fields: Wire = {}): Wire {
  const user = { login, type: login.endsWith("[bot]") ? "Bot" : "User" };
  return { user, body, author_association: "MEMBER", created_at: TIME, ...fields };
}

/** Serves one repository. */
export class FakeGitHub extends FakeServer {
  readonly token = "github-test-token";
  repository: Wire = { name: "shop", full_name: "acme/shop", description: "A shop" };
  readme?: string;
  /** A private repository is a 404 to anonymous callers. */
  isPrivate = false;
  hasGraphql = true;
  /** The Git Data API serves the objects and refs of this real repository. */
  git?: TempProject;
  /** Recursive trees with more entries than this are truncated. */
  treeCap = 100_000;
  /** Logins that can push, whatever their posts give as their association. */
  readonly writers = new Set<string>();
  readonly pulls = new Map<number, PullData>();
  readonly issues = new Map<number, { fields?: Wire; comments?: Wire[] }>();

  get env() {
    return { GITHUB_API_URL: this.origin, GITHUB_TOKEN: this.token };
  }

  get endpoint() {
    return { url: this.origin, token: this.token };
  }

  /** Requests that could have changed something. */
  get writes() {
    return this.received(({ method, path, body }) =>
      method !== "GET" && !(path === "/graphql" && JSON.parse(body).query.startsWith("query"))
    );
  }

  /** Refuses the token from the request with this index on. */
  expireAt(index: number) {
    this.override((r) => r.index >= index, () => json({ message: "Bad credentials" }, 401));
  }

  protected override throttled(seconds: number) {
    return json({ message: "API rate limit exceeded" }, 403, {
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds),
    });
  }

  protected override handle(request: Recorded) {
    const given = request.headers.get("authorization");
    if (!request.headers.has("user-agent")) return json({ message: "No User-Agent" }, 403);
    if (given ? given !== `Bearer ${this.token}` : request.path === "/graphql") {
      return json({ message: "Bad credentials" }, 401);
    }
    if (request.path === "/graphql" && this.hasGraphql) return this.#threads(request);
    const base = new RegExp(`^/(?:repos/${this.repository.full_name}|repositories/1)(/.*)?$`, "i");
    const match = base.exec(request.path);
    const reply = match && (given || !this.isPrivate) && this.#rest(match[1] ?? "", request.url);
    if (!reply) return json({ message: "Not Found", status: "404" }, 404);
    return reply instanceof Response ? reply : json(reply);
  }

  #rest(path: string, url: URL): Response | Wire | undefined {
    const [, section, item, list = ""] = path.split("/");
    if (!section) return this.repository;
    if (section === "git") return this.#gitData(path, url);
    if (section === "readme" && this.readme !== undefined) {
      return { path: "README.md", encoding: "base64", content: base64(this.readme) };
    }
    if (section === "collaborators") {
      return { permission: this.writers.has(item) ? "write" : "read" };
    }
    if (section === "pulls" && !item) {
      const all = [...this.pulls].map(([number, pull]) => pullFields(number, pull));
      return paged(all.sort((a, b) => b.updated_at.localeCompare(a.updated_at)), url);
    }
    if (section === "compare") {
      const pull = [...this.pulls].find(([number]) => item.endsWith(headSha(number)))?.[1];
      return pull && paged(commitsOf(pull), url, (commits) => ({ commits }));
    }
    const number = Number(item);
    const pull = this.pulls.get(number);
    if (section === "issues") {
      const issue = pull ?? this.issues.get(number);
      if (!issue) return undefined;
      if (list === "comments") return paged(withIds(issue.comments), url);
      return { ...issueFields(number), ...pull && { pull_request: {} }, ...issue.fields };
    }
    if (section !== "pulls" || !pull) return undefined;
    if (!list) return pullFields(number, pull);
    const items = {
      files: (pull.files ?? []).slice(0, 3000).map((filename) => ({ filename, status: "added" })),
      commits: commitsOf(pull).slice(0, 250),
      comments: withIds(pull.reviewComments),
      reviews: withIds(pull.reviews),
    }[list];
    return items && paged(items, url);
  }

  #threads({ body }: Recorded) {
    const { n, after } = JSON.parse(body).variables;
    const pull = this.pulls.get(n);
    if (!pull) return json({ data: null, errors: [{ type: "NOT_FOUND", message: "No such PR" }] });
    if (body.includes("closingIssuesReferences")) {
      const repository = { nameWithOwner: this.repository.full_name };
      const nodes = (pull.closes ?? []).map((number) => ({ number, repository }));
      return json({
        data: { repository: { pullRequest: { closingIssuesReferences: { nodes } } } },
      });
    }
    const threads = withIds(pull.reviewComments).filter((comment) => !comment.in_reply_to_id);
    const end = Number(after ?? 0) + 100;
    const nodes = threads.slice(end - 100, end).map(({ id }) => {
      const isResolved = pull.resolved?.includes(id as number) ?? false;
      const comments = { nodes: [{ fullDatabaseId: String(id) }] };
      return { isResolved, resolvedBy: isResolved ? { login: "maintainer" } : null, comments };
    });
    const pageInfo = { hasNextPage: end < threads.length, endCursor: String(end) };
    return json({ data: { repository: { pullRequest: { reviewThreads: { pageInfo, nodes } } } } });
  }

  #gitData(path: string, url: URL): Response | Wire | undefined {
    const [, kind, name] = /^\/git\/([\w-]+)\/(.*)$/.exec(path) ?? [];
    const git = this.git;
    if (!git) return undefined;
    if (kind === "commits") {
      return { sha: name, tree: { sha: git.git("rev-parse", `${name}^{tree}`) } };
    }
    if (kind === "blobs") {
      const args = ["cat-file", "blob", name];
      const { stdout } = new Deno.Command("git", { args, cwd: git.root }).outputSync();
      return { sha: name, encoding: "base64", content: base64(stdout) };
    }
    if (kind === "trees") {
      const recursive = url.searchParams.has("recursive");
      const tree = git.git("ls-tree", ...recursive ? ["-r", "-t"] : [], name).split("\n")
        .map((line) => line.split(/\s/)).map(([mode, type, sha, path]) => ({
          mode,
          type,
          sha,
          path,
        }));
      const truncated = recursive && tree.length > this.treeCap;
      return { sha: name, truncated, tree: truncated ? tree.slice(0, this.treeCap) : tree };
    }
    const refs = git.git("for-each-ref", "--format=%(refname) %(objectname)").split("\n")
      .map((line) => line.split(" ")).map(([ref, sha]) => ({
        ref,
        object: { type: "commit", sha },
      }))
      .filter(({ ref }) => ref.startsWith(`refs/${name}`));
    return kind === "matching-refs" ? json(refs) : refs.find(({ ref }) => ref === `refs/${name}`);
  }
}

const headSha = (number: number) => String(number).padStart(40, "e");

function base64(content: string | Uint8Array) {
  return Buffer.from(content).toString("base64").replace(/.{60}/g, "$&\n");
}

function withIds(records: Wire[] = []): Wire[] {
  return records.map((record, index) => ({ id: index + 1, ...record }));
}

function commitsOf({ commits = [] }: PullData) {
  return commits.map(({ sha, message }) => ({ sha, commit: { message }, author: null }));
}

function issueFields(number: number) {
  return { ...post("author", "The description"), number, title: "The title", state: "closed" };
}

function pullFields(number: number, pull: PullData) {
  return {
    ...issueFields(number),
    merged: true,
    merged_at: TIME,
    updated_at: TIME,
    merge_commit_sha: MERGE_SHA,
    base: { ref: "main", sha: "b".repeat(40) },
    head: { ref: "topic", sha: headSha(number) },
    commits: pull.commits?.length ?? 0,
    changed_files: pull.files?.length ?? 0,
    comments: pull.comments?.length ?? 0,
    review_comments: pull.reviewComments?.length ?? 0,
    ...pull.fields,
  };
}

/** As on GitHub, links to later pages name the repository by its id. */
function paged(items: unknown[], url: URL, wrap = (page: unknown[]): unknown => page) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  const last = Math.ceil(items.length / size);
  const path = url.pathname.replace(/^\/repos\/[^/]+\/[^/]+/, "/repositories/1");
  const to = (page: number) => `<${url.origin}${path}?per_page=${size}&page=${page}>`;
  const link = `${to(page + 1)}; rel="next", ${to(last)}; rel="last"`;
  return json(wrap(items.slice((page - 1) * size, page * size)), 200, page < last ? { link } : {});
}
