// docsfra.module.ts
import { Inject, Module, type OnApplicationShutdown } from "@nestjs/common";
import { createDocsfra, type Docsfra } from "docsfra";

export const DOCSFRA = Symbol("docsfra");

@Module({ providers: [{ provide: DOCSFRA, useFactory: () => createDocsfra() }], exports: [DOCSFRA] })
export class DocsfraModule implements OnApplicationShutdown {
  constructor(@Inject(DOCSFRA) private readonly docsfra: Docsfra) {}

  // Nest calls this after the HTTP server has closed, so no request loses its connection to the database.
  onApplicationShutdown() {
    return this.docsfra.close();
  }
}
