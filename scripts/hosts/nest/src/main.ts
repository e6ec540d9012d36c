// main.ts
import { NestFactory } from "@nestjs/core";
import type { Docsfra } from "docsfra";
import { createHandler } from "docsfra/http";
import { AppModule } from "./app.module";
import { DOCSFRA } from "./docsfra.module";

async function bootstrap() {
  const app = await NestFactory.create(AppModule);
  const docsfra = app.get<Docsfra>(DOCSFRA);
  app.use("/docs", createHandler(docsfra).node);
  app.enableShutdownHooks();
  await docsfra.startWorker();
  await app.listen(Number(process.env.PORT), "127.0.0.1");
}

bootstrap();
