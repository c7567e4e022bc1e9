// Plays every scene of the page that is built in KERF_WEB.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { assetPath, needsAssets } from "./assets.js";
import { launch, open, serve } from "./browser.js";
import { assertNear } from "./oracles.js";
import { Player } from "./player.js";

const [browser, server] = await Promise.all([launch(), serve(join(process.env.KERF_WEB, "page"))]);
after(() => browser.close().then(server.close));

const start = (scene, options) => Player.start(browser, server.origin, scene, options);
const bodyCount = ({ physics }) => physics.bodies.size;
const totalMass = ({ physics }) => [...physics.bodies.keys()].reduce((sum, piece) => sum + piece.getRigidBody().mass, 0);
const lowestCenter = ({ physics }) => Math.min(...[...physics.bodies.values()].map((body) => body.worldCom().y));

/** Cuts the runner at a height, and checks by pixels that the GPU goes on moving what is left. */
async function cutRunner(player, height) {
  const [x, , z] = await player.look(({ runner }) => runner.object.position.toArray());
  const before = await player.look(bodyCount);
  await player.drag([x - 0.9, height, z], [x + 0.9, height, z]);
  assert.ok((await player.look(bodyCount)) > before);
  const { changed, uploads, isCut } = await player.look(({ runner, character, root }) => {
    const { stage } = globalThis.app;
    const [gl, place] = [stage.renderer.getContext(), runner.object.clone(false)];
    const meshes = character.object.getObjectsByProperty("isSkinnedMesh", true).filter((mesh) => mesh.layers.mask !== 0);
    const others = root.children.filter((child) => child !== character.object);
    const draw = () => {
      // It is held in its place, so only its skinning can change the picture.
      runner.object.copy(place, false);
      stage.render();
      const pixels = new Uint32Array(gl.drawingBufferWidth * gl.drawingBufferHeight);
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
      return pixels;
    };
    for (const other of others) other.visible = false;
    const first = draw();
    runner.update(0.2);
    const changed = draw().filter((pixel, at) => pixel !== first[at]).length;
    for (const other of others) other.visible = true;
    const isCut = meshes.some(({ geometry }) => "capMaterialIndex" in geometry.userData);
    return { changed, isCut, uploads: Math.max(...meshes.map(({ geometry }) => geometry.attributes.position.version)) };
  });
  assert.ok(changed > 500, `${changed} pixels have changed`);
  assert.deepEqual({ isCut, uploads }, { isCut: true, uploads: 0 });
}

test("props are sliced, shattered and carved, and the runner runs on", async () => {
  const player = await start("Cut");
  const mass = await player.look(totalMass);
  await player.wait(0.1);
  await player.drag([-3.6, 0.9, -0.5], [-2.4, 1, -0.5]);
  assert.equal(await player.look(bodyCount), 6);
  await player.press("#tools", "Carve");
  await player.click([1.5, 0.75, -1.18]);
  const carved = await player.look(totalMass);
  assert.ok(carved < mass - 20);
  // The runner gets out of the way.
  await player.wait(0.5);
  await player.press("#tools", "Shatter");
  await player.click([-1.5, 0.85, -1.18]);
  assert.ok((await player.look(bodyCount)) > 25);
  assertNear((await player.look(totalMass)) / carved, 1, 1e-3, "the share of the mass that is left");
  await player.press("#tools", "Slice");
  await cutRunner(player, 1.2);
  await player.wait(0.2);
  await player.photograph("cut", "Cuttable.slice", "Cuttable.fracture", "Cuttable.carve");
  await player.settle();
  assert.ok((await player.look(lowestCenter)) > 0);
  await player.finish();
});

test("the wall stands until its piers are shot", async () => {
  const player = await start("Wall");
  const top = ({ physics }) => Math.max(...[...physics.bodies.values()].map((body) => body.worldCom().y));
  await player.wait(1);
  assert.ok(await player.look(({ wall, physics }) => wall.members.size === physics.bodies.size));
  await player.click([0.5, 2.5, 0.18]);
  await player.wait(1);
  assert.ok((await player.look(top)) > 3);
  for (const x of [-2.25, -0.3, 0.3, 2.2]) await player.click([x, 0.8, 0.18]);
  await player.wait(0.7);
  await player.photograph("wall", "Structure.hit", "Structure.step");
  await player.settle();
  assert.ok((await player.look(top)) < 2.6);
  assert.ok((await player.look(lowestCenter)) > 0);
  await player.finish();
});

/** How far the garments' vertices get from the runner's axis, and how high they reach. */
function garmentReach({ garments, runner }) {
  const points = garments.flatMap(({ mesh }) => Array.from({ length: mesh.geometry.attributes.position.count }, (_, at) =>
    runner.object.worldToLocal(mesh.localToWorld(mesh.position.clone().fromBufferAttribute(mesh.geometry.attributes.position, at)))));
  return [Math.max(...points.map(({ x, z }) => Math.hypot(x, z))), Math.max(...points.map(({ y }) => y))];
}

test("the runner wears its garments, and the flag tears and is cut", async () => {
  const player = await start("Cloth");
  const vertices = ({ flag }) => flag.mesh.geometry.attributes.position.count;
  const whole = await player.look(vertices);
  await player.wait(2);
  assert.equal(await player.look(vertices), whole);
  const [reach, height] = await player.look(garmentReach);
  assert.ok(reach < 1.2 && height > 1.3 && height < 1.8, `the garments reach ${reach} m out and ${height} m up`);
  await player.drag([2, 2.2, -1], [3.2, 1, -1], { steps: 8, seconds: 0.6 });
  const torn = await player.look(vertices);
  assert.ok(torn > whole);
  await player.press("#tools", "Cut");
  await player.drag([1, 3.2, -1], [1, 2.3, -1]);
  await player.wait(0.3);
  assert.ok((await player.look(vertices)) > torn);
  await player.photograph("cloth", "Cloth.dress", "Flag's step", "KerfCloth.cut");
  await player.finish();
});

test("a finger digs the cave, and a boulder lands on the terrain there", async () => {
  const player = await start("Cave", { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });
  const groundAt = ({ physics: { world } }) => {
    world.step();
    return 9 - world.castRay({ origin: { x: 0, y: 9, z: 0 }, dir: { x: 0, y: -1, z: 0 } }, 20, true).timeOfImpact;
  };
  assertNear(await player.look(groundAt), 1.1, 1e-4, "the rock's height");
  await player.drag([-3, 1.1, 0], [3, 1.1, 0], { steps: 12, byFinger: true });
  const floor = await player.look(groundAt);
  assertNear(floor, 0.15, 0.1, "the terrain's height");
  await player.press("#tools", "Boulder");
  await player.page.touchscreen.tap(...(await player.pixelOf([0, 0.5, -0.55])));
  await player.settle();
  await player.photograph("cave", "KerfCave.build", "Picker.pick");
  assert.equal(await player.look(bodyCount), 1);
  assert.ok((await player.look(lowestCenter)) > floor);
  await player.finish();
});

test("the Knight and a prop are dropped into every scene", needsAssets("the page"), async () => {
  const player = await start("Cut");
  const dropBoth = async () => {
    const before = await player.look(bodyCount);
    for (const name of ["characters/Knight.glb", "props/barrel_large.glb"]) {
      await player.drop(assetPath(name));
      assert.equal(await player.message(), "");
      await player.wait(0.6);
    }
    assert.ok((await player.look(bodyCount)) > before);
  };
  await dropBoth();
  assert.ok(await player.look(({ character }) => Boolean(character.object.getObjectByName("Knight_Helmet"))));
  await cutRunner(player, 0.75);
  const before = await player.look(bodyCount);
  await player.drag([-3.3, 0.5, 1.6], [-1.5, 0.8, 1.6]);
  assert.ok((await player.look(bodyCount)) > before);
  await player.wait(0.25);
  await player.photograph("knight-cut");
  await player.settle();

  await player.press("#scenes", "Wall");
  await dropBoth();
  await player.click([-2.2, 1, 2]);
  await player.settle();
  await player.photograph("knight-wall", "Structure.hit");
  await player.press("#scenes", "Cloth");
  await dropBoth();
  const [reach, height] = await player.look(garmentReach);
  assert.ok(reach < 1.2 && height > 0.7, `the garments reach ${reach} m out and ${height} m up`);
  await player.photograph("knight-cloth");
  await player.press("#scenes", "Cave");
  await dropBoth();
  await player.settle();
  await player.finish();
});

test("a bad file is named, fetches nothing and stops nothing; nor does a trap", async () => {
  const player = await start("Cut");
  const gltf = (more) => JSON.stringify({ asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], ...more });
  const meshes = [{ primitives: [{ attributes: {} }] }];
  const files = [
    ["<img src=x>.glb", "plain text", /^Cannot use <img src=x>\.glb: it is no glTF or GLB model$/],
    ["short.glb", "glTF\x02\0\0\0\0\x10\0\0\0\0\0\0JSON", /short\.glb: it is cut short: it has 20 bytes of 4096/],
    ["linked.gltf", gltf({ meshes, buffers: [{ uri: "more.bin", byteLength: 4 }] }), /needs another file, "more\.bin"/],
    ["empty.gltf", gltf({ nodes: [{}] }), /it has no mesh/],
    ["bare.gltf", gltf({ meshes }), /no positions/],
  ];
  const [fetched, bodies] = [player.fetched.length, await player.look(bodyCount)];
  for (const [name, text, message] of files) {
    await player.drop(name, text);
    assert.match(await player.message(), message);
  }
  assert.deepEqual([player.fetched.length, await player.look(bodyCount)], [fetched, bodies]);

  await player.page.evaluate(() => {
    const { app } = globalThis;
    app.attempt(() => app.kerf.runtime.invoke("kerf_context_get_info", app.kerf.id, 0xffff_0000));
  });
  await player.page.waitForFunction(() => globalThis.app.level && !globalThis.app.kerf.runtime.isDead, null, { polling: 100 });
  assert.match(await player.message(), /Kerf trapped/);
  await player.drag([-3.6, 0.9, -0.5], [-2.4, 1, -0.5]);
  assert.equal(await player.look(bodyCount), bodies + 1);
  await player.page.click("#reset");
  await player.finish();
});

test("left to itself, the page runs", async () => {
  const { page, complaints } = await open(browser, `${server.origin}/index.html`, { viewport: { width: 320, height: 240 } });
  await page.waitForFunction(() => globalThis.app?.stage.renderer.info.render.frame > 5);
  await page.getByText("Rapier's step").waitFor();
  assert.deepEqual(complaints, []);
  await page.close();
});
