/** Walks and places objects in three.js's scene graph. */

import { Matrix4, Vector3, type BatchedMesh, type InstancedMesh, type Mesh, type Object3D, type Skeleton, type SkinnedMesh } from "three";
import { checkHas } from "../check.js";
import { KerfError } from "../error.js";

/** A shear below this share of the scale is an exporter's rounding. */
const LEAST_SHEAR = 1e-5;

/** The parents of the meshes that draw cloth. Each tells where in the world its cloth is held. */
export const clothAnchors = new WeakMap<Object3D, () => Vector3>();

const RIDERS = ["isLight", "isSprite", "isLine", "isLineSegments2", "isPoints"];

/** Whether a cut leaves it whole, with all that is below it. */
export function isRider(object: Object3D): boolean {
  return clothAnchors.has(object) || RIDERS.some((flag) => flag in object);
}

export function isMesh(object: Object3D): object is Mesh {
  // A wide line is a mesh too, whose geometry is one quad that a shader lays along it.
  return "isMesh" in object && !("isLineSegments2" in object);
}

export function isBatched(object: Object3D): object is BatchedMesh {
  return "isBatchedMesh" in object;
}

export function isSkinned(object: Object3D): object is SkinnedMesh {
  return "isSkinnedMesh" in object;
}

export function skeletonOf(mesh: SkinnedMesh): Skeleton {
  if ((mesh.skeleton as Skeleton | undefined)?.bones.length) return mesh.skeleton;
  throw new KerfError("invalidArgument", `${describe(mesh)} is a SkinnedMesh without a skeleton`);
}

export function isInstanced(object: Object3D): object is InstancedMesh {
  return "isInstancedMesh" in object;
}

/** Brings the world matrices of an object, its ancestors and its descendants up to date. */
export function updateMatrices(root: Object3D, path = "object"): void {
  checkHas(root, "isObject3D", path, "an Object3D");
  root.parent?.updateWorldMatrix(true, false);
  // Only this one of the two updates keeps a skinned mesh's `bindMatrixInverse`.
  root.updateMatrixWorld(true);
}

/** Whether it is a mesh that is on some layer, and no cloth. */
export function isPart(object: Object3D): object is Mesh {
  return isMesh(object) && object.layers.mask !== 0 && !(object.parent && clothAnchors.has(object.parent));
}

/** Whether some camera would draw it, if it and its ancestors are visible. */
export function isDrawn({ layers, material }: Mesh): boolean {
  return layers.mask !== 0 && [material].flat().some((it) => it.visible);
}

/** The meshes at and below `root` that are drawn when it is, but for those of riders. */
export function meshesOf(root: Object3D): Mesh[] {
  updateMatrices(root);
  const meshes: Mesh[] = [];
  const visit = (object: Object3D) => {
    if (isPart(object) && isDrawn(object)) meshes.push(object);
    for (const child of object.children) if (child.visible && !isRider(child)) visit(child);
  };
  visit(root);
  if (meshes.length > 0) return meshes;
  throw new KerfError("invalidArgument", `${describe(root)} has no visible mesh`);
}

/** Makes a mesh that stands in for another look as that one did on its `layers`. */
export function copyLooks(from: Mesh, to: Mesh, layers: number): void {
  const { name, castShadow, receiveShadow, renderOrder, customDepthMaterial, customDistanceMaterial } = from;
  Object.assign(to, { name, castShadow, receiveShadow, renderOrder, customDepthMaterial, customDistanceMaterial });
  to.userData = { ...from.userData };
  to.layers.mask = layers;
}

/** Position, rotation and scale could not hold a shear. */
export function setMatrix(object: Object3D, matrix: Matrix4): void {
  object.matrixAutoUpdate = false;
  object.matrix.copy(matrix);
}

/** Games hide things by scaling them to nothing. */
export function isFlat(matrix: Matrix4): boolean {
  return matrix.determinant() === 0;
}

/** The turn and the move of a matrix, without its scale, shear or mirror. */
export function rigidPart(matrix: Matrix4): Matrix4 {
  const rigid = new Matrix4();
  if (!isFlat(matrix)) {
    // Gram-Schmidt. Unlike `decompose`, it gives a frame that turns with a sheared matrix.
    const x = new Vector3().setFromMatrixColumn(matrix, 0).setLength(Math.sign(matrix.determinant()));
    const z = x.clone().cross(new Vector3().setFromMatrixColumn(matrix, 1)).normalize();
    rigid.makeBasis(x, z.clone().cross(x), z);
  }
  return rigid.copyPosition(matrix);
}

/** Puts an object at a place in the world, whatever its parent. */
export function placeInWorld(object: Object3D, world: Matrix4): void {
  object.matrix.copy(world);
  if (object.parent) {
    object.parent.updateWorldMatrix(true, false);
    object.matrix.premultiply(object.parent.matrixWorld.clone().invert());
  }
  object.matrix.decompose(object.position, object.quaternion, object.scale);
  // Position, rotation and scale cannot hold the shear that undoes a stretched parent.
  if (isSheared(object.matrix)) object.matrixAutoUpdate = false;
  object.updateMatrixWorld(true);
}

function isSheared(matrix: Matrix4): boolean {
  const axis = (at: number) => new Vector3().setFromMatrixColumn(matrix, at % 3).normalize();
  return [0, 1, 2].some((at) => Math.abs(axis(at).dot(axis(at + 1))) > LEAST_SHEAR);
}

export function describe(object: Object3D): string {
  return object.name ? JSON.stringify(object.name) : "the object";
}
