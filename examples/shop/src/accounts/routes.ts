import { Router } from "express";
import { z } from "zod";

const signUp = z.object({
  email: z.string().email(),
  password: z.string().min(12),
});

export const accounts = Router();

accounts.post("/", (request, response) => {
  const { email } = signUp.parse(request.body);
  response.status(201).json({ email });
});
