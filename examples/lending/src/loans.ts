import { Router } from "express";
import { requireLogin } from "./auth.ts";
import { assertMayBorrow, dueDate } from "./policy.ts";

export const loans = Router();

loans.post("/", requireLogin, async (request, response) => {
  assertMayBorrow(request.member);
  const due = dueDate(new Date());
  response.json(await request.db.lend(request.body.book, request.member, due));
});

loans.delete("/:id", requireLogin, async (request, response) => {
  await request.db.giveBack(request.params.id);
  response.sendStatus(204);
});
