/** Settings in YAML, also with the Ruby of Rails or the placeholders of a build in it. */

import { parseYamlStream } from "../../../../lib/yaml.ts";
import { parseFile, type Reader } from "./format.ts";
import { isDescription } from "./openapi/roots.ts";
import { type Setting, settingsIn } from "./setting.ts";

/** Values that are only YAML once another program has filled them in. */
const PLACEHOLDER = /^([ \t]*(?:[^\s#][^:\n]*:|-) +)(<%=.*%>|@[\w.-]+@|\{\{.*\}\}|%\w.*%)[ \t]*$/gm;
const RUBY_STATEMENT = /^[ \t]*<%(?!=)[^]*?%>[ \t]*$/gm;
/** The keys that say which of a file's documents this is, in Spring and Kubernetes. */
const DOCUMENT_NAME = /^(spring\.(config\.activate\.on-profile|profiles)|kind|metadata\.name)$/;

export const readYaml: Reader<Setting[]> = ([path], tree) =>
  parseFile({ tree, path }, (text) => {
    if (isDescription(text)) return [];
    const plain = text.replace(RUBY_STATEMENT, (it) => it.replace(/[^\n]/g, ""))
      .replace(PLACEHOLDER, (_, key, value) => key + JSON.stringify(value));
    const documents = parseYamlStream(plain, path).map((it) => settingsIn(it, path));
    if (documents.length === 1) return documents[0];
    return documents.flatMap((settings) => {
      const names = settings.filter(({ keys }) => DOCUMENT_NAME.test(keys.join(".")));
      const outer = names.map(({ value }) => String(value));
      return settings.map((it) => ({ ...it, keys: [...outer, ...it.keys] }));
    });
  });
