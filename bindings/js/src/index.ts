export type { Elements, KerfBuffer, KerfGrid, KerfStream, TypedArray } from "./bulk.js";
export { KerfError } from "./error.js";
export * from "./generated/api.js";
export { loadKerf, type LoadOptions } from "./load.js";
export type { Owner, Resource } from "./owner.js";
export type { Records } from "./records.js";
export type { Runtime } from "./runtime.js";
