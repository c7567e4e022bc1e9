/** Copies between `BufferGeometry` and Kerf's meshes. */

import { Box3, BufferAttribute, BufferGeometry, Sphere, type Mesh } from "three";
import { checkHas } from "../check.js";
import { KerfError, mismatch } from "../error.js";
import {
  KerfMesh, type KerfBounds, type KerfContext, type KerfPoseDesc, type KerfSection, type KerfVertexBuffer, type KerfWinding,
} from "../generated/api.js";
import { checkContext } from "./arguments.js";
import {
  createAttribute, elementsOf, FLOATS, MORPHS, nameAttributes, nameOf, nameSets, streamsOf, type AnyAttribute, type Naming,
} from "./attributes.js";
import { isSkinned } from "./graph.js";

export type Section = Omit<KerfSection, "baseVertex">;

interface Upload {
  /** Names the geometry in a message. */
  name?: string | undefined;
  /** Which attributes to take; `morphs` stands for the morph targets. Default: all. */
  wants?: (name: string) => boolean;
  /** The triangles to take. Default: the draw range, as one section. */
  sections?: Section[];
  winding?: KerfWinding;
  naming?: Naming;
}

const JOINTS = { ...FLOATS, Array: Uint16Array };
const MAX_SHORT_INDEX = 65534;

/** Copies a geometry, for Kerf's own calls. Each group becomes a section, whose material is its `materialIndex`. */
export function toKerfMesh(kerf: KerfContext, geometry: BufferGeometry): KerfMesh {
  checkContext(kerf);
  checkHas(geometry, "isBufferGeometry", "geometry", "a BufferGeometry");
  return upload(kerf, geometry, { sections: sectionsOf(geometry, true) });
}

/**
 * Copies one of Kerf's meshes, with a group for each section that has triangles. Attributes of your
 * own get their names from `source`, the geometry that it came of; or else `custom0`, `label0` and so on.
 */
export function toGeometry(mesh: KerfMesh, source?: BufferGeometry): BufferGeometry {
  if (!(mesh instanceof KerfMesh)) throw mismatch("mesh", "a KerfMesh", mesh);
  if (source === undefined) return download(mesh, nameSets(mesh));
  checkHas(source, "isBufferGeometry", "source", "a BufferGeometry");
  return download(mesh, nameAttributes(source));
}

export function upload(kerf: KerfContext, geometry: BufferGeometry, options: Upload): KerfMesh {
  const name = options.name || geometry.name;
  const subject = name ? `the geometry of ${JSON.stringify(name)}` : "the geometry";
  const { index, attributes: { position } } = geometry;
  if (!position) throw new KerfError("invalidArgument", `${subject} has no position attribute`);
  try {
    const { naming = nameAttributes(geometry), wants = () => true, sections = sectionsOf(geometry, false), winding } = options;
    const isWhole = ({ indexCount, material, isCap }: Section) => indexCount === (index ?? position).count && material === 0 && !isCap;
    return kerf.createMesh({
      streams: streamsOf(geometry, naming, wants),
      indices: index ? elementsOf(index) : undefined,
      // Without sections Kerf is spared a pass over the indices.
      sections: sections.length === 1 && sections.every(isWhole) ? undefined : sections,
      winding,
    });
  } catch (cause) {
    if (!(cause instanceof KerfError)) throw cause;
    throw new KerfError(cause.status, `${subject}: ${cause.message}`, { cause });
  }
}

/** Copies what gives a mesh's geometry its shape, and any further attributes. */
export function uploadShape(
  kerf: KerfContext, { mesh, geometry }: { mesh: Mesh; geometry: BufferGeometry }, further: string[] = [], options: Upload = {},
): KerfMesh {
  const names = ["position", "morphs", ...further, ...(isSkinned(mesh) ? ["skinIndex", "skinWeight"] : [])];
  return upload(kerf, geometry, { ...options, name: mesh.name, wants: (name) => names.includes(name) });
}

/** The groups, within the draw range and in whole triangles. A mesh with one material uses none, and draws one section. */
export function sectionsOf(geometry: BufferGeometry, usesGroups: boolean): Section[] {
  const { drawRange, userData, index, attributes: { position } } = geometry;
  const total = (index ?? position)?.count ?? 0;
  const hasGroups = usesGroups && geometry.groups.length > 0;
  const groups = hasGroups ? geometry.groups : [{ start: 0, count: total, materialIndex: 0 }];
  return groups.map(({ start, count, materialIndex: material = 0 }) => {
    const firstIndex = Math.min(Math.max(start, drawRange.start), total);
    const end = Math.min(start + count, drawRange.start + drawRange.count, total);
    const indexCount = Math.max(end - firstIndex - ((end - firstIndex) % 3), 0);
    return { firstIndex, indexCount, material, isCap: userData["capMaterialIndex"] === material };
  });
}

/** With a pose it is frozen in that, without joints or morph targets. */
export function download(mesh: KerfMesh, naming: Naming, pose?: KerfPoseDesc): BufferGeometry {
  const { vertexCount, indexCount, bounds } = mesh.getInfo();
  const geometry = new BufferGeometry();
  const buffers: KerfVertexBuffer[] = [];
  for (const { attribute, set, components } of mesh.getAttributes()) {
    const morphed = MORPHS.find(([, kind]) => kind === attribute)?.[0];
    if (pose && (morphed || attribute === "joints" || attribute === "weights")) continue;
    let values: BufferAttribute | undefined;
    if (morphed) {
      // A piece leaves out the targets that do not move it, and three.js wants them all.
      const all = () => Array.from({ length: naming.morphCount }, () => createAttribute(vertexCount, 3));
      values = (geometry.morphAttributes[morphed] ??= all())[set - naming.firstMorph] as BufferAttribute;
      geometry.morphTargetsRelative = true;
    } else {
      const name = nameOf(attribute, set, naming);
      const storage = attribute === "joints" ? JOINTS : naming.labels.find((it) => it.name === name);
      if (name !== undefined) geometry.setAttribute(name, (values = createAttribute(vertexCount, components, storage)));
    }
    if (values) buffers.push({ attribute, set, buffer: elementsOf(values) });
  }
  if (pose) mesh.readPosedVertices(pose, buffers);
  else mesh.readVertices(buffers);
  padSkin(geometry);

  const indices = vertexCount > MAX_SHORT_INDEX ? new Uint32Array(indexCount) : new Uint16Array(indexCount);
  mesh.readIndices(indices);
  geometry.setIndex(new BufferAttribute(indices, 1));
  for (const { firstIndex, indexCount: count, material, isCap } of mesh.getSections()) {
    if (count > 0) geometry.addGroup(firstIndex, count, material);
    if (isCap) geometry.userData["capMaterialIndex"] = material;
  }
  if (!pose && !geometry.morphTargetsRelative) setBounds(geometry, bounds);
  return geometry;
}

/** An attachment may come with one joint for each vertex, and three.js reads four. */
function padSkin(geometry: BufferGeometry): void {
  for (const [name, Array] of [["skinIndex", Uint16Array], ["skinWeight", Float32Array]] as const) {
    const short = geometry.attributes[name];
    if (!short || short.itemSize >= 4) continue;
    const full = new BufferAttribute(new Array(4 * short.count), 4);
    for (let vertex = 0; vertex < short.count; vertex++) {
      for (let at = 0; at < short.itemSize; at++) full.setComponent(vertex, at, short.getComponent(vertex, at));
    }
    geometry.setAttribute(name, full);
  }
}

/** Changes when the geometry's triangles, morph targets or these attributes are edited. */
export function versionOf(geometry: BufferGeometry, names = Object.keys(geometry.attributes)): unknown[] {
  const { attributes, morphAttributes, index } = geometry;
  // It holds the attributes themselves, since one that replaces another may have the same version.
  const stamp = (attribute?: AnyAttribute | null) =>
    attribute ? [attribute, attribute.count, ("data" in attribute ? attribute.data : attribute).version] : [];
  return [index, ...names.map((name) => attributes[name]), ...(morphAttributes.position ?? [])].flatMap(stamp);
}

export function isSameVersion(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((it, at) => it === b[at]);
}

/** Spares three.js a pass over the vertices. */
export function setBounds(geometry: BufferGeometry, { min, max }: KerfBounds): void {
  const box = (geometry.boundingBox ??= new Box3());
  box.min.fromArray(min);
  box.max.fromArray(max);
  box.getBoundingSphere((geometry.boundingSphere ??= new Sphere()));
}
