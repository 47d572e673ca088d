/** A small project with faults, and the site that it is served as. */

import { Site, typed } from "../_support.ts";

export const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

export const SHOP = {
  ".git/HEAD": "",
  "public/index.html": `<!doctype html>
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/shop.css">
<h1>Your cart</h1><div class="banner">Free delivery on every order</div>
<button disabled>Pay</button>
<img src="/logo.png" alt="logo">
<script src="/js/cart.js"></script>
<script src="/assets/bundle.js"></script>
<script src="/assets/inline.js"></script>
<script>new Response("<").json()</script>`,
  "public/shop.css": "h1 { color: navy }\n.banner { width: 700px; background: gold }\n",
  "public/js/cart.js": `console.log("%cready %s", "color: red", "now", { items: 2 });
alert("welcome"); debugger;
fetch("/api/prices");
document.querySelector("#total").textContent = "0";
`,
  "admin/cart.js": "// A namesake that the page does not load.\n\n\n\n",
  "src/tax.ts": "// Tax.\n\nexport const tax = order.rate;\n",
  "src/user.ts": "// Users.\nconsole.error('no user');\n",
};

/** A map of the first line of a script to `line` of `source`. */
function sourceMap(source: string, line: 2 | 3) {
  const mappings = line === 2 ? "AACA" : "AAEA";
  return JSON.stringify({ version: 3, sources: [source], names: [], mappings });
}

export function shopSite() {
  const script = (text: string) => () => typed("text/javascript", text);
  const inline = btoa(sourceMap("webpack://shop/./src/user.ts", 2));
  return new Site({
    "/": () => typed("text/html", SHOP["public/index.html"]),
    "/shop.css": () => typed("text/css", SHOP["public/shop.css"]),
    "/js/cart.js": script(SHOP["public/js/cart.js"]),
    "/assets/bundle.js": script("var t=order.rate\n//# sourceMappingURL=bundle.js.map"),
    "/assets/bundle.js.map": () => typed("application/json", sourceMap("../../src/tax.ts", 3)),
    "/assets/inline.js": script(
      `console.error("no user")\n//# sourceMappingURL=data:application/json;base64,${inline}`,
    ),
    "/api/prices": () => new Response("down", { status: 500 }),
  });
}

/** The ids of the processes whose command line holds `text`. */
export function processesNaming(text: string) {
  const { stdout } = new Deno.Command("ps", { args: ["-Aww", "-o", "pid=,args="] }).outputSync();
  return new TextDecoder().decode(stdout).split("\n").filter((line) => line.includes(text))
    .map((line) => parseInt(line));
}
