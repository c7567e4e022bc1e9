import {
  BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, Object3D, Vector3,
  type Camera, type Matrix4,
} from "three";
import { checkArray, checkFields, checkHas, fieldsOf } from "../check.js";
import { KerfError, mismatch } from "../error.js";
import type {
  KerfCloth, KerfClothDesc, KerfClothDetail, KerfContext, KerfDressDesc, KerfMesh, KerfVertexBuffer,
} from "../generated/api.js";
import { Resource } from "../owner.js";
import { checkContext } from "./arguments.js";
import { createAttribute, elementsOf, FLOATS, gather } from "./attributes.js";
import { sectionsOf, setBounds, upload, type Section } from "./geometry.js";
import {
  clothAnchors, copyLooks, describe, isBatched, isInstanced, isMesh, isSkinned, meshesOf, rigidPart, updateMatrices,
} from "./graph.js";
import { Model } from "./model.js";
import type { Rig } from "./rig.js";
import { allOrNothing, scoped, type Keep } from "./scope.js";

const CLOTH_FILLED = ["mesh", "grid"] as const;
const DRESS_FILLED = ["garment", "body"] as const;

export interface ClothOptions extends Omit<KerfClothDesc, (typeof CLOTH_FILLED)[number]> {
  /** Which vertices are held, by where they are in the geometry. Default: none. */
  pin?: ((position: Vector3, vertex: number) => boolean) | undefined;
}

export type DressOptions = Omit<KerfDressDesc, (typeof DRESS_FILLED)[number]>;

/** What Kerf has made of a mesh. */
interface Simulation {
  cloth: KerfCloth;
  detail?: KerfClothDetail;
  unitsPerMeter: number | undefined;
}

/** The attributes that the simulation writes. */
const MOVING = ["position", "normal", "tangent"] as const;
const isShading = (name: string) => name === "uv" || MOVING.some((it) => it === name);

/** Simulated cloth, drawn in place of a mesh, which is hidden until this is disposed. */
export class Cloth extends Resource {
  /** Kerf's cloth, for settings, colliders, cuts and drags. */
  readonly cloth: KerfCloth;
  /** What is drawn. It gets a new geometry whenever the cloth tears. */
  readonly mesh: Mesh;
  readonly #kerf: KerfContext;
  readonly #detail: KerfClothDetail | undefined;
  readonly #source: Mesh;
  readonly #layers: number;
  readonly #carrier: Object3D;
  /** It is on the carrier, unless a cut has put it on a piece. */
  readonly #anchor = new Object3D();
  readonly #rig: Rig;
  readonly #unitsPerMeter: number;
  readonly #groups: BufferGeometry["groups"];
  #buffers: KerfVertexBuffer[] = [];
  #topology = -1n;
  /** Whether its last step followed the bones. */
  #isPosed = false;

  private constructor(kerf: KerfContext, made: Simulation, source: Mesh, carrier: Object3D, rig: Rig) {
    super();
    [this.#kerf, this.cloth, this.#detail, this.#unitsPerMeter] = [kerf, made.cloth, made.detail, made.unitsPerMeter ?? 1];
    [this.#source, this.#layers, this.#carrier, this.#rig] = [source, source.layers.mask, carrier, rig];
    this.#groups = drawnGroups(source.geometry);
    this.mesh = new Mesh(new BufferGeometry(), source.material);
    copyLooks(source, this.mesh, this.#layers);
    this.mesh.matrixAutoUpdate = false;
    clothAnchors.set(this.#anchor, () => this.#findHold());
    this.#read();
    source.layers.disableAll();
    carrier.add(this.#anchor.add(this.mesh));
    this.#follow();
  }

  /** Makes a flag, a curtain or a sail of a mesh. Its pins then follow that mesh's transform. */
  static from(kerf: KerfContext, mesh: Mesh, options: ClothOptions = {}): Cloth {
    checkContext(kerf);
    checkMesh(mesh, "mesh");
    checkFields(options, ["pin", ...fieldsOf("KerfClothDesc", CLOTH_FILLED)]);
    const { pin = () => false, ...desc } = options;
    if (typeof pin !== "function") throw mismatch("options.pin", "a function", pin);
    const model = new Model(mesh);
    return allOrNothing((own) => scoped((keep) => {
      const cloth = own(kerf.createCloth({ ...desc, mesh: copyWhole(kerf, model, mesh, keep) }));
      const particles = new Uint32Array(cloth.getInfo().vertexCount);
      cloth.readData("vertexParticles", particles);
      const [positions, point] = [mesh.geometry.getAttribute("position"), new Vector3()];
      cloth.setPinned(particles.filter((_, vertex) => pin(point.fromBufferAttribute(positions, vertex), vertex)), true);
      return new Cloth(kerf, { cloth, unitsPerMeter: desc.unitsPerMeter }, mesh, mesh, model.rig);
    }));
  }

  /**
   * Dresses a skinned character. The garment is a mesh on the same bones, or a plain one that stands
   * where the character would wear it in its bind pose. It takes several frames' time.
   */
  static dress(kerf: KerfContext, character: Object3D, garment: Mesh, options: DressOptions = {}): Cloth {
    checkContext(kerf);
    updateMatrices(character, "character");
    checkMesh(garment, "garment");
    checkFields(options, fieldsOf("KerfDressDesc", DRESS_FILLED));
    const skin = meshesOf(character).filter((mesh) => isSkinned(mesh) && mesh !== garment);
    if (skin.length === 0) throw new KerfError("invalidArgument", `${describe(character)} has no SkinnedMesh to dress`);
    const model = new Model(character);
    return allOrNothing((own) => scoped((keep) => {
      const parts = model.addParts(kerf, skin, keep, (name) => name === "position" || name.startsWith("skin"));
      const whole = keep(kerf.createCompound({ parts }));
      const body = keep(whole.createMesh(0, whole.getInfo().sectionCount));
      const made = kerf.dressCloth({ ...options, body, garment: copyWhole(kerf, model, garment, keep) });
      [made.cloth, made.detail].forEach(own);
      return new Cloth(kerf, { ...made, unitsPerMeter: options.unitsPerMeter }, garment, character, model.rig);
    }));
  }

  /** From the cloth's space to the world, as it now stands: a blade's target. */
  getTransform(): Matrix4 {
    // The carrier's bones too.
    updateMatrices(this.#anchor.parent ?? this.#anchor);
    return rigidPart(this.#anchor.matrixWorld);
  }

  /**
   * Call it once a frame, after the animation, with all cloth: layers that `setClothGroup` has
   * stacked must step together. With a camera, distant cloth costs less.
   */
  static step(cloths: readonly Cloth[], seconds: number, camera?: Camera): void {
    checkArray(cloths, "cloths", "an array of Cloth");
    for (const [at, cloth] of cloths.entries()) if (!(cloth instanceof Cloth)) throw mismatch(`cloths[${at}]`, "a Cloth", cloth);
    if (camera !== undefined) checkHas(camera, "isCamera", "camera", "a Camera");
    if (!cloths[0]) return;
    for (const cloth of cloths) cloth.#follow(camera);
    cloths[0].#kerf.stepCloth(cloths.map((it) => it.cloth), seconds);
    for (const cloth of cloths) {
      cloth.#isPosed = cloth.#anchor.parent === cloth.#carrier;
      cloth.#read();
    }
  }

  dispose(): void {
    if (this.cloth.isDisposed) return;
    this.cloth.dispose();
    this.#detail?.dispose();
    this.#anchor.removeFromParent();
    this.mesh.removeFromParent().geometry.dispose();
    this.#source.layers.mask = this.#layers;
  }

  #follow(camera?: Camera): void {
    const frame = this.getTransform();
    this.cloth.setTransform(frame.elements);
    this.mesh.matrix.copy(this.#anchor.matrixWorld).invert().multiply(frame);
    this.mesh.updateMatrixWorld(true);
    // On a frozen piece it keeps the pose of the cut.
    if (this.#detail && this.#anchor.parent === this.#carrier) {
      this.cloth.setPose(this.#rig.pose(frame).matrices ?? []);
      // It starts in the character's pose, and is not flung there from the bind pose.
      if (!this.#isPosed) this.cloth.reset();
    }
    if (!camera) return;
    // The cloth may lie far from its space's origin, as a level's meshes do.
    const viewer = camera.getWorldPosition(new Vector3()).applyMatrix4(frame.invert());
    this.cloth.setView((this.mesh.geometry.boundingBox?.distanceToPoint(viewer) ?? 0) / this.#unitsPerMeter, true);
  }

  /** Its highest pin in the world; or, without pins, its highest particle. */
  #findHold(): Vector3 {
    const [{ particleCount }, frame] = [this.cloth.getInfo(), this.getTransform()];
    const [positions, pinned] = [new Float32Array(3 * particleCount), new Uint32Array(particleCount)];
    this.cloth.readData("positions", { data: positions, components: 3 });
    this.cloth.readData("pinned", pinned);
    const all = Array.from(pinned, (_, particle) => new Vector3().fromArray(positions, 3 * particle).applyMatrix4(frame));
    const pins = all.filter((_, particle) => pinned[particle]);
    return (pins.length > 0 ? pins : all).reduce((a, b) => (b.y > a.y ? b : a));
  }

  #read(): void {
    const info = this.cloth.getInfo();
    const { topologyVersion, vertexCount, indexCount } = this.#detail?.followCuts() ?? info;
    if (topologyVersion !== this.#topology) this.#rebuild(vertexCount, indexCount);
    this.#topology = topologyVersion;
    (this.#detail ?? this.cloth).readVertices(this.#buffers);
    const { geometry } = this.mesh;
    for (const name of MOVING) if (geometry.attributes[name]) geometry.attributes[name].needsUpdate = true;
    // A garment may stand off its proxy, and the sphere around that one's box leaves room for it.
    setBounds(geometry, info.bounds);
  }

  /** New vertices take their other attributes from those that they were split from. */
  #rebuild(vertexCount: number, indexCount: number): void {
    const [origins, indices] = [new Uint32Array(vertexCount), new Uint32Array(indexCount)];
    if (this.#detail) this.#detail.readOrigins(origins);
    else this.cloth.readData("vertexOrigins", origins);
    (this.#detail ?? this.cloth).readIndices(indices);

    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    geometry.groups = this.#groups.map((group) => ({ ...group }));
    for (const name of ["position", "normal"]) geometry.setAttribute(name, createAttribute(vertexCount, 3));
    for (const [name, from] of Object.entries(this.#source.geometry.attributes)) {
      if (name.startsWith("skin") || geometry.hasAttribute(name)) continue;
      geometry.setAttribute(name, gather(from, vertexCount, (vertex) => origins[vertex] ?? 0));
    }
    this.#buffers = MOVING.flatMap((attribute) => {
      const values = geometry.attributes[attribute] as BufferAttribute | undefined;
      return values ? [{ attribute, buffer: elementsOf(values.setUsage(DynamicDrawUsage)) }] : [];
    });
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }
}

function checkMesh(mesh: Mesh, path: string): void {
  updateMatrices(mesh, path);
  const refuse = (cause: string) => new KerfError("invalidArgument", `${describe(mesh)} ${cause}, and cloth is made of one mesh`);
  if (!isMesh(mesh)) throw refuse("is no Mesh");
  if (isInstanced(mesh) || isBatched(mesh)) throw refuse("has instances");
}

/** Only the draw range is simulated, and its triangles are numbered from zero. */
function drawnRange(geometry: BufferGeometry): Section {
  return sectionsOf(geometry, false)[0] as Section;
}

function drawnGroups(geometry: BufferGeometry): BufferGeometry["groups"] {
  if (geometry.groups.length === 0) return [];
  const { firstIndex: first } = drawnRange(geometry);
  return sectionsOf(geometry, true).filter((it) => it.indexCount > 0)
    .map(({ firstIndex, indexCount, material }) => ({ start: firstIndex - first, count: indexCount, materialIndex: material }));
}

/** A copy in the model's bind space, whose vertices keep their numbers. */
function copyWhole(kerf: KerfContext, { rig }: Model, mesh: Mesh, keep: Keep): KerfMesh {
  const isWorn = isSkinned(mesh) && rig.joints.length > 0;
  const { transform, jointMap } = isWorn ? rig.placeSkinned(mesh) : { transform: rig.toBindSpace(mesh.matrixWorld) };
  const isMirrored = transform.determinant() < 0;
  const geometry = new BufferGeometry().setIndex(drawnCorners(mesh.geometry, isMirrored));
  for (const [name, from] of Object.entries(mesh.geometry.attributes)) {
    if (!isShading(name) && !(isWorn && name.startsWith("skin"))) continue;
    const values = gather(from, from.count, (vertex) => vertex, FLOATS);
    const joints = name === "skinIndex" && Uint16Array.from(values.array, (joint) => jointMap?.[joint] ?? 0);
    geometry.setAttribute(name, joints ? new BufferAttribute(joints, from.itemSize) : values);
  }
  const { tangent } = geometry.attributes;
  if (isMirrored && tangent?.itemSize === 4) {
    for (let vertex = 0; vertex < tangent.count; vertex++) tangent.setW(vertex, -tangent.getW(vertex));
  }
  return keep(upload(kerf, geometry.applyMatrix4(transform), { name: mesh.name }));
}

/** three.js turns a mirrored mesh's triangles round as it draws, and so must a copy that has the mirror baked in. */
function drawnCorners(geometry: BufferGeometry, isMirrored: boolean): BufferAttribute {
  const { firstIndex, indexCount } = drawnRange(geometry);
  const corners = new Uint32Array(indexCount).map((_, at) => {
    const corner = firstIndex + (isMirrored ? at + 2 - 2 * (at % 3) : at);
    return geometry.index?.getX(corner) ?? corner;
  });
  return new BufferAttribute(corners, 1);
}
