import { Router } from "express";
import { isRefundable } from "./refunds.ts";

export const refunds = Router();

refunds.post("/", (request, response) => {
  response.sendStatus(isRefundable(request.body.daysSinceDelivery) ? 201 : 409);
});
