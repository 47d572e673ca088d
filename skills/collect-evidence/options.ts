import type { Endpoint } from "../../lib/services/endpoints.ts";
import type { GitHubEndpoint } from "../../lib/services/github/endpoint.ts";

/** Options of `collectEvidence`. A service without a token is not asked, GitHub aside. */
export interface CollectEvidenceOptions {
  /** `owner/repo`. Default: the one in the URL, else the `origin` remote of `directory`. */
  repo?: string;
  /** Any folder of a clone, whose notes are then read as well as GitHub's. */
  directory?: string;
  /** Whether to build the manifest from the pull request when no comment holds one. */
  discover?: boolean;
  /** GitHub's token and address. Without a token, only public repositories can be read. */
  github?: GitHubEndpoint;
  /** Linear's key and address. */
  linear?: Endpoint;
  /** Slack's token and address. */
  slack?: Endpoint;
  /** Notion's token and address. */
  notion?: Endpoint;
  /** Makes every request. Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** The longest that one request may take, in milliseconds. Default: 15,000. */
  timeoutMs?: number;
  /** How often a throttled or failed request is tried again. Default: 2. */
  retries?: number;
  /** Is given a line to show while a service that limits requests is waited for. */
  onStatus?: (status: string) => void;
}
