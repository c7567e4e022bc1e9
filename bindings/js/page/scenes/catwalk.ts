import type { KerfContext } from "kerf";
import { Cloth } from "kerf/three";
import {
  CanvasTexture, CylinderGeometry, DoubleSide, PlaneGeometry, SphereGeometry, SRGBColorSpace, Vector3,
  type Camera, type Vector2,
} from "three";
import { createDoll } from "../doll.js";
import { Level, matte } from "../level.js";
import { isCharacter, type Model } from "../models.js";
import { timed } from "../panel.js";
import { Runner } from "../runner.js";
import { createGarments } from "./garments.js";

const FLAG = { width: 2.1, height: 1.3, pole: 3 };
const POLE = new Vector3(0.7, 0, -1);
const WIND = { wind: [6, 0, 1], gustStrength: 0.45 };
/** Only while it is held, so that no gust rips it. Slack tethers let the pull stretch it. */
const TEARING = { ...WIND, tearStrain: 0.6, tetherScale: 3 };
const BLADE_REACH = 40;

/** A dressed runner, and a flag in the wind. */
export class Catwalk extends Level {
  readonly tools = {
    Tear: "Grab the flag and pull until it rips.",
    Cut: "Swipe across the flag, the cape or the skirt.",
  };
  readonly view: Level["view"] = [[0.4, 2.3, 8], [0.2, 1.35, 0]];
  readonly flag: Cloth;
  garments: Cloth[] = [];
  runner: Runner | undefined;
  #grip: { particle: number; distance: number } | undefined;

  constructor(kerf: KerfContext, camera: Camera) {
    super(kerf, camera);
    this.addGround(0xd9c8a9);
    const brass = matte(0x6b5a45, { roughness: 0.4 });
    this.addMesh(new CylinderGeometry(0.03, 0.04, FLAG.pole, 16), brass, [POLE.x, FLAG.pole / 2, POLE.z]);
    this.addMesh(new SphereGeometry(0.07), brass, [POLE.x, FLAG.pole, POLE.z]);
    const material = matte(0xffffff, { side: DoubleSide, map: paintFlag() });
    const shape = new PlaneGeometry(FLAG.width, FLAG.height, 32, 20).translate(FLAG.width / 2, 0, 0);
    const sheet = this.addMesh(shape, material, [POLE.x + 0.03, FLAG.pole - 0.1 - FLAG.height / 2, POLE.z]);
    this.flag = this.own(timed("Cloth.from", () => Cloth.from(kerf, sheet, { settings: WIND, pin: ({ x }) => x < 1e-3 })));
    this.flag.cloth.setColliders([this.own(kerf.createCollider({ kind: "plane" }))]);
    this.drop(createDoll());
  }

  override get showsStroke(): boolean {
    return this.tool === "Cut";
  }

  drop(model: Model): void {
    if (!isCharacter(model)) return void this.dropProp(model, 1.1, [2.4, 0.3, 1]);
    const runner = new Runner(model, new Vector3(-1.2, 0, 0.2), 1.2);
    const character = runner.object;
    const garments = createGarments(character).map((garment) => {
      character.add(garment);
      return this.own(timed("Cloth.dress", () => Cloth.dress(this.kerf, character, garment)));
    });
    const floor = this.own(this.kerf.createCollider({ kind: "plane" }));
    for (const { cloth } of garments) cloth.setColliders([floor]);
    this.kerf.setClothGroup(garments.map((it) => it.cloth));
    for (const garment of this.garments) garment.dispose();
    this.runner?.object.removeFromParent();
    this.place(character);
    [this.runner, this.garments] = [runner, garments];
  }

  override update(seconds: number): void {
    this.runner?.update(seconds);
    timed("Garments' step", () => Cloth.step(this.garments, seconds, this.camera));
    timed("Flag's step", () => Cloth.step([this.flag], seconds));
    super.update(seconds);
  }

  press(point: Vector2): void {
    if (this.tool !== "Tear") return;
    const { origin, direction } = this.rayThrough(point);
    const hit = timed("KerfCloth.raycast", () => this.flag.cloth.raycast({ origin: origin.toArray(), direction: direction.toArray(), radius: 0.05 }));
    if (hit.result !== "hit") return;
    this.#grip = hit;
    this.flag.cloth.setSettings(TEARING);
  }

  drag(point: Vector2): void {
    if (!this.#grip) return;
    const target = this.rayThrough(point).at(this.#grip.distance, new Vector3()).applyMatrix4(this.flag.getTransform().invert());
    this.flag.cloth.drag(this.#grip.particle, target.toArray(), 0);
  }

  end(): void {
    if (!this.#grip) return;
    this.flag.cloth.drag(this.#grip.particle, null, 0);
    this.flag.cloth.setSettings(WIND);
    this.#grip = undefined;
  }

  release(from: Vector2, to: Vector2): void {
    if (this.tool !== "Cut" || from.equals(to)) return;
    for (const sheet of [this.flag, ...this.garments]) {
      const blade = this.kerf.createBlade();
      for (const ray of [this.rayThrough(from), this.rayThrough(to)]) {
        const along = (distance: number) => ray.at(distance, new Vector3()).toArray();
        blade.move(along(1), along(BLADE_REACH), sheet.getTransform().elements);
      }
      timed("KerfCloth.cut", () => sheet.cloth.cut(blade));
      blade.dispose();
    }
  }
}

/** Chevrons. */
function paintFlag(): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 320 });
  const pen = canvas.getContext("2d");
  if (pen) {
    Object.assign(pen, { fillStyle: "#147d8f", strokeStyle: "#ffe9c2", lineWidth: 52 }).fillRect(0, 0, 512, 320);
    for (const x of [20, 160, 300]) pen.stroke(new Path2D(`M${x} -30l150 190l-150 190`));
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}
