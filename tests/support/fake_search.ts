/** Tavily and Exa on loopback. */

import { FakeServer, json, type Recorded } from "./fake_server.ts";

export class FakeTavily extends FakeServer {
  readonly token = "tvly-test-token";
  answer: string | null = null;
  results: { title: string | null; url: string; content: string; raw_content?: string }[] = [];
  /** What `/extract` gives for a URL. Any other fails, within a successful reply. */
  readonly pages = new Map<string, { title: string | null; raw_content: string }>();

  get env() {
    return { TAVILY_API_URL: this.origin, TAVILY_API_KEY: this.token };
  }

  get endpoint() {
    return { url: this.origin, token: this.token };
  }

  protected override handle({ path, headers, body }: Recorded) {
    const given = headers.get("authorization");
    if (given !== `Bearer ${this.token}`) {
      return json({ detail: { error: `Invalid ${given}` } }, 401);
    }
    const { query, urls, include_raw_content } = JSON.parse(body);
    if (path === "/extract") {
      const page = this.pages.get(urls[0]);
      const failed_results = page ? [] : [{ url: urls[0], error: "Failed to fetch url" }];
      return json({ results: page ? [{ url: urls[0], ...page }] : [], failed_results });
    }
    if (path !== "/search") return json({ detail: "Not Found" }, 404);
    if (query.length > 400) return json({ detail: { error: "Query is too long" } }, 400);
    const results = this.results.map((hit) =>
      include_raw_content ? hit : { ...hit, raw_content: null }
    );
    return json({ query, answer: this.answer, results });
  }
}

export class FakeExa extends FakeServer {
  readonly token = "exa-test-token";
  results: { title: string | null; url: string; text: string }[] = [];

  get env() {
    return { EXA_API_URL: this.origin, EXA_API_KEY: this.token };
  }

  protected override handle({ path, headers, body }: Recorded) {
    if (headers.get("x-api-key") !== this.token) return json({ error: "Invalid API key" }, 401);
    if (path !== "/search") return json({ error: { message: "Not found" } }, 404);
    const size = JSON.parse(body).contents?.text?.maxCharacters ?? 0;
    return json({
      results: this.results.map((hit) => ({ ...hit, text: hit.text.slice(0, size) })),
    });
  }
}
