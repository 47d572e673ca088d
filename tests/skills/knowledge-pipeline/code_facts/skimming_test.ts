import assert from "node:assert/strict";
import { lowerFile } from "../../../../lib/model/module.ts";
import { withParsed } from "../../../../lib/syntax/parser.ts";
import { scanTests } from "../../../../skills/knowledge-pipeline/extract/code/tests/scan.ts";

/** Each file has a test of every kind inside a block, and says how many that makes. */
const SAMPLES = {
  "a.test.ts": [
    10,
    `describe("a", () => {
      const cart = make();
      ${
      ["it", "xit", "fit", "test", "xtest", "specify", "it.each([1])", "Deno.test", "t.step"]
        .map((callee) => `if (on) { ${callee}("b", () => { pay(cart); }); }`).join("\n")
    }
      Deno.test(function named() { pay(); });
    });`,
  ],
  "a_spec.rb": [
    7,
    `describe "a" do
      let(:cart) { make }
      ${
      ["it", "specify", "example", "scenario", "test", "should"]
        .map((callee) => `context "b" do\n${callee} "c" do\npay(<<~X)\n  it\nX\nend\nend`).join(
          "\n",
        )
    }
      def test_total
        pay
      end
    end`,
  ],
  "ATest.php": [
    5,
    `<?php namespace A {
      class B { function testOne() { pay(); } }
      class C { /** @test */ function two() { pay(); } }
      class D { #[Test] function three() { pay(); } }
      describe("a", function () { it("b", function () { pay(); }); test("c", fn () => pay()); });
    }`,
  ],
  "A.cs": [
    3,
    `class A { [Fact] void B() { Pay(); } [Theory] void C() { Pay(); } [Test] void D() { Pay(); } }`,
  ],
  "A.java": [
    2,
    `class A extends TestCase { @Test void b() { pay(); } void testC() { pay(); } }`,
  ],
};

for (const [path, [count, text]] of Object.entries(SAMPLES)) {
  Deno.test(`Skimming ${path} finds the tests that reading all of it does`, () =>
    withParsed({ path, text }, (file) => {
      const all = scanTests(file, lowerFile);
      assert.equal(all.length, count);
      assert.deepEqual(scanTests(file), all);
    }));
}
