import { organizeFeedback, parseReview } from "../../../skills/organized-feedback/mod.ts";

export const HEADER = `# acme/shop \`#42\` Add coupons

> Numbering: Review 42.1 is a review,
> - Comment 42.1.1 is a comment in it, and
> - Reply 42.1.1.1 answers that.

> version: v1

> fetched at: 2026-04-01T09:00:00Z

Adds coupons to the cart.

`;

export const REVIEW = `${HEADER}## Review 42.1 (reviewer, CHANGES_REQUESTED)

Thanks for working on this!

### Comment 42.1.1 (reviewer, src/cart.ts:12)

nit: rename \`t\` to \`total\`

#### Reply 42.1.1.1 (contributor)

Done.

### Comment 42.1.2 (reviewer, src/cart.ts:30, resolved)

This crashes when the cart is empty.

### Comment 42.1.3 (reviewer, src/coupon.ts:7)

When does a coupon expire?
`;

export const REFS = ["R42.1", "R42.1.1", "R42.1.1.1", "R42.1.2", "R42.1.3"];

/** A document with each text as a comment of its own, and its replies after it. */
export function documentOf(...threads: (string | string[])[]) {
  return HEADER +
    threads.flatMap((thread, index) =>
      [thread].flat().map((text, reply) =>
        `### ${reply ? "Reply" : "Comment"} 42.1.${index + 1}${
          reply ? `.${reply}` : ""
        }\n\n${text}\n\n`
      )
    ).join("");
}

export function itemsOf(...threads: (string | string[])[]) {
  return organizeFeedback(parseReview(documentOf(...threads))).items;
}
