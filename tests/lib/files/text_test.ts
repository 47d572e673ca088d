import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeText, MIB, readBytes, readText } from "../../../lib/files/text.ts";
import { TempProject } from "../../support/project.ts";

const TEXT = "Café rules\nsecond line\n";
const utf16 = (text: string) => Buffer.from(text, "utf16le");

Deno.test("text reads the same however it was saved", () => {
  const saved = {
    bom: Buffer.from(`\ufeff${TEXT}`),
    crlf: Buffer.from(TEXT.replaceAll("\n", "\r\n")),
    cr: Buffer.from(TEXT.replaceAll("\n", "\r")),
    utf16le: utf16(`\ufeff${TEXT}`),
    utf16be: utf16(`\ufeff${TEXT}`).swap16(),
  };
  for (const [form, bytes] of Object.entries(saved)) assert.equal(decodeText(bytes), TEXT, form);
});

Deno.test("one broken byte does not garble the rest of a UTF-8 file", () => {
  assert.equal(decodeText(Buffer.concat([Buffer.from("退款"), Buffer.of(0xff)])), "退款\ufffd");
});

Deno.test("a file that cannot be read is named with the cause", () => {
  using project = new TempProject({ "big.md": "x".repeat(MIB + 1), "folder/a": "" });
  const read = (label: string) => () => readText(project.path(label), { maxBytes: MIB, label });
  assert.throws(read("big.md"), /"big.md": it is larger than the limit of 1 MiB/);
  assert.throws(read("folder"), /"folder": it is a folder/);
  assert.throws(read("gone.md"), /"gone.md": no such file/);
});

Deno.test("an endless stream is refused at the limit", async () => {
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(65536)) });
  await assert.rejects(
    readBytes(endless, { maxBytes: MIB, label: "stdin" }),
    /stdin: it is larger/,
  );
});
