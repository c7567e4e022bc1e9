/** Checks, stores and loads numbers, flags and enums. */

import { mismatch } from "./error.js";
import { enums } from "./generated/tables.js";

export type Raw = number | bigint;

/** A program's value as the number that Kerf takes. */
export function toRaw(type: string, value: unknown, path: string): Raw {
  switch (type) {
    case "f32":
    case "f64":
      if (typeof value !== "number") throw mismatch(path, "a number", value);
      return value;
    case "flag":
      if (typeof value !== "boolean") throw mismatch(path, "true or false", value);
      return Number(value);
    case "u64": {
      const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
      if (typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole) return whole;
      throw mismatch(path, "an unsigned integer of 64 bits", value);
    }
    case "u32":
    case "i32":
      // Negative ones pass, as a cast would in C: a grid's edit may start before its first row.
      if (typeof value === "number" && (value >>> 0 === value || (value | 0) === value)) return value;
      throw mismatch(path, "an integer of 32 bits", value);
  }
  const constants = enums[type] ?? {};
  const constant = typeof value === "string" ? constants[value] : undefined;
  if (typeof constant === "number") return constant;
  if ((type === "KerfCavePart" || type === "KerfDebugKinds") && Array.isArray(value)) {
    return value.reduce<number>((bits, part) => bits | Number(toRaw(type, part, path)), 0);
  }
  throw mismatch(path, `one of ${Object.keys(constants).join(", ")}`, value);
}

export function store(view: DataView, type: string, at: number, raw: Raw): void {
  if (typeof raw === "bigint") view.setBigUint64(at, raw, true);
  else if (type === "f64") view.setFloat64(at, raw, true);
  else if (type === "f32") view.setFloat32(at, raw, true);
  else view.setUint32(at, raw, true);
}

export function loaderOf(type: string): (view: DataView, at: number) => Raw | boolean | string {
  switch (type) {
    case "f64": return (view, at) => view.getFloat64(at, true);
    case "f32": return (view, at) => view.getFloat32(at, true);
    case "u64": return (view, at) => view.getBigUint64(at, true);
    case "i32": return (view, at) => view.getInt32(at, true);
    case "u32": return (view, at) => view.getUint32(at, true);
    case "u8": return (view, at) => view.getUint8(at);
    case "flag": return (view, at) => view.getUint32(at, true) !== 0;
  }
  const names = namesOf(type);
  return (view, at) => names.get(view.getUint32(at, true)) ?? "unknown";
}

/** An enum's names, by their values. */
export function namesOf(type: string): Map<number, string> {
  return new Map(Object.entries(enums[type] ?? {}).map(([name, value]) => [value, name]));
}
