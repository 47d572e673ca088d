/** The default of every setting, business or not, for comparing with settings references. */
import type { Found } from "../../../../../lib/model/declarations.ts";
import { settingValue } from "../../../../../lib/model/fold/settings.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import { isScalar } from "../../../../../lib/model/nodes.ts";
import { holdsSettings } from "../../../../../lib/source/file_kinds.ts";
import { isSecret, maskCredentials } from "../../../../../lib/text/secrets.ts";
import type { RawFact } from "../../../fact.ts";
import type { Setting } from "../values/settings.ts";

/** The file's reads of the environment, and the fields of a class of settings. None is kept. */
export function defaultsOf(
  path: string,
  { settings, declared, folder }: {
    settings: readonly Setting[];
    declared: readonly Found[];
    folder: Folder;
  },
): RawFact[] {
  const fields = declared.flatMap(({ scope, declaration: { name, value, line = 1 } }): Setting[] =>
    scope && isScalar(value) && /^[A-Z][A-Z\d_]+$/.test(name) && holdsSettings(path)
      ? [{ name, value, line }]
      : []
  );
  return [...settings, ...fields].flatMap(({ name, line, scope, value: written }): RawFact[] => {
    const value = settingValue(folder.fold(written, { path, scope }));
    if (!isScalar(value) || value === null || value === "") return [];
    const content = JSON.stringify(value);
    if (isSecret(name, String(value)) || maskCredentials(content) !== content) return [];
    const origin = {
      type: "business_term",
      extractor: "enum-constants",
      source: "code-extractor",
    } as const;
    return [{
      ...origin,
      name,
      content,
      path,
      line,
      scope: "default",
      isDefault: true,
      comparedOnly: true,
    }];
  });
}
