import { describe, expect, it } from "vitest";
import { isRefundable, REFUND_WINDOW_DAYS } from "./refunds.ts";

describe("refunds", () => {
  it("are refused once the window has closed", () => {
    expect(isRefundable(REFUND_WINDOW_DAYS + 1)).toBe(false);
  });
});
