/** Graphs as release 0.1.0 wrote them, for code that today's reader understands better. */

import assert from "node:assert/strict";
import { GRAPH, Project, recorded, SHOP } from "./support.ts";

/** A project whose graph holds each `found` text as `stored`, and has no mark of its reader. */
async function recordedEarlier(files: Record<string, string>, ...changes: [RegExp, string][]) {
  const project = await recorded(files);
  let graph = project.read(GRAPH).replace(/,"reader":\d+/g, "");
  for (const [found, stored] of changes) {
    assert.match(graph, found);
    graph = graph.replace(found, stored);
  }
  project.write({ [GRAPH]: graph });
  return project;
}

async function assertSettles(project) {
  assert.equal((await project.result()).verdict, "warn");
  assert.equal((await project.result("--fix")).verdict, "pass");
}

Deno.test("a value that is now masked only warns, and is said to be in the history", async () => {
  const files = { "a.ts": "export const ADMIN_PIN = 73914286;" };
  using project = await recordedEarlier(files, [/\\"<secret \w+>\\"/, "73914286"]);
  for (const [args, verdict] of [[[], "WARN"], [["--fix"], "PASS"]]) {
    const { stdout, stderr } = await project.run(args);
    assert.match(stdout, RegExp(verdict));
    assert.match(
      stderr,
      /secret ADMIN_PIN \(a.ts\) in clear, so it is in the repository's history/,
    );
    assert.doesNotMatch(stdout + stderr, /73914286/);
  }
  assert.doesNotMatch(project.read(GRAPH), /73914286/);
});

Deno.test("a value that is now masked and has changed as well is drift", async () => {
  const files = { "a.ts": "export const ADMIN_PIN = 73914286;" };
  using project = await recordedEarlier(files, [/\\"<secret \w+>\\"/, "11112223"]);
  const { stdout } = await project.run();
  assert.match(stdout, /FAIL/);
  assert.doesNotMatch(stdout, /11112223/);
});

Deno.test("a name that is now worked out only warns, while the source still has it", async () => {
  const files = { "a.ts": "const Base = { SIZE: 8 };\nexport const MAX_SEATS = [Base.SIZE, 'x'];" };
  using project = await recordedEarlier(files, [/(MAX_SEATS".*?)8/, "$1Base.SIZE"]);
  assert.equal((await project.result()).verdict, "warn");
  project.edit("a.ts", "Base.SIZE", "9");
  assert.equal(await project.gate(), 1);
});

Deno.test("a route that is now read more exactly only warns", async () => {
  using unresolved = await recordedEarlier(SHOP, [/ \/api\/orders/g, " <unresolved>"]);
  await assertSettles(unresolved);
  using unprefixed = await recordedEarlier(SHOP, [/ \/api/g, " "], [/,"via":\[.*\]/g, ""]);
  await assertSettles(unprefixed);
});

Deno.test("a guess at a route only warns when it is dropped, unless its code went too", async () => {
  const files = { "a.ts": 'export const MAX_ITEMS = 1;\ncache.get("/items");\n' };
  using project = await recordedEarlier(files, [/"enum-constants"/, '"api-paths"'], [
    /"MAX_ITEMS"/,
    '"GET <unresolved>/items"',
  ]);
  assert.equal(await project.gate(), 0);
  project.edit("a.ts", "cache", "// cache");
  assert.equal(await project.gate(), 1);
});

Deno.test("a route that has changed fails an earlier graph, and a new prefix today's", async () => {
  using earlier = await recordedEarlier(SHOP);
  earlier.edit("src/app.ts", "/api", "/v2/api");
  assert.equal(await earlier.gate(), 1);
  using current = await recorded();
  current.write({ "src/root.ts": 'export const root = "/v2";' });
  current.edit("src/app.ts", 'app.use("', 'import { root } from "./root";\napp.use(root + "');
  assert.equal(await current.gate(), 1);
});

Deno.test("a file that an ignore file above the project leaves out only warns", async () => {
  using project = new Project({
    "pkg/a.ts": "export const MAX_ITEMS = 1;",
    "pkg/b.local.ts": "export const MAX_LOCAL = 2;",
  });
  project.commit();
  await project.result("pkg", "--fix");
  project.write({ ".gitignore": "*.local.ts\n" });
  assert.equal((await project.result("pkg")).verdict, "warn");
  await project.result("pkg", "--fix");
  assert.doesNotMatch(project.read(`pkg/${GRAPH}`), /MAX_LOCAL/);
});

Deno.test("a constant that is now left out only warns, while it is declared as before", async () => {
  const files = { "a.ts": "export const MAX_ITEMS = 17;\nexport const fontSize = 12;\n" };
  const asFont = [[/"MAX_ITEMS"/, '"fontSize"'], [/"17"/, '"12"']];
  using project = await recordedEarlier(files, ...asFont);
  project.edit("a.ts", "export const MAX_ITEMS = 17;", "");
  assert.equal(await project.gate(), 0);
  project.edit("a.ts", "12", "size()");
  assert.equal(await project.gate(), 1);

  using current = await recorded(files);
  current.edit("a.ts", "17", "limitFor(plan, 17)");
  assert.equal(await current.gate(), 1);
});

Deno.test("a prefix that only the earlier reader gave is no drift", async () => {
  const files = { "a.js": 'module.exports = (router) => router.get("/loans", (req, res) => {});' };
  using project = await recordedEarlier(files, [/<unresolved>/g, "/api"]);
  await assertSettles(project);
});

Deno.test("a name whose value is null is worded as the earlier reader did", async () => {
  const files = {
    "settings.py": `import os
EXIT_URL = os.getenv("EXIT_URL", None)
LOGOUT_REDIRECT_URL = "/login"
if EXIT_URL:
    LOGOUT_REDIRECT_URL = EXIT_URL
`,
  };
  using project = await recorded(files);
  assert.match(project.read(GRAPH), /\\"\/login\\" or EXIT_URL/);
});

Deno.test("an import that is now followed only warns, unless the constant changed too", async () => {
  const files = {
    "conf.py": "SEATS = 4\n",
    "plans.py": "try:\n    from conf import SEATS\nexcept ImportError:\n    pass\n" +
      "MAX_GUESTS = SEATS * 3\n",
  };
  using project = await recordedEarlier(files, [/"12"/, '"SEATS * 3"']);
  assert.equal(await project.gate(), 0);
  for (const changed of ["SEATS * 5", "SEATS + 3", "4 * 3 + 1"]) {
    project.write({ "plans.py": files["plans.py"].replace("SEATS * 3", changed) });
    assert.equal(await project.gate(), 1, changed);
  }
});

Deno.test("a key that is now left out is looked for in its own table", async () => {
  const table = (name, size) => `export const ${name} = {\n  fontSize: ${size}\n};\n`;
  const files = { "a.ts": `export const MAX_ITEMS = 17;\n${table("small", 9)}${table("big", 12)}` };
  using project = await recordedEarlier(files, [/"MAX_ITEMS"/, '"big.fontSize"'], [/"17"/, '"12"']);
  project.edit("a.ts", "export const MAX_ITEMS = 17;", "");
  assert.equal(await project.gate(), 0);
  project.edit("a.ts", "12", "size()");
  assert.equal(await project.gate(), 1);
});

Deno.test("`not in` is worded with one negation", async () => {
  using project = await recorded({
    "settings.py": 'import sys\nSEND_MAIL = False\nSEND_MAIL = "--dry" not in sys.argv\n',
  });
  assert.match(project.read(GRAPH), /false or \\"--dry\\" not in sys/);
});

Deno.test("a constant that was worded with its own export only warns, unless it changed", async () => {
  const files = { "a.js": "const MAX_DEPTH = 20;\nexports.MAX_DEPTH = MAX_DEPTH;\n" };
  using project = await recordedEarlier(files, [/"20"/, '"20 or MAX_DEPTH"']);
  assert.equal(await project.gate(), 0);
  project.edit("a.js", "20", "30");
  assert.equal(await project.gate(), 1);
});

Deno.test("one member that is now masked only warns, though others have its value", async () => {
  const files = { "a.ts": 'export enum Seed { PASSWORD = "x9!Qz7kLm2", OTHER = "x9!Qz7kLm2" }' };
  using project = await recordedEarlier(files, [/<secret \w+>/, "x9!Qz7kLm2"]);
  await assertSettles(project);
});

Deno.test("a masked setting that is now left out only warns, while it is still read", async () => {
  const files = { "a.ts": "export const MAX_ITEMS = 17;\nrequired(process.env.ADMIN_TOKEN);\n" };
  const asToken = [[/"MAX_ITEMS"/, '"ADMIN_TOKEN"'], [/"17"/, '"\\"<secret 0123abcd>\\""']];
  using project = await recordedEarlier(files, ...asToken);
  project.edit("a.ts", "export const MAX_ITEMS = 17;", "");
  assert.equal(await project.gate(), 0);
  project.edit("a.ts", "ADMIN_TOKEN", "HOME");
  assert.equal(await project.gate(), 1);
});

Deno.test("a guess that was put together from pieces only warns, while they are there", async () => {
  const files = { "a.py": 'MAX_ITEMS = 1\npattern = "%s/feed/%s.%s" % parts\n' };
  using project = await recordedEarlier(files, [/"enum-constants"/, '"api-paths"'], [
    /"MAX_ITEMS"/,
    '"ANY <unresolved>/feed/<unresolved>.<unresolved>"',
  ]);
  assert.equal(await project.gate(), 0);
  project.edit("a.py", "feed", "news");
  assert.equal(await project.gate(), 1);
});

Deno.test("a secret in a document that is now masked only warns, and is said to be exposed", async () => {
  const key = "hunter2x9y4z";
  const files = {
    "a.ts": "export const MAX_ITEMS = 1;",
    "docs/knowledge/a.md": `# Access\n\nThe admin password must be ${key}.\n`,
  };
  using project = await recordedEarlier(files, [/<secret \w+>/g, key], [/secret[ -]\w{8}/g, key]);
  assert.match((await project.run()).stderr, /in the repository's history/);
  await assertSettles(project);
  assert.doesNotMatch(project.read(GRAPH), /hunter/);
});

const DJANGO = {
  "shop/urls.py": `from django.urls import path
from django.views import View
from functools import wraps
def protect(view):
    @wraps(view)
    def wrapper(request):
        return view(request)
    return wrapper
class Cart(View):
    def get(self, request): pass
urlpatterns = [path("cart/", protect(Cart.as_view()))]
`,
};

Deno.test("a view keeps its methods in a project's decorator, and ANY for them only warns", async () => {
  using project = await recordedEarlier(DJANGO, [/GET \/cart/g, "ANY /cart"]);
  assert.equal(await project.gate(), 0);
  project.edit("shop/urls.py", "cart/", "basket/");
  assert.equal(await project.gate(), 1);
});

Deno.test("choices that are now worked out only warn, unless another constraint changed", async () => {
  const files = {
    "shop/forms.py": `from django import forms
from django.db import models
class Plan(models.IntegerChoices):
    FREE = 0
    PRO = 1
class Signup(forms.Form):
    plan = forms.ChoiceField(choices=Plan.choices)
`,
  };
  using project = await recordedEarlier(files, [/one of \[0, 1\]/, "choices(Plan.choices)"]);
  assert.equal(await project.gate(), 0);
  project.edit("shop/forms.py", "Plan.choices", "Plan.choices, required=False");
  assert.equal(await project.gate(), 1);
});

Deno.test("a mount or a nameless path that was taken for a route only warns", async () => {
  const files = { "a.ts": 'export const MAX_ITEMS = 1;\nmount("/", site);\ncache.get(key);\n' };
  for (const [route, code] of [["ANY /", "mount"], ["GET <unresolved>", "cache"]]) {
    using project = await recordedEarlier(files, [/"enum-constants"/, '"api-paths"'], [
      /"MAX_ITEMS"/,
      `"${route}"`,
    ]);
    assert.equal(await project.gate(), 0, route);
    project.edit("a.ts", code, `// ${code}`);
    assert.equal(await project.gate(), 1, route);
  }
});

Deno.test("a constant that was stored as the digest of a long call only warns", async () => {
  const files = { "a.ts": "export const MAX_ITEMS = 17;" };
  using project = await recordedEarlier(files, [/"17"/, '"createEnv({a: 1… #0123abcd"']);
  await assertSettles(project);
});

Deno.test("other spaces in code and other escapes in a path only warn", async () => {
  const files = {
    "a.ts": "export const MAX_DAYS = asNumber(import.meta.env.DAYS, 30);\n" +
      "const app = express();\napp.get(`/rows\\\\(:id`, (req, res) => {});\n",
  };
  using project = await recordedEarlier(files, [/import\.meta/, "import . meta"], [
    /\\\\/g,
    "$&$&",
  ]);
  await assertSettles(project);
});
