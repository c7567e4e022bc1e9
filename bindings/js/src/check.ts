/** Refuses arguments of the wrong shape, with a message that names them. */

import { isPromise, KerfError, mismatch } from "./error.js";
import { layouts } from "./generated/tables.js";

/** For an object that is known by one of its members, as three.js's are by `isMesh` and the like. */
export function checkHas(value: unknown, member: string, path: string, wanted: string): void {
  if (!(value as Record<string, unknown> | null | undefined)?.[member]) throw mismatch(path, wanted, value);
}

/** A promise shows no fields, and would pass for a descriptor that has only defaults. */
export function checkObject(value: unknown, path: string, wanted = "an object"): asserts value is object {
  if (typeof value !== "object" || value === null || isPromise(value)) throw mismatch(path, wanted, value);
}

/** For an object that may have no fields but these. */
export function checkFields(value: unknown, names: readonly string[], path = "options"): void {
  checkObject(value, path);
  for (const name in value) {
    if (!names.includes(name) && Reflect.get(value, name) !== undefined) throw unknownField(path, name, names);
  }
}

/** The fields of a descriptor, but for those that the caller fills itself. */
export function fieldsOf(struct: string, filled: readonly string[] = []): string[] {
  return (layouts[struct]?.fields ?? []).map((field) => field.name).filter((name) => !filled.includes(name));
}

export function unknownField(path: string, name: string, known: readonly string[]): KerfError {
  return new KerfError("invalidArgument", `${path} has no field ${JSON.stringify(name)}, only ${known.join(", ")}`);
}

export function checkArray(value: unknown, path: string, wanted: string): void {
  if (!Array.isArray(value)) throw mismatch(path, wanted, value);
}
