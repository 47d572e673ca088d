import manifest from "../deno.json" with { type: "json" };

/** The version of lorekit. */
export const VERSION: string = manifest.version;

/** The packages that lorekit depends on, with their versions. */
export const DEPENDENCIES: Readonly<Record<string, string>> = manifest.imports;
