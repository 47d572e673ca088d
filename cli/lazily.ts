/**
 * Loads the module at `path`, relative to this folder, when it is called. At every start Deno walks
 * whatever a literal `import()` leads to, and for all commands together that doubles the front
 * door's time. The binary's build must therefore include these modules by name.
 */
export function lazily<Module>(path: string): () => Promise<Module> {
  return () => import(new URL(path, import.meta.url).href);
}
