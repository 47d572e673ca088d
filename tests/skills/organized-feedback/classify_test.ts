import assert from "node:assert/strict";
import { organizeFeedback, parseReview } from "../../../skills/organized-feedback/mod.ts";
import { itemsOf } from "./_reviews.ts";

const KINDS = {
  "request-for-change": [
    "Extract this into a helper.",
    "Could you add a test for the empty basket?",
    "Shouldn't the total be rounded first?",
    "Why not keep the coupons in a map?",
    "Wouldn't it be simpler to return early?",
    "Any reason not to reuse the parser?",
    "Is this still called anywhere? If not, drop it.",
    "Maybe `couponCode`?",
    "The handle is never closed.",
    "s/recieve/receive/",
    "```suggestion\nconst total = 0;\n```",
    "**issue (blocking):** totals go negative",
    "请把这段逻辑抽成一个函数。",
    "这里是不是应该先判空？",
    "能不能改成常量？",
    "为什么不直接用 map？",
    "这个变量名拼写错了",
    "建議補一個單元測試",
    "这段可以删掉了",
    "变量命名不太清晰。",
    "这么写会影响老客户端。",
    "Moving the check down will break the nightly import.",
  ],
  question: [
    "When does a coupon expire?",
    "Why is the limit thirty?",
    "Do we need to support Safari?",
    "Could you explain how the rounding works?",
    "Is this called from the worker too?",
    "I don't understand what this branch is for.",
    "what happens on a retry",
    "question: should totals include tax",
    "> Please rename this.\n\nWhich of the two do you mean?",
    "这个参数是做什么用的？",
    "为什么这里要加锁？",
    "这个方法会被并发调用吗",
    "能解释一下这里的逻辑吗？",
    "这个值是怎么定的",
  ],
  supplement: [
    "LGTM, thanks!",
    "Done.",
    "Good catch, fixed in 3f2a91c.",
    "Yes, because the ledger rounds each line on its own.",
    "For context, the billing service does the same thing.",
    "praise: you should be proud of this test",
    "This mirrors the pattern in the billing module.",
    "已修改，谢谢",
    "好的，我改一下",
    "补充一下，这个值来自配置中心。",
    "因为上游可能返回空值，所以需要判断。",
    "写得很好，辛苦了",
    "支付模块之前也是这么做的。",
    "因为有兜底，所以不会崩溃。",
    "Won't fix, this is intended.",
    "Example: `total([])` gives zero.",
  ],
  unknown: ["hmm", "asdf qwer", "🤔", "???", "Das sieht merkwürdig aus", "ditto"],
};

for (const [kind, texts] of Object.entries(KINDS)) {
  Deno.test(`comments that are one ${kind} each`, () => {
    const found = texts.map((text) => [text, itemsOf(text).map((item) => item.kind).join()]);
    assert.deepEqual(found, texts.map((text) => [text, kind]));
  });
}

Deno.test("a request gets its scope and necessity", () => {
  const rows = [
    ["nit: rename this to `total`", "local", "nice-to-have"],
    ["Please fix the indentation.", "local", "should-fix"],
    ["This will crash on an empty basket.", "implement", "must-fix"],
    ["Maybe cache the lookup?", "implement", "nice-to-have"],
    ["suggestion (non-blocking): retry on a timeout", "implement", "nice-to-have"],
    ["Keep the old return type, this breaks existing callers.", "api-change", "must-fix"],
    ["Please change the endpoint to take a cursor.", "api-change", "should-fix"],
    ["Do we need this feature at all? We should drop it.", "requirement-change", "should-fix"],
    ["Do we really want to support gift cards at all?", "requirement-change", "should-fix"],
    ["Is this feature even needed?", "requirement-change", "should-fix"],
    ["Product hasn't asked for stacking coupons.", "requirement-change", "should-fix"],
    ["I don't think we should build this.", "requirement-change", "should-fix"],
    ["我们真的需要这个功能吗？", "requirement-change", "should-fix"],
    ["Make `currency` a required parameter.", "api-change", "should-fix"],
    ["Please rename the `qty` field in the response.", "api-change", "should-fix"],
    ["Return 404 for an unknown coupon.", "implement", "should-fix"],
    ["Missing await.", "implement", "should-fix"],
    ["Keep the default. Another might be dangerous.", "local", "should-fix"],
    ["这里会导致空指针，必须判空。", "implement", "must-fix"],
    ["小建议：变量名可以改短一点", "local", "nice-to-have"],
    ["请保持接口签名不变。", "api-change", "should-fix"],
    ["建议先和产品确认需求。", "requirement-change", "should-fix"],
  ];
  const found = rows.map(([text]) => [text, itemsOf(text)[0].scope, itemsOf(text)[0].necessity]);
  assert.deepEqual(found, rows);
  assert.deepEqual(itemsOf("Why?"), [
    { kind: "question", scope: null, necessity: null, text: "Why?", refs: ["R42.1.1"] },
  ]);
});

Deno.test("a comment with several intents is split, its request first", () => {
  const split = (text: string) => itemsOf(text).map((item) => [item.kind[0], item.text]);
  assert.deepEqual(split("Why is the limit thirty? Also, rename `t`. It is cryptic."), [
    ["r", "Also, rename `t`. It is cryptic."],
    ["q", "Why is the limit thirty?"],
  ]);
  assert.deepEqual(split("Two things:\n1. Add a test.\n2. Where is the rate set?"), [
    ["r", "Two things:\n1. Add a test."],
    ["q", "2. Where is the rate set?"],
  ]);
  assert.equal(split("Please rename the helper. Why is the timeout so long?").length, 2);
  assert.equal(split("Please rename the helper, and also add a test for refunds.").length, 2);
  assert.equal(split("Why thirty seconds? And this will crash on an empty list.").length, 2);
  assert.equal(split("请补充单元测试。另外，这个超时为什么是 30 秒？").length, 2);
  assert.equal(split("请补充单元测试，另外这个超时为什么是 30 秒？").length, 2);
});

Deno.test("reasons, examples and thanks are not split off", () => {
  for (
    const text of [
      "Nice work! Please use a set here. Lookups in a list are slow.\n\n```ts\nnew Set(ids)\n```",
      "Why is this public? Please make it private.",
      "Use a constant. Or read the limit from the settings.",
    ]
  ) assert.deepEqual(itemsOf(text).map((item) => item.text), [text]);
});

Deno.test("repeats and dittos are merged, different requests are not", () => {
  const refs = (...texts: string[]) =>
    itemsOf(...texts).map((item) => item.refs.map((r) => r.at(-1)).join(""));
  assert.deepEqual(refs("Use a constant.", "Nice!", "ditto", "Same here.", "同上"), ["1345", "2"]);
  assert.deepEqual(refs("Add a null check.", "Why?", "Please add a null check here too", "Why?"), [
    "13",
    "2",
    "4",
  ]);
  assert.deepEqual(refs("Use a constant.", "Drop this.", "Same as 42.1.1"), ["13", "2"]);
  assert.deepEqual(refs("Use a constant.", "Same here, please use a constant."), ["12"]);
  assert.deepEqual(refs("Rename `a`.", "Rename `A`.", "Use <", "Use >"), ["1", "2", "3", "4"]);
  assert.equal(itemsOf("nit: add a check", "Add a check")[0].necessity, "should-fix");
});

Deno.test("who speaks and what follows decide what words alone cannot", () => {
  const kinds = (thread: string[]) => itemsOf(thread).map(({ kind }) => kind[0]).join("");
  assert.equal(kinds(["plural"]), "u");
  assert.equal(kinds(["plural", "Fixed."]), "rs");
  assert.equal(
    kinds(["Why a list?", "We could use a set, but order matters.", "Use a map then."]),
    "qsr",
  );

  const kindOf = (document: string) => organizeFeedback(parseReview(document)).items[0].kind;
  const note = "### Comment 1.1.1 (eve)\nWe could cache this later.";
  assert.equal(kindOf(`# t\n> author: eve\n${note}`), "supplement");
  assert.equal(kindOf(`# t\n> author: bob\n${note}`), "request-for-change");
  const summary = "The totals differ from the ledger in several places.";
  assert.equal(kindOf(`## Review 1.1 (CHANGES_REQUESTED)\n${summary}`), "request-for-change");
  assert.equal(kindOf(`## Review 1.1 (APPROVED)\n${summary}`), "supplement");
});

Deno.test("a defect that a reviewer states as a fact is a request, and a waiver outweighs it", () => {
  const rows = [
    ["This leaks the handle.", "must-fix"],
    ["The request body is interpolated into the shell command.", "must-fix"],
    ["An empty cart results in an exception.", "must-fix"],
    ["The password ends up in the log.", "must-fix"],
    ["Any user can delete another's order.", "must-fix"],
    ["The cache key ignores the tenant.", "should-fix"],
    ["Not a blocker, but this crashes on an empty list.", "nice-to-have"],
    ["This is a bug. Not blocking, though.", "nice-to-have"],
    ["This crashes with non-blocking sockets.", "must-fix"],
    [
      "None of this is blocking.\n1. This crashes.\n2. Fix the bug below.",
      "nice-to-have,nice-to-have",
    ],
    ["I ran into the same thing last week.", "supplement"],
    ["Nice, this no longer crashes.", "supplement"],
  ];
  const found = rows.map(([text]) => {
    const { items } = organizeFeedback({
      units: [{ ref: "R1.1.1", level: "comment", author: "ann", text }],
    });
    return [text, items.map(({ kind, necessity }) => necessity ?? kind).join()];
  });
  assert.deepEqual(found, rows);
});
