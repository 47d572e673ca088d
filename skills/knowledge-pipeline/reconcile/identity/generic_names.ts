/** Folder and file names that say how code is arranged and nothing of what it is about. */

import { wordSet } from "../../../../lib/text/word_set.ts";

/** Folders that only wrap a project. They are never a domain. */
export const WRAPPERS = wordSet(`
  src source sources app apps lib libs main java kotlin python internal pkg cmd crates packages
  modules features domains contexts backend frontend server client web test tests __tests__ spec
  specs testing unit integration e2e docs doc documentation knowledge diagrams index mod __init__
  __main__ readme
`);

/** Layers and roles. One is a domain only where the path offers nothing better. */
export const LAYERS = wordSet(`
  api apis rest http routes route routers router routing urls controllers controller handlers
  handler endpoints resources resource views view pages page layout components hooks models model
  entities entity schemas schema dto dtos types enums constants consts validators validator
  validation validations serializers forms services service repositories repository dao domain
  application infrastructure impl utils util helpers
`);

/** `v1`, and Next.js's `(group)`, `[parameter]` and `@slot`. */
export const ROUTING_FOLDER = /^(v\d+|\(.*\)|\[.*\]|@.*)$/;
