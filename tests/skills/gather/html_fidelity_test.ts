import assert from "node:assert/strict";
import { extractMainContent } from "../../../skills/gather/mod.ts";

const SITE = "https://site.example";
const inMain = (html: string) => extractMainContent(`<title>T</title><main>${html}</main>`, SITE);
const sentence = (word: string) => `${word} opens a sentence that is long enough to be prose.`;
const prose = (word: string, times = 4) => `<p>${`${sentence(word)} `.repeat(times)}</p>`;
const story = (html: string) =>
  extractMainContent(`<meta property="og:title" content="T">${html}`, SITE);
const firstWords = (markdown: string) => markdown.split("\n\n").map((block) => block.split(" ")[0]);

function assertConverts(cases: Record<string, string>) {
  for (const [html, markdown] of Object.entries(cases)) {
    assert.equal(inMain(html).markdown, markdown);
  }
}

Deno.test("a formula is kept once, as TeX, however it is drawn", () => {
  const glyph = (code: string) => `<g data-mml-node="mn"><use data-c="${code}"/></g>`;
  assertConverts({
    "<math><mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><msub><mi>x</mi><mn>2</mn></msub></mrow></mfrac></math>":
      "`\\frac{1}{n + x_{2}}`",
    '<span class="katex"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math><span aria-hidden="true">x2</span></span>':
      "`x^2`",
    '<span class="mwe-math-element"><span style="display:none"><math alttext="a_1"></math></span><img src="/a.svg" alt="a_1"></span>':
      "`a_1`",
    '<span class="MathJax" id="MathJax-Element-1-Frame">e2</span><script type="math/tex">e^2</script>':
      "`e^2`",
    [
      `<mjx-container><svg><g data-mml-node="msup">${glyph("32")}${
        glyph("38")
      }</g></svg></mjx-container>`
    ]: "`2^{8}`",
    '<span class="math">\\(a_i * b\\)</span>': "`a_i * b`",
    '10<sup>−2.5</sup> log<sub>2</sub>8 5<span style="vertical-align:super">3</span>':
      "10<sup>−2.5</sup> log<sub>2</sub>8 5<sup>3</sup>",
  });
});

Deno.test("what cannot be kept is marked in place and noted", () => {
  const { markdown, notes } = inMain(`
    <p>Half is <span class="katex"><span class="vlist"><span>2</span><span>1</span></span></span>.</p>
    <iframe src="/player/7"></iframe><iframe src="/pixel" width="1"></iframe>
    <svg><text>In</text><text>--&gt; Out</text></svg><svg><path/></svg>`);
  assert.deepEqual(markdown.split("\n\n"), [
    "Half is \\[formula left out\\].",
    `<!-- embedded page left out: ${SITE}/player/7 -->`,
    "<!-- drawing left out: labelled In; --&gt; Out -->",
  ]);
  assert.deepEqual(
    notes,
    ["formula", "embedded page", "drawing"].map((kind) =>
      `Left out, and marked in place: 1 ${kind}`
    ),
  );
});

Deno.test("code that is laid out by CSS keeps its lines, blank ones too", () => {
  const row = (code: string) => `<tr><td class="blob-num">1<td class="blob-code">${code}`;
  for (
    const html of [
      '<div style="white-space:pre">a\n\n  b</div>',
      '<p class="font-mono whitespace-pre-wrap">a\n\n  b</p>',
      '<div><div class="cm-line">a</div><div class="cm-line"><br></div><div class="cm-line">  b</div></div>',
      `<table>${["a", "", "  b"].map(row).join("")}</table>`,
      '<pre><span class="line">a</span><span class="line"></span><span class="line">  b</span></pre>',
      '<pre><span class="line">a</span>\n<span class="line"></span>\n<span class="line">  b</span></pre>',
      '<pre><i class="linenumber">1</i>a\n\n<i class="linenumber">3</i>  b</pre>',
      "<textarea readonly>a\n\n  b</textarea>",
    ]
  ) assert.equal(inMain(html).markdown, "```text\na\n\n  b\n```", html);
  assertConverts({ '<p style="white-space:pre-wrap">a\nb</p>': "a  \nb" });
});

Deno.test("a lazy image is given once, at its real address", () => {
  for (
    const html of [
      '<img alt="A" src="/blank.gif" data-lazy-src="/a,1.png">',
      '<img alt="A" src="data:," srcset="/small.png 300w,/a,1.png 900w">',
      '<picture><source data-srcset="/a,1.png"><img alt="A"></picture>',
      '<img alt="A" src="/blur.png"><noscript><img alt="A" src="/a,1.png"></noscript>',
      '<noscript><img alt="A" src="/a,1.png"></noscript>',
    ]
  ) assert.equal(inMain(html).markdown, `![A](${SITE}/a,1.png)`, html);
});

Deno.test("streamed sections and shadow trees stand where a reader sees them", () => {
  const waiting = (id: number) =>
    `<!--$?--><template id="B:${id}"></template>Wait<!--$-->ing<!--/$-->…<!--/$-->`;
  assertConverts({
    [
      `<p>a</p>${waiting(0)}<p>d</p><div hidden id="S:0"><p>b</p>${
        waiting(1)
      }</div><div hidden id="S:1"><p>c</p></div>`
    ]: "a\n\nb\n\nc\n\nd",
    '<div id="S:0"><template id="B:0"></template>itself</div>': "itself",
    '<x-y><template shadowrootmode="open"><h2><slot name="t"></slot></h2><p>b <slot></slot></p></template>c<span slot="t">a</span></x-y>':
      "## a\n\nb c",
  });
});

Deno.test("folded answers, choices and the icons of a table are kept", () => {
  assertConverts({
    '<button aria-controls="a">How do I renew a loan?</button><div id="a" hidden>Online.</div>':
      "How do I renew a loan?\n\nOnline.",
    '<div class="spoiler" style="display:none"><p>Him.</p></div>': "Him.",
    "<label>Size <select><option>S<option>M</select></label>": "Size (S / M)",
    '<fieldset><input type="radio" checked>Post <input type="radio">Mail</fieldset>':
      "[x] Post [ ] Mail",
    '<table><tr><th>A<th>B<th>C<tr><td><svg aria-label="Yes"></svg><td><i class="fa fa-xmark"></i><td><b class="sr-only">No</b></table>':
      "| A | B | C |\n| --- | --- | --- |\n| Yes | (xmark) | **No** |",
  });
});

Deno.test("a thread keeps every reply under its author, also from a noscript", () => {
  const post = (name: string, html: string) =>
    `<div class="comment"><a class="username" href="/u">${name}</a><span>Posts: 12</span>
     <div class="text">${html}</div><div class="signature">${prose("Motto", 1)}</div></div>`;
  const posts = post("ann", prose("Question", 9)) + post("bo", prose("Guess")) +
    post("cy", "Reboot.") + post("ann", "Fixed!");
  const pages = {
    "/threads/slow.41/": `<h1>Slow</h1><div>${posts}</div><div>${prose("Legal")}</div>`,
    "/slow":
      `<noscript><h1>Slow</h1><div itemtype="https://schema.org/QAPage">${posts}</div></noscript>`,
  };
  for (const [path, html] of Object.entries(pages)) {
    const { title, markdown } = extractMainContent(`<body>${html}`, SITE + path);
    assert.deepEqual([title, firstWords(markdown).join(" ")], [
      "Slow",
      "**ann** Question **bo** Guess **cy** Reboot. **ann** Fixed!",
    ]);
  }
});

Deno.test("an article ends before appeals, credits and other stories, but not before a correction", () => {
  const { markdown } = story(`<div>${prose("Text", 20)}${prose("End", 20)}
    <p><em>Correction: the <a href="/fine">fine</a> is 20 cents, where this story first said 30.</em></p>
    <p>Reporting by somebody</p><p>Enjoyed it? Our <a href="/n">newsletter</a> comes out every week.</p>
    <h3>More stories</h3><ul><li>Why the desk is closed on Mondays, <a href="/why">explained</a></ul></div>`);
  assert.deepEqual(firstWords(markdown), ["Text", "End", "*Correction:"]);
});

Deno.test("footnotes that stand outside an article follow it", () => {
  const { markdown } = story(
    `<article>${prose("Text")}</article><footer><div class="footnotes">Ibid.</div>Legal</footer>`,
  );
  assert.deepEqual(firstWords(markdown), ["Text", "Ibid."]);
});

Deno.test("an article that a page builder wraps in widgets is kept whole", () => {
  const widgets = ["One", "Two", "Three", "Four"].map((word, id) =>
    `<div class="widget w${id}">${prose(word)}</div>`
  );
  assert.deepEqual(firstWords(story(`<div>${widgets.join("")}</div>`).markdown), [
    "One",
    "Two",
    "Three",
    "Four",
  ]);
});
