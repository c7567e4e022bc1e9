// Generated characters and instances.

import {
  BatchedMesh, Bone, BoxGeometry, CylinderGeometry, Float32BufferAttribute, Group, InstancedMesh, MathUtils, Matrix4, Mesh,
  Skeleton, SkinnedMesh, Uint16BufferAttribute,
} from "three";

/** Skins a shape to two bones, which meet at Y = 1. */
export function skin(geometry, bones) {
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, at) => MathUtils.smoothstep(position.getY(at), 0.8, 1.2));
  geometry.setAttribute("skinIndex", new Uint16BufferAttribute(shares.flatMap(() => [0, 1, 0, 0]), 4));
  geometry.setAttribute("skinWeight", new Float32BufferAttribute(shares.flatMap((share) => [1 - share, share, 0, 0]), 4));
  const mesh = new SkinnedMesh(geometry);
  mesh.bind(new Skeleton(bones));
  return mesh;
}

/** A limb from Y = 0 to 2, of radius 0.2. */
export function createLimb() {
  const [lower, upper] = [new Bone(), new Bone()];
  upper.position.y = 1;
  const figure = new Group().add(lower.add(upper));
  figure.updateMatrixWorld(true);
  const mesh = skin(new CylinderGeometry(0.2, 0.2, 2, 16, 20).translate(0, 1, 0), [lower, upper]);
  return { figure: figure.add(mesh), mesh, lower, upper };
}

/** Instance 0 is a unit cube at X = -2; 1 is deleted; 2 is a hidden cube; and 3 is a post of 0.5 by 2 by 0.5, at X = 2. */
export function createBatch(isIndexed = true) {
  const batch = new BatchedMesh(9, 300, 300);
  const shapes = [new BoxGeometry(), new BoxGeometry(0.5, 2, 0.5)].map((shape) => (isIndexed ? shape : shape.toNonIndexed()));
  // Each has room to spare.
  const [cube, post] = shapes.map((shape) => batch.addGeometry(shape, 60, 60));
  for (const [shape, x] of [[cube, -2], [post, -1], [cube, 0], [post, 2]]) {
    batch.setMatrixAt(batch.addInstance(shape), new Matrix4().makeTranslation(x, 0, 0));
  }
  batch.deleteInstance(1);
  batch.setVisibleAt(2, false);
  return batch;
}

/** Two instances of a unit cube, of which a morph target swells the second to 1.5. */
export function createSwelling() {
  const shape = new BoxGeometry();
  shape.morphAttributes.position = [new BoxGeometry(2, 2, 2).attributes.position];
  const [copies, weights] = [new InstancedMesh(shape, undefined, 2), new Mesh(shape)];
  for (const at of [0, 1]) {
    weights.morphTargetInfluences[0] = at / 2;
    copies.setMorphAt(at, weights);
    copies.setMatrixAt(at, new Matrix4().makeTranslation(3 * at - 1.5, 0, 0));
  }
  return copies;
}
