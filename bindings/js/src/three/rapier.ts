/** Bodies and colliders for Rapier, which the program passes in: this package does not import it. */

import { Vector3, type QuaternionLike, type Vector3Like } from "three";
import { checkArray, checkHas } from "../check.js";
import { KerfError } from "../error.js";
import type { Collider } from "./colliders.js";
import type { Cuttable } from "./cuttable.js";
import { feetOf, isRound } from "./feet.js";

interface Placed<Self> {
  setTranslation(x: number, y: number, z: number): Self;
  setRotation(rotation: QuaternionLike): Self;
}

interface BodyDesc<Self> extends Placed<Self> {
  setLinvel(x: number, y: number, z: number): Self;
  setAngvel(velocity: Vector3Like): Self;
  setAdditionalMassProperties(mass: number, center: Vector3Like, inertia: Vector3Like, frame: QuaternionLike): Self;
}

interface ColliderDesc<Self> extends Placed<Self> {
  setDensity(density: number): Self;
}

/** What is used of the module `@dimforge/rapier3d`. */
export interface Rapier<B, C> {
  RigidBodyDesc: { dynamic(): B };
  ColliderDesc: {
    convexHull(vertices: Float32Array): C | null;
    trimesh(vertices: Float32Array, indices: Uint32Array): C;
  };
}

/** What is used of its `World`. */
export interface RapierWorld<B, C, Body, Made> {
  createRigidBody(desc: B): Body;
  createCollider(desc: C, parent?: NoInfer<Body>): Made;
}

/** What is used of its `RigidBody`. */
export interface Motion {
  velocityAtPoint(point: Vector3Like): Vector3Like;
  angvel(): Vector3Like;
  isValid?(): boolean;
}

/**
 * Makes a dynamic body with a piece's hulls, mass and inertia. With `parent`, the body that it was
 * cut from, it goes on as it moved there.
 */
export function createRapierBody<B extends BodyDesc<B>, C extends ColliderDesc<C>, Body>(
  rapier: Rapier<B, C>, world: RapierWorld<B, C, Body, unknown>, piece: Cuttable, parent?: Motion,
): Body {
  checkRapier(rapier, world);
  checkHas(piece, "getRigidBody", "piece", "a Cuttable");
  if (parent !== undefined) checkHas(parent, "velocityAtPoint", "parent", "a RigidBody of Rapier's");
  // Rapier would trap.
  if (parent?.isValid?.() === false) throw new KerfError("staleHandle", "parent was removed: make its pieces' bodies first");
  const { position, quaternion, mass, center, principalMoments, principalRotation, hulls } = piece.getRigidBody();
  const desc = rapier.RigidBodyDesc.dynamic()
    .setTranslation(...position.toArray())
    .setRotation(quaternion)
    .setAdditionalMassProperties(mass, center, principalMoments, principalRotation);
  if (parent) {
    const { x, y, z } = parent.velocityAtPoint(center.clone().applyQuaternion(quaternion).add(position));
    desc.setLinvel(x, y, z).setAngvel(new Vector3().copy(parent.angvel()));
  }
  const body = world.createRigidBody(desc);
  for (const vertices of hulls.flatMap((hull) => [hull.vertices, ...feetOf(hull)])) {
    const hull = rapier.ColliderDesc.convexHull(vertices);
    // The mass is the mesh's, and not that of the hulls around it.
    if (hull) world.createCollider(hull.setDensity(0), body);
  }
  return body;
}

/** Makes fixed colliders of what `createColliders` gave. */
export function createRapierColliders<B, C extends ColliderDesc<C>, Body, Made>(
  rapier: Rapier<B, C>, world: RapierWorld<B, C, Body, Made>, colliders: readonly Collider[],
): Made[] {
  checkRapier(rapier, world);
  checkArray(colliders, "colliders", "the result of createColliders");
  colliders.forEach((collider, at) => checkHas(collider, "quaternion", `colliders[${at}]`, "a Collider of createColliders"));
  return colliders.map(({ vertices, indices, faces, isConvex, position, quaternion }) => {
    // Debris may lie anywhere on a round face, where only triangles give it steady contacts.
    const isHull = isConvex && !faces.some(isRound);
    const desc = (isHull && rapier.ColliderDesc.convexHull(vertices)) || rapier.ColliderDesc.trimesh(vertices, indices);
    return world.createCollider(desc.setTranslation(...position.toArray()).setRotation(quaternion));
  });
}

function checkRapier(rapier: unknown, world: unknown): void {
  checkHas(rapier, "RigidBodyDesc", "rapier", "the module of Rapier");
  checkHas(world, "createRigidBody", "world", "a World of Rapier's");
}
