import assert from "node:assert/strict";
import { outline, symbol } from "./outlines.ts";

/** Each symbol as `name kind`, with a `+` if it is exported. */
const CASES: [string, string, string, string][] = [
  [
    "TypeScript declarations",
    "a.ts",
    `export function f(a: string): void; export function f(a: unknown) { function local() {} }
     export const A = 1, g = async () => {}; let { b, c: [d] } = x;
     export abstract class C { #e = 1; h = () => {}; constructor() {} get i() {} set i(v) {} private j() {} abstract k(): void }
     interface I { a: 1; m(): void } type T = { a: 1 }; export const enum E { A, "B" = 2 }
     export namespace N.M { export class K { m() {} } function hidden() {} }
     declare module "x" { function y(): void } declare global { var z: 1 }
     const api = { get() {}, data: 1, nested: { put: () => {} } } satisfies X;
     export { api }; export default class { m() {} }`,
    `+f function, +A constant, +g function, b variable, d variable,
     +C class, C.#e field, +C.h method, +C.constructor method, +C.i accessor, C.j method, +C.k method,
     I interface, I.a field, I.m method, T type, T.a field, +E enum, +E.A member, +E.B member,
     +N.M namespace, +N.M.K class, +N.M.K.m method, N.M.hidden function,
     x namespace, x.y function, global namespace, global.z variable,
     +api constant, +api.get method, +api.nested.put method, +default class, +default.m method`,
  ],
  [
    "CommonJS and prototypes",
    "a.cjs",
    `const fs = require("fs"); function Cart() {} Cart.prototype.total = function () {};
     exports.f = () => {}; module.exports.A = 1; function g() {} process.exitCode = 1;
     module.exports = { g, Basket: Cart, h() {}, B: 2 };`,
    `+Cart function, +Cart.total method, +f function, +A constant, +g function, +h function, +B constant`,
  ],
  [
    "Python declarations",
    "a.py",
    `A = B = 1\nc, _d = 1, 2\ntype T = int\ntry:\n  async def f(): x = 1\nexcept E:\n  f = None
class C(Base):\n  a: int\n  def __init__(self): pass\n  @property\n  def p(self): pass\n  @p.setter\n  def p(self, v): pass\n  class Meta:\n    def _m(self): pass
class E(str, enum.Enum):\n  A = "a"\nclass P(Protocol[T]): ...\n`,
    `+A constant, +B constant, +c variable, _d variable, +T type, +f function,
     +C class, +C.a field, +C.__init__ method, +C.p accessor, +C.Meta class, C.Meta._m method,
     +E enum, +E.A member, +P interface`,
  ],
  [
    "Go declarations",
    "a.go",
    `package p\nconst (\nA = iota\nb\n)\nvar c, D = 1, 2\nvar _ I = S{}\ntype (\nS[T any] struct { E, f int }\nI interface { M() }\nN = int\n)
func (s *S[T]) M() {}\nfunc (o other) M() {}\nfunc init() {}\nfunc init() {}\n`,
    `+A constant, b constant, c variable, +D variable, +S class, +S.E field, S.f field,
     +I interface, +I.M method, +N type, +S.M method, +other.M method, init function`,
  ],
  [
    "Java declarations",
    "A.java",
    `package p; public class A { static final int B = 1, C = 2; private int d; A() {} A(int d) {}
     void m() {} void m(int a) {} interface I { int E = 1; void m(); } enum F { G; void m() {} }
     private record R(int a) { R {} } @interface N { int value(); } }`,
    `+A class, +A.B constant, +A.C constant, A.d field, +A.A method, +A.m method,
     +A.I interface, +A.I.E constant, +A.I.m method, +A.F enum, +A.F.G member, +A.F.m method,
     A.R class, A.R.a field, A.R.R method, +A.N interface, +A.N.value method`,
  ],
  [
    "Rust declarations",
    "a.rs",
    `pub const A: u8 = 1; static B: u8 = 1; pub struct S<T> { pub a: T, b: T } pub enum E { V { a: u8 } }
     pub trait T { type O; fn m(); } impl<T> S<T> { pub fn new() {} fn hidden() {} }
     impl<T> fmt::Display for &S<T> { fn fmt() {} } type N = u8; macro_rules! m { () => {} }
     pub mod inner { pub fn f() {} } extern "C" { fn g(); }`,
    `+A constant, B variable, +S class, +S.a field, S.b field, +E enum, +E.V member,
     +T interface, +T.O type, +T.m method, +S.new method, S.hidden method, +S.fmt method,
     N type, m macro, +inner namespace, +inner.f function, g function`,
  ],
];

for (const [what, path, text, expected] of CASES) {
  Deno.test(`the outline lists ${what}`, async () => {
    const { symbols } = await outline(path, text);
    assert.deepEqual(
      symbols.map((it) => `${it.exported ? "+" : ""}${it.name} ${it.kind}`),
      expected.split(/,\s+/),
    );
  });
}

Deno.test("a symbol's lines take in its decorators and overloads, not its comments", async () => {
  const lines = async (path: string, text: string, name: string) => {
    const { line, endLine } = await symbol(path, text, name);
    return [line, endLine];
  };
  assert.deepEqual(
    await lines("a.ts", "// é😀\nclass C {\n/** a */\n@D()\nm() {\n}\n// b\n}", "C.m"),
    [4, 6],
  );
  assert.deepEqual(await lines("a.ts", "\r\nfunction f();\r\nfunction f() {\r\n}", "f"), [2, 4]);
  assert.deepEqual(await lines("a.py", "# a\n@d\ndef f():\n  g()\n\n# b\n", "f"), [2, 4]);
  assert.deepEqual(await lines("a.py", 'class C:\n  """Only\n  this."""\n', "C"), [1, 3]);
  assert.deepEqual(await lines("a.rs", "/// a\n#[test]\nfn f() {\n}\n", "f"), [2, 4]);
});

Deno.test("a symbol names the symbols of its file that it mentions", async () => {
  const text =
    "const C = { a: 1 }; function g() {} class K { m() { g(C.a); this.n(); this.m() } n() {} }";
  assert.deepEqual((await symbol("a.ts", text, "K.m")).references, ["g", "C", "K.n"]);
});

Deno.test("names that objects inherit are ordinary names", async () => {
  const { symbols } = await outline(
    "a.js",
    "const constructor = 1, __proto__ = 2; function toString() {}",
  );
  assert.deepEqual(symbols.map((it) => it.name), ["constructor", "__proto__", "toString"]);
});
