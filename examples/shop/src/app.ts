import express from "express";
import { accounts } from "./accounts/routes.ts";
import { orders } from "./orders/routes.ts";
import { refunds } from "./payments/routes.ts";

export const app = express();

app.use(express.json());
app.use("/api/accounts", accounts);
app.use("/api/orders", orders);
app.use("/api/refunds", refunds);
