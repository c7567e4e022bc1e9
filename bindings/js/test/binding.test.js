// The generated classes, and the thin layer beneath them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { KERF_NO_JOINT, loadKerf } from "kerf";
import { readerOf } from "../dist/decode.js";
import { assertRefused, CORNERS, kerfTest, tetrahedron } from "./instance.js";
import { assertNear } from "./oracles.js";

const UP = { normal: [0, 1, 0], distance: 0.5 };
const MODULE = new URL("../dist/kerf.wasm", import.meta.url);

kerfTest("a cut's pieces have the volumes of the closed form", (kerf, keep) => {
  const cut = keep(keep(tetrahedron(kerf)).slice({ plane: UP }));
  assert.deepEqual([cut.getInfo().side, cut.getPieceInfo(0).side], ["both", "front"]);
  assertNear(keep(cut.getPieceMesh(0)).getMass().volume, 1 / 48, 1e-9);
  assertNear(keep(cut.getPieceMesh(1)).getMass().volume, 7 / 48, 1e-9);
  assert.deepEqual(cut.getLoops(), [{ firstPoint: 0, pointCount: 3, isClosed: true }]);
});

kerfTest("the module runs on SIMD and imports nothing", (kerf) => {
  const header = readFileSync(new URL("../../../include/kerf.h", import.meta.url), "utf8");
  assert.match(header, new RegExp(`#define KERF_SIMD_WASM128 ${kerf.runtime.invoke("kerf_simd_get")}\\b`));
  const module = new WebAssembly.Module(readFileSync(MODULE));
  const exported = WebAssembly.Module.exports(module).map((it) => it.name).filter((name) => name.startsWith("kerf_"));
  assert.deepEqual(exported.sort(), [...header.matchAll(/^\w.*[ *](kerf_\w+)\(/gm)].map((it) => it[1]).sort());
  assert.deepEqual(WebAssembly.Module.imports(module), []);
});

kerfTest("lists, batches, presets and saved bytes come back whole", (kerf, keep) => {
  const mesh = keep(tetrahedron(kerf));
  const compound = keep(kerf.createCompound({ parts: [{ mesh }], mass: 3, id: 2n ** 63n }));
  const restored = keep(kerf.restoreCompound(compound.save()));
  assert.deepEqual([restored.getInfo().id, restored.getInfo().rootJoint], [2n ** 63n, KERF_NO_JOINT]);
  assertNear(restored.getRigidBody({ transform: { translation: [0, 2, 0] } }).center[1], 2.25, 1e-9);
  assert.equal(restored.getName("part", 0), "");

  const { front, back } = kerf.splitHull([keep(kerf.createHull({ mesh }))], { plane: { ...UP, distance: 5 } });
  assert.deepEqual([front, keep(back).length], [[null], 1]);
  const rays = [{ origin: [0.25, 0.25, -2], direction: [0, 0, 1] }, { origin: [5, 5, 5], direction: [1, 0, 0] }, {}];
  const hits = keep(mesh.createMeshTree()).raycastBatch(rays);
  assert.deepEqual(hits.column("result"), ["hit", "miss", "badRay"]);
  assert.deepEqual([...hits][0].point, [0.25, 0.25, 0]);
  assertNear(kerf.setClothMaterialPreset({}, "denim").density, 0.4, 1e-6);
  assert.equal(kerf.getPrimitivePoints({ kind: "box", halfExtents: [1, 1, 1] }).length, 24);

  const terrain = keep(kerf.createTerrain({ cellsX: 1, cellsZ: 1, heights: { data: Int16Array.of(0, 4, 0, 4), columns: 2 } }));
  assert.deepEqual(terrain.sampleHeights([0.25, 0, 0.5, 9, 0, 9], -1), Float64Array.of(1, -1));
});

test("bytes within a struct, such as a colour, come back as a copy", () => {
  const memory = Uint8Array.of(1, 2, 3, 4, 5, 6, 7);
  const color = readerOf({ name: "color", type: "u8", length: 4 })(new DataView(memory.buffer), 2);
  memory.fill(0);
  assert.deepEqual(color, Uint8Array.of(3, 4, 5, 6));
});

kerfTest("interleaved buffers of one call keep each other's numbers, and the gaps", (kerf, keep) => {
  const cloth = keep(kerf.createCloth({ grid: { across: [2, 0, 0], down: [0, -2, 0], columns: 2, rows: 2 } }));
  const data = new Float32Array(28).fill(9);
  const field = (attribute, first) => ({ attribute, buffer: { data: data.subarray(first), components: 3, stride: 28 } });
  cloth.readVertices([field("position", 0), field("normal", 3)]);
  assert.deepEqual([...data.subarray(21)].map((it) => it + 0), [2, -2, 0, 0, 0, 1, 9]);
  cloth.remove("edge", [0, 1]);
  assert.equal(cloth.getInfo().topologyVersion > 0n, true);
});

kerfTest("results stay right when memory grows, within a call and after it", (kerf, keep) => {
  const small = keep(tetrahedron(kerf));
  const hits = keep(small.createMeshTree()).raycastBatch([{ origin: [0.25, 0.25, -2], direction: [0, 0, 1] }]);
  const saved = keep(kerf.createCompound({ parts: [{ mesh: small }] })).save();
  const before = kerf.runtime.memory.bytes.length;

  // Each stream outgrows the stack after the structs that point at it were begun.
  const count = 900_000;
  const [positions, colors] = [3, 4].map((width) => new Float32Array(width * count).map((_, at) => at % 1009));
  const large = keep(kerf.createMesh({ streams: [
    { attribute: "position", stream: { data: positions, components: 3 } },
    { attribute: "color", stream: { data: colors, components: 4 } },
  ] }));
  const read = new Float64Array(4 * count);
  large.readVertices([{ attribute: "color", buffer: { data: read, components: 4 } }]);
  assert.ok(kerf.runtime.memory.bytes.length > before + 50e6);
  assert.ok(read.every((value, at) => value === colors[at]));
  assert.equal(hits.get(0).distance, 2);
  assertNear(keep(kerf.restoreCompound(saved)).getRigidBody().volume, 1 / 6, 1e-9);
});

kerfTest("addresses past 2 GiB work, and what passes 4 GiB is refused", (kerf, keep) => {
  // Pages that are never touched cost nothing.
  kerf.runtime.memory.take(2 ** 31);
  const positions = { data: new Float32Array(9 * 2 ** 18).map((_, at) => CORNERS[at % 12]), components: 3 };
  assert.deepEqual(keep(tetrahedron(kerf, positions)).getInfo().bounds.max, [1, 1, 1]);
  assertRefused(() => kerf.runtime.memory.take(2 ** 31), "outOfMemory", /no room/);
});

test("sizes that wrap around in 32 bits are refused", async () => {
  const kerf = await loadKerf({ maxBytes: 2n ** 40n, maxCells: 2 ** 28, maxParticles: 2 ** 28 });
  const zeros = (count) => ({ data: new Uint8Array(3 * count), components: 3 });
  const morphs = Array.from({ length: 2048 }, (_, at) =>
    ({ attribute: at % 2 ? "morphNormal" : "morphPosition", set: at >> 1, stream: zeros(3) }));
  const parts = [[zeros(3), morphs], [zeros(699_051), []]].map(([stream, more]) =>
    ({ mesh: kerf.createMesh({ streams: [{ attribute: "position", stream }, ...more] }) }));
  // 699,054 vertices of some 6,150 floats are a little over 2^32 of them.
  assertRefused(() => kerf.createCompound({ parts }), "outOfMemory", /refused/);
  assertRefused(() => kerf.createTerrain({ cellsX: 65_536, cellsZ: 65_536 }), "limitExceeded", /4294967296/);
  assertRefused(() => kerf.createCloth({ grid: { columns: 65_536, rows: 65_536 } }), "limitExceeded", /4294967296/);
  assertRefused(() => kerf.generateMap({ columns: 65_536, rows: 65_537 }, new Uint8Array(65_536)), "limitExceeded", /4295032832/);
  const status = kerf.runtime.invoke("kerf_compound_restore", kerf.id, 1024, 2n ** 32n + 16n, kerf.runtime.memory.take(8));
  assertRefused(() => kerf.runtime.check(status), "limitExceeded", /4294967312 bytes/);
  assert.equal(kerf.getInfo().liveObjects, 2);
});

kerfTest("bad arguments are named, and change nothing", async (kerf, keep) => {
  const mesh = keep(tetrahedron(kerf));
  const refused = (work, message) => assertRefused(work, "invalidArgument", message);
  refused(() => mesh.slice({ plane: { normal: [0, NaN, 0] } }), /plane/);
  refused(() => mesh.slice({ plane: { normal: [0, 1] } }), /desc\.plane\.normal must be 3 numbers/);
  refused(() => mesh.slice({ plane: UP, island: "touching" }), /desc has no field "island", only .*islands/);
  refused(() => mesh.slice({ plane: UP, keep: "constructor" }), /desc\.keep must be one of front, back, both/);
  refused(() => mesh.fracture({ cellCount: 2.5 }), /desc\.cellCount must be an integer/);
  refused(() => tetrahedron(kerf, { data: [...CORNERS], components: 3 }), /streams\[0\]\.stream must be a typed array/);
  refused(() => tetrahedron(kerf, { data: CORNERS.subarray(1), components: 3 }), /11 numbers do not fill elements of 3/);
  refused(() => kerf.sliceMeshBatch([mesh, mesh], [{ plane: UP }]), /descs has 1 elements, not 2/);
  assertRefused(() => tetrahedron(kerf, { data: CORNERS, components: 3, count: 5 }), "bufferTooSmall", /has 4 elements, not 5/);
  assertRefused(() => kerf.createHull({ mesh: keep(kerf.createBlade()) }), "wrongHandleKind", /mesh/i);
  assertRefused(() => kerf.restoreCompound(new Uint8Array(40)), "badFile", /./);
  const other = await loadKerf();
  refused(() => other.createHull({ mesh }), /desc\.mesh: the KerfMesh is of another instance/);
  const short = new Uint16Array(6).fill(7);
  assertRefused(() => mesh.readIndices(short), "bufferTooSmall", /12/);
  assert.ok(short.every((index) => index === 7));
});

test("a disposed object says so, and disposing twice does no harm", async () => {
  const kerf = await loadKerf();
  const [first, second] = [tetrahedron(kerf), tetrahedron(kerf)];
  first[Symbol.dispose]();
  first.dispose();
  assertRefused(() => first.getMass(), "staleHandle", /the KerfMesh was disposed/);
  assert.equal(kerf.getInfo().liveObjects, 1);
  kerf.dispose();
  assertRefused(() => second.getMass(), "staleHandle", /destroyed/);
  second.dispose();
});

test("a trap ends its instance, and a new one works", async () => {
  const [kerf, bystander] = [await loadKerf(), await loadKerf()];
  const mesh = tetrahedron(kerf);
  const outside = 0xffff_0000;
  assertRefused(() => kerf.runtime.invoke("kerf_mesh_get_info", mesh.id, outside), "trapped", /kerf_mesh_get_info .*out of bounds/);
  assert.equal(kerf.runtime.isDead, true);
  assertRefused(() => mesh.getMass(), "trapped", /This instance is dead: load a new one/);
  mesh.dispose();
  for (const alive of [bystander, await loadKerf()]) assertNear(tetrahedron(alive).getMass().volume, 1 / 6, 1e-9);
});

test("a panic's message outlives the trap", async () => {
  const kerf = await loadKerf();
  const cave = kerf.createCave({ samples: { data: new Uint8Array(4), columns: 2 } });
  // A grid whose second row lies at address zero breaks the header's rules, and an assertion.
  const { memory } = kerf.runtime;
  const row = memory.takeZeroed(8);
  const grid = memory.put(Int32Array.of(row, 2, 2, 0, -row, 0, 0));
  assertRefused(() => kerf.runtime.invoke("kerf_cave_set_samples", cave.id, 0, 0, grid), "trapped", /grid\.rs.*a fault in Kerf/);
});

test("it loads from bytes, from a path and in a worker, and names a module that it cannot", async () => {
  for (const wasm of [readFileSync(MODULE), MODULE, new WebAssembly.Module(readFileSync(MODULE))]) {
    assert.equal(tetrahedron(await loadKerf({ wasm })).getInfo().indexCount, 12);
  }
  await assert.rejects(loadKerf({ wasm: "absent.wasm" }), /cannot read absent\.wasm/);
  await assert.rejects(loadKerf({ wasm: new TextEncoder().encode("<html>") }), /is no WebAssembly/);
  const worker = new Worker(new URL("../examples/slice.js", import.meta.url), { stdout: true });
  assert.match(Buffer.concat(await worker.stdout.toArray()).toString(), /0\.650/);
});
