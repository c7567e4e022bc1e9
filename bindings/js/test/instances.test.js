// Cuts and colliders of an InstancedMesh and a BatchedMesh.

import assert from "node:assert/strict";
import { createColliders, Cuttable } from "kerf/three";
import * as THREE from "three";
import { createBatch, createLimb, createSwelling } from "./figures.js";
import { assertRefused, kerfTest } from "./instance.js";
import { assertNear, drawnTriangles, isClosed, volumeOf } from "./oracles.js";

const { BoxGeometry, Color, InstancedMesh, Matrix4, Vector3 } = THREE;
const level = (y) => new THREE.Plane(new Vector3(0, 1, 0), -y);
const boundsOf = (object) => new THREE.Box3().setFromPoints(drawnTriangles(object).flat());
const middleOf = (object) => boundsOf(object).getCenter(new Vector3());

function colorOf(mesh) {
  return mesh.instanceColor ? new Color().fromArray(mesh.instanceColor.array).getHex() : 0xffffff;
}

kerfTest("pieces keep their instance's colour, attributes and shadows' materials", (kerf, keep) => {
  const [copies, colors] = [new InstancedMesh(new BoxGeometry(), undefined, 3), [0x0000ff, 0xff0000, 0x00ff00]];
  colors.forEach((color, at) => {
    copies.setColorAt(at, new Color(color));
    // The first is hidden, by a scale of zero.
    copies.setMatrixAt(at, new Matrix4().makeScale(at, at, at).setPosition(5 * at, 0, 0));
  });
  copies.geometry.setAttribute("wear", new THREE.InstancedBufferAttribute(Float32Array.of(10, 11, 12), 1));
  copies.customDepthMaterial = new THREE.MeshDepthMaterial();
  const pieces = keep(Cuttable.from(kerf, copies).slice(level(0)));
  assert.equal(pieces.length, 4);
  for (const { object: { children: [mesh] } } of pieces) {
    const [instance, { position, wear }] = [Math.round(middleOf(mesh).x / 5), mesh.geometry.attributes];
    assert.equal(colorOf(mesh), colors[instance]);
    assert.deepEqual(wear.array, new Float32Array(position.count).fill(10 + instance));
    assert.equal(mesh.customDepthMaterial, copies.customDepthMaterial);
  }
});

kerfTest("a coloured instance on a cut character keeps its tint, and rides its bone", (kerf, keep) => {
  const { figure, upper } = createLimb();
  const studs = new InstancedMesh(new BoxGeometry(0.1, 0.2, 0.1), undefined, 2);
  [[0.2, 0.2, 0xff0000], [-0.2, 0.5, 0x00ff00]].forEach(([x, y, color], at) => {
    studs.setMatrixAt(at, new Matrix4().makeTranslation(x, y, 0));
    studs.setColorAt(at, new Color(color));
  });
  upper.add(studs);
  figure.translateX(3).scale.setScalar(2);
  const tinted = ({ object }) => object.getObjectsByProperty("isInstancedMesh", true).filter((mesh) => mesh.layers.mask !== 0);

  let stump = Cuttable.from(kerf, figure);
  // The second cut passes through the green one.
  for (const [y, greenMiddle] of [[3.7, 0.5], [3, 0.45]]) {
    upper.rotation.z = 0;
    stump = keep(stump.slice(level(y))).find((piece) => piece.isAnimated);
    assert.deepEqual(tinted(stump).map(colorOf), [0xff0000, 0x00ff00]);
    upper.rotation.z = Math.PI / 2;
    figure.updateMatrixWorld();
    [[0.2, 0.2], [-0.2, greenMiddle]].forEach((place, at) =>
      assertNear(middleOf(tinted(stump)[at]).distanceTo(upper.localToWorld(new Vector3(...place, 0))), 0, 1e-5));
  }
  stump.dispose();
  assert.deepEqual(tinted(stump), [studs]);
});

kerfTest("a batch's visible instances are cut, and keep their colours", (kerf, keep) => {
  for (const isIndexed of [true, false]) {
    const batch = createBatch(isIndexed);
    batch.material.transparent = true;
    batch.setColorAt(3, new THREE.Vector4(1, 0, 0, 0.25));
    const scene = new THREE.Scene().add(batch.translateY(4));
    const pieces = keep(Cuttable.from(kerf, batch).slice(level(4.25)));
    assert.deepEqual(scene.children, pieces.map((piece) => piece.object));
    const found = pieces.map(({ object: { children: [mesh] } }) => {
      assert.ok(isClosed(drawnTriangles(mesh)));
      return [Math.round(middleOf(mesh).x), volumeOf(drawnTriangles(mesh)).toFixed(3), colorOf(mesh), mesh.material[0].opacity].join();
    });
    const wanted = [[-2, "0.250", 0xffffff, 1], [-2, "0.750", 0xffffff, 1], [2, "0.188", 0xff0000, 0.25], [2, "0.313", 0xff0000, 0.25]];
    assert.deepEqual(found.sort(), wanted.map((it) => it.join()));
    assert.equal(batch.material.opacity, 1);
  }
  assertRefused(() => Cuttable.from(kerf, new THREE.BatchedMesh(4, 99, 99)), "invalidArgument", /has no visible instance/);
});

kerfTest("a batch has a collider for each instance, hidden ones too", (kerf) => {
  const colliders = createColliders(kerf, createBatch());
  const heightOf = ({ vertices }) => 2 * Math.max(...vertices.filter((_, at) => at % 3 === 1));
  assert.deepEqual(colliders.map((it) => [it.position.x, heightOf(it)]), [[-2, 1], [0, 1], [2, 2]]);
  assert.equal(colliders[0].vertices, colliders[1].vertices);
});

kerfTest("each instance is cut and collided with in its own morph weights", (kerf, keep) => {
  assert.deepEqual(createColliders(kerf, createSwelling()).map(({ vertices }) => Math.max(...vertices)), [0.5, 0.75]);
  const pieces = keep(Cuttable.from(kerf, createSwelling()).slice(level(0)));
  assert.deepEqual(pieces.map(({ object }) => volumeOf(drawnTriangles(object)).toFixed(4)).sort(), ["0.5000", "0.5000", "1.6875", "1.6875"]);
});
