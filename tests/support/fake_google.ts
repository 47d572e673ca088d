/** Google's export links on loopback: a redirect to the download, or to a sign-in page with status 200. */

import { FakeServer, type Recorded } from "./fake_server.ts";

export interface GoogleFile {
  /** Sent in `Content-Disposition`, if given. */
  title?: string;
  /** By format, or by `format:tab` for one tab. */
  exports: Record<string, string | Uint8Array<ArrayBuffer>>;
}

const SIGN_IN = "<!DOCTYPE html><title>Sign in - Google Accounts</title><form></form>";

export class FakeGoogle extends FakeServer {
  /** By id, or by `e/KEY` for a published copy. Any other file is private. */
  readonly files = new Map<string, GoogleFile>();

  get env() {
    return { GOOGLE_DOCS_URL: this.origin };
  }

  protected override handle({ path, url }: Recorded) {
    const html = { headers: { "content-type": "text/html; charset=utf-8" } };
    if (path === "/login") return new Response(SIGN_IN, html);
    const route =
      /^(\/signed)?\/(?:document|presentation|spreadsheets)\/d\/(?:([\w-]+)\/export|(e\/[\w-]+)\/pub)$/;
    const [matched, signed, id, key] = route.exec(path) ?? [];
    if (!matched) return new Response("Not found", { status: 404 });
    const file = this.files.get(id ?? key);
    if (!file) return Response.redirect(`${this.origin}/login`, 302);
    if (!signed) return Response.redirect(`${this.origin}/signed${path}${url.search}`, 307);
    const format = url.searchParams.get(id ? "format" : "output") ?? "html";
    const tab = url.searchParams.get("gid") ?? url.searchParams.get("tab");
    const body = file.exports[tab ? `${format}:${tab}` : format];
    if (body === undefined) return new Response("Bad request", { status: 400 });
    const headers = new Headers(format === "html" ? html.headers : {});
    if (file.title) {
      const name = `${encodeURIComponent(file.title)}.${format}`;
      headers.set(
        "content-disposition",
        `attachment; filename="x.${format}"; filename*=UTF-8''${name}`,
      );
    }
    return new Response(body, { headers });
  }
}
