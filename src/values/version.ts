export { version } from "../generated/build.js";
