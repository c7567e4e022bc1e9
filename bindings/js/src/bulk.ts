/** Typed arrays as Kerf's streams, buffers and grids. */

import { checkFields } from "./check.js";
import { KerfError, mismatch } from "./error.js";
import type { KerfFormat } from "./generated/api.js";
import { enums } from "./generated/tables.js";
import { bytesOf, type Memory } from "./memory.js";

export type TypedArray =
  | Float32Array | Float64Array | Int8Array | Int16Array | Int32Array
  | Uint8Array | Uint8ClampedArray | Uint16Array | Uint32Array;

/** Elements of several components, perhaps among other data. */
export interface Elements {
  /** It starts at the first element. */
  data: TypedArray;
  /** Default 1. */
  components?: number | undefined;
  /** Bytes from one element to the next. Default: no gap. */
  stride?: number | undefined;
  /** Default: the array's own type. */
  format?: KerfFormat | undefined;
  /** Default: as many as fit. */
  count?: number | undefined;
}

/** Elements for Kerf to read. A bare array has one component. */
export type KerfStream = Elements | TypedArray;

/** Room for Kerf to write elements. A bare array has one component. */
export type KerfBuffer = Elements | TypedArray;

/** Rows of numbers for Kerf to read. */
export interface KerfGrid {
  /** Row after row. */
  data: TypedArray;
  /** Numbers in a row. */
  columns: number;
  /** Default: the array's own type. */
  format?: KerfFormat | undefined;
}

const ELEMENTS_FIELDS = ["data", "components", "stride", "format", "count"];
const GRID_FIELDS = ["data", "columns", "format"];

const FORMATS: Record<string, KerfFormat> = {
  Float16Array: "f16", Float32Array: "f32", Float64Array: "f64",
  Int8Array: "i8", Int16Array: "i16", Int32Array: "i32",
  Uint8Array: "u8", Uint8ClampedArray: "u8", Uint16Array: "u16", Uint32Array: "u32",
};

/** Each format's number, and the bytes of a component. Its name ends in its bits. */
const BY_NAME = new Map(Object.entries(enums["KerfFormat"] ?? {}).map(([name, format]) =>
  [name, { format, size: Number(name.replace(/^\D+/, "")) / 8 }]));

/** Copies Kerf's output to the program's array, once the call has succeeded. */
export type CopyBack = () => void;

/** Copies the numbers to the stack, and gives the fields of the struct that points at them. */
export function describeBulk(
  memory: Memory, type: string, value: unknown, path: string, copies: CopyBack[],
): Record<string, number> {
  const given = (ArrayBuffer.isView(value) ? { data: value } : value) as Elements & KerfGrid;
  const { data } = given;
  const own = ArrayBuffer.isView(data) ? FORMATS[data[Symbol.toStringTag]] : undefined;
  if (own === undefined) throw mismatch(path, "a typed array, or have one as its data", value);
  checkFields(given, type === "KerfGrid" ? GRID_FIELDS : ELEMENTS_FIELDS, path);
  const name = given.format ?? own;
  const known = BY_NAME.get(name);
  if (!known) throw mismatch(`${path}.format`, "a KerfFormat", name);
  const { format, size } = known;
  const whole = (field: string, number: number, least: number) => {
    if (Number.isInteger(number) && number >= least) return number;
    throw mismatch(`${path}.${field}`, `an integer of at least ${least}`, number);
  };
  const checkFills = (group: number, what: string) => {
    if (data.byteLength % (group * size) === 0) return;
    const message = `${path}: ${data.byteLength / size} numbers do not fill ${what} of ${group}`;
    throw new KerfError("invalidArgument", message);
  };

  if (type === "KerfGrid") {
    const columns = whole("columns", given.columns, 1);
    checkFills(columns, "rows");
    return { data: memory.put(data), columns, rows: data.byteLength / size / columns, format };
  }
  const components = whole("components", given.components ?? 1, 1);
  const width = components * size;
  const stride = whole("stride", given.stride ?? 0, 0) || width;
  if (stride === width && given.count === undefined) checkFills(components, "elements");
  const most = Math.max(Math.floor((data.byteLength - width) / stride) + 1, 0);
  const count = whole("count", given.count ?? most, 0);
  if (count > most) {
    throw new KerfError("bufferTooSmall", `${path}: the array has ${most} elements, not ${count}`);
  }
  // A buffer goes in too, since Kerf leaves alone what it does not fill.
  const at = memory.put(data);
  if (type === "KerfStream") return { data: at, count, stride, format, components };

  copies.push(() => {
    const from = memory.bytes;
    const to = bytesOf(data);
    if (stride === width) return to.set(from.subarray(at, at + count * width));
    // Another buffer of the call may lie in the gaps.
    for (let start = 0; start < count * stride; start += stride) {
      for (let byte = start; byte < start + width; byte++) to[byte] = from[at + byte] ?? 0;
    }
  });
  return { data: at, capacity: count, stride, format, components };
}
