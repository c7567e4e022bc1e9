/** Reads results out of memory. */

import { destroyers, layouts } from "./generated/tables.js";
import { loaderOf } from "./scalars.js";
import type { Slot } from "./schema.js";

/** Makes the owner of a new handle. */
export type Adopt = (kind: string, id: bigint) => unknown;

type Reader = (view: DataView, at: number, adopt: Adopt) => unknown;

const readers = new WeakMap<Slot, Reader>();

export function sizeOf(type: string): number {
  if (type === "u8" || type === "text") return 1;
  if (type === "f64" || type === "u64") return 8;
  return layouts[type]?.size ?? (type in destroyers ? 8 : 4);
}

/** What reads one value, or a fixed array of them. Types are looked up once, and not in each call. */
export function readerOf(slot: Slot): Reader {
  let reader = readers.get(slot);
  if (!reader) readers.set(slot, (reader = createReader(slot)));
  return reader;
}

function createReader({ type, length }: Slot): Reader {
  const layout = layouts[type];
  if (length !== undefined) {
    if (type === "u8") return (view, at) => new Uint8Array(view.buffer, view.byteOffset + at, length).slice();
    const [read, size] = [loaderOf(type), sizeOf(type)];
    return (view, at) => {
      const numbers: unknown[] = [];
      for (let index = 0; index < length; index++) numbers.push(read(view, at + index * size));
      return numbers;
    };
  }
  if (layout !== undefined) {
    const fields = layout.fields.map((field) => ({ name: field.name, offset: field.offset, read: readerOf(field) }));
    const blank: Record<string, unknown> = Object.fromEntries(fields.map(({ name }) => [name, null]));
    return (view, at, adopt) => {
      const value = { ...blank };
      for (const { name, offset, read } of fields) value[name] = read(view, at + offset, adopt);
      return value;
    };
  }
  if (!(type in destroyers)) return loaderOf(type);
  return (view, at, adopt) => {
    const id = view.getBigUint64(at, true);
    return id === 0n ? null : adopt(type, id);
  };
}
