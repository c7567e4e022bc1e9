/** What three.js draws of a mesh: its geometry once, or one for each instance. */

import { Matrix4, Vector4, type BufferGeometry, type Mesh } from "three";
import type { KerfPoseDesc } from "../generated/api.js";
import { batchedColorAt, instancesOf } from "./batch.js";
import { isBatched, isInstanced, isSkinned, skeletonOf } from "./graph.js";

export interface Draw {
  mesh: Mesh;
  geometry: BufferGeometry;
  /** Its number in an `InstancedMesh` or a `BatchedMesh`. */
  instance: number | undefined;
  /** From the geometry's space to the mesh's. */
  matrix: Matrix4;
  /** The number that the geometry's first triangle has in the mesh's. */
  firstTriangle: number;
  /** False for an instance that its batch hides. */
  isVisible: boolean;
}

export function drawsOf(mesh: Mesh): Draw[] {
  if (isBatched(mesh)) {
    return instancesOf(mesh).map(({ id, ...shape }) =>
      ({ ...shape, mesh, instance: id, matrix: mesh.getMatrixAt(id, new Matrix4()), isVisible: mesh.getVisibleAt(id) }));
  }
  const whole = { mesh, geometry: mesh.geometry, firstTriangle: 0, isVisible: true };
  if (!isInstanced(mesh)) return [{ ...whole, instance: undefined, matrix: new Matrix4() }];
  return Array.from({ length: mesh.count }, (_, instance) =>
    ({ ...whole, instance, matrix: new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * instance) }));
}

/** From its geometry's space to the world. */
export function worldOf({ mesh, matrix }: Draw): Matrix4 {
  return mesh.matrixWorld.clone().multiply(matrix);
}

/** An instance's red, green, blue and alpha, unless they change nothing. */
export function tintOf({ mesh, instance = 0 }: Draw): Vector4 | undefined {
  const white = new Vector4(1, 1, 1, 1);
  if (isInstanced(mesh) && mesh.instanceColor) {
    const colors = mesh.instanceColor;
    return new Vector4(colors.getX(instance), colors.getY(instance), colors.getZ(instance), 1);
  }
  const color = isBatched(mesh) ? batchedColorAt(mesh, instance) : white;
  return color.equals(white) ? undefined : color;
}

export function deforms({ mesh }: Draw): boolean {
  return isSkinned(mesh) || mesh.morphTargetInfluences !== undefined || (isInstanced(mesh) && mesh.morphTexture !== null);
}

/** The pose that the GPU gives it, in its own space. */
export function poseOf(draw: Draw): KerfPoseDesc {
  const [{ mesh }, morphWeights] = [draw, morphWeightsOf(draw)];
  if (!isSkinned(mesh)) return { morphWeights };
  const { bones, boneInverses } = skeletonOf(mesh);
  const [matrices, matrix] = [new Float32Array(16 * bones.length), new Matrix4()];
  bones.forEach((bone, joint) => {
    matrix.multiplyMatrices(mesh.bindMatrixInverse, bone.matrixWorld);
    matrix.multiply(boneInverses[joint] as Matrix4).multiply(mesh.bindMatrix).toArray(matrices, 16 * joint);
  });
  return { matrices, morphWeights };
}

function morphWeightsOf({ mesh, geometry, instance = 0 }: Draw): number[] | undefined {
  if (!isInstanced(mesh) || !mesh.morphTexture) return mesh.morphTargetInfluences;
  const morphTargetInfluences = geometry.morphAttributes.position?.map(() => 0) ?? [];
  mesh.getMorphAt(instance, { morphTargetInfluences } as Mesh);
  return morphTargetInfluences;
}
