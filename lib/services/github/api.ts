/** Requests to GitHub through octokit, behind a gate that lets only reads pass. */

import type { Octokit } from "octokit";
import { createHttp, type Http, readJson, type Transport } from "../../http/client.ts";
import { redact, ServiceError } from "../../http/errors.ts";
import { oneLine } from "../../terminal/text.ts";
import { addressOf } from "../endpoints.ts";
import { failureOf, retryRule } from "./_failures.ts";
import { allPages, eachPage, type Page } from "./_pages.ts";
import { derivedGraphqlUrl, type GitHubEndpoint } from "./endpoint.ts";

/** Later versions drop `merge_commit_sha`. */
const API_VERSION = "2022-11-28";
const FULL_PAGE = 100;
const SMALL_PAGE = 30;
/** github.com allows 900 reads a minute. Enterprise servers have no limit unless one is set. */
const PER_MINUTE = 850;

/** Where GitHub is and how to talk to it. Without a token, public repositories can be read. */
export type GitHubOptions = GitHubEndpoint & Transport;

interface GraphqlReply<T> {
  data?: T | null;
  errors?: { type?: string; message?: string }[];
}

/** GitHub's API, path by path. Every failure is a {@link ServiceError}. */
export class GitHubApi {
  readonly #baseUrl: string;
  readonly #graphqlUrl: string;
  readonly #token?: string;
  readonly #http: Http;
  #octokit?: Promise<Octokit>;

  constructor(options: GitHubOptions) {
    this.#baseUrl = addressOf("github", options);
    this.#graphqlUrl = new URL(options.graphqlUrl ?? derivedGraphqlUrl(this.#baseUrl)).href;
    this.#token = options.token;
    const alsoTo = (url: URL): boolean => url.href === this.#graphqlUrl;
    const auth = { token: options.token, origin: this.#baseUrl, alsoTo };
    const perMinute = this.#baseUrl === addressOf("github") ? PER_MINUTE : undefined;
    this.#http = createHttp({ perMinute, ...options, service: "GitHub", auth, retryRule });
  }

  /** The object at `path`. */
  async get<T extends object>(path: string): Promise<T> {
    return await readJson<T>(await this.#send(new URL(this.#baseUrl + path)), "GitHub");
  }

  /** Every item of the list at `path`; `field` names the list where each page is an object. */
  async list<T extends object>(path: string, field?: string): Promise<T[]> {
    const inPagesOf = (size: number): Promise<T[]> =>
      allPages(
        new URL(`${this.#baseUrl}${path}?per_page=${size}`),
        (url) => this.#page<T>(url, field),
      );
    try {
      return await inPagesOf(FULL_PAGE);
    } catch (error) {
      // GitHub gives up on a page that takes it ten seconds, where a smaller one may succeed.
      if (!(error instanceof ServiceError && (error.status ?? 0) >= 500)) throw error;
      return await inPagesOf(SMALL_PAGE);
    }
  }

  /** The list at `path`, page by page, for a caller that may not need it all. */
  pages<T extends object>(path: string, query: Record<string, string>): AsyncIterable<T[]> {
    const search = new URLSearchParams({ ...query, per_page: String(FULL_PAGE) });
    return eachPage(new URL(`${this.#baseUrl}${path}?${search}`), (url) => this.#page<T>(url));
  }

  /** The data for a GraphQL query, which GitHub answers only with a token. */
  async query<T>(query: string, variables: Record<string, unknown>): Promise<T> {
    if (!this.#token) throw new ServiceError("invalid", "GitHub's GraphQL API needs GITHUB_TOKEN");
    const response = await this.#send(new URL(this.#graphqlUrl), { query, variables });
    const { data, errors } = await readJson<GraphqlReply<T>>(response, "GitHub");
    const error = errors?.[0];
    if (data && !error) return data;
    const kind = error?.type === "RATE_LIMITED" ? "rate_limit" : "unavailable";
    throw new ServiceError(kind, `GitHub refused a GraphQL query: ${this.#quote(error?.message)}`);
  }

  async #page<T>(url: URL, field?: string): Promise<Page<T>> {
    const response = await this.#send(url);
    const page = await readJson<Record<string, unknown>>(response, "GitHub");
    const items: unknown = field ? page[field] : page;
    if (Array.isArray(items)) {
      return { items: items.filter(Boolean), links: response.headers.get("link") ?? "" };
    }
    throw new ServiceError("unavailable", `GitHub sent no list for ${url.pathname}`);
  }

  async #send(url: URL, data?: object): Promise<Response> {
    const octokit = await (this.#octokit ??= this.#connect());
    try {
      const reply = await octokit.request({
        method: data ? "POST" : "GET",
        url: url.href,
        headers: { accept: "application/vnd.github+json", "x-github-api-version": API_VERSION },
        data,
        request: { parseSuccessResponseBody: false },
      });
      return new Response(reply.data, { headers: { link: reply.headers.link ?? "" } });
    } catch (error) {
      const { RequestError } = await import("octokit");
      if (!(error instanceof RequestError)) throw error;
      // octokit wraps whatever `fetch` throws, a missing permission included.
      if (!error.response) throw error.cause ?? error;
      const { status, headers, data: body } = error.response;
      const message = this.#quote((body as { message?: unknown } | null)?.message);
      const refusal = { status, message, headers: new Headers(headers as Record<string, string>) };
      throw failureOf(refusal, url.pathname);
    }
  }

  async #connect(): Promise<Octokit> {
    const { Octokit } = await import("octokit");
    const silent = (): void => {};
    return new Octokit({
      userAgent: "lorekit",
      // These two plugins would wait up to an hour; the HTTP client has the policy instead.
      throttle: { enabled: false },
      retry: { enabled: false },
      request: {
        log: { warn: silent },
        fetch: (url: string, request: RequestInit) => {
          if (this.#isRead(url, request)) return this.#http(url, request);
          throw new ServiceError("invalid", "The GitHub client only reads: request refused");
        },
      },
    });
  }

  #isRead(url: string, { method, body }: RequestInit): boolean {
    if (method === "GET") return true;
    if (method !== "POST" || url !== this.#graphqlUrl) return false;
    const { query } = JSON.parse(String(body)) as { query: string };
    return /^\s*query\b/.test(query) && !/\bmutation\b/.test(query);
  }

  #quote(said: unknown): string {
    return typeof said === "string" ? oneLine(redact(said, this.#token), 200) : "";
  }
}

/** The API path of a repository. */
export function repoPath({ owner, repo }: { owner: string; repo: string }): string {
  return `/repos/${encodeURIComponent(owner)}/${encodeURIComponent(repo)}`;
}
