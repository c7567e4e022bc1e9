// A program's mistakes get a message that names them.

import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { KerfError, loadKerf } from "kerf";
import * as layer from "kerf/three";
import * as THREE from "three";
import { createLimb } from "./figures.js";
import { assertRefused, kerfTest } from "./instance.js";

const { Cloth, Cuttable, Picker, Structure } = layer;
const { BoxGeometry, Mesh, Vector3 } = THREE;
await RAPIER.init();

const WRONG = [undefined, null, 7n, "text", {}, [{}], () => {}];
const PENDING = Promise.resolve();

/** Each call of the layer, and right arguments for it. */
function listCalls(kerf, keep, world) {
  const box = () => new Mesh(new BoxGeometry());
  const cuttable = () => keep(Cuttable.from(kerf, box(), { maxHulls: 1 }));
  const [point, quaternion, plane] = [new Vector3(0.4, 0, 0), new THREE.Quaternion(), new THREE.Plane()];
  const [camera, sheet] = [new THREE.PerspectiveCamera(), () => new Mesh(new THREE.PlaneGeometry())];
  const [slice, geometry] = [{ minVolume: 0 }, new BoxGeometry()];
  const hit = { impact: point, impactRadius: 0.3, cellCount: 2, slice };
  const carving = { position: point, quaternion, size: 0.5, tool: "box", slice };
  const [picker, structure, mesh] = keep([new Picker(kerf, box()), new Structure(kerf), layer.toKerfMesh(kerf, geometry)]);
  const body = layer.createRapierBody(RAPIER, world, cuttable());
  const skirt = () => new Mesh(new THREE.CylinderGeometry(0.22, 0.4, 0.7, 8, 2, true).translate(0, 0.55, 0));
  return {
    "Cuttable.from": [Cuttable.from, kerf, box(), { capMaterial: new THREE.MeshBasicMaterial(), mass: 2, maxHulls: 1, id: 1 }],
    "slice": [(...all) => cuttable().slice(...all), plane, slice],
    "fracture": [(...all) => cuttable().fracture(...all), hit],
    "fracture at points": [(...all) => cuttable().fracture(...all), { points: [point, new Vector3()] }],
    "carve": [(...all) => cuttable().carve(...all), carving],
    "moveTo": [(...all) => cuttable().moveTo(...all), point, quaternion],
    "sliceGeometry": [layer.sliceGeometry, kerf, geometry, plane, slice],
    "fractureGeometry": [layer.fractureGeometry, kerf, geometry, hit],
    "carveGeometry": [layer.carveGeometry, kerf, geometry, carving],
    "toKerfMesh": [layer.toKerfMesh, kerf, geometry],
    "toGeometry": [layer.toGeometry, mesh, geometry],
    "new Structure": [(...all) => new Structure(...all), kerf, { gap: 0.01 }],
    "add": [(...all) => structure.add(...all), cuttable().slice(plane).map(keep)[0], { strength: 1 }],
    "hit": [(...all) => keep(new Structure(kerf)).hit(...all), hit],
    "step": [(...all) => structure.step(...all), 1],
    "Cloth.from": [(context, given, options) => Cloth.from(context, given === sheet ? sheet() : given, options), kerf, sheet, { pin: () => true, settings: {} }],
    "Cloth.dress": [(context, wearer, given, options) => Cloth.dress(context, wearer, given === skirt ? skirt() : given, options), kerf, createLimb().figure, skirt, { unitsPerMeter: 1 }],
    "Cloth.step": [Cloth.step, [keep(Cloth.from(kerf, sheet()))], 1 / 60, camera],
    "new Picker": [(...all) => new Picker(...all), kerf, box()],
    "pick": [(...all) => picker.pick(...all), camera, new THREE.Vector2(), { radius: 0 }],
    "raycast": [(...all) => picker.raycast(...all), new THREE.Ray(), { radius: 0 }],
    "objectOf": [(...all) => picker.objectOf(...all), picker.scene.raycast({ direction: [0, 0, 1] })],
    "createColliders": [layer.createColliders, kerf, box(), { form: "world", convex: true }],
    "createRapierBody": [layer.createRapierBody, RAPIER, world, cuttable(), body],
    "createRapierColliders": [layer.createRapierColliders, RAPIER, world, layer.createColliders(kerf, box())],
  };
}

/** The arguments with `wrong` in the place of each in turn, and of each option. */
function* spoil(values, wrong) {
  for (const [key, value] of Object.entries(values)) {
    const put = (other) => Object.assign(Array.isArray(values) ? [] : {}, values, { [key]: other });
    yield [key, put(wrong)];
    const isOptions = value.constructor === Object && !("result" in value) && value !== RAPIER;
    if (isOptions) for (const [path, other] of spoil(value, wrong)) yield [`${key}.${path}`, put(other)];
  }
}

kerfTest("no wrong argument or option gives a bare TypeError, and a missing await is named", (kerf, keep) => {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  for (const [name, [call, ...right]] of Object.entries(listCalls(kerf, keep, world))) {
    const run = (values) => keep([call(...values)].flat().filter((it) => it?.dispose));
    run(right);
    for (const wrong of [...WRONG, PENDING]) {
      for (const [path, values] of spoil(right, wrong)) {
        let message = "no error";
        try {
          run(values);
        } catch (error) {
          assert.ok(error instanceof KerfError, `${name} with ${wrong} at ${path}: ${error.stack}`);
          ({ message } = error);
        }
        if (wrong === PENDING) assert.match(message, /an `await` is missing/, `${name} at ${path}: ${message}`);
      }
    }
  }
  world.free();
});

kerfTest("a missing, misspelt or overruled option is named", (kerf, keep) => {
  const [box, plane] = [new Mesh(new BoxGeometry()), new THREE.Plane()];
  const [crate, wall] = keep([Cuttable.from(kerf, box), new Structure(kerf)]);
  const refused = (work, message) => assertRefused(work, "invalidArgument", message);
  refused(() => crate.carve(), /^options must be an object, and is undefined/);
  refused(() => crate.carve({ size: 2 }), /^options\.position must be a Vector3, and is undefined/);
  refused(() => crate.carve({ position: new Vector3(), quaternion: new THREE.Euler() }), /^options\.quaternion must be a Quaternion, and is an instance of Euler/);
  refused(() => crate.carve({ position: new Vector3(), radius: 1 }), /^options has no field "radius", only position, quaternion, size, tool/);
  refused(() => crate.slice(plane, { capMaterial: box.material }), /^options has no field "capMaterial"/);
  refused(() => crate.fracture({ slice: { transform: {} } }), /^options\.slice has no field "transform"/);
  refused(() => crate.moveTo(new Vector3(0, NaN, 0), new THREE.Quaternion()), /^position\.y must be finite/);
  refused(() => Cuttable.from(kerf, box, { capMaterial: 0xff0000 }), /^options\.capMaterial must be a Material/);
  refused(() => Cuttable.from(kerf, box, { maxHull: 1 }), /only capMaterial, density, mass, maxHulls, id$/);
  refused(() => Cuttable.from(box), /^kerf must be the result of `await loadKerf\(\)`, and is an instance of Mesh/);
  refused(() => wall.add(box), /^member must be a Cuttable/);
  refused(() => wall.hit({ impact: new Vector3() }), /an impact with a radius/);
  refused(() => Cloth.from(kerf, new THREE.InstancedMesh(box.geometry, undefined, 2)), /has instances/);
  refused(() => new Picker(kerf, new THREE.SkinnedMesh(box.geometry)), /without a skeleton/);
  refused(() => kerf.createCloth(PENDING), /an `await` is missing/);
  refused(() => kerf.createHull({ points: { data: new Float32Array(12), component: 3 } }), /desc\.points has no field "component"/);
  assert.deepEqual([crate.isDisposed, box.position], [false, new Vector3()]);

  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const body = layer.createRapierBody(RAPIER, world, crate);
  world.removeRigidBody(body);
  assertRefused(() => layer.createRapierBody(RAPIER, world, crate, body), "staleHandle", /parent was removed/);
  world.free();
});

test("loadKerf names what is wrong with its options", async () => {
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  for (const [options, message] of [
    [null, /options must be an object/],
    ["kerf.wasm", /options must be an object/],
    [new URL(import.meta.url), /options must be an object such as \{ wasm \}/],
    [{ url: "kerf.wasm" }, /options has no field "url", only wasm/],
    [{ wasm: PENDING }, /options\.wasm .* an `await` is missing/],
    [{ wasm: empty }, /some other module/],
  ]) await assert.rejects(loadKerf(options), { name: "KerfError", message });
});
