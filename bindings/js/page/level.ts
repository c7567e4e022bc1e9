import RAPIER from "@dimforge/rapier3d-compat";
import type { KerfContext } from "kerf";
import { createColliders, createRapierColliders, Cuttable, Picker, type CuttableOptions, type Hit } from "kerf/three";
import {
  CircleGeometry, Group, Mesh, MeshStandardMaterial, Raycaster,
  type BufferGeometry, type Camera, type MeshStandardMaterialParameters, type Object3D, type Ray, type Vector2, type Vector3Tuple,
} from "three";
import { disposeTree, standAt, type Model } from "./models.js";
import { timed } from "./panel.js";
import { Physics } from "./physics.js";
import type { Gestures } from "./pointer.js";

export function matte(color: number, more: MeshStandardMaterialParameters = {}): MeshStandardMaterial {
  return new MeshStandardMaterial({ color, roughness: 0.75, ...more });
}

/** What the four scenes share: a root, physics, picking, and freeing all of it. */
export abstract class Level implements Gestures {
  /** Each tool's name and what to do with it. */
  abstract readonly tools: Record<string, string>;
  /** Where the camera starts, and what it looks at. */
  abstract readonly view: [Vector3Tuple, Vector3Tuple];
  tool = "";
  readonly root = new Group();
  readonly physics = new Physics();
  protected readonly kerf: KerfContext;
  protected readonly camera: Camera;
  readonly #picker: Picker;
  readonly #owned: { dispose(): void }[] = [];

  constructor(kerf: KerfContext, camera: Camera) {
    this.kerf = kerf;
    this.camera = camera;
    this.#picker = this.own(new Picker(kerf, this.root));
  }

  /** Takes a user's model into the scene. */
  abstract drop(model: Model): void;

  /** Builds the trees for picking, which the first tap would otherwise wait for. */
  prepare(): void {
    this.#picker.update();
  }

  get showsStroke(): boolean {
    return false;
  }

  update(seconds: number): void {
    if (this.physics.bodies.size > 0) timed("Rapier's step", () => this.physics.step(seconds));
  }

  dispose(): void {
    this.physics.dispose();
    for (const resource of this.#owned.reverse()) resource.dispose();
    disposeTree(this.root.removeFromParent());
  }

  own<T extends { dispose(): void }>(resource: T): T {
    this.#owned.push(resource);
    return resource;
  }

  /** Its geometry and materials are freed with the scene, even if it has been cut away by then. */
  protected place<T extends Object3D>(object: T): T {
    this.own({ dispose: () => disposeTree(object) });
    object.traverse((it) => (it.castShadow = it.receiveShadow = true));
    this.root.add(object);
    return object;
  }

  protected addMesh(geometry: BufferGeometry, material: MeshStandardMaterial, position: Vector3Tuple): Mesh {
    const mesh = new Mesh(geometry, material);
    mesh.position.fromArray(position);
    return this.place(mesh);
  }

  protected addGround(color: number): void {
    this.addMesh(new CircleGeometry(60, 24).rotateX(-Math.PI / 2), matte(color, { roughness: 1 }), [0, 0, 0]).castShadow = false;
    this.physics.world.createCollider(RAPIER.ColliderDesc.cuboid(60, 1, 60).setTranslation(0, -1, 0).setFriction(0.9));
  }

  protected addColliders(object: Object3D, isConvex = false): RAPIER.Collider[] {
    const colliders = timed("createColliders", () => createColliders(this.kerf, object, { convex: isConvex }));
    return createRapierColliders(RAPIER, this.physics.world, colliders);
  }

  protected makeCuttable(object: Object3D, capColor: number, options: CuttableOptions = {}): Cuttable {
    const capMaterial = this.own(matte(capColor));
    return this.own(timed("Cuttable.from", () => Cuttable.from(this.kerf, object, { capMaterial, ...options })));
  }

  /** Lets a user's model fall onto a point, as a rigid prop. */
  protected dropProp({ scene }: Model, size: number, at: Vector3Tuple): Cuttable {
    const prop = this.makeCuttable(this.place(standAt(scene, size, at)), 0xe8b878);
    this.physics.add(prop);
    return prop;
  }

  /** What is under each of some points. */
  protected pick(points: Vector2[], radius = 0): Hit[] {
    timed("Picker.update", () => this.#picker.update());
    return points.flatMap((point) => timed("Picker.pick", () => this.#picker.pick(this.camera, point, { radius })) ?? []);
  }

  protected rayThrough(point: Vector2): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(point, this.camera);
    return caster.ray;
  }
}
