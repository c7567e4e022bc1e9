import {
  DoubleSide, Vector2, Vector3, WebGPUCoordinateSystem,
  type BufferGeometry, type Camera, type Matrix4, type Mesh, type Object3D, type Ray, type Vector2Like,
} from "three";
import { checkFields, checkHas, checkObject } from "../check.js";
import type { KerfCameraDesc, KerfContext, KerfHit, KerfQueryDesc, KerfScene } from "../generated/api.js";
import { Resource } from "../owner.js";
import { checkComponents, checkContext, toVector } from "./arguments.js";
import { deforms, drawsOf, worldOf, type Draw } from "./draws.js";
import { isBatched, isDrawn, isFlat, isMesh, updateMatrices } from "./graph.js";
import { allOrNothing } from "./scope.js";
import { Trees, triangleOf, type Surface } from "./trees.js";

/** As three.js's `Intersection`, but `normal` is in the world. */
export interface Hit {
  object: Mesh;
  /** For an `InstancedMesh`. */
  instanceId: number | undefined;
  /** For a `BatchedMesh`. */
  batchId: number | undefined;
  point: Vector3;
  /** The face's, on the side that was hit. */
  normal: Vector3;
  /** From the camera, or along the ray. */
  distance: number;
  faceIndex: number;
  uv: Vector2;
}

export interface PickOptions {
  /** Above zero, a ball of this radius is cast: for forgiving clicks. */
  radius?: number | undefined;
}

/** One instance of Kerf's scene. */
interface Entry {
  draw: Draw;
  surface: Surface;
  instance: bigint;
  world: Matrix4;
  /** The mesh's layers in three.js. */
  mask: number;
  /** The last update in which it was drawn. */
  seen: number;
}

/** Kerf's layers keep apart what is drawn from one side and from both. */
const [ONE_SIDED, TWO_SIDED] = [1, 2];

/** Finds what is under the pointer, among the meshes that are drawn at and below an object. */
export class Picker extends Resource {
  /** Kerf's scene, for batches of rays and for selection. `objectOf` names what a hit is on. */
  readonly scene: KerfScene;
  readonly #root: Object3D;
  readonly #trees: Trees;
  readonly #entries = new Map<string, Entry>();
  readonly #byInstance = new Map<bigint, Entry>();
  /** For a camera's layers, the instances that it does not draw. */
  readonly #undrawn = new Map<number, bigint[]>();
  #updates = 0;

  constructor(kerf: KerfContext, root: Object3D) {
    super();
    checkContext(kerf);
    this.#root = root;
    this.#trees = new Trees(kerf);
    this.scene = kerf.createScene();
    allOrNothing((keep) => keep(this).update());
  }

  /** Catches up with what was added, removed, hidden, moved, posed or edited. */
  update(): void {
    // Throws if this is disposed, before any tree is built.
    this.scene.getInfo();
    updateMatrices(this.#root);
    const now = ++this.#updates;
    this.#undrawn.clear();
    this.#root.traverseVisible((object) => {
      if (isMesh(object) && isDrawn(object)) this.#placeAll(object);
    });
    for (const [key, entry] of this.#entries) if (entry.seen !== now) this.#remove(key, entry);
    this.#trees.sweep();
  }

  /** `pointer` runs from -1 to 1, rightwards and upwards, as for `Raycaster.setFromCamera`. */
  pick(camera: Camera, pointer: Vector2Like, options: PickOptions = {}): Hit | null {
    checkHas(camera, "isCamera", "camera", "a Camera");
    checkComponents(pointer, "xy", "pointer", "a Vector2");
    camera.updateWorldMatrix(true, false);
    const isZeroToOne = camera.coordinateSystem === WebGPUCoordinateSystem;
    const depth = camera.reversedDepth ? "oneToZero" : isZeroToOne ? "zeroToOne" : "minusOneToOne";
    const desc: Partial<KerfCameraDesc> = {
      depth, screenOrigin: "bottomLeft", rowVectors: false, rowMajor: false, viewport: [-1, -1, 2, 2],
      view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements,
    };
    const ignore = this.#undrawnBy(camera);
    const hit = this.#nearest(options, (radius, query) => this.scene.pick(desc, pointer.x, pointer.y, radius, { ...query, ignore }));
    // Kerf measures from the near plane, and three.js from the camera.
    return hit && { ...hit, distance: distanceFrom(camera, hit.point) };
  }

  raycast(ray: Ray, options: PickOptions = {}): Hit | null {
    checkHas(ray, "origin", "ray", "a Ray");
    const [origin, direction] = [toVector(ray.origin, "ray.origin").toArray(), toVector(ray.direction, "ray.direction").toArray()];
    return this.#nearest(options, (radius, query) => this.scene.raycast({ origin, direction, radius }, query));
  }

  objectOf(hit: { instance: bigint }): Mesh | undefined {
    checkObject(hit, "hit", "a KerfHit or a KerfSelected");
    return this.#byInstance.get(hit.instance)?.draw.mesh;
  }

  dispose(): void {
    this.scene.dispose();
    this.#trees.dispose();
    this.#entries.clear();
    this.#byInstance.clear();
  }

  #undrawnBy({ layers: { mask } }: Camera): bigint[] {
    const undrawn = this.#undrawn.get(mask)
      ?? [...this.#entries.values()].filter((entry) => (entry.mask & mask) === 0).map((entry) => entry.instance);
    this.#undrawn.set(mask, undrawn);
    return undrawn;
  }

  #nearest(options: PickOptions, cast: (radius: number, query: KerfQueryDesc) => KerfHit): Hit | null {
    checkFields(options, ["radius"]);
    const { radius = 0 } = options;
    const hits = [cast(radius, { layers: ONE_SIDED, backFaces: false }), cast(radius, { layers: TWO_SIDED })];
    const [hit] = hits.filter((it) => it.result === "hit").sort((a, b) => a.distance - b.distance);
    const entry = hit && this.#byInstance.get(hit.instance);
    if (!entry) return null;
    const { mesh, instance, firstTriangle } = entry.draw;
    const normal = new Vector3().fromArray(hit.normal);
    return {
      object: mesh,
      instanceId: isBatched(mesh) ? undefined : instance,
      batchId: isBatched(mesh) ? instance : undefined,
      point: new Vector3().fromArray(hit.point),
      // A ball's already points to its centre.
      normal: hit.isBackFace && radius === 0 ? normal.negate() : normal,
      distance: hit.distance,
      faceIndex: firstTriangle + triangleOf(entry.surface, hit.triangle),
      uv: new Vector2().fromArray(hit.uv),
    };
  }

  #placeAll(mesh: Mesh): void {
    const rigid = new Map<BufferGeometry, Surface[]>();
    for (const draw of drawsOf(mesh)) {
      const world = worldOf(draw);
      if (!draw.isVisible || isFlat(world)) continue;
      const surfaces = rigid.get(draw.geometry) ?? this.#trees.surfacesOf(draw);
      if (!deforms(draw)) rigid.set(draw.geometry, surfaces);
      for (const surface of surfaces) this.#place(draw, surface, world);
    }
  }

  #place(draw: Draw, surface: Surface, world: Matrix4): void {
    const key = `${draw.mesh.id} ${draw.instance} ${surface.side}`;
    const known = this.#entries.get(key);
    let instance: bigint;
    if (known?.surface.tree === surface.tree) {
      instance = known.instance;
      if (!known.world.equals(world)) this.scene.setTransform(instance, world.elements);
    } else {
      if (known) this.#remove(key, known);
      const layer = surface.side === DoubleSide ? TWO_SIDED : ONE_SIDED;
      instance = this.scene.add({ kind: "mesh", meshTree: surface.tree, transform: world.elements }, layer, 0);
    }
    const entry = { draw, surface, instance, world, mask: draw.mesh.layers.mask, seen: this.#updates };
    this.#entries.set(key, entry);
    this.#byInstance.set(instance, entry);
  }

  #remove(key: string, { instance }: Entry): void {
    this.scene.remove(instance);
    this.#entries.delete(key);
    this.#byInstance.delete(instance);
  }
}

function distanceFrom(camera: Camera, point: Vector3): number {
  const offset = camera.getWorldPosition(new Vector3()).sub(point).negate();
  return "isOrthographicCamera" in camera ? offset.dot(camera.getWorldDirection(new Vector3())) : offset.length();
}
