import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { extractMainContent } from "../../../skills/gather/mod.ts";

const URL = "https://site.example/guide/page";
const extract = (html: string) => extractMainContent(html, URL);
const inMain = (html: string) => extract(`<title>T</title><main>${html}</main>`).markdown;
const prose = (word: string) =>
  `<p>${`${word} is a word in a sentence of some length. `.repeat(4)}</p>`;

function assertConverts(cases: Record<string, string>) {
  for (const [html, markdown] of Object.entries(cases)) assert.equal(inMain(html), markdown);
}

Deno.test("text keeps its emphasis and absolute links, and stays text", () => {
  assertConverts({
    "<p>a<b> b </b><b>c</b> <em>d</em> <del>e</del> x<sup>2</sup>":
      "a **b c** *d* ~~e~~ x<sup>2</sup>",
    '<p>Go!<a href="../x y">a]</a> <a href="javascript:go()">b</a>':
      "Go\\![a\\]](https://site.example/x%20y) b",
    '<base href="/v2/"><p><code><a href="f">f`</a></code>': "[`` f` ``](https://site.example/v2/f)",
    '<p><img alt="A" src="data:," data-src="a.png"><img src="data:,">':
      "![A](https://site.example/guide/a.png)",
    "<p><span>1</span>. snake_case &lt;b&gt; *x*<br># no<br><br>next":
      "1\\. snake_case \\<b> \\*x\\*  \n\\# no\n\nnext",
    '<a href="/c"><h3>Card</h3><p>Text</p></a>': "### [Card](https://site.example/c)\n\nText",
    '<h2 id="a">Use<a href="#a">¶</a></h2><p hidden>No</p><button>Copy</button>': "## Use",
  });
});

Deno.test("lists and quotations nest, with or without end tags", () => {
  assertConverts({
    '<ol start="9"><li><p>a<ul><li>b</ul><li>c<pre>d\n\ne</pre></ol>':
      "9. a\n   - b\n10. c\n\n    ```text\n    d\n\n    e\n    ```",
    '<ul><li><input type="checkbox" checked> a</li><ul><li>b</li></ul></ul>': "- [x] a\n  - b",
    "<blockquote><p>a<blockquote>b</blockquote></blockquote>": "> a\n>\n> > b",
  });
});

Deno.test("code keeps its lines and language, and loses its line numbers", () => {
  assertConverts({
    '<div class="highlight-python"><pre><span class="linenos">1</span>if a:\n  <span class="comment"># ```</span></pre></div>':
      "````python\nif a:\n  # ```\n````",
    '<pre><code class="language-js"><span>a<br></span><div>b</div><div>c</div></code></pre>':
      "```js\na\nb\nc\n```",
    '<table><tr><td class="linenos"><pre>1\n2</pre><td><pre>a\nb</pre></table>':
      "```text\na\nb\n```",
    '<div role="tabpanel" hidden><pre data-language="sh">yarn</pre></div>': "```sh\nyarn\n```",
  });
});

Deno.test("tables keep every cell in its column", () => {
  assertConverts({
    '<table><tr><th>a<th colspan="2">b<tr><td rowspan="2">x|y<td class="comment">1<td>2<tr><td>3<td>4</table>':
      "| a | b |  |\n| --- | --- | --- |\n| x\\|y | 1 | 2 |\n| x\\|y | 3 | 4 |",
    "<table><tr><td>a<td><p>b<p>c</table>": "|  |  |\n| --- | --- |\n| a | b<br>c |",
    "<table><tr><th>a<tr><td><pre>x\ny</pre></table>":
      "| a |\n| --- |\n| see (1) below |\n\n(1)\n\n```text\nx\ny\n```",
    '<div><div class="table-header">a</div><div class="table-header">b</div><div>1</div><div>2</div></div>':
      "| a | b |\n| --- | --- |\n| 1 | 2 |",
    "<table><tr><td><h2>Layout</h2><td>only</table>": "## Layout\n\nonly",
  });
});

Deno.test("an article is cut out of its site, even where the comments are longer", () => {
  const teaser = `<div><a href="/other">Another story</a>${prose("Teaser")}</div>`;
  const { title, markdown } = extract(`
    <meta property="og:title" content="The headline | The Site"><body class="with-sidebar">
    <div class="menu"><a href="/">Home</a></div><h1>The headline</h1>
    <div class="story"><p class="byline">By somebody</p>
      <div class="part">${prose("First")}${
    prose("Second")
  }<p><a href="/x">Read our other story</a></p></div>
      <div class="ad">${prose("Advert")}</div>
      <div class="part">${prose("Third")}<p><a href="https://data.example/">The data</a></p></div>
    </div>
    <div>${teaser.repeat(4)}</div><div id="comments">${prose("Comment").repeat(9)}</div>`);
  assert.equal(title, "The headline");
  assert.deepEqual(markdown.split("\n\n").map((block) => block.split(" ")[0]), [
    "First",
    "Second",
    "Third",
    "[The",
    "<!--",
  ]);
  assert.ok(markdown.endsWith("<!-- comment section left out -->"));
});

Deno.test("documentation keeps short sections, link lists and those named like furniture", () => {
  const sections = `<h1>Guide</h1><section id="a"><h2>Long</h2>${prose("Long").repeat(5)}</section>
    <section id="comments"><h2>Comments</h2><pre># one</pre></section>
    <div id="cookies"><h2>Cookies</h2><p>Short.</p></div>
    <section class="detail" id="subscribe(T)"><h3>subscribe</h3></section>
    <section><h2>Links</h2><aside>A note.</aside><ul><li><a href="/b">Next</a></ul></section>
    <div class="newsletter">${prose("Advert")}</div>`;
  for (const content of [`<main>${sections}</main>`, `<div>${sections}</div>`]) {
    const { markdown } = extract(`<nav>Menu</nav>${content}<footer>Legal</footer>`);
    assert.deepEqual(markdown.match(/(?<=^##+ ).*/gm), [
      "Long",
      "Comments",
      "Cookies",
      "subscribe",
      "Links",
    ]);
    assert.match(markdown, /# one[^]*A note[^]*\[Next\]/);
    assert.doesNotMatch(markdown, /Menu|Legal|Advert/);
  }
});

Deno.test("a page past a limit is refused", () => {
  assert.equal(inMain(`${"<div>".repeat(500)}deep`), "deep");
  assert.throws(() => inMain("<b><i>".repeat(10_000)), /limit of 512/);
  assert.throws(() => inMain("<br>".repeat(200_001)), /limit of 200000 elements/);
  assert.throws(() => inMain("a".repeat(9 << 20)), /limit of 8 MiB/);
  const wide = `<tr>${'<th colspan="1000">a'.repeat(20)}`.repeat(100);
  assert.throws(() => inMain(`<table>${wide}</table>`), /limit of 1000000 cells/);
});

Deno.test("a small page whose links would swell without bound is refused", () => {
  const long = `https://site.example/${"a".repeat(100_000)}/`;
  const relative = '<p><a href="x">link</a>'.repeat(400);
  assert.throws(() => inMain(`<base href="${long}">${relative}`), /links are over the limit/);
  const unclosed = `<p><a href="${long}">${"<p>text".repeat(400)}`;
  assert.throws(() => inMain(unclosed), /attributes are over the limit/);
});

Deno.test("no soup of tags loses a word", async () => {
  const tags = "p div ul ol li table tr td th caption pre code b em a blockquote h2 br span dl dd"
    .split(" ");
  const piece = fc.constantFrom(
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    '<a href="/x">',
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
    const markdown = inMain(pieces.map((tag, index) => `${tag} w${index}w `).join(""));
    pieces.forEach((_, index) => assert.ok(markdown.includes(`w${index}w`), markdown));
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
});

Deno.test("no text turns into markup", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1 .)#*_-+=`[]()<>!&;\\~|") }).filter((it) =>
    it.trim() !== ""
  );
  const property = fc.property(text, (source) => {
    const markdown = inMain(`<p>${source.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`);
    const [{ type, children }] = fromMarkdown(markdown).children as {
      type: string;
      children: { value: string }[];
    }[];
    assert.deepEqual([type, children.map(({ value }) => value)], ["paragraph", [
      source.replace(/ +/g, " ").trim(),
    ]]);
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
});
