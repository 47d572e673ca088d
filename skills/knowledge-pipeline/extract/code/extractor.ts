/**
 * A code extractor has two halves. The first runs in a worker on one file and gives notes, which
 * are plain JSON and are kept by the file's content. The second links: it turns notes into facts,
 * and may follow imports.
 */

import type { Sources } from "../../../../lib/model/binder.ts";
import type { Module } from "../../../../lib/model/form.ts";
import type { Resolver } from "../../../../lib/syntax/resolve.ts";
import type { RawFact } from "../../fact.ts";
import type { Unreadable } from "../source.ts";
import type { Notes } from "./scan.ts";

/** Gives the files that an import in a file means. */
export type Resolve = Resolver["resolve"];

/**
 * All that a linker may know. Its facts are kept until something that it asked here changes, so it
 * must remember nothing beyond the life of this object but what follows from one file's notes.
 */
export interface CodeProject {
  /** A file's notes of one kind: the same object every time. */
  notes<Kind extends keyof Notes>(kind: Kind, path: string): Notes[Kind];
  /** The files that have notes of one kind, sorted. */
  filesWith(kind: keyof Notes): readonly string[];
  /** Where notes of one kind are a list of words: the files that list any of these, sorted. */
  filesListing(kind: keyof Notes, words: ReadonlySet<string>): readonly string[];
  resolve: Resolve;
  offers: NonNullable<Sources["offers"]>;
  /** Does work that many files need once in a run. It must ask only the project that it is given. */
  shared<Value>(key: string, compute: (project: CodeProject) => Value): Value;
  /** Reads a settings file such as `application.properties`. */
  readText(path: string): string | undefined;
  /** Tells the user of something that may have kept facts from being found. */
  remark(text: string): void;
}

/** What a linker of the whole project may know besides. */
export interface WholeProject extends CodeProject {
  /** A file's whole form. It is parsed again for this, and any edit to it is a change. */
  module(path: string): Module | undefined;
  /** Reports a broken settings file, so that the facts which rest on it do not seem gone. */
  cannotRead(file: Unreadable): void;
}

/** Gives the facts that lie in one file. */
export type FileLinker = (path: string, project: CodeProject) => RawFact[];

/** Gives facts that only a look at the whole project can place, such as routes. */
export type ProjectLinker = (project: WholeProject) => RawFact[];
