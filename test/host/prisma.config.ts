import { defineConfig } from "prisma/config";
// Only for its side effect: it spares the CLI its download. A host that can download needs no such line.
import "../../prisma.config.js";

export default defineConfig({
  schema: "prisma/schema.prisma",
  datasource: { url: process.env.DATABASE_URL },
});
