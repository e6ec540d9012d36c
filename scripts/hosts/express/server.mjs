import { createDocsfra } from "docsfra";
import { createHandler } from "docsfra/http";
import express from "express";

const docsfra = await createDocsfra();
const app = express();

app.use(express.json());
app.use("/docs", createHandler(docsfra).node);
await docsfra.startWorker({ roles: ["webhooks", "processor"] });

app.listen(process.env.PORT, "127.0.0.1");
