import type { Language } from "../language.ts";
import { javaResolver, packagesIn } from "./_packages.ts";

const SOURCE_SET = /(?:^|\/)src\/([^/]+)\/java\//;

/** Java. */
export const java: Language = {
  name: "java",
  grammars: { ".java": "java" },
  testFiles: /(Tests?|[a-z]IT|TestCase)\.java$/,
  roleOf(path, usual) {
    const sourceSet = SOURCE_SET.exec(path);
    if (!sourceSet) return usual(path);
    // Below a source set, folders are packages, and may be called anything.
    const module = path.slice(0, sourceSet.index + 1);
    if (usual(module) === "fixture" || sourceSet[1] === "testFixtures") return "fixture";
    return /test|^it$/i.test(sourceSet[1]) ? "test" : "source";
  },
  packagesIn,
  tests: {
    annotation: /^(?!Before|After)(\w*Test|TestFactory|TestTemplate)$/,
    name: /^test/,
    base: /TestCase$/,
    title: /^DisplayName$/,
    skimming: { block: "block", word: /test/gi },
  },
  habits: {
    constantsAreFields: true,
    inertAnnotations:
      /^(Override|Autowired|Inject|Resource|Column|Id|Table\w*|Entity|Join\w+|\w+To(One|Many)|Generated\w*|Json\w+|Xml\w+|Api\w*|Schema|Parameter|[GS]etter|Data|Suppress\w+|\w+Mapping|Path\w+|Request\w+)$/,
  },
  lookup: {
    resolver: javaResolver,
    seesPackage: true,
    seesMembers: true,
    // Nested classes and static members are imported by their own name.
    nestedNames(specifier, name, path) {
      const parts = specifier.split(".");
      const top = parts.indexOf(path.slice(path.lastIndexOf("/") + 1, -".java".length));
      const owner = top < 0 ? "" : parts.slice(top).join(".");
      return owner ? [`${owner}.${name}`, ...parts.at(-1) === name ? [owner] : []] : [];
    },
  },
  importPattern: {
    pattern: /^import +(?:static +)?([\w.]+?)(?:\.\*)?;/gm,
    read: ([, specifier]) => [{ specifier }],
  },
  load: () => import("./dialect.ts"),
};
