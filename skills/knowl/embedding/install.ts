/** Getting a sentence model and its runtime into the user's cache. */

import { join } from "node:path";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { writeAtomic } from "../../../lib/files/write.ts";
import { createHttp } from "../../../lib/http/client.ts";
import { sha256 } from "../../../lib/hash.ts";
import { STORAGE_DOMAIN } from "./cache.ts";
import { createEmbedder } from "./embedder.ts";
import {
  folderName,
  type ModelFiles,
  readFile,
  readPinned,
  readSavedModel,
  saveModel,
  TOKENIZER,
  WEIGHTS,
} from "./model_files.ts";
import {
  FETCH_RUNTIME,
  packageFolder,
  RUNTIME_BINARY,
  RUNTIME_PACKAGE,
  RUNTIME_SCRIPT,
  runtimeFolder,
} from "./runtime.ts";

/** The ONNX export of sentence-transformers/all-MiniLM-L6-v2, with 8-bit weights. Apache-2.0. */
const REPOSITORY = "Xenova/all-MiniLM-L6-v2";
const REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
const QUANTIZED = "model_quantized.onnx";
const DIGESTS = {
  weights: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  tokenizer: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};
const DOWNLOAD_TIMEOUT_MS = 15 * 60_000;

export interface InstallOptions {
  cache: string;
  hub: string;
  fetch: typeof fetch;
  /** The folder of the model that the project uses now. */
  current?: string;
  /** A model to take in place of a download. */
  modelDir?: string;
  /** The unpacked npm package of the runtime. Default: Deno's copy. */
  runtimeDir?: string;
  report(status: string): void;
}

/** The folder of the default model, once it is installed. */
export function defaultModelFolder(cache: string): string {
  return join(cache, folderName(DIGESTS));
}

/** Makes sure that a whole model is in the cache, and gives its folder. */
export async function installModel(options: InstallOptions): Promise<string> {
  const { cache, current, modelDir, runtimeDir } = options;
  const cached = [current, defaultModelFolder(cache)].find((folder) =>
    modelDir === undefined && folder?.startsWith(cache) && succeeds(() => readSavedModel(folder))
  );
  if (cached) {
    installRuntime(cache, runtimeDir);
    return cached;
  }
  // Nothing is written until all of it has come and been checked.
  const model = modelDir === undefined ? await download(options) : readModelFolder(modelDir);
  installRuntime(cache, runtimeDir);
  if (modelDir !== undefined) await createEmbedder(model, cache);
  return saveModel(cache, model);
}

async function download({ hub, fetch, report }: InstallOptions): Promise<ModelFiles> {
  const http = createHttp({
    service: "the model hub",
    fetch,
    timeoutMs: DOWNLOAD_TIMEOUT_MS,
    mayRedirect: (url) => url.protocol === "https:" && url.host.endsWith(`.${STORAGE_DOMAIN}`),
  });
  const get = async (path: string, digest: string): Promise<Uint8Array> => {
    report(`Downloading ${path} of ${REPOSITORY}`);
    const response = await http(`${hub}/${REPOSITORY}/resolve/${REVISION}/${path}`);
    if (!response.ok) throw new Error(`${hub} answered ${response.status} for ${path}`);
    const bytes = await response.bytes();
    if (sha256(bytes) !== digest) throw new Error(`${path} does not have the pinned SHA-256`);
    return bytes;
  };
  try {
    return {
      tokenizer: await get(TOKENIZER, DIGESTS.tokenizer),
      weights: await get(`onnx/${QUANTIZED}`, DIGESTS.weights),
    };
  } catch (error) {
    rethrowIfDenied(error);
    throw new InputError(
      `Cannot download the model: ${messageOf(error)}\n` +
        "Nothing was kept, and search by words still works. Try again, set HF_ENDPOINT to a " +
        `mirror, or save ${TOKENIZER} and onnx/${QUANTIZED} of ${REPOSITORY} in a folder ` +
        "and pass it as --model-dir",
    );
  }
}

/** Reads a folder that is laid out as on the hub, or holds the two files side by side. */
function readModelFolder(folder: string): ModelFiles {
  const weights = [QUANTIZED, WEIGHTS]
    .flatMap((name) => [join(folder, name), join(folder, "onnx", name)])
    .find((path) => lstatIfPresent(path));
  if (!weights) {
    throw new InputError(
      `Cannot find a model in "${folder}": expected ${TOKENIZER}, and ${QUANTIZED} or ` +
        `${WEIGHTS} beside it or in onnx/`,
    );
  }
  return { tokenizer: readFile(join(folder, TOKENIZER)), weights: readFile(weights) };
}

function installRuntime(cache: string, from: string | undefined): void {
  const files = [RUNTIME_SCRIPT, RUNTIME_BINARY];
  const folder = runtimeFolder(cache);
  if (files.every((file) => succeeds(() => readPinned(folder, file)))) return;
  const source = from ?? packageFolder();
  if (source === undefined || !(from ?? lstatIfPresent(source))) {
    const fetchIt = source ? `run "deno ${FETCH_RUNTIME.join(" ")}" and try again, or ` : "";
    throw new InputError(
      `Cannot find the model's runtime: ${fetchIt}unpack ${RUNTIME_PACKAGE} and pass its folder ` +
        "as --runtime-dir",
    );
  }
  const contents = files.map((file) => readPinned(join(source, "dist"), file));
  Deno.mkdirSync(folder, { recursive: true });
  files.forEach(({ name }, at) => writeAtomic(join(folder, name), contents[at], { within: cache }));
}

function succeeds(read: () => unknown): boolean {
  try {
    read();
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
