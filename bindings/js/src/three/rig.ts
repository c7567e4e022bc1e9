/** The joints and morph targets of all an object's meshes, as one pose. */

import { Euler, Matrix4, Skeleton, Vector3, type Bone, type Mesh, type Object3D, type SkinnedMesh } from "three";
import { KerfError } from "../error.js";
import { KERF_NO_JOINT, type KerfPart, type KerfPoseDesc } from "../generated/api.js";
import { describe, isSkinned, rigidPart, skeletonOf } from "./graph.js";

interface Joint {
  bone: Object3D;
  /** From the bind space to the bone's. */
  inverse: Matrix4;
}

/** How far matrices that an exporter has rounded may differ, as a share of their largest number. */
const ROUNDING = 1e-4;
const IDENTITY = new Matrix4();

/**
 * three.js gives each skinned mesh a bind space of its own, and a compound has one for all. That
 * one is the object's frame without its scale, so that lengths are the world's.
 */
export class Rig {
  readonly joints: Joint[] = [];
  /** From the bind space to the root's own. */
  readonly toRoot: Matrix4;
  readonly #root: Object3D;
  readonly #fromWorld: Matrix4;
  readonly #morphed: Mesh[] = [];

  constructor(root: Object3D) {
    this.#root = root;
    const frame = rigidPart(root.matrixWorld);
    this.toRoot = root.matrixWorld.clone().invert().multiply(frame);
    this.#fromWorld = frame.invert();
  }

  get morphCount(): number {
    return this.#morphed.reduce((sum, mesh) => sum + morphCountOf(mesh), 0);
  }

  get isEmpty(): boolean {
    return this.joints.length === 0 && this.#morphed.length === 0;
  }

  /** Numbers a mesh's morph targets after all that came before. */
  addMorphs(mesh: Mesh): void {
    this.#morphed.push(mesh);
  }

  /** How a mesh that is drawn at `world` joins the compound. Add the skinned ones first. */
  place(mesh: Mesh, world: Matrix4): KerfPart {
    if (isSkinned(mesh)) {
      const { transform, jointMap } = this.placeSkinned(mesh);
      return { transform: transform.elements, jointMap };
    }
    if (this.joints.length === 0) return { transform: this.toBindSpace(world).elements };
    let joint = this.#nearestJoint(mesh);
    if (joint < 0) joint = this.joints.push({ bone: this.#root, inverse: this.toRoot }) - 1;
    const transform = this.#skinning(joint).invert().multiply(world).elements;
    return { transform, isAttached: true, joint };
  }

  toBindSpace(world: Matrix4): Matrix4 {
    return world.clone().premultiply(this.#fromWorld);
  }

  parents(): number[] {
    return this.joints.map(({ bone }, joint) => {
      const twin = this.#jointOf(bone);
      const parent = twin < joint ? twin : this.#nearestJoint(bone.parent);
      return parent < 0 ? KERF_NO_JOINT : parent;
    });
  }

  /** The pose as the bones now stand, in a space that lies at `frame` in the world. */
  pose(frame: Matrix4): KerfPoseDesc {
    const [fromWorld, matrix] = [frame.clone().invert(), new Matrix4()];
    const matrices = new Float32Array(16 * this.joints.length);
    this.joints.forEach(({ bone, inverse }, joint) => {
      matrix.multiplyMatrices(fromWorld, bone.matrixWorld).multiply(inverse).toArray(matrices, 16 * joint);
    });
    const weights = (mesh: Mesh) =>
      Array.from({ length: morphCountOf(mesh) }, (_, at) => mesh.morphTargetInfluences?.[at] ?? 0);
    return { matrices, morphWeights: this.#morphed.flatMap(weights) };
  }

  /** Skins a piece's meshes by the object's own bones. */
  createSkeleton(): Skeleton {
    return new Skeleton(this.joints.map((it) => it.bone as Bone), this.joints.map((it) => it.inverse));
  }

  /** From a skinned mesh's space to the bind space, and the joint for each of its bones. */
  placeSkinned(mesh: SkinnedMesh): { transform: Matrix4; jointMap?: number[] } {
    const { bones, boneInverses } = skeletonOf(mesh);
    if (!isNear(mesh.matrixWorld.clone().multiply(mesh.bindMatrixInverse), IDENTITY)) {
      throw new KerfError("invalidArgument", `${describe(mesh)} has moved away from its skeleton in the detached bind mode`);
    }
    const bound = bones.map((bone, at) => {
      // The bones need not be below the object.
      bone.updateWorldMatrix(true, false);
      return { bone, inverse: (boneInverses[at] ?? IDENTITY).clone().multiply(mesh.bindMatrix) };
    });
    const transform = this.#findBindSpace(mesh, bound);
    const back = transform.clone().invert();
    const jointMap = bound.map(({ bone, inverse }) => {
      inverse.multiply(back);
      // Meshes that were bound in different poses share a bone, and not a joint.
      const known = this.joints.findIndex((it) => it.bone === bone && isNear(it.inverse, inverse));
      return known >= 0 ? known : this.joints.push({ bone, inverse }) - 1;
    });
    return { transform, jointMap };
  }

  /** From a skinned mesh's vertices to the bind space. */
  #findBindSpace(mesh: SkinnedMesh, bound: Joint[]): Matrix4 {
    for (const { bone, inverse } of bound) {
      const shared = this.joints[this.#jointOf(bone)];
      if (shared) return shared.inverse.clone().invert().multiply(inverse);
    }
    const [first = IDENTITY, ...rest] = bound.map(({ bone, inverse }) =>
      this.#fromWorld.clone().multiply(bone.matrixWorld).multiply(inverse));
    if (rest.every((other) => isNear(other, first))) return first;
    // It is not in its bind pose. Exporters leave a change of unit and of up axis in the bones.
    const unskinned = this.#fromWorld.clone().multiply(mesh.matrixWorld);
    const back = unskinned.clone().invert();
    const scale = Math.cbrt(Math.abs(first.determinant() * back.determinant())) || 1;
    const turn = commonQuarterTurns([first, ...rest].map((matrix) => matrix.premultiply(back)));
    return unskinned.multiply(turn).scale(new Vector3(scale, scale, scale));
  }

  #skinning(joint: number): Matrix4 {
    const { bone, inverse } = this.joints[joint] as Joint;
    return bone.matrixWorld.clone().multiply(inverse);
  }

  #jointOf(bone: Object3D): number {
    return this.joints.findIndex((it) => it.bone === bone);
  }

  #nearestJoint(start: Object3D | null): number {
    for (let at = start; at; at = at.parent) {
      const joint = this.#jointOf(at);
      if (joint >= 0) return joint;
    }
    return -1;
  }
}

/** Of the rotations that take axes to axes, the one that agrees best with some matrices. */
function commonQuarterTurns(matrices: Matrix4[]): Matrix4 {
  const angles = [0, 1, 2, 3].map((quarters) => (quarters * Math.PI) / 2);
  const turns = angles.flatMap((x) => angles.flatMap((y) => angles.map((z) => new Matrix4().makeRotationFromEuler(new Euler(x, y, z)))));
  const rotations = matrices.map((matrix) => new Matrix4().extractRotation(matrix));
  const agreement = ({ elements }: Matrix4) =>
    rotations.reduce((total, rotation) => rotation.elements.reduce((sum, value, at) => sum + value * (elements[at] ?? 0), total), 0);
  const scores = turns.map(agreement);
  const best = turns[scores.indexOf(Math.max(...scores))] ?? IDENTITY;
  return new Matrix4().fromArray(best.elements.map(Math.round));
}

function morphCountOf(mesh: Mesh): number {
  return mesh.geometry.morphAttributes.position?.length ?? 0;
}

function isNear(a: Matrix4, b: Matrix4): boolean {
  const allowed = ROUNDING * Math.max(...a.elements.map(Math.abs));
  return a.elements.every((value, at) => Math.abs(value - (b.elements[at] ?? 0)) <= allowed);
}
