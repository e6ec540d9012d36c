// app/docs/[...path]/route.js
import { createHandler } from "docsfra/http";
import { getDocsfra } from "../../../lib/docsfra.js";

let handler;
async function handle(request) {
  handler ??= createHandler(await getDocsfra());
  return handler.fetch(request);
}

export { handle as DELETE, handle as GET, handle as OPTIONS, handle as PATCH, handle as POST, handle as PUT };
