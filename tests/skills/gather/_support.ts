import { deflateSync } from "node:zlib";
import { parse } from "yaml";
import { skill } from "../../../skills/gather/command.ts";
import { FakeServer } from "../../support/fake_server.ts";
import type { TempProject } from "../../support/project.ts";
import { type InProcessOptions, runInProcess } from "../../support/run.ts";

export const NOW = new Date("2026-05-04T03:02:01Z");
export const OUT = ".cwf/projects";

/** Runs gather in this process. */
export function run(project: TempProject, args: string[], options: Partial<InProcessOptions> = {}) {
  return runInProcess(skill, args, { cwd: project.root, now: NOW, ...options });
}

/** The arguments that gather these loopback URLs. */
export function confirmed(...urls: string[]) {
  return [...urls, ...allowing(...urls)];
}

export function allowing(...urls: string[]) {
  return urls.flatMap((url) => ["--allow-private", url]);
}

export function metaOf(project: TempProject, stem: string, folder = OUT) {
  return parse(project.read(`${folder}/${stem}.meta.yaml`));
}

export function namesIn(project: TempProject, folder = OUT) {
  return [...Deno.readDirSync(project.path(folder))].map(({ name }) => name).sort();
}

export function typed(type: string, body: BodyInit, headers: Record<string, string> = {}) {
  return new Response(body, { headers: { "content-type": type, ...headers } });
}

export function page(title: string, text = `About ${title}.`) {
  return typed("text/html", `<title>${title}</title><main><h1>${title}</h1><p>${text}</p></main>`);
}

/** A site whose routes a test can change as it goes. */
export class Site extends FakeServer {
  constructor(readonly routes: Record<string, () => Response | Promise<Response>> = {}) {
    super(({ path }) => routes[path]?.() ?? new Response("Not found", { status: 404 }));
  }

  url(path: string) {
    return this.origin + path;
  }
}

/** A PDF of one page with this content stream. */
export function pdf(
  stream: Uint8Array,
  { font = "/Subtype/Type1/BaseFont/Helvetica", annotations = "" } = {},
) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R/Resources<</Font<</F 4 0 R>>>>/Annots[${annotations}]>>`,
    `<</Type/Font${font}>>`,
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  const packed = deflateSync(stream, { level: 1 });
  return new Blob([
    `%PDF-1.4\n${objects}5 0 obj\n<</Length ${packed.length}/Filter/FlateDecode>>\nstream\n`,
    packed,
    "\nendstream\nendobj\ntrailer\n<</Root 1 0 R>>\n%%EOF",
  ]);
}
