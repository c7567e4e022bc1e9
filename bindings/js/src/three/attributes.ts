/** A geometry's attributes as Kerf's vertex streams. */

import {
  BufferAttribute, Float16BufferAttribute, FloatType, InterleavedBufferAttribute, type AttributeGPUType, type BufferGeometry,
} from "three";
import type { Elements, TypedArray } from "../bulk.js";
import { KerfError } from "../error.js";
import type { KerfAttribute, KerfFormat, KerfMesh, KerfVertexStream } from "../generated/api.js";

export type AnyAttribute = BufferAttribute | InterleavedBufferAttribute;

const STANDARD: Record<string, readonly [KerfAttribute, number]> = {
  position: ["position", 0], normal: ["normal", 0], tangent: ["tangent", 0], color: ["color", 0],
  uv: ["uv", 0], uv1: ["uv", 1], uv2: ["uv", 2], uv3: ["uv", 3],
  skinIndex: ["joints", 0], skinWeight: ["weights", 0],
};
const NAMED = Object.entries(STANDARD);
const NORMALIZED: Record<string, KerfFormat> = {
  Int8Array: "snorm8", Uint8Array: "unorm8", Uint8ClampedArray: "unorm8",
  Int16Array: "snorm16", Uint16Array: "unorm16",
};
export const MORPHS = [["position", "morphPosition"], ["normal", "morphNormal"]] as const;

/** How an attribute's numbers are kept, and how a shader reads them. */
export interface Storage {
  Array: new (length: number) => TypedArray;
  gpuType: AttributeGPUType;
}

export const FLOATS: Storage = { Array: Float32Array, gpuType: FloatType };

/** What Kerf's numbered attributes stand for in one geometry. */
export interface Naming {
  /** The names of the `custom` sets, which hold floats. */
  custom: string[];
  /** The `label` sets, which hold integers. */
  labels: (Storage & { name: string })[];
  /** The set of its first morph target. */
  firstMorph: number;
  morphCount: number;
}

export function nameAttributes(geometry: BufferGeometry, firstMorph = 0): Naming {
  const morphCount = geometry.morphAttributes.position?.length ?? 0;
  const naming: Naming = { custom: [], labels: [], firstMorph, morphCount };
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    if (Object.hasOwn(STANDARD, name) || "isInstancedBufferAttribute" in attribute) continue;
    const storage = storageOf(attribute);
    if (storage === FLOATS) naming.custom.push(name);
    else naming.labels.push({ name, ...storage });
  }
  return naming;
}

/** For a mesh that came from no geometry: `custom0`, `label0` and so on. */
export function nameSets(mesh: KerfMesh): Naming {
  const naming: Naming = { custom: [], labels: [], firstMorph: 0, morphCount: 0 };
  const attributes = mesh.getAttributes();
  const countOf = (...kinds: KerfAttribute[]) => Math.max(0, ...attributes.map((it) => (kinds.includes(it.attribute) ? it.set + 1 : 0)));
  for (let set = 0; set < countOf("custom"); set++) naming.custom.push(`custom${set}`);
  for (let set = 0; set < countOf("label"); set++) naming.labels.push({ name: `label${set}`, Array: Int32Array, gpuType: FloatType });
  return { ...naming, morphCount: countOf("morphPosition", "morphNormal") };
}

/** Integers stay as they are, and all else becomes floats. */
function storageOf(attribute: AnyAttribute): Storage {
  const { data, format } = elementsOf(attribute);
  if (format !== undefined || data[Symbol.toStringTag].startsWith("Float")) return FLOATS;
  return { Array: data.constructor as Storage["Array"], gpuType: "gpuType" in attribute ? attribute.gpuType : FloatType };
}

export function createAttribute(count: number, width: number, { Array, gpuType } = FLOATS): BufferAttribute {
  return Object.assign(new BufferAttribute(new Array(count * width), width), { gpuType });
}

/** `count` vertices, each a copy of the one that `origin` names. */
export function gather(
  from: AnyAttribute, count: number, origin: (vertex: number) => number, storage = storageOf(from),
): BufferAttribute {
  const values = createAttribute(count, from.itemSize, storage);
  for (let vertex = 0; vertex < count; vertex++) {
    for (let at = 0; at < from.itemSize; at++) values.setComponent(vertex, at, from.getComponent(origin(vertex), at));
  }
  return values;
}

/** The name in three.js of an attribute that is no morph target. */
export function nameOf(attribute: KerfAttribute, set: number, naming: Naming): string | undefined {
  if (attribute === "custom") return naming.custom[set];
  if (attribute === "label") return naming.labels[set]?.name;
  return NAMED.find((entry) => entry[1][0] === attribute && entry[1][1] === set)?.[0];
}

/** An attribute as it lies in memory: interleaved, quantised or not. */
export function elementsOf(attribute: AnyAttribute): Elements {
  const { array, itemSize: components, count } = attribute;
  const packing = attribute.normalized ? NORMALIZED[array[Symbol.toStringTag]] : undefined;
  // Older releases of three.js keep halves in integers.
  const format = attribute instanceof Float16BufferAttribute && array instanceof Uint16Array ? "f16" : packing;
  if (!(attribute instanceof InterleavedBufferAttribute)) return { data: array, components, count, format };
  const stride = attribute.data.stride * array.BYTES_PER_ELEMENT;
  return { data: array.subarray(attribute.offset), components, count, format, stride };
}

export function streamsOf(
  geometry: BufferGeometry, naming: Naming, wants: (name: string) => boolean,
): KerfVertexStream[] {
  const streams: KerfVertexStream[] = [];
  const add = (name: string, attribute: KerfAttribute, set: number) => {
    const values = geometry.attributes[name];
    if (values && wants(name)) streams.push({ attribute, set, stream: elementsOf(values) });
  };
  for (const [name, [attribute, set]] of NAMED) add(name, attribute, set);
  naming.custom.forEach((name, set) => add(name, "custom", set));
  naming.labels.forEach(({ name }, set) => add(name, "label", set));
  for (const [name, attribute] of MORPHS) {
    const base = geometry.attributes[name];
    if (!base || !wants(name) || !wants("morphs")) continue;
    geometry.morphAttributes[name]?.forEach((target, index) => {
      const stream = geometry.morphTargetsRelative ? elementsOf(target) : difference(target, base);
      streams.push({ attribute, set: naming.firstMorph + index, stream });
    });
  }
  return streams;
}

/** Kerf's morph targets are relative. */
function difference(target: AnyAttribute, base: AnyAttribute): Elements {
  if (target.count !== base.count) {
    throw new KerfError("invalidArgument", `a morph target has ${target.count} vertices, not ${base.count}`);
  }
  const offset = (_: number, at: number) => {
    const [vertex, axis] = [Math.floor(at / 3), at % 3];
    return target.getComponent(vertex, axis) - base.getComponent(vertex, axis);
  };
  return { data: new Float32Array(3 * base.count).map(offset), components: 3 };
}
