// start-app.ts
import { Test } from "@nestjs/testing";
import { createDocsfra } from "docsfra";
import { createTestDatabase } from "docsfra/testing";
import { AppModule } from "../app.module";
import { DOCSFRA } from "../docsfra.module";

export async function startApp() {
  const { url, drop } = await createTestDatabase(String(process.env.TEST_DATABASE_URL));
  // Both URLs are given, so that neither comes from the environment.
  const docsfra = await createDocsfra({ databaseUrl: url, databaseDirectUrl: url });
  const app = await Test.createTestingModule({ imports: [AppModule] })
    .overrideProvider(DOCSFRA)
    .useValue(docsfra)
    .compile();
  return { app, docsfra, stop: () => app.close().then(drop) };
}
