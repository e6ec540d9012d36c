// Every Node process that a test starts loads this first. Such a process lives for a few seconds, and would spend
// half of its processor time optimizing code, mostly Prisma's WebAssembly, that it has no time left to run.
require("node:v8").setFlagsFromString("--no-opt --no-wasm-tier-up --no-wasm-dynamic-tiering");
