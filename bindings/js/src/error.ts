import type { KerfStatus } from "./generated/api.js";

/** A call that failed. It has changed nothing, unless its status is `trapped`. */
export class KerfError extends Error {
  override readonly name = "KerfError";
  /** `trapped` says that the instance is dead; the others are those of kerf.h. */
  readonly status: Exclude<KerfStatus, "ok"> | "trapped";

  constructor(status: KerfError["status"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

/** The error for an argument that is not of its type. */
export function mismatch(path: string, wanted: string, value: unknown): KerfError {
  return new KerfError("invalidArgument", `${path} must be ${wanted}, and is ${nameOf(value)}`);
}

export function isPromise(value: unknown): boolean {
  return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === "function";
}

function nameOf(value: unknown): string {
  if (isPromise(value)) return "a Promise: an `await` is missing";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${value.constructor?.name ?? "Object"}`;
}
