import assert from "node:assert/strict";
import { contents } from "./support.ts";

const names = async (files) => Object.keys(await contents(files, "test-descriptions")).sort();

Deno.test("JavaScript tests are named by their suites, in test files only", async () => {
  const code = `
    describe(Cart.name, () => {
      describe.each([1])("with %i items", () => { it.only('totals', () => {}); });
      // it("is a comment", () => {});
      test.each([1])(\`takes \${kind}\`, () => "a,b".split(","));
      it.todo("refunds");
    });
    Deno.test({ name: "stands alone", fn() {} });`;
  assert.deepEqual(
    await names({ "src/cart.test.ts": code, "src/cart.ts": code, "test/fixtures/a.test.ts": code }),
    ["Cart > refunds", "Cart > takes ${kind}", "Cart > with %i items > totals", "stands alone"],
  );
});

Deno.test("Python, Go, Java and Rust tests are named by their suites", async () => {
  assert.deepEqual(
    await names({
      "tests/test_cart.py": `
@pytest.fixture
def test_user(): pass
class TestCart:
    async def test_total(self): pass
`,
      "cart_test.go": `package cart
func TestMain(m *testing.M) {}
func TestTax(t *testing.T) {
  t.Run("is rounded", func(t *testing.T) {})
  for _, tc := range []struct{ name string }{{name: "keyed"}, {"bare"}} {
    t.Run(tc.name, func(t *testing.T) {})
  }
}
`,
      "src/test/java/CartTest.java": `class CartTest {
        @BeforeEach void setUp() {}
        @Nested @DisplayName("when empty") class Empty { @Test void isFree() {} }
      }`,
      "src/lib.rs":
        "#[cfg(test)]\nmod tests {\n #[tokio::test]\n async fn pays() {}\n fn aid() {}\n}\n",
    }),
    [
      "CartTest > when empty > isFree",
      "TestCart > test_total",
      "TestTax",
      "TestTax > bare",
      "TestTax > is rounded",
      "TestTax > keyed",
      "pays",
    ],
  );
});
