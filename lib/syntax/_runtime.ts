/** This thread's instance of tree-sitter's WebAssembly. */

type TreeSitter = typeof import("web-tree-sitter");

/**
 * tree-sitter frees its parse stack by recursion. It is built with 64 KiB for that and no guard, so
 * a few thousand unclosed brackets would overwrite its static data and spoil every later parse.
 * With this much, the engine's own limit comes first, and that is a clean exception.
 */
const STACK_BYTES = 8 * 1024 * 1024;

/** Emscripten turns the options it is given into the module, and keeps the view up to date. */
interface Emscripten {
  instantiateWasm?(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
  _malloc?(bytes: number): number;
  HEAP_DATA_VIEW?: DataView;
}

const emscripten: Emscripten = {};
let runtime: Promise<TreeSitter> | undefined;
let stackPointer: WebAssembly.Global;
let stackTop: number;

/** The package, ready to make parsers. */
export function loadRuntime(): Promise<TreeSitter> {
  return runtime ??= start();
}

/** The memory that this thread's trees live in. It is valid until the next parse. */
export function parserMemory(): DataView {
  if (!emscripten.HEAP_DATA_VIEW) throw new Error("Cannot read a tree before the parser is loaded");
  return emscripten.HEAP_DATA_VIEW;
}

/** Gives up the frames of a call that an exception ended. */
export function emptyStack(): void {
  stackPointer.value = stackTop;
}

async function start(): Promise<TreeSitter> {
  const treeSitter = await import("web-tree-sitter");
  const beside = import.meta.resolve("web-tree-sitter");
  const binary = new URL("web-tree-sitter.wasm", beside);
  const module = new WebAssembly.Module(await Deno.readFile(binary));
  emscripten.instantiateWasm = (imports, receive) => {
    stackPointer = imports.env.__stack_pointer as WebAssembly.Global;
    receive(new WebAssembly.Instance(module, imports), module);
  };
  await treeSitter.Parser.init(emscripten as Parameters<typeof treeSitter.Parser.init>[0]);
  // The stack grows downwards from an address that is a multiple of 16.
  stackTop = (emscripten._malloc!(STACK_BYTES) + STACK_BYTES) & ~15;
  emptyStack();
  return treeSitter;
}
