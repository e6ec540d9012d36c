// lib/docsfra.js
import { createDocsfra } from "docsfra";

export const getDocsfra = () => (globalThis.docsfra ??= createDocsfra());
