import { Body, Controller, Inject, Module, Param, Post } from "@nestjs/common";
import type { Docsfra } from "docsfra";
import { DOCSFRA, DocsfraModule } from "./docsfra.module";

@Controller("invoices")
export class InvoicesController {
  constructor(@Inject(DOCSFRA) private readonly docsfra: Docsfra) {}

  @Post(":id")
  finish(@Param("id") id: string, @Body("url") url: string) {
    return this.docsfra.transaction(async (tx) => {
      await this.docsfra.upsertTenant(tx, { id: "acme", name: "Acme", defaultCallbackUrl: url });
      await this.docsfra.createJob(tx, { id, tenantId: "acme" });
      return this.docsfra.completeJob(tx, id, { pageCount: 1, result: { markdown: `# ${id}`, json: {} } });
    });
  }
}

@Module({ imports: [DocsfraModule], controllers: [InvoicesController] })
export class AppModule {}
