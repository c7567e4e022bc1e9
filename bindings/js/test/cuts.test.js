// Cuts of three.js's objects, measured on what three.js itself would draw.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";
import {
  carveGeometry, createColliders, createRapierBody, createRapierColliders, Cuttable, fractureGeometry, sliceGeometry, Structure,
  toGeometry, toKerfMesh,
} from "kerf/three";
import * as THREE from "three";
import { assetPath, loadGltf, loadObj, needsAssets } from "./assets.js";
import { createLimb, skin } from "./figures.js";
import { assertRefused, kerfTest } from "./instance.js";
import { areaOf, assertNear, drawnTriangles, isClosed, sum, volumeOf } from "./oracles.js";

const { BoxGeometry, Group, Mesh, Plane, Scene, Vector3 } = THREE;
const capMaterial = new THREE.MeshBasicMaterial();
const level = (y) => new Plane(new Vector3(0, 1, 0), -y);
const trianglesOf = (geometry) => drawnTriangles(new Mesh(geometry));
const skinOf = (object) => drawnTriangles(object, (material) => material !== capMaterial);
const boundsOf = (triangles) => new THREE.Box3().setFromPoints(triangles.flat());
await RAPIER.init();

kerfTest("a geometry is sliced, carved and fractured into closed pieces", (kerf) => {
  const box = new BoxGeometry(2, 2, 2);
  const [top, bottom] = sliceGeometry(kerf, box, level(0.5));
  assert.deepEqual([top, bottom].map((it) => volumeOf(trianglesOf(it)).toFixed(5)), ["2.00000", "6.00000"]);
  assert.deepEqual(Object.keys(top.attributes).sort(), ["normal", "position", "uv"]);
  assert.deepEqual(top.groups.map((group) => group.materialIndex), [0, 1, 2, 4, 5, 6]);
  const [again] = sliceGeometry(kerf, top, level(0.75));
  assert.deepEqual(again.groups.map((group) => group.materialIndex), [0, 1, 2, 4, 5, 6]);
  assert.deepEqual([3, -3].map((y) => sliceGeometry(kerf, box, level(y))), [null, null]);

  const corner = { tool: "box", position: new Vector3(1, 1, 1) };
  assertNear(volumeOf(trianglesOf(carveGeometry(kerf, box, corner)[0])), 8 - 1 / 8, 1e-5);
  assert.deepEqual(carveGeometry(kerf, box, { position: new Vector3(9, 9, 9) }), null);
  assert.deepEqual(carveGeometry(kerf, box, { ...corner, size: 9 }), []);
  const shards = fractureGeometry(kerf, box).map(trianglesOf);
  assert.deepEqual([shards.length, shards.every(isClosed)], [16, true]);
  assertNear(sum(shards.map(volumeOf)), 8, 1e-4);
});

kerfTest("interleaved, quantised and custom attributes reach the pieces", (kerf) => {
  const box = new BoxGeometry(2, 2, 2).toNonIndexed();
  const { position } = box.attributes;
  const corners = Array.from({ length: position.count }, (_, at) => new Vector3().fromBufferAttribute(position, at));
  const packed = new THREE.InterleavedBuffer(new Int16Array(corners.flatMap((it) => [7, ...it.clone().multiplyScalar(32767)])), 4);
  box.setAttribute("position", new THREE.InterleavedBufferAttribute(packed, 3, 1, true));
  box.setAttribute("heat", new THREE.Float32BufferAttribute(corners.map(({ y }) => 3 * y), 1));
  box.setAttribute("tag", new THREE.Int32BufferAttribute(corners.map(() => -5), 1));
  const [top] = sliceGeometry(kerf, box, level(0.5));
  assertNear(volumeOf(trianglesOf(top)), 2, 1e-5);
  top.attributes.heat.array.forEach((heat, at) => assertNear(heat, 3 * top.attributes.position.getY(at), 1e-5));
  assert.deepEqual(top.attributes.tag.array, new Int32Array(top.attributes.tag.count).fill(-5));
});

kerfTest("a geometry comes back from Kerf with all its attributes", (kerf, keep) => {
  const box = new BoxGeometry();
  box.setAttribute("heat", new THREE.Float32BufferAttribute(Array(24).fill(0.5), 1));
  box.setAttribute("tag", Object.assign(new THREE.Uint16BufferAttribute(Array(24).fill(7), 1), { gpuType: THREE.IntType }));
  box.morphAttributes.position = [box.attributes.normal];
  box.morphTargetsRelative = true;
  const mesh = keep(toKerfMesh(kerf, box));
  const [named, bare] = [toGeometry(mesh, box), toGeometry(mesh)];
  for (const name of ["heat", "tag"]) assert.deepEqual(named.attributes[name].array, box.attributes[name].array);
  assert.equal(named.attributes.tag.gpuType, THREE.IntType);
  assert.deepEqual([bare.attributes.custom0.getX(3), bare.attributes.label0.getX(3)], [0.5, 7]);
  for (const { morphAttributes } of [named, bare]) assert.equal(morphAttributes.position[0].getX(0), 1);
});

kerfTest("pieces stand where the object stood, under stretch, shear and mirror", (kerf, keep) => {
  const [scene, parent, object] = [new Scene(), new Group(), new Group()];
  const [box, copies] = [new Mesh(new BoxGeometry()), new THREE.InstancedMesh(new BoxGeometry(), undefined, 2)];
  [3, 6].forEach((x, at) => copies.setMatrixAt(at, new THREE.Matrix4().makeTranslation(x, 0, 0)));
  box.rotation.y = 0.5;
  box.scale.x = -1;
  const hidden = Object.assign(new Mesh(new BoxGeometry(50, 50, 50)), { visible: false });
  scene.add(parent.add(object.add(box, copies, hidden)));
  object.scale.set(-2, 3, 1);
  parent.position.set(10, 1, 0);
  parent.rotation.y = 1;
  parent.scale.setScalar(0.5);
  scene.updateMatrixWorld();
  const before = boundsOf(drawnTriangles(box));

  const pieces = keep(Cuttable.from(kerf, object, { density: 10 }).slice(level(1.25)));
  assert.deepEqual(parent.children, pieces.map((piece) => piece.object));
  assert.equal(pieces.length, 6);
  for (const piece of pieces) {
    const [triangles, body] = [drawnTriangles(piece.object), piece.getRigidBody()];
    const bounds = boundsOf(triangles);
    assertNear(volumeOf(triangles), bounds.max.y > 1.5 ? 0.25 : 0.5, 1e-4);
    assertNear(body.mass, 10 * volumeOf(triangles), 1e-3);
    const center = body.center.applyQuaternion(body.quaternion).add(body.position);
    assertNear(center.distanceTo(bounds.getCenter(new Vector3())), 0, 1e-4, "the centre's error");
  }
  const first = pieces.map((piece) => boundsOf(drawnTriangles(piece.object))).filter((it) => before.containsPoint(it.getCenter(new Vector3())));
  const after = first.reduce((whole, half) => whole.union(half));
  assertNear(after.min.distanceTo(before.min) + after.max.distanceTo(before.max), 0, 1e-4);
});

kerfTest("objects and pieces keep their shape as they turn in a stretched parent", (kerf, keep) => {
  const box = new Mesh(new BoxGeometry());
  const scene = new Scene().add(new Group().add(box));
  box.parent.scale.set(3, 1, -1);
  box.rotation.set(0.3, 0, 0.6);
  const cornersOf = ({ object }) => drawnTriangles(object).flat();
  const assertMovesRigidly = (cuttable) => {
    const [start, { position, quaternion }] = [cornersOf(cuttable), cuttable.getRigidBody()];
    for (const angle of [1, 2, 0]) {
      const turn = new THREE.Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), angle);
      cuttable.moveTo(position, turn.clone().multiply(quaternion));
      cornersOf(cuttable).forEach((corner, at) => assertNear(corner.distanceTo(start[at].clone().applyQuaternion(turn)), 0, 1e-6));
    }
  };
  const [whole, before] = [Cuttable.from(kerf, box), boundsOf(drawnTriangles(scene))];
  assertMovesRigidly(whole);
  const pieces = keep(whole.slice(level(0)));
  const after = boundsOf(drawnTriangles(scene));
  assertNear(after.min.distanceTo(before.min) + after.max.distanceTo(before.max), 0, 1e-5);
  for (const piece of pieces) assertNear(volumeOf(drawnTriangles(piece.object)), 1.5, 1e-5);
  pieces.forEach(assertMovesRigidly);
});

kerfTest("a fracture's own points are in the world", (kerf, keep) => {
  const box = new Mesh(new BoxGeometry()).translateX(10).rotateY(Math.PI / 2);
  box.scale.setScalar(2);
  const shards = keep(Cuttable.from(kerf, box).fracture({ points: [new Vector3(10.2, 0, 0), new Vector3(10.8, 0, 0)] }));
  assert.deepEqual(shards.map(({ object }) => volumeOf(drawnTriangles(object)).toFixed(3)), ["6.000", "2.000"]);
  const halves = fractureGeometry(kerf, box.geometry, { points: [new Vector3(), new Vector3(0.5, 0, 0)] });
  assert.deepEqual(halves.map((half) => volumeOf(trianglesOf(half)).toFixed(3)), ["0.750", "0.250"]);
  assertRefused(() => fractureGeometry(kerf, box.geometry, { points: new Float32Array(6) }), "invalidArgument", /points must be an array of Vector3/);
});

kerfTest("a mesh that is not drawn gets no caps", (kerf, keep) => {
  const hitBox = new Mesh(new BoxGeometry(3, 3, 3), new THREE.MeshBasicMaterial({ visible: false }));
  const pieces = keep(Cuttable.from(kerf, new Mesh(new BoxGeometry()).add(hitBox)).slice(level(0)));
  assert.deepEqual(pieces.map(({ object }) => volumeOf(drawnTriangles(object)).toFixed(3)), ["0.500", "0.500"]);
});

kerfTest("a miss changes nothing, and a tool may take all", (kerf) => {
  const box = new Mesh(new BoxGeometry());
  const scene = new Scene().add(box);
  const cuttable = Cuttable.from(kerf, box);
  assert.deepEqual([cuttable.slice(level(2)), cuttable.slice(level(-2)), cuttable.carve({ position: new Vector3(5, 0, 0) })], [[], [], []]);
  assert.deepEqual([scene.children, cuttable.isDisposed], [[box], false]);
  assert.deepEqual([cuttable.carve({ position: new Vector3(), size: 5 }), scene.children, cuttable.isDisposed], [[], [], true]);
});

kerfTest("Rapier gets a piece's mass, inertia, hulls and motion", (kerf, keep) => {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const beam = new Mesh(new BoxGeometry());
  beam.scale.set(4, 1, 2);
  beam.position.z = 7;
  const whole = Cuttable.from(kerf, beam, { mass: 80 });
  const parent = createRapierBody(RAPIER, world, whole);
  parent.setAngvel({ x: 0, y: 0, z: 2 }, true);
  world.timestep = 1e-9;
  world.step();
  const [end] = keep(whole.slice(new Plane(new Vector3(1, 0, 0), -1)));
  const body = createRapierBody(RAPIER, world, end, parent);
  world.removeRigidBody(parent);
  world.step();
  assertNear(body.mass(), 20, 1e-3);
  assertNear(body.linvel().y, 3, 1e-3);
  const moments = new Vector3().copy(body.principalInertia()).toArray().sort((a, b) => a - b);
  [2, 5, 5].forEach((squares, at) => assertNear(moments[at], (20 * squares) / 12, 1e-3));
  assertNear(world.castRay(new RAPIER.Ray({ x: 0, y: 0, z: 7.9 }, { x: 1, y: 0, z: 0 }), 9, true).timeOfImpact, 1, 1e-4);

  end.moveTo({ x: 0, y: 5, z: 0 }, new THREE.Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2));
  assertNear(boundsOf(drawnTriangles(end.object)).max.y, 7, 1e-5);
  world.free();
});

kerfTest("pieces come to rest on round caps", (kerf, keep) => {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const table = new Mesh(new THREE.CylinderGeometry(1, 1, 1, 40).translate(0, -0.5, 0));
  createRapierColliders(RAPIER, world, createColliders(kerf, table, { convex: true }));
  const drum = new Mesh(new THREE.CylinderGeometry(0.5, 0.5, 0.5, 40).translate(0, 0.25, 0));
  const bodies = keep(Cuttable.from(kerf, drum).slice(level(0.25))).map((piece) => createRapierBody(RAPIER, world, piece));
  for (let frame = 0; frame < 600; frame++) world.step();
  assert.ok(bodies.every((body) => body.isSleeping()));
  [0.375, 0.125].forEach((height, at) => assertNear(bodies[at].worldCom().y, height, 0.01));
  world.free();
});

kerfTest("a blade cuts only what it has passed through", (kerf, keep) => {
  const posts = new Group().add(...[-1, 1].map((x) => new Mesh(new BoxGeometry(0.2, 2, 0.2)).translateX(x)));
  const [whole, blade] = [Cuttable.from(kerf, posts.translateY(5)), keep(kerf.createBlade())];
  for (const z of [-1, 1]) blade.move([0.5, 5.5, z], [1.5, 5.5, z], whole.getTransform().elements);
  assert.deepEqual(keep(whole.slice(blade)).map((piece) => piece.getRigidBody().volume.toFixed(3)).sort(), ["0.020", "0.060", "0.080"]);
});

kerfTest("a carved hole is a hole in the hulls too", (kerf, keep) => {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const [wall] = keep(Cuttable.from(kerf, new Mesh(new BoxGeometry(4, 0.2, 4))).carve({ tool: "cylinder", position: new Vector3() }));
  createRapierBody(RAPIER, world, wall);
  world.step();
  const isStopped = (x) => world.castRay(new RAPIER.Ray({ x, y: 1, z: 0 }, { x: 0, y: -1, z: 0 }), 9, true) !== null;
  assert.deepEqual([0, 1].map(isStopped), [false, true]);
  world.free();
});

kerfTest("a skinned object is cut in its pose, and its root's piece goes on animating", (kerf, keep) => {
  const { figure, mesh, lower, upper } = createLimb();
  // A second mesh in another bind space, as quantised files have; a hat on a bone; a morph target.
  const sleeve = skin(new THREE.CylinderGeometry(0.25, 0.25, 0.3, 8).translate(0, 0.4, 0), [lower, upper]);
  sleeve.geometry.scale(100, 100, 100);
  sleeve.skeleton.boneInverses.forEach((inverse) => inverse.scale(new Vector3(0.01, 0.01, 0.01)));
  upper.add(new Mesh(new BoxGeometry(0.5, 0.2, 0.5).translate(0, 1, 0)));
  mesh.geometry.morphAttributes.position = [mesh.geometry.clone().scale(1.1, 1, 1.1).attributes.position];
  mesh.updateMorphTargets();
  const scene = new Scene().add(figure.add(sleeve));
  figure.position.x = 3;
  figure.scale.setScalar(2);
  upper.rotation.z = 0.2;
  const whole = Cuttable.from(kerf, figure, { capMaterial });
  upper.rotation.z = 0.6;
  mesh.morphTargetInfluences[0] = 0.5;
  const area = areaOf(skinOf(scene));

  const [top, stump] = keep(whole.slice(level(2.8)));
  assert.deepEqual([top.isAnimated, stump.isAnimated, stump.object], [false, true, figure]);
  assertNear(areaOf(skinOf(scene)), area, 1e-3);
  assertNear(boundsOf(drawnTriangles(top.object)).min.y, 2.8, 1e-4);
  assertNear(boundsOf(drawnTriangles(figure)).max.y, 2.8, 1e-4);
  const frozen = boundsOf(drawnTriangles(top.object));
  upper.rotation.z = 0;
  mesh.morphTargetInfluences[0] = 1;
  assert.deepEqual(boundsOf(drawnTriangles(top.object)), frozen);
  const around = skinOf(figure).flat().filter(({ y }) => y > 1.3);
  for (const { x, z } of around) assertNear(Math.hypot(x - 3, z), 0.44, 0.01, "the straightened limb's radius");
  assert.ok(around.length > 100);

  // Both can be cut again, and a fracture freezes what is left.
  const halves = keep(top.slice(level(3.3)));
  assertNear(boundsOf(drawnTriangles(halves[0].object)).max.y, frozen.max.y, 1e-4);
  const rest = areaOf(skinOf(figure));
  const shards = keep(stump.fracture());
  assert.equal(figure.parent, null);
  assertNear(sum(shards.map((shard) => areaOf(skinOf(shard.object)))), rest, 1e-3);
});

kerfTest("a character whose last moving piece has gone is whole again", (kerf, keep) => {
  const { figure, mesh } = createLimb();
  mesh.layers.set(2);
  const [scene, area] = [new Scene(), areaOf(drawnTriangles(figure))];
  for (const finish of [(stump) => stump.dispose(), (stump) => keep(stump.fracture())]) {
    scene.add(figure);
    let stump = Cuttable.from(kerf, figure);
    for (const y of [1.55, 1.25]) {
      stump = keep(stump.slice(level(y))).find((piece) => piece.isAnimated);
      assert.equal(figure.parent, scene);
      assertNear(boundsOf(drawnTriangles(figure)).max.y, y, 1e-5);
    }
    finish(stump);
    assert.equal(figure.parent, null);
    assert.deepEqual([areaOf(drawnTriangles(figure)), mesh.layers.mask], [area, 1 << 2]);
  }
});

kerfTest("what a structure no longer holds falls", (kerf, keep) => {
  const [scene, tower] = [new Scene(), keep(new Structure(kerf))];
  tower.structure.addAnchor({ kind: "plane" });
  const blocks = keep([0.5, 1.5, 2.5].map((y) => {
    const block = new Mesh(new BoxGeometry(0.3, 1, 0.3));
    scene.add(block.translateY(y));
    return Cuttable.from(kerf, block);
  }));
  for (const block of blocks) tower.add(block);
  assert.deepEqual(tower.step(), []);
  const { broken, pieces } = tower.hit({ impact: new Vector3(0, 1.5, 0), impactRadius: 0.4 });
  assert.deepEqual(broken, [blocks[1]]);
  assertNear(volumeOf(drawnTriangles(scene)), 0.27, 1e-5);
  assert.equal(scene.children.length, 2 + keep(pieces).length);
  assert.ok(tower.step().flat().includes(blocks[2]));
  assert.ok([...tower.members.values()].includes(blocks[0]));
});

kerfTest("a hit leaves to the program the members that it added itself", (kerf, keep) => {
  const [wall, brick] = keep([new Structure(kerf), Cuttable.from(kerf, new Mesh(new BoxGeometry()))]);
  wall.structure.add({ compound: brick.compound });
  assert.deepEqual(wall.hit({ impact: new Vector3(0.5, 0, 0), impactRadius: 0.3 }), { broken: [], pieces: [] });
  assert.ok(wall.structure.getInfo().memberCount > 1);
});

kerfTest("a member that is cut or disposed leaves its structure", (kerf, keep) => {
  const remove = (block, { structure }, number) => (structure.remove(number), block.dispose());
  for (const end of [(block) => keep(block.slice(level(1.5))), (block) => block.dispose(), remove]) {
    for (const isHit of [false, true]) {
      const tower = keep(new Structure(kerf));
      tower.structure.addAnchor({ kind: "plane" });
      const blocks = keep([0.5, 1.5, 2.5].map((y) => Cuttable.from(kerf, new Mesh(new BoxGeometry()).translateY(y))));
      const numbers = blocks.map((block) => tower.add(block));
      assert.deepEqual(tower.step(), []);
      end(blocks[1], tower, numbers[1]);
      if (isHit) assert.equal(tower.hit({ impact: new Vector3(0, 1.5, 0), impactRadius: 0.3 }).pieces.length, 0);
      assert.deepEqual(tower.step().flat().map((it) => blocks.indexOf(it)), [2]);
      assert.deepEqual([...tower.members.values()].map((it) => blocks.indexOf(it)), [0]);
    }
  }
});

kerfTest("bad objects are named", (kerf) => {
  const empty = Object.assign(new Mesh(new THREE.BufferGeometry()), { name: "lid" });
  assertRefused(() => sliceGeometry(kerf, empty.geometry, level(0)), "invalidArgument", /geometry has no position attribute/);
  assertRefused(() => Cuttable.from(kerf, new Group().add(new Mesh(new BoxGeometry()), empty)), "invalidArgument", /"lid" has no position/);
  assertRefused(() => Cuttable.from(kerf, new Group()), "invalidArgument", /has no visible mesh/);
  assertRefused(() => Cuttable.from(kerf, new BoxGeometry()), "invalidArgument", /must be an Object3D/);
  assertRefused(() => Cuttable.from(kerf, new THREE.SkinnedMesh(new BoxGeometry())), "invalidArgument", /without a skeleton/);
  const box = Object.assign(new Mesh(new BoxGeometry()), { name: "crate" });
  const cuttable = Cuttable.from(kerf, box);
  assertRefused(() => cuttable.slice({ normal: [0, 1, 0] }), "invalidArgument", /plane must be a Plane/);
  cuttable.dispose();
  assertRefused(() => cuttable.slice(level(0)), "staleHandle", /"crate" was cut or disposed/);
  box.geometry.attributes.position.setX(5, NaN);
  assertRefused(() => Cuttable.from(kerf, box), "invalidArgument", /"crate": .*5/);
});

kerfTest("real characters are cut while they run", needsAssets("characters"), async (kerf, keep) => {
  for (const name of ["characters/Knight.glb", "characters/Mage.glb", "cloth/mannequiny.glb", "meshes/Fox.glb"]) {
    const { scene: character, animations } = await loadGltf(name);
    const scene = new Scene().add(character);
    const whole = Cuttable.from(kerf, character, { capMaterial });
    const mixer = new THREE.AnimationMixer(character);
    mixer.clipAction(animations.find((clip) => /^run/i.test(clip.name))).play();
    mixer.update(0.2);
    const before = skinOf(scene);
    const { min, max } = boundsOf(before);
    const pieces = keep(whole.slice(level(min.y + 0.72 * (max.y - min.y))));
    assertNear(areaOf(skinOf(scene)) / areaOf(before), 1, 1e-3, name);
    assert.equal(pieces.filter((piece) => piece.isAnimated).length, 1, name);
    assertNear(boundsOf(skinOf(character)).min.y, min.y, 1e-3 * max.y, `the feet of ${name}`);
    const still = skinOf(character).flat();
    mixer.update(0.2);
    assert.ok(skinOf(character).flat().some((point, at) => point.distanceTo(still[at]) > 0.1 * max.y), name);
    for (const piece of pieces) assert.ok(piece.getRigidBody().hulls[0].vertices.length >= 12);
  }
});

kerfTest("real props keep their surface through each kind of cut", needsAssets("props"), async (kerf, keep) => {
  for (const name of readdirSync(assetPath("props")).filter((file) => file.endsWith(".glb"))) {
    const scene = new Scene().add((await loadGltf(`props/${name}`)).scene);
    const before = skinOf(scene);
    const center = boundsOf(before).getCenter(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(1, 2, 0.5).normalize(), center);
    const [first] = keep(Cuttable.from(kerf, scene.children[0], { capMaterial }).slice(plane));
    const shards = keep(first.fracture({ cellCount: 6 }));
    assertNear(areaOf(skinOf(scene)) / areaOf(before), 1, 1e-3, name);
    assert.ok(shards.every((shard) => shard.getRigidBody().mass > 0), name);
  }
  const [spot] = carveGeometry(kerf, loadObj("meshes/spot.obj"), { position: new Vector3(0.3, 0, 0), size: 0.4 });
  assert.ok(isClosed(trianglesOf(spot)) && volumeOf(trianglesOf(spot)) < 0.715);
});
