/** Reading from the REST API of Gitea and Forgejo. */

import { createHttp, type Http, readJson, type Transport } from "../../../lib/http/client.ts";
import { kindOfStatus, ServiceError } from "../../../lib/http/errors.ts";

/** Gitea's default cap; a server may be set lower. */
const PAGE_SIZE = 50;
const MAX_PAGES = 2000;

/** Where one Gitea is, and the token that it may see. */
export interface GiteaOptions extends Transport {
  url: string;
  token?: string;
}

/** Every failure is a `ServiceError`. */
export class GiteaApi {
  readonly #options: GiteaOptions;
  readonly #http: Http;

  constructor(options: GiteaOptions) {
    const { url, token } = options;
    this.#options = options;
    this.#http = createHttp({
      ...options,
      service: "Gitea",
      auth: { token, origin: url, scheme: "token" },
    });
  }

  /** One record. */
  async get<T extends object>(path: string): Promise<T> {
    return await readJson<T>(await this.#request(path), "Gitea");
  }

  /** A list that the server gives whole. */
  async whole<T>(path: string): Promise<T[]> {
    return await listIn<T>(await this.#request(path));
  }

  /**
   * A list in pages. Some versions ignore the page number, and others' draft reviews are dropped
   * after paging, so neither a full page nor a short or empty one shows where the end is.
   */
  async paged<T extends { id: number }>(path: string): Promise<T[]> {
    const records = new Map<number, T>();
    let pageSize = 0;
    for (let page = 1; page <= MAX_PAGES; page++) {
      const response = await this.#request(`${path}?limit=${PAGE_SIZE}&page=${page}`);
      const total = Number(response.headers.get("x-total-count") ?? NaN);
      const known = records.size;
      const listed = await listIn<T>(response);
      for (const record of listed) records.set(record.id, record);
      pageSize = Math.max(pageSize, listed.length);
      const isMoreDue = page * (pageSize || PAGE_SIZE) < total;
      if (records.size === known && !isMoreDue) return [...records.values()];
    }
    throw new ServiceError("unavailable", `Gitea's list ${path} goes on past ${MAX_PAGES} pages`);
  }

  async #request(path: string): Promise<Response> {
    const { url, token } = this.#options;
    const response = await this.#http(`${url}/api/v1${path}`);
    if (response.ok) return response;
    const kind = kindOfStatus(response.status);
    const access = token
      ? "GITEA_TOKEN must be valid and may need the scopes read:repository and read:issue"
      : `if it is private, set GITEA_TOKEN, and GITEA_URL to ${url}`;
    const advice = kind === "auth" || kind === "not_found" ? `: check the address; ${access}` : "";
    throw new ServiceError(
      kind,
      `Gitea answered ${response.status} for ${path}${advice}`,
      response.status,
    );
  }
}

async function listIn<T>(response: Response): Promise<T[]> {
  const list: unknown = await response.json().catch(() => undefined);
  // Go writes an empty list as null.
  if (list === null) return [];
  if (Array.isArray(list)) return list.filter((record) => record !== null);
  throw new ServiceError("unavailable", "Gitea answered with something other than a list");
}
