/** The path logic that differs from system to system, as pure functions. */

import assert from "node:assert/strict";
import { isLink } from "../../lib/files/paths.ts";
import { programPaths } from "../../lib/files/programs.ts";
import { packagesRoot } from "../../lib/sandbox/own_files.ts";

Deno.test("a Windows path is no address", () => {
  const scripts = [
    "C:\\lorekit\\main.ts",
    "C:/lorekit/main.ts",
    "/opt/main.ts",
    "https://a.example/b",
  ];
  assert.deepEqual(scripts.map(isLink), [false, false, false, true]);
});

Deno.test("a program is looked for as each system does", () => {
  assert.deepEqual(programPaths(["lorekit"], { searchPath: "/a::/b", os: "darwin" }), [
    "/a/lorekit",
    "/b/lorekit",
  ]);
  assert.deepEqual(programPaths(["lorekit"], { searchPath: '"C:\\My Tools";', os: "windows" }), [
    "C:\\My Tools\\lorekit.exe",
    "C:\\My Tools\\lorekit.cmd",
    "C:\\My Tools\\lorekit.bat",
  ]);
});

Deno.test("the packages' folder is found behind any mirror", () => {
  const cases = [
    ["file:///home/npm/.cache/deno/npm", "/registry.npmjs.org/ignore/7.0.1/index.js"],
    ["file:///cache/npm", "/mirror.example/artifactory/api/npm/remote/ignore/7.0.1/index.js"],
    ["file:///C:/Users/me/deno/npm", "/localhost_4873/repository/all/ignore/7.0.1/index.js"],
    ["file:///cache/npm/nexus/all", "/ignore/7.0.1/index.js"],
    ["file:///app/node_modules", "/.deno/ignore@7.0.1/node_modules/ignore/index.js"],
  ];
  for (const [root, file] of cases) assert.equal(packagesRoot(root + file), root);
});
