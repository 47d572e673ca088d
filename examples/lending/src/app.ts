import express from "express";
import { loans } from "./loans.ts";

const app = express();
app.use("/loans", loans);
app.listen(3000);
