// Picking against three.js's own raycaster, and colliders against it through Rapier.

import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier3d-compat";
import { createColliders, createRapierColliders, Picker } from "kerf/three";
import * as THREE from "three";
import { loadGltf, needsAssets } from "./assets.js";
import { createBatch, createLimb, createSwelling } from "./figures.js";
import { assertRefused, kerfTest } from "./instance.js";
import { assertNear, randomSource } from "./oracles.js";

const { BoxGeometry, Mesh, Vector2, Vector3 } = THREE;
await RAPIER.init();

function createScene() {
  const { figure, upper } = createLimb();
  const knot = new Mesh(new THREE.TorusKnotGeometry(0.6, 0.2));
  knot.position.set(-2, 1, 0);
  knot.scale.set(-1, 1.5, 0.7);
  const copies = new THREE.InstancedMesh(new BoxGeometry(), undefined, 2);
  [-1, 1].forEach((y, at) => copies.setMatrixAt(at, new THREE.Matrix4().makeRotationX(y).setPosition(2, y, 0)));
  upper.rotation.z = 0.7;
  return { scene: new THREE.Scene().add(figure, knot, copies), knot, upper };
}

/** Gives how many of the pixels show something. */
function compare(picker, scene, camera, count = 300) {
  const [caster, random] = [new THREE.Raycaster(), randomSource(3)];
  // three.js keeps the bounds of an earlier pose.
  scene.traverse((it) => it.isSkinnedMesh && it.computeBoundingSphere());
  return Array.from({ length: count }, () => new Vector2(2 * random() - 1, 2 * random() - 1)).filter((pointer) => {
    const ours = picker.pick(camera, pointer);
    caster.setFromCamera(pointer, camera);
    const theirs = caster.intersectObject(scene).find((hit) => hit.object.visible);
    assert.equal(ours?.object, theirs?.object);
    if (!theirs) return false;
    assertNear(ours.point.distanceTo(theirs.point), 0, 1e-4 * theirs.distance);
    assertNear(ours.distance, theirs.distance, 1e-4 * theirs.distance, "the distance");
    assert.deepEqual([ours.faceIndex, ours.instanceId, ours.batchId], [theirs.faceIndex, theirs.instanceId, theirs.batchId]);
    assert.ok(ours.normal.dot(caster.ray.direction) < 0, "the normal faces away");
    if (theirs.uv) assertNear(ours.uv.distanceTo(theirs.uv), 0, 1e-2);
    return true;
  }).length;
}

kerfTest("picks agree with three.js, as the scene changes", (kerf, keep) => {
  const { scene, knot, upper } = createScene();
  // It faces away, and hides nothing.
  scene.add(new Mesh(new THREE.PlaneGeometry(20, 20).rotateY(Math.PI).translate(0, 0, 2)));
  const picker = keep(new Picker(kerf, scene));
  const cameras = [new THREE.PerspectiveCamera(40, 1.5), new THREE.OrthographicCamera(-3, 3, 2, -2)];
  const changes = [
    () => {},
    () => (upper.rotation.z = -1),
    () => knot.position.set(0, -1, 1),
    () => knot.geometry.scale(1.3, 1, 1),
    () => (knot.geometry = new THREE.TorusKnotGeometry(0.6, 0.2)),
    () => knot.geometry.setAttribute("position", new THREE.TorusKnotGeometry(0.5, 0.15).attributes.position),
    () => (knot.geometry.attributes.uv.set(knot.geometry.attributes.uv.array.map((it) => 1 - it)).needsUpdate = true),
    () => knot.layers.set(3),
    () => knot.layers.enable(0),
    () => scene.add(new Mesh()),
    () => (knot.visible = false),
    () => scene.add(new Mesh(new BoxGeometry(1, 1, 1).translate(-2, 0, 0))),
  ];
  for (const change of changes) {
    change();
    picker.update();
    for (const camera of cameras) {
      camera.position.set(0.3, 0.5, 6);
      assert.ok(compare(picker, scene, camera) > 15);
    }
  }
  const beside = new THREE.Ray(new Vector3(-2.6, 0, 9), new Vector3(0, 0, -1));
  assert.deepEqual([0, 0.2].map((radius) => picker.raycast(beside, { radius }) !== null), [false, true]);
  picker.dispose();
  assertRefused(() => picker.update(), "staleHandle", /disposed/);
});

kerfTest("picks of a batch agree with three.js, as it is edited", (kerf, keep) => {
  for (const isIndexed of [true, false]) {
    const batch = createBatch(isIndexed).rotateX(0.4);
    const [picker, camera] = [keep(new Picker(kerf, batch)), new THREE.PerspectiveCamera(40, 1.5).translateZ(6)];
    const shape = (geometry) => (isIndexed ? geometry : geometry.toNonIndexed());
    for (const change of [
      () => {},
      () => batch.setVisibleAt(2, true),
      () => batch.setMatrixAt(0, new THREE.Matrix4().makeRotationY(1).setPosition(-1, 1, 0)),
      () => batch.setGeometryIdAt(2, 1),
      () => batch.setGeometryAt(1, shape(new BoxGeometry(1, 1.5, 1))),
      () => batch.deleteGeometry(0).optimize(),
      () => batch.addInstance(batch.addGeometry(shape(new BoxGeometry().translate(-2, 0, 0)))),
    ]) {
      change();
      batch.computeBoundingSphere();
      picker.update();
      assert.ok(compare(picker, batch, camera) > 10);
    }
  }
});

kerfTest("each face is picked from the sides that its material draws", (kerf, keep) => {
  const { FrontSide, BackSide, DoubleSide } = THREE;
  const box = new Mesh(new BoxGeometry(3, 3, 3)).rotateX(0.5).rotateY(0.7);
  const [picker, camera] = [keep(new Picker(kerf, box)), new THREE.PerspectiveCamera(50).translateZ(6)];
  const material = (side) => new THREE.MeshBasicMaterial({ side });
  for (const sides of [BackSide, DoubleSide, [FrontSide, BackSide, BackSide, DoubleSide, FrontSide, DoubleSide]]) {
    box.material = sides.map?.(material) ?? material(sides);
    for (const [mirror, first] of [[1, 0], [-1, 0], [1, 9]]) {
      box.scale.x = mirror;
      box.geometry.setDrawRange(first, 24 + first);
      picker.update();
      assert.ok(compare(picker, box, camera) > 30);
    }
  }

  const room = new Mesh(new BoxGeometry(2, 2, 2), material(BackSide));
  const [inside, ray] = [keep(new Picker(kerf, room)), new THREE.Ray(new Vector3(0.1, 0.2, 5))];
  for (const radius of [0, 0.1]) {
    const { point, normal } = inside.raycast(ray, { radius });
    assertNear(point.z, -1, 1e-6);
    assertNear(normal.z, 1, 1e-6);
  }
  room.material = Array.from({ length: 6 }, (_, face) => Object.assign(material(DoubleSide), { visible: face !== 4 }));
  inside.update();
  assertNear(inside.raycast(ray).point.z, -1, 1e-6, "what is behind a face that is not drawn");
});

kerfTest("each instance is picked in its own morph weights", (kerf, keep) => {
  const picker = keep(new Picker(kerf, createSwelling()));
  assert.deepEqual([-1.4, 1.4].map((x) => picker.raycast(new THREE.Ray(new Vector3(x, 0, 5))).distance), [4.5, 4.25]);
});

kerfTest("a pick passes through what its camera does not draw", (kerf, keep) => {
  const [near, far] = [2, 0].map((z) => new Mesh(new BoxGeometry()).translateZ(z));
  const picker = keep(new Picker(kerf, new THREE.Scene().add(near, far)));
  const camera = new THREE.PerspectiveCamera().translateZ(5);
  const seen = () => [near, far].indexOf(picker.pick(camera, new Vector2(0.01, 0.02)).object);
  near.layers.set(31);
  picker.update();
  assert.equal(seen(), 1);
  camera.layers.enable(31);
  assert.equal(seen(), 0);
  near.material.visible = false;
  picker.update();
  assert.equal(seen(), 1);
});

function assertSameSurface(scene, colliders, origins) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  createRapierColliders(RAPIER, world, colliders);
  world.step();
  scene.traverse((it) => it.isMesh && (it.material.side = THREE.DoubleSide));
  const down = new Vector3(0.01, -1, 0.02).normalize();
  const hits = origins.filter((origin) => {
    const [theirs] = new THREE.Raycaster(origin, down).intersectObject(scene);
    assertNear(world.castRay(new RAPIER.Ray(origin, down), 1e4, true)?.timeOfImpact ?? -1, theirs?.distance ?? -1, 5e-3);
    return theirs;
  });
  assert.ok(hits.length > origins.length / 10);
  world.free();
}

function pointsOver(scene, count) {
  const [{ min, max }, random] = [new THREE.Box3().setFromObject(scene), randomSource(4)];
  return Array.from({ length: count }, () => new Vector3(random(), 1.1, random()).multiply(max.clone().sub(min)).add(min));
}

kerfTest("colliders lie where three.js draws, and follow the marks in names", (kerf) => {
  const { scene, knot } = createScene();
  const colliders = createColliders(kerf, scene);
  assertSameSurface(scene, colliders, pointsOver(scene, 300));
  assert.equal(colliders[2].vertices, colliders[3].vertices);

  knot.name = "knot";
  const proxy = Object.assign(new Mesh(new BoxGeometry()), { name: "UCX_knot", visible: false });
  const marked = createColliders(kerf, scene.add(proxy)).filter(({ object }) => [knot, proxy].includes(object));
  assert.deepEqual(marked.map((it) => [it.object, it.isConvex, it.isCollisionOnly]), [[proxy, true, true]]);
});

kerfTest("real levels are picked and collided with", needsAssets("levels"), async (kerf, keep) => {
  for (const name of ["scenes/zdm2.glb", "scenes/zdm2_quantized.glb"]) {
    const { scene } = await loadGltf(name);
    const camera = new THREE.PerspectiveCamera(70);
    new THREE.Box3().setFromObject(scene).getCenter(camera.position);
    assert.ok(compare(keep(new Picker(kerf, scene)), scene, camera, 60) > 20);
    assertSameSurface(scene, createColliders(kerf, scene), pointsOver(scene, 60));
  }
});
