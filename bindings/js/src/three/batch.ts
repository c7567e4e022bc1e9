/** The instances of a `BatchedMesh`, each with a geometry of its own. */

import { BufferAttribute, BufferGeometry, Vector4, type BatchedMesh } from "three";
import { isSameVersion, versionOf } from "./geometry.js";

export interface BatchedInstance {
  id: number;
  /** The same object until the batch's buffers are edited. */
  geometry: BufferGeometry;
  /** The number that its first triangle has in the batch. */
  firstTriangle: number;
}

type Range = ReturnType<BatchedMesh["getGeometryRangeAt"]>;

const extracted = new WeakMap<BatchedMesh, { version: unknown[]; shapes: Map<string, BufferGeometry> }>();

/** Those that were not deleted, hidden ones too. */
export function instancesOf(batch: BatchedMesh): BatchedInstance[] {
  const version = versionOf(batch.geometry);
  let known = extracted.get(batch);
  if (!known || !isSameVersion(known.version, version)) extracted.set(batch, (known = { version, shapes: new Map() }));

  const instances: BatchedInstance[] = [];
  for (let id = 0; id < batch.maxInstanceCount && instances.length < batch.instanceCount; id++) {
    const geometryId = geometryIdAt(batch, id);
    if (geometryId < 0) continue;
    const range = batch.getGeometryRangeAt(geometryId);
    // By its place, since older releases of three.js move a geometry without a new version.
    const key = `${geometryId} ${range.start} ${range.vertexStart}`;
    const geometry = known.shapes.get(key) ?? extract(batch.geometry, range);
    known.shapes.set(key, geometry);
    instances.push({ id, geometry, firstTriangle: Math.floor(range.start / 3) });
  }
  return instances;
}

/** Red, green, blue and alpha. */
export function batchedColorAt(batch: BatchedMesh, id: number): Vector4 {
  const color = new Vector4(1, 1, 1, 1);
  // Older releases of three.js throw if no colour was ever set.
  return Reflect.get(batch, "_colorsTexture") === null ? color : batch.getColorAt(id, color);
}

/** three.js lists no ids. For a deleted one it throws, and older releases give -1. */
function geometryIdAt(batch: BatchedMesh, id: number): number {
  try {
    return batch.getGeometryIdAt(id);
  } catch {
    return -1;
  }
}

/** It shares the batch's vertices. */
function extract({ attributes, index }: BufferGeometry, { vertexStart, vertexCount, start, count }: Range): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, { array, itemSize, normalized }] of Object.entries(attributes)) {
    const values = array.subarray(itemSize * vertexStart, itemSize * (vertexStart + vertexCount));
    geometry.setAttribute(name, new BufferAttribute(values, itemSize, normalized));
  }
  if (!index) return geometry;
  const corners = Uint32Array.from(index.array.subarray(start, start + count), (vertex) => vertex - vertexStart);
  return geometry.setIndex(new BufferAttribute(corners, 1));
}
