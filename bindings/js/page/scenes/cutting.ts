import type { RigidBody } from "@dimforge/rapier3d-compat";
import type { KerfContext } from "kerf";
import type { Cuttable, Hit } from "kerf/three";
import { CylinderGeometry, Plane, Quaternion, Vector3, type Camera, type Object3D, type Vector2 } from "three";
import { createDoll } from "../doll.js";
import { Level, matte } from "../level.js";
import { isCharacter, type Model } from "../models.js";
import { timed } from "../panel.js";
import { Runner } from "../runner.js";
import { PROPS } from "./props.js";

const PLINTH_HEIGHT = 0.5;
const STROKE_SAMPLES = 80;
const MIN_STROKE = 0.03;
/** Crumbs smaller than this, in cubic metres, would only jitter. */
const SLICE = { minVolume: 2e-6 };

/** Props on plinths, and a character that goes on running when it is cut. */
export class Cutting extends Level {
  readonly tools = {
    Slice: "Swipe across anything to cut it. The right button or two fingers turn the view.",
    Shatter: "Tap something to break it.",
    Carve: "Tap something to bore a hole through it.",
  };
  readonly view: Level["view"] = [[1.2, 3.3, 8.2], [0, 0.6, 0]];
  runner: Runner | undefined;
  /** What is left of the runner. */
  character: Cuttable | undefined;
  #seed = 0;

  constructor(kerf: KerfContext, camera: Camera) {
    super(kerf, camera);
    this.addGround(0xd9c8a9);
    const stone = matte(0xf1ece2);
    PROPS.forEach((create, at) => {
      const [x, z] = [1.5 * (at - 2), 0.22 * (at - 2) ** 2 - 1.4];
      this.addColliders(this.addMesh(new CylinderGeometry(0.56, 0.6, PLINTH_HEIGHT, 40), stone, [x, PLINTH_HEIGHT / 2, z]), true);
      const { object, capColor } = create();
      object.name = create.name;
      object.position.set(x, PLINTH_HEIGHT, z);
      this.physics.add(this.makeCuttable(this.place(object), capColor)).sleep();
    });
    this.drop(createDoll());
  }

  override get showsStroke(): boolean {
    return this.tool === "Slice";
  }

  drop(model: Model): void {
    if (!isCharacter(model)) return void this.dropProp(model, 1.3, [-2.4, 0.3, 1.6]);
    const runner = new Runner(model, new Vector3(0.3, 0, 1.2), 1.15);
    const character = this.makeCuttable(this.place(runner.object), 0xe23d4b);
    this.runner?.object.removeFromParent();
    this.character?.dispose();
    [this.runner, this.character] = [runner, character];
  }

  override update(seconds: number): void {
    this.runner?.update(seconds);
    super.update(seconds);
  }

  release(from: Vector2, to: Vector2): void {
    if (this.tool === "Slice") return this.#slice(from, to);
    const [hit] = this.pick([to], 0.02);
    const target = hit && this.#cuttableOf(hit);
    if (!target) return;
    const { direction } = this.rayThrough(to);
    if (this.tool === "Shatter") {
      const options = { impact: hit.point, impactRadius: 0.4, cellCount: 24, seed: this.#seed++, slice: SLICE };
      const away = (body: RigidBody) => new Vector3().subVectors(body.worldCom(), hit.point).setLength(1.2).add(direction);
      this.#replace(target, timed("Cuttable.fracture", () => target.fracture(options)), away);
    } else {
      const quaternion = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), direction);
      const options = { tool: "cylinder", sides: 20, position: hit.point, quaternion, size: new Vector3(0.24, 3, 0.24), slice: SLICE } as const;
      this.#replace(target, timed("Cuttable.carve", () => target.carve(options)), () => new Vector3());
    }
  }

  #slice(from: Vector2, to: Vector2): void {
    if (from.distanceTo(to) < MIN_STROKE) return;
    const [start, end] = [from, to].map((point) => this.rayThrough(point).at(1, new Vector3())) as [Vector3, Vector3];
    const plane = new Plane().setFromCoplanarPoints(this.camera.position, start, end);
    const along = Array.from({ length: STROKE_SAMPLES + 1 }, (_, at) => from.clone().lerp(to, at / STROKE_SAMPLES));
    const swing = end.clone().sub(start).setLength(0.5);
    const apart = (body: RigidBody) => {
      const side = Math.sign(plane.distanceToPoint(new Vector3().copy(body.worldCom())));
      // Only the upper side is thrown, so that a stump stays on its plinth.
      const push = plane.normal.clone().multiplyScalar(side);
      return push.y > 0.4 ? push.multiplyScalar(2.2).add(swing) : push.multiplyScalar(push.y > -0.4 ? 0.9 : 0);
    };
    for (const target of new Set(this.pick(along).flatMap((hit) => this.#cuttableOf(hit) ?? []))) {
      this.#replace(target, timed("Cuttable.slice", () => target.slice(plane, SLICE)), apart);
    }
  }

  #replace(target: Cuttable, pieces: Cuttable[], kick: (body: RigidBody) => Vector3): void {
    if (!target.isDisposed) return;
    const carried = (target === this.character && this.runner?.velocity) || new Vector3();
    if (target === this.character) this.character = pieces.find((piece) => piece.isAnimated);
    for (const piece of pieces) if (piece.isAnimated) this.own(piece);
    timed("createRapierBody", () => this.physics.replace(target, pieces, (body) => kick(body).add(carried)));
  }

  #cuttableOf({ object }: Hit): Cuttable | undefined {
    const all = [...this.physics.bodies.keys(), this.character];
    for (let at: Object3D | null = object; at; at = at.parent) {
      const found = all.find((cuttable) => cuttable?.object === at);
      if (found) return found;
    }
    return undefined;
  }
}
