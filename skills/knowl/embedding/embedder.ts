/** Turning text into vectors with a sentence model that runs as WebAssembly. */

import { dirname } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { decodeText } from "../../../lib/files/text.ts";
import { type ModelFiles, readPinned, readSavedModel } from "./model_files.ts";
import { RUNTIME_BINARY, RUNTIME_SCRIPT, runtimeFolder } from "./runtime.ts";

/** all-MiniLM-L6-v2 was not trained on longer texts. */
const MAX_TOKENS = 256;
const MAX_CHARACTERS = 2000;

/** Gives a vector of length 1. Texts that mean the same have a large dot product. */
export type Embed = (text: string) => Promise<Float32Array>;

/** What is used of onnxruntime-web. Importing its own types would download it. */
interface Runtime {
  env: { wasm: { numThreads?: number; wasmBinary?: Uint8Array } };
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => unknown;
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
}

interface Session {
  inputNames: string[];
  outputNames: string[];
  run(inputs: Record<string, unknown>): Promise<Record<string, Output>>;
}

interface Output {
  data: Float32Array;
  dims: number[];
}

const loaded = new Map<string, Embed>();

/** The model in a folder of the cache. It is loaded once in a process. */
export async function loadEmbedder(folder: string): Promise<Embed> {
  if (!loaded.has(folder)) {
    const model = readSavedModel(folder);
    loaded.set(folder, await createEmbedder(model, dirname(folder)));
    release(model.weights);
  }
  return loaded.get(folder)!;
}

/** Frees bytes that the runtime has copied. The collector would wait until after the peak. */
function release({ buffer }: Uint8Array): void {
  if (buffer instanceof ArrayBuffer && !buffer.detached) buffer.transfer(0);
}

/** Starts a model with the runtime in `cache`, and tries it on a word. */
export async function createEmbedder(model: ModelFiles, cache: string): Promise<Embed> {
  const runtime = await loadRuntime(runtimeFolder(cache));
  try {
    const tokenizer = new Tokenizer(JSON.parse(decodeText(model.tokenizer)), {});
    const session = await runtime.InferenceSession.create(model.weights, { logSeverityLevel: 4 });
    // It is compiled by now, once for the whole process.
    release(runtime.env.wasm.wasmBinary!);
    // One text at a time: in a batch, a quantised model's result depends on the other texts.
    const embed: Embed = async (text) => {
      const all: number[] = tokenizer.encode(text.slice(0, MAX_CHARACTERS).toWellFormed()).ids;
      // The last token marks the end, so it stays.
      const ids = all.toSpliced(MAX_TOKENS - 1, Math.max(0, all.length - MAX_TOKENS));
      const inputs = session.inputNames.map((name) => {
        const values = name === "input_ids" ? ids : ids.map(() => +(name === "attention_mask"));
        const data = BigInt64Array.from(values, BigInt);
        return [name, new runtime.Tensor("int64", data, [1, ids.length])];
      });
      return meanDirection((await session.run(Object.fromEntries(inputs)))[session.outputNames[0]]);
    };
    await embed("test");
    return embed;
  } catch (error) {
    rethrowIfDenied(error);
    throw new InputError(`Cannot run the sentence model: ${messageOf(error)}`, { cause: error });
  }
}

async function loadRuntime(folder: string): Promise<Runtime> {
  // The vault names the folder, and a repository can bring a vault: only the pinned code may run.
  const script = readPinned(folder, RUNTIME_SCRIPT);
  // From a file: URL, the script would fail in a Worker, whose origin it takes for a web page's.
  const runtime: Runtime = await import(`data:text/javascript;base64,${script.toBase64()}`);
  runtime.env.wasm.numThreads = 1;
  runtime.env.wasm.wasmBinary ??= readPinned(folder, RUNTIME_BINARY);
  return runtime;
}

/** The mean of the tokens' vectors, scaled to length 1. */
function meanDirection({ data, dims }: Output): Float32Array {
  const sum = new Float32Array(dims.at(-1)!);
  for (let at = 0; at < data.length; at++) sum[at % sum.length] += data[at];
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}
