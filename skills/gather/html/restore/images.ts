/** The real addresses of images that a script would load. */

import { childElements, type Element, findAll, textOf } from "../tree.ts";

/** As in `data-src`, `data-lazy-src` and `data-original`. */
const LAZY_SOURCE = /^data-(?:[\w-]*src|original|lazy(?:load)?)$/;
const PLACEHOLDER = /^\s*(?:data:|about:|#|$)/;

/** Gives each image its address in `src`. */
export function restoreImages(body: Element): void {
  for (const image of findAll(body, ({ tag }) => tag === "img")) {
    image.attributes.src = addressOf(image);
  }
  const holders = new Set(findAll(body, ({ tag }) => tag === "noscript").map((it) => it.parent!));
  for (const holder of holders) {
    childElements(holder).forEach((element, index, siblings) => {
      if (element.tag === "noscript") {
        takeImage(element, [siblings[index - 1], siblings[index + 1]]);
      }
    });
  }
}

function addressOf({ attributes, parent }: Element): string | undefined {
  const lazy = Object.keys(attributes).filter((name) => LAZY_SOURCE.test(name))
    .sort((a, b) => a.length - b.length).map((name) => attributes[name]);
  const isAddress = (value = ""): boolean => /[./]/.test(value) && !PLACEHOLDER.test(value);
  const named = lazy.find(isAddress) ?? largestOf(attributes["data-srcset"]) ?? attributes.src;
  if (!PLACEHOLDER.test(named ?? "")) return named;
  const sources = parent?.tag === "picture" ? childElements(parent).map((it) => it.attributes) : [];
  return [attributes, ...sources].map((it) => largestOf(it["data-srcset"] ?? it.srcset)).find(
    isAddress,
  );
}

/** An address in a `srcset` may hold commas, so only one after a size or a space divides. */
function largestOf(srcset = ""): string | undefined {
  const candidates = srcset.split(/(?<=\s[\d.]{1,8}[wx]),|,\s/).map((it) => it.trim().split(/\s+/));
  return candidates.sort(([, a = "1"], [, b = "1"]) => parseFloat(b) - parseFloat(a))[0][0] ||
    undefined;
}

/** The image in a `noscript` replaces the stand-in beside it, or else is shown itself. */
function takeImage(noscript: Element, neighbours: (Element | undefined)[]): void {
  const [real, ...others] = findAll(noscript, ({ tag }) => tag === "img");
  if (!real?.attributes.src || others.length > 0 || textOf(noscript)) return;
  const { src, alt } = real.attributes;
  const standIn = neighbours.filter((it) => it !== undefined)
    .filter(({ tag }) => /^(img|picture|span|div|a)$/.test(tag))
    .flatMap((it) =>
      it.tag === "img" ? [it] : textOf(it) ? [] : findAll(it, ({ tag }) => tag === "img")
    )
    .find(({ attributes }) =>
      !attributes.src || attributes.src === src || (attributes.alt ?? "") === (alt ?? "")
    );
  if (standIn) standIn.attributes = real.attributes;
  else noscript.tag = "span";
}
