import { z } from "zod";

export enum OrderStatus {
  Placed = "placed",
  Shipped = "shipped",
  Delivered = "delivered",
}

export const orderLine = z.object({
  sku: z.string().length(8),
  quantity: z.number().int().min(1).max(50),
});
