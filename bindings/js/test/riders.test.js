// What a cut object carries goes with its pieces.

import assert from "node:assert/strict";
import { Cloth, Cuttable, Structure } from "kerf/three";
import * as THREE from "three";
import { createLimb } from "./figures.js";
import { kerfTest } from "./instance.js";
import { assertNear, drawnTriangles } from "./oracles.js";

const { BoxGeometry, Mesh, Scene, Vector3 } = THREE;
const level = (y) => new THREE.Plane(new Vector3(0, 1, 0), -y);
const boundsOf = (object) => new THREE.Box3().setFromPoints(drawnTriangles(object).flat());
const assertAt = (object, ...place) => assertNear(object.getWorldPosition(new Vector3()).distanceTo(new Vector3(...place)), 0, 1e-6);

function run(cloths, frames, each = () => {}) {
  for (let frame = 1; frame <= frames; frame++) {
    each(frame);
    Cloth.step(cloths, 1 / 60);
  }
}

kerfTest("a light, a line and a flag go with the nearest piece, and come back when it is disposed", (kerf, keep) => {
  const pole = new Mesh(new BoxGeometry(0.1, 2, 0.1).translate(0, 1, 0));
  const lamp = new THREE.SpotLight().add(new Mesh(new BoxGeometry(0.01, 0.01, 0.01)));
  const wire = new THREE.Line(new THREE.BufferGeometry().setFromPoints([new Vector3(0, 1.1, 0), new Vector3(0, 1.2, 0)]));
  // It hangs beside the stump, from pins at the top.
  const sheet = new Mesh(new THREE.PlaneGeometry(0.5, 1.8, 2, 6).translate(0.3, 1, 0));
  lamp.position.y = 1.9;
  const scene = new Scene().add(pole.add(lamp, lamp.target, wire, sheet));
  pole.scale.setScalar(2);
  const flag = keep(Cloth.from(kerf, sheet, { pin: ({ y }) => y > 1.89 }));

  const [upper, stump] = keep(Cuttable.from(kerf, pole).slice(level(2)));
  const [top, middle] = keep(upper.slice(level(3)));
  assert.deepEqual([lamp.parent, lamp.target.parent, wire.parent], [top.object, top.object, middle.object]);
  assert.equal(stump.object.children.length, 1);
  run([flag], 300, (frame) => (top.object.position.z = Math.min(frame / 10, 5)));
  assertAt(lamp, 0, 3.8, 5);
  assert.ok(scene.getObjectById(flag.mesh.id));
  assertNear(boundsOf(flag.mesh).getCenter(new Vector3()).distanceTo(new Vector3(0.6, 2, 5)), 0, 0.3, "the flag's error");

  top.dispose();
  assert.deepEqual([lamp.parent, lamp.target.parent, wire.parent], [pole, pole, middle.object]);
  assertAt(lamp, 0, 3.8, 0);
  assert.ok(pole.getObjectById(flag.mesh.id));
});

kerfTest("a hit on a structure leaves a member's light in its place", (kerf, keep) => {
  const [wall, beam, lamp] = [keep(new Structure(kerf)), new Mesh(new BoxGeometry(4, 1, 1)), new THREE.PointLight()];
  const scene = new Scene().add(beam.add(lamp.translateX(-1.8)));
  wall.add(Cuttable.from(kerf, beam));
  keep(wall.hit({ impact: new Vector3(2, 0, 0), impactRadius: 0.5 }).pieces);
  assert.ok(scene.getObjectById(lamp.id) && boundsOf(lamp.parent).min.x < -1.9);
  assertAt(lamp, -1.8, 0, 0);
});

kerfTest("a garment goes with the piece that holds it up", (kerf, keep) => {
  const { figure, lower, upper } = createLimb();
  const scene = new Scene().add(figure);
  const [skirt, cape] = keep([0.5, 1.65].map((y) =>
    Cloth.dress(kerf, figure, new Mesh(new THREE.CylinderGeometry(0.22, 0.3, 0.4, 24, 6, true).translate(0, y, 0)))));
  run([skirt, cape], 5);
  const [top, stump] = keep(Cuttable.from(kerf, figure).slice(level(1.3)));
  assert.ok(stump.isAnimated);
  run([skirt, cape], 240, (frame) => {
    top.object.position.x = lower.position.z = Math.min(frame / 30, 2);
    upper.rotation.z = 1;
  });
  const assertHangsAt = (cloth, ...place) => assertNear(boundsOf(cloth.mesh).getCenter(new Vector3()).distanceTo(new Vector3(...place)), 0, 0.1);
  assertHangsAt(skirt, 0, 0.5, 2);
  assertHangsAt(cape, 2, 1.65, 0);

  // The cape has no shoulders to go back to until the character is whole.
  top.dispose();
  assert.equal(scene.getObjectById(cape.mesh.id), undefined);
  stump.dispose();
  upper.rotation.z = 0;
  run([skirt, cape], 1);
  assert.ok(figure.getObjectById(cape.mesh.id));
  assertHangsAt(cape, 0, 1.65, 2);
});
