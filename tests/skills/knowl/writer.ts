/** Stores shared and own atoms through the library, printing each id once it is stored. */
import { openKnowl } from "../../../skills/knowl/mod.ts";

const [name, count] = Deno.args;
using knowl = openKnowl(".");
for (let index = 0; index < Number(count); index++) {
  for (const title of [`Shared ${index}`, `Own ${name} ${index}`]) {
    console.log((await knowl.store({ category: "fact", title, content: "Text", tags: [name] })).id);
  }
}
