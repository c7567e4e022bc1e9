/** Writes one call's arguments to the stack. */

import { describeBulk, type CopyBack } from "./bulk.js";
import { checkObject, unknownField } from "./check.js";
import { sizeOf } from "./decode.js";
import { KerfError, mismatch } from "./error.js";
import type { KerfMeshDesc } from "./generated/api.js";
import { destroyers, layouts } from "./generated/tables.js";
import type { Memory } from "./memory.js";
import { Owner } from "./owner.js";
import type { Runtime } from "./runtime.js";
import { store, toRaw, type Raw } from "./scalars.js";
import type { Field, Layout, Slot } from "./schema.js";

/** The arrays that are copied as they are, by the type of their elements. */
const PACKED: Record<string, string> = {
  u8: "Uint8Array", u32: "Uint32Array", f32: "Float32Array", f64: "Float64Array",
  KerfRay: "Float64Array",
};
const IDENTITY = { xAxis: [1, 0, 0], yAxis: [0, 1, 0], zAxis: [0, 0, 1] };

export class Encoder {
  readonly copies: CopyBack[] = [];
  readonly #runtime: Runtime;
  readonly #memory: Memory;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#memory = runtime.memory;
  }

  /** What is passed by value. */
  raw(type: string, value: unknown, path: string): Raw {
    if (type === "text") {
      if (typeof value !== "string") throw mismatch(path, "a string", value);
      return this.#memory.put(new TextEncoder().encode(`${value.replaceAll("\0", " ")}\0`));
    }
    if (!(type in destroyers)) return toRaw(type, value, path);
    if (!(value instanceof Owner)) throw mismatch(path, `a ${type}`, value);
    if (value.isDisposed) throw new KerfError("staleHandle", `${path}: the ${type} was disposed`);
    if (value.runtime !== this.#runtime) {
      // Its number could name some other object here.
      throw new KerfError("invalidArgument", `${path}: the ${type} is of another instance of Kerf`);
    }
    return value.id;
  }

  /** Room for one value, with its defaults. */
  blank({ type, length = 1 }: Slot): number {
    const at = this.#memory.takeZeroed(sizeOf(type) * length);
    this.#initialise(type, at);
    return at;
  }

  /** A copy of one value, or null. */
  pointer(slot: Slot, value: unknown, path: string): number {
    if (value === undefined || value === null) return 0;
    const at = this.blank(slot);
    this.#write(slot, at, value, path);
    return at;
  }

  /** A copy of an array, and the count of its elements. */
  array({ type, length = 1 }: Slot, value: unknown, path: string): [number, number] {
    if (value === undefined || value === null) return [0, 0];
    const size = sizeOf(type);
    const isPacked = ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag) === PACKED[type];
    if (!isPacked && (type === "u8" || !isList(value))) {
      throw mismatch(path, type === "u8" ? "a Uint8Array" : "an array", value);
    }
    const list = value as ArrayLike<unknown>;
    const count = (isPacked ? value.byteLength / size : list.length) / length;
    if (!Number.isInteger(count)) {
      throw new KerfError("invalidArgument", `${path}: ${list.length} numbers leave an element short`);
    }
    if (isPacked) return [this.#memory.put(value), count];
    const [at, element] = [this.#memory.takeZeroed(size * list.length), { name: "", type }];
    for (let index = 0; index < list.length; index++) {
      this.#initialise(type, at + index * size);
      this.#write(element, at + index * size, list[index], `${path}[${index}]`);
    }
    return [at, count];
  }

  #initialise(type: string, at: number): void {
    const layout = layouts[type];
    if (layout?.init !== undefined) this.#runtime.invoke(layout.init, at, layout.size);
    else if (layout?.isSized) this.#store("u32", at, layout.size);
    else if (type === "KerfRay") this.#write({ name: "", type }, at, { maxDistance: Infinity }, "");
  }

  #write({ type, length }: Slot, at: number, value: unknown, path: string): void {
    const layout = layouts[type];
    if (length !== undefined) {
      if (!isList(value) || value.length !== length) throw mismatch(path, `${length} numbers`, value);
      const size = sizeOf(type);
      for (let index = 0; index < length; index++) {
        this.#store(type, at + index * size, toRaw(type, value[index], path));
      }
    } else if (layout === undefined) {
      this.#store(type, at, this.raw(type, value, path));
    } else {
      this.#writeStruct(type, layout, at, value, path);
    }
  }

  #writeStruct(type: string, layout: Layout, at: number, value: unknown, path: string): void {
    checkObject(value, path, `a ${type}`);
    if (type === "KerfStream" || type === "KerfBuffer" || type === "KerfGrid") {
      const words = describeBulk(this.#memory, type, value, path, this.copies);
      const { view } = this.#memory;
      for (const { name, offset } of layout.fields) view.setUint32(at + offset, words[name] ?? 0, true);
    } else {
      if (type === "KerfMeshDesc") checkKinds(value, path);
      this.#writeFields(layout, at, type === "KerfTransform" ? transform(value, path) : value, path);
    }
  }

  #writeFields(layout: Layout, start: number, value: object, path: string): void {
    for (const name in value) {
      const given = (value as Record<string, unknown>)[name];
      if (given !== undefined) this.#writeField(fieldOf(layout, name, path), start, given, `${path}.${name}`);
    }
  }

  #writeField(field: Field, start: number, value: unknown, path: string): void {
    const at = start + field.offset;
    if (field.form === "pointer") {
      this.#store("u32", at, this.pointer(field, value, path));
    } else if (field.form === "array") {
      const [address, length] = this.array(field, value, path);
      this.#store("u32", at, address);
      const { count } = field;
      if (count) this.#store(count.type, start + count.offset, toRaw(count.type, length, path));
    } else {
      this.#write(field, at, value, path);
    }
  }

  /** Takes the view last, since working out the value may have grown the memory. */
  #store(type: string, at: number, raw: Raw): void {
    store(this.#memory.view, type, at, raw);
  }
}

function fieldOf({ fields }: Layout, name: string, path: string): Field {
  for (const field of fields) if (field.name === name) return field;
  throw unknownField(path, name, fields.map((field) => field.name));
}

/** The one array without a count of its own must not be read past its end. */
function checkKinds({ sectionKinds, sections }: KerfMeshDesc, path: string): void {
  if (sectionKinds && sectionKinds.length !== (sections?.length || 1)) {
    throw new KerfError("invalidArgument", `${path}.sectionKinds must have one for each section`);
  }
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value;
}

/** A transform may leave out fields, or be the 16 numbers of a matrix, column after column. */
function transform(value: object, path: string): object {
  if (!isList(value)) return { ...IDENTITY, ...value };
  if (value.length !== 16) throw mismatch(path, "a KerfTransform or 16 numbers", value);
  const column = (first: number) => [value[first], value[first + 1], value[first + 2]];
  return { xAxis: column(0), yAxis: column(4), zAxis: column(8), translation: column(12) };
}
