// Cloth as three.js draws it.

import assert from "node:assert/strict";
import { Cloth, Cuttable } from "kerf/three";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { loadGltf, needsAssets } from "./assets.js";
import { createLimb, skin } from "./figures.js";
import { assertRefused, kerfTest } from "./instance.js";
import { areaOf, assertNear, drawnTriangles } from "./oracles.js";

const { Box3, CylinderGeometry, Mesh, Vector3 } = THREE;
const pointsOf = (cloth) => drawnTriangles(cloth.mesh).flat();

function run(cloth, frames, each = () => {}) {
  for (let frame = 0; frame < frames; frame++) {
    each(frame);
    Cloth.step([cloth], 1 / 60);
  }
}

kerfTest("a sheet hangs from its pins in the world, and a cut part falls with its UVs", (kerf, keep) => {
  const sheet = new Mesh(new THREE.PlaneGeometry(1, 1, 10, 10));
  sheet.rotation.x = -Math.PI / 2;
  sheet.scale.setScalar(2);
  sheet.position.y = 5;
  const cloth = keep(Cloth.from(kerf, sheet, { pin: ({ y }) => y > 0.49 }));
  run(cloth, 400, (frame) => (sheet.position.x = Math.min(frame / 30, 1)));
  const { min, max } = new Box3().setFromPoints(pointsOf(cloth));
  [[min.y, 3], [max.y, 5], [min.x, 0], [max.x, 2], [max.z, -1]].forEach(([found, wanted]) => assertNear(found, wanted, 0.1));
  assertNear(areaOf(drawnTriangles(sheet)), 4, 0.1, "the drawn area");

  const blade = keep(kerf.createBlade());
  for (const x of [-1, 3]) blade.move([x, 4, -3], [x, 4, 3], cloth.getTransform().elements);
  cloth.cloth.cut(blade);
  run(cloth, 60);
  const { position, uv } = cloth.mesh.geometry.attributes;
  assert.equal(position.count, 121 + 11);
  for (let vertex = 121; vertex < position.count; vertex++) assertNear(uv.getY(vertex), 0.5, 1e-6);
  assert.ok(new Box3().setFromPoints(pointsOf(cloth)).min.y < 1);
  cloth.dispose();
  assertNear(new Box3().setFromPoints(drawnTriangles(sheet).flat()).min.y, 5, 1e-6, "the mesh that is shown again");
  assertRefused(() => Cloth.step([cloth], 1 / 60), "staleHandle", /disposed/);
});

kerfTest("a garment, plain or skinned, goes with its wearer and stays outside it", (kerf, keep) => {
  for (const isSkinned of [false, true]) {
    const { figure, lower, upper } = createLimb();
    const shape = new CylinderGeometry(0.22, 0.4, 0.7, 24, 8, true).translate(0, 0.55, 0);
    const skirt = isSkinned ? skin(shape, [lower, upper]) : new Mesh(shape);
    figure.add(skirt).position.set(4, 0, 1);
    figure.scale.setScalar(0.8);
    const cloth = keep(Cloth.dress(kerf, figure, skirt));
    run(cloth, 120, (frame) => (lower.position.z = frame / 60));
    const points = pointsOf(cloth).map((point) => lower.worldToLocal(point));
    assertNear(Math.max(...points.map(({ y }) => y)), 0.9, 0.02, "the waist's height");
    for (const { x, z } of points) assertNear(Math.hypot(x, z), 0.45, 0.26, "the distance from the limb's axis");

    // A cut of the wearer leaves the garment whole.
    keep(Cuttable.from(kerf, figure).slice(new THREE.Plane(new Vector3(0, 1, 0), -0.4)));
    assert.equal(pointsOf(cloth).length, points.length);
  }
  assertRefused(() => Cloth.dress(kerf, new Mesh(new CylinderGeometry()), new Mesh()), "invalidArgument", /no SkinnedMesh to dress/);
  assertRefused(() => Cloth.dress(kerf, createLimb().figure, new Mesh()), "invalidArgument", /no position attribute/);
});

kerfTest("cloth is only what its mesh's draw range draws, in the same materials", (kerf, keep) => {
  const shape = new THREE.PlaneGeometry(1, 1, 4, 4);
  for (const [geometry, mirror] of [[shape, 1], [shape.toNonIndexed(), 1], [shape.clone(), -1]]) {
    // The middle two rows of four, of which the upper is the first material's.
    geometry.setDrawRange(24, 48);
    geometry.groups = [0, 1].map((materialIndex) => ({ start: 48 * materialIndex, count: 48, materialIndex }));
    const flag = new Mesh(geometry, [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial()]);
    flag.scale.x = mirror;
    const cloth = keep(Cloth.from(kerf, flag, { pin: ({ y }) => y === 0.25, material: { density: 2 } }));
    assertNear(cloth.cloth.getInfo().mass, 1, 1e-5, "the mass");
    run(cloth, 60);
    flag.material.forEach((material, at) => {
      const { min, max } = new Box3().setFromPoints(drawnTriangles(cloth.mesh, (it) => it === material).flat());
      assertNear(max.y, 0.25 - 0.25 * at, 0.01);
      assertNear(min.y, -0.25 * at, 0.01);
    });
  }
  shape.setDrawRange(0, 0);
  assertRefused(() => Cloth.from(kerf, new Mesh(shape)), "invalidArgument", /triangle/);

  // The second half of this one is a hoop, which is not drawn.
  const skirt = new CylinderGeometry(0.22, 0.4, 0.7, 24, 8, true).translate(0, 0.55, 0);
  const both = new Mesh(mergeGeometries([skirt, new THREE.TorusGeometry(2, 0.1)]));
  both.geometry.setDrawRange(0, skirt.index.count);
  const worn = keep(Cloth.dress(kerf, createLimb().figure, both));
  run(worn, 30);
  assert.equal(pointsOf(worn).length, skirt.index.count);
  assert.ok(pointsOf(worn).every(({ x, z }) => Math.hypot(x, z) < 0.5));
});

kerfTest("the level of detail follows the metres from the camera to the cloth itself", (kerf, keep) => {
  for (const unitsPerMeter of [1, 100]) {
    const shape = new THREE.PlaneGeometry(1, 1, 4, 4).translate(50, 0, 0).scale(unitsPerMeter, unitsPerMeter, 1);
    const cloth = keep(Cloth.from(kerf, new Mesh(shape), { unitsPerMeter, pin: () => true }));
    const levelFrom = (meters) => {
      Cloth.step([cloth], 1 / 60, new THREE.PerspectiveCamera().translateX(50 * unitsPerMeter).translateZ(meters * unitsPerMeter));
      return cloth.cloth.getInfo().levelOfDetail;
    };
    assert.deepEqual([3, 15, 60].map(levelFrom), [0, 1, 3]);
  }
});

kerfTest("mirrored cloth faces the way its mesh did", (kerf, keep) => {
  const normalOf = (corners) => new THREE.Triangle(...corners).getNormal(new Vector3());
  const assertFacesAlike = (mesh, make) => {
    const before = drawnTriangles(mesh).map(normalOf);
    const cloth = keep(make());
    const { index, attributes: { normal } } = cloth.mesh.geometry;
    drawnTriangles(cloth.mesh).forEach((corners, at) => {
      const shading = new Vector3().fromBufferAttribute(normal, index.getX(3 * at)).transformDirection(cloth.mesh.matrixWorld);
      assert.ok(normalOf(corners).dot(before[at]) > 0 && shading.dot(before[at]) > 0, `triangle ${at} is inside out`);
    });
    return cloth;
  };
  const shape = new THREE.PlaneGeometry(1, 1, 4, 4);
  shape.computeTangents();
  for (const geometry of [shape, shape.toNonIndexed()]) {
    const flag = new Mesh(geometry);
    flag.scale.x = -1;
    const { mesh } = assertFacesAlike(flag, () => Cloth.from(kerf, flag));
    const { normal, tangent } = mesh.geometry.attributes;
    const [across, along] = [normal, tangent].map((it) => new Vector3().fromBufferAttribute(it, 0));
    assertNear(across.cross(along).transformDirection(mesh.matrixWorld).y * tangent.getW(0), 1, 1e-5, "the bitangent's Y");
  }
  for (const isSkinned of [false, true]) {
    const { figure, lower, upper } = createLimb();
    const cone = new CylinderGeometry(0.22, 0.4, 0.7, 24, 8, true).translate(0, 0.55, 0);
    const skirt = isSkinned ? skin(cone, [lower, upper]) : new Mesh(cone);
    figure.add(skirt).scale.x = -1;
    figure.updateMatrixWorld();
    assertFacesAlike(skirt, () => Cloth.dress(kerf, figure, skirt));
  }
});

kerfTest("a real character wears a skirt through a run", needsAssets("dressing"), async (kerf, keep) => {
  const { scene: character, animations } = await loadGltf("cloth/mannequiny.glb");
  const mixer = new THREE.AnimationMixer(character);
  mixer.clipAction(animations.find((clip) => /^run/i.test(clip.name))).play();
  // It is dressed in mid-stride.
  mixer.update(0.3);
  const skirt = new Mesh(new CylinderGeometry(0.17, 0.33, 0.5, 48, 12, true).translate(0, 0.8, 0));
  const area = areaOf(drawnTriangles(skirt));
  const cloth = keep(Cloth.dress(kerf, character, skirt));
  const hips = character.getObjectByName("pelvis");
  for (let stride = 0; stride < 10; stride++) {
    run(cloth, 17, () => mixer.update(1 / 60) && character.translateZ(4 / 60));
    assertNear(areaOf(drawnTriangles(cloth.mesh)) / area, 1, 0.15, "the skirt's area");
    const center = hips.getWorldPosition(new Vector3());
    assert.ok(pointsOf(cloth).every((point) => point.distanceTo(center) < 0.8));
  }
});
