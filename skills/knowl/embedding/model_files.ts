/** The files of a sentence model and of its runtime, which are checked whenever they are read. */

import { basename, join } from "node:path";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { writeAtomic } from "../../../lib/files/write.ts";
import { sha256 } from "../../../lib/hash.ts";

export const MAX_FILE_BYTES = 256 * MIB;

export interface ModelFiles {
  weights: Uint8Array;
  tokenizer: Uint8Array;
}

export const WEIGHTS = "model.onnx";
export const TOKENIZER = "tokenizer.json";

/** A model's folder is named after what it holds, so that one model cannot pass for another. */
export function folderName(digests: { weights: string; tokenizer: string }): string {
  return `model-${sha256(digests.weights + digests.tokenizer, 16)}`;
}

function folderNameOf({ weights, tokenizer }: ModelFiles): string {
  return folderName({ weights: sha256(weights), tokenizer: sha256(tokenizer) });
}

/** Puts a model into the cache, and gives its folder. */
export function saveModel(cache: string, model: ModelFiles): string {
  const folder = join(cache, folderNameOf(model));
  writeAtomic(join(folder, TOKENIZER), model.tokenizer, { within: cache });
  writeAtomic(join(folder, WEIGHTS), model.weights, { within: cache });
  return folder;
}

/** Reads what {@link saveModel} wrote. */
export function readSavedModel(folder: string): ModelFiles {
  const model = {
    weights: readFile(join(folder, WEIGHTS)),
    tokenizer: readFile(join(folder, TOKENIZER)),
  };
  if (folderNameOf(model) === basename(folder)) return model;
  throw new InputError(`Cannot use the model in "${folder}": it is damaged`);
}

export function readPinned(folder: string, file: { name: string; digest: string }): Uint8Array {
  const path = join(folder, file.name);
  const bytes = readFile(path);
  if (sha256(bytes) === file.digest) return bytes;
  throw new InputError(`Cannot use "${path}": its SHA-256 is not ${file.digest}`);
}

export function readFile(path: string): Uint8Array {
  try {
    if (Deno.statSync(path).size <= MAX_FILE_BYTES) return Deno.readFileSync(path);
    throw new Error(`it is over the limit of ${MAX_FILE_BYTES / MIB} MiB`);
  } catch (error) {
    rethrowIfDenied(error);
    const reason = error instanceof Deno.errors.NotFound ? "it is missing" : messageOf(error);
    throw new InputError(`Cannot read "${path}": ${reason}`);
  }
}
