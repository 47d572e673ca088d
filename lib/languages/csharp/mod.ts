import { posix } from "node:path";
import type { Language, Resolve } from "../language.ts";
import { memoize } from "../../memoize.ts";
import { nearest } from "../paths.ts";
import type { Project } from "../project.ts";

/** Two specifiers that are no namespace: the files with `global using`, and every file of a name. */
const GLOBAL_USINGS = "*";
const ANYWHERE = "?";

/** C#. */
export const csharp: Language = {
  name: "csharp",
  grammars: { ".cs": "c-sharp" },
  testFiles: /(^|[/.]|Unit|Integration|Functional)(Tests?|Specs)(\.[\w.]+)?\/|Tests?\.cs$/,
  tests: {
    annotation: /^(\w*(Fact|Theory)|Test|TestCase(Source)?|(Data)?TestMethod)(Attribute)?$/,
    title: /^(\w*(Fact|Theory)|(Data)?TestMethod|Test)$/,
    skimming: { block: "block", word: /Fact|Theory|Test/g },
  },
  habits: {
    constantsAreFields: true,
    namesVariants: true,
    writesCatalogues: true,
    hidesWiring: true,
    wiring:
      /(Path|File(Name)?|Folder|Directory|Namespace|Prefix|Suffix|Scheme|Purpose|Section|Header|(Section|Header|Source|Client|Container|Blob|Queue|Table)Name)=|=("\W{1,2}"(, |$))+$/,
    otherFiles: /(^|\/)(Migrations?|Properties|Resources|Platforms|[\w.]+\.AppHost)\//,
    inertAnnotations:
      /^(Json\w+|Xml\w+|Obsolete|SuppressMessage|Produces\w*|Http[A-Z]\w+|From[A-Z]\w+)$/,
  },
  lookup: { resolver, namespaced: true, seesMembers: true, sharedImports: GLOBAL_USINGS },
  // A `using` names no file, but the types that code mentions do.
  importPattern: {
    pattern: /(?<![\w."]|(?:class|namespace|using) )[A-Z]\w*(?![\w"]| *(?:=|\{ *get))/g,
    read: ([name]) => [{ specifier: ANYWHERE, name }],
  },
  load: () => import("./dialect.ts"),
};

/**
 * Nothing ties a type to a file, so this goes by custom: a type is in files of its name, such as
 * `Cart.cs` and `Cart.Pricing.cs`, or else in a folder that is named like the end of its namespace.
 */
function resolver(project: Project): Resolve {
  const files = [...project.files].filter((path) => path.endsWith(".cs")).sort();
  const byName = Map.groupBy(files, (path) => posix.basename(path).split(/[.`{]/)[0]);
  const sharing = files.filter((path) => /(usings?|imports|globals?)\.cs$/i.test(path));
  const folders = [...new Set(files.map((path) => posix.dirname(path)))];
  const byLastWord = Map.groupBy(folders, (folder) => folder.split(/[./]/).at(-1));

  /** Of the folders that end like the namespace, those that do so for longest. */
  const foldersOf = memoize((namespace) => {
    const words = namespace.split(".").reverse();
    const candidates = byLastWord.get(words[0]) ?? [];
    const lengths = candidates.map((folder) => {
      const parts = folder.split(/[./]/).reverse();
      return [...words, undefined].findIndex((word, index) =>
        word === undefined || word !== parts[index]
      );
    });
    return candidates.filter((_, index) => lengths[index] === Math.max(...lengths));
  });

  const filesIn = (homes: string[]): string[] =>
    homes.flatMap((folder) => project.filesIn(folder)).filter((path) => path.endsWith(".cs"));

  return (from, specifier, name) => {
    if (specifier === GLOBAL_USINGS) {
      const homeOf = (path: string): string => path.replace(/(Properties\/)?[^/]*$/, "");
      return sharing.filter((path) => from.startsWith(homeOf(path)));
    }
    if (/^System(\.|$)/.test(specifier)) return [];
    const namesakes = byName.get(name ?? "") ?? [];
    if (specifier === ANYWHERE) return namesakes;
    if (specifier === ".") {
      return namesakes.length > 0 ? nearest(from, namesakes) : filesIn([posix.dirname(from)]);
    }
    const homes = foldersOf(specifier);
    const atHome = namesakes.filter((path) =>
      homes.some((folder) => path.startsWith(`${folder}/`))
    );
    const owners = byName.get(specifier.slice(specifier.lastIndexOf(".") + 1)) ?? [];
    return [
      ...new Set([...atHome.length > 0 ? atHome : [...namesakes, ...filesIn(homes)], ...owners]),
    ];
  };
}
