import { posix } from "node:path";
import type { Language, Resolve } from "../language.ts";
import { ancestors, nearest } from "../paths.ts";
import type { Project } from "../project.ts";

const WIRING_FILE =
  /(^|\/)(bin|script|extra|app\/(components|views|uploaders)|config\/environments|lib\/generators)\/|(^|\/)config\/(puma|unicorn|pitchfork|boot)\.rb$/;

/** Ruby. */
export const ruby: Language = {
  name: "ruby",
  grammars: { ".rb": "ruby", ".rake": "ruby", ".ru": "ruby" },
  testFiles: /(^|\/)(spec|features\/(step_definitions|support))\/|_(test|spec)\.rb$/,
  fixtureFiles: /(^|\/)(spec|test)\/(factories|fabricators|dummy)\//,
  tests: {
    name: /^test_/,
    suites: /^(RSpec\.)?(describe|context|feature|shared_examples(_for)?)$/,
    cases: /^(it|specify|example|scenario|test|should)$/,
    skimming: {
      block: "body_statement",
      word: /\b(?:test|(?:it|specify|example|scenario|should)\b)/g,
    },
  },
  habits: {
    writesCatalogues: true,
    // Programs, places, formats, addresses, and pieces of patterns.
    wiring:
      /_(BIN|PATH|DIR|ROOT|PREFIX|SUFFIX|KEY_NAME)=|FORMATS?(\.\w+)?=|="(\(\?:|https?:|localhost)/,
    isWiringFile: (path) => WIRING_FILE.test(path),
  },
  lookup: {
    resolver,
    namespaced: true,
    seesMembers: true,
    declaresByAssigning: true,
    mixesInMembers: true,
  },
  // Most files require nothing, and name the classes that they use.
  importPattern: {
    pattern:
      /\brequire(_relative)?[ (]["']([^"'\n]{1,300})["']|(?<![\w:"'@]|(?:class|module) )(?:::)?([A-Z]\w*(?:::[A-Z]\w*)*)/g,
    read([, relative, path, constant]) {
      if (!constant) return [{ specifier: relative ? `./${path}` : path }];
      const words = constant.split("::");
      return [{ specifier: `.${words.slice(0, -1).join(".")}`, name: words.at(-1) }];
    },
  },
  load: () => import("./dialect.ts"),
};

/** Without underscores and case, `HTMLParser` is `html_parser` whatever acronyms a project has. */
function squashed(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/**
 * Autoloading finds `Billing::Invoice` in `billing/invoice.rb` below any folder. A specifier that
 * starts with a dot is looked for from the nesting that the path of `from` suggests.
 */
function resolver(project: Project): Resolve {
  const files = [...project.files].filter((path) => path.endsWith(".rb")).sort();
  const byName = Map.groupBy(files, (path) => squashed(posix.basename(path, ".rb")));
  const initializers = files.filter((path) => /(^|\/)config\/initializers\//.test(path));

  function filesOf(words: readonly string[]): string[] {
    const tail = squashed(`/${words.join("/")}.rb`);
    return byName.get(squashed(words.at(-1) ?? ""))?.filter((path) =>
      squashed(`/${path}`).endsWith(tail)
    ) ?? [];
  }

  function visibleFrom(from: string, words: readonly string[]): string[] {
    const candidates = filesOf(words);
    for (const folder of [from.replace(/\.rb$/, ""), ...ancestors(from)]) {
      const wanted = squashed(posix.join(folder, `${words.join("/")}.rb`));
      const found = candidates.filter((path) => squashed(path) === wanted);
      if (found.length > 0) return found;
    }
    if (candidates.length === 0) {
      return words.length > 1 ? visibleFrom(from, words.slice(0, -1)) : [];
    }
    const depthOf = (path: string): number => path.replace("/concerns/", "/").split("/").length;
    const least = Math.min(...candidates.map(depthOf));
    return candidates.filter((path) => depthOf(path) === least);
  }

  function required(from: string, path: string): string[] {
    const stem = path.replace(/\.rb$/, "");
    if (path.startsWith(".")) return project.first([posix.join(posix.dirname(from), `${stem}.rb`)]);
    const onLoadPath = filesOf(stem.split("/"))
      .filter((file) => /(^|\/)(lib|spec|test)\/$/.test(file.slice(0, -`${stem}.rb`.length)));
    return nearest(from, onLoadPath);
  }

  return (from, specifier, name) => {
    if (/^[a-z]|\//.test(specifier)) return required(from, specifier);
    const words = [...specifier.split("."), name].filter((word): word is string => !!word);
    if (specifier.startsWith(".")) return visibleFrom(from, words);
    // Whatever has no file of its own is declared in that of a class round it, or when the app starts.
    const found = words.flatMap((_, index) => filesOf(words.slice(0, words.length - index)));
    return found.length === 0 && /^[A-Z\d_]+$/.test(words[0] ?? "") ? initializers : found;
  };
}
