import { Router } from "express";
import { orderLine, OrderStatus } from "./order.ts";

export const orders = Router();

orders.post("/", (request, response) => {
  response.status(201).json({ ...orderLine.parse(request.body), status: OrderStatus.Placed });
});

orders.post("/:id/cancel", (_request, response) => {
  response.sendStatus(204);
});
