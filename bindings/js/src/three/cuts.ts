/** The options of cuts in three.js's types, and cuts of a bare geometry. */

import { Matrix4, Quaternion, Vector3, type BufferGeometry, type Plane, type QuaternionLike, type Vector3Like } from "three";
import { checkArray, checkFields, fieldsOf } from "../check.js";
import type { KerfCarveDesc, KerfContext, KerfCut, KerfFractureDesc, KerfMesh, KerfSliceDesc } from "../generated/api.js";
import { toKerfPlane, toQuaternion, toVector } from "./arguments.js";
import { toGeometry, toKerfMesh } from "./geometry.js";
import { scoped } from "./scope.js";

const FILLED = ["plane", "blade", "transform", "pose", "hulls", "capMaterial"] as const;

/** The fields of `KerfSliceDesc` that this layer does not fill itself. */
export type SliceOptions = Omit<KerfSliceDesc, (typeof FILLED)[number]>;

export interface FractureOptions extends Omit<KerfFractureDesc, "impact" | "points" | "slice"> {
  impact?: Vector3Like | undefined;
  /** One for each cell, in place of scattered ones. */
  points?: readonly Vector3Like[] | undefined;
  slice?: SliceOptions | undefined;
}

export interface CarveOptions extends Omit<KerfCarveDesc, "placement" | "slice"> {
  /** The tool's middle. */
  position: Vector3Like;
  quaternion?: QuaternionLike | undefined;
  /** Its width, or that along each of its axes. Default 1. */
  size?: number | Vector3Like | undefined;
  slice?: SliceOptions | undefined;
}

const DEFAULT_CELLS = 16;

/** `own` has the fields that the caller fills, and its defaults. */
export function sliceDesc(options: SliceOptions, own: KerfSliceDesc, path = "options"): KerfSliceDesc {
  checkFields(options, fieldsOf("KerfSliceDesc", FILLED), path);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { capFlipBitangent: true, ...own, ...Object.fromEntries(given) };
}

/** `toOwn` takes places to the space in which Kerf wants them. */
export function fractureDesc(options: FractureOptions, own: KerfSliceDesc, toOwn = new Matrix4()): KerfFractureDesc {
  checkFields(options, fieldsOf("KerfFractureDesc"));
  const { impact, points, cellCount = points ? 0 : DEFAULT_CELLS, slice = {} } = options;
  const place = (point: Vector3Like, name: string) => toVector(point, `options.${name}`).applyMatrix4(toOwn).toArray();
  if (points !== undefined) checkArray(points, "options.points", "an array of Vector3");
  const data = points && new Float64Array(points.flatMap((point, at) => place(point, `points[${at}]`)));
  return {
    ...options,
    cellCount,
    impact: impact === undefined ? undefined : place(impact, "impact"),
    points: data && { data, components: 3 },
    slice: sliceDesc(slice, own, "options.slice"),
  };
}

export function carveDesc(options: CarveOptions, own: KerfSliceDesc): KerfCarveDesc {
  checkFields(options, ["position", "quaternion", "size", ...fieldsOf("KerfCarveDesc", ["placement"])]);
  const { position, quaternion = new Quaternion(), size = 1, slice = {}, ...rest } = options;
  const placement = new Matrix4().compose(
    toVector(position, "options.position"),
    toQuaternion(quaternion, "options.quaternion"),
    toVector(typeof size === "number" ? new Vector3().setScalar(size) : size, "options.size"),
  );
  const tool = rest.tool ?? (rest.hull ? "hull" : "sphere");
  return { ...rest, tool, placement: placement.elements, slice: sliceDesc(slice, own, "options.slice") };
}

/** A tool that takes everything makes no piece either, but has all of the mesh behind it. */
export function isMiss(cut: KerfCut, isCarving: boolean): boolean {
  const { pieceCount, droppedPieceCount, side } = cut.getInfo();
  return pieceCount + droppedPieceCount === 0 && !(isCarving && side === "back");
}

/** Gives the halves, the front one first; or null if the plane misses. */
export function sliceGeometry(
  kerf: KerfContext, geometry: BufferGeometry, plane: Plane, options: SliceOptions = {},
): BufferGeometry[] | null {
  return cutGeometry(kerf, geometry, (mesh, own) => mesh.slice(sliceDesc(options, { ...own, plane: toKerfPlane(plane) })));
}

/** Gives the shards, 16 by default; or null if a local hit misses. */
export function fractureGeometry(kerf: KerfContext, geometry: BufferGeometry, options: FractureOptions = {}): BufferGeometry[] | null {
  // A geometry has no place for hulls.
  return cutGeometry(kerf, geometry, (mesh, own) => mesh.fracture({ ...fractureDesc(options, own), maxHulls: 0 }));
}

/** Gives what is left, the largest first; or null if the tool misses. */
export function carveGeometry(kerf: KerfContext, geometry: BufferGeometry, options: CarveOptions): BufferGeometry[] | null {
  return cutGeometry(kerf, geometry, (mesh, own) => mesh.carve(carveDesc(options, own)), true);
}

/** Caps get the material after the geometry's last, and later cuts add to it. */
function cutGeometry(
  kerf: KerfContext, geometry: BufferGeometry, make: (mesh: KerfMesh, own: KerfSliceDesc) => KerfCut, isCarving = false,
): BufferGeometry[] | null {
  return scoped((keep) => {
    const mesh = keep(toKerfMesh(kerf, geometry));
    const last = geometry.groups.reduce((most, group) => Math.max(most, group.materialIndex ?? 0), 0);
    const capMaterial = (geometry.userData["capMaterialIndex"] as number | undefined) ?? last + 1;
    const cut = keep(make(mesh, { capMaterial }));
    if (isMiss(cut, isCarving)) return null;
    return Array.from({ length: cut.getInfo().pieceCount }, (_, piece) => toGeometry(keep(cut.getPieceMesh(piece)), geometry));
  });
}
