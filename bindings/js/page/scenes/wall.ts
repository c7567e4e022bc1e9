import RAPIER from "@dimforge/rapier3d-compat";
import type { KerfContext } from "kerf";
import { Structure, type Cuttable } from "kerf/three";
import { BoxGeometry, MathUtils, Vector3, type Camera, type Vector2 } from "three";
import { Level, matte } from "../level.js";
import { standAt, type Model } from "../models.js";
import { timed } from "../panel.js";

const BRICK = { width: 0.6, height: 0.3, depth: 0.35 };
const [COLUMNS, ROWS] = [9, 11];
/** The doorways: their first and last half brick, and their height in rows. */
const DOORWAYS = [[3, 7, 6], [11, 15, 6]] as const;
const COLORS = [0xc9725a, 0xd98a68, 0xb5604c, 0xe09e7a];
/** Weak mortar, in pascals. */
const STRENGTH = 1.5e5;
/** A shot shatters what is within its radius, and shakes bricks loose up to twice as far. */
const SHOT = { radius: 0.4, speed: 6 };
/** Rapier's collision groups. What a shot blasts passes through bricks, or their weight would wedge it in its hole. */
const [LAID, BLASTED] = [0x0001_0001, 0x0002_0002];

/** A wall that stands by its bonds, until shots take away what holds it. */
export class Wall extends Level {
  readonly tools = { Shoot: "Tap to shoot. Take out the piers, and what they carry comes down." };
  readonly view: Level["view"] = [[4.6, 3.4, 9.8], [0.3, 1.3, 0]];
  readonly wall: Structure;
  #seed = 0;
  #statues = 0;

  constructor(kerf: KerfContext, camera: Camera) {
    super(kerf, camera);
    this.addGround(0x9db36f);
    this.wall = this.own(new Structure(kerf));
    this.wall.structure.addAnchor({ kind: "plane" });
    const materials = COLORS.map((color) => matte(color, { roughness: 0.95 }));
    for (let row = 0; row < ROWS; row++) {
      for (const [first, end] of bricksOf(row)) {
        const shape = new BoxGeometry(((end - first) * BRICK.width) / 2, BRICK.height, BRICK.depth + 0.012 * ((first + 2 * row) % 3));
        const x = ((first + end) / 4 - COLUMNS / 2) * BRICK.width;
        const material = materials[(2 * (row % 2) + ((first + row) >> 1) % 2)] ?? matte(0);
        const brick = this.addMesh(shape, material, [x, (row + 0.5) * BRICK.height, 0]);
        this.#build(this.makeCuttable(brick, 0xe9b48f, { density: 1900, maxHulls: 1 }));
      }
    }
  }

  /** The model stands before the wall, and can be shot like it. */
  drop({ scene }: Model): void {
    const statue = this.makeCuttable(this.place(standAt(scene, 1.8, [2.2 * ((this.#statues++ % 3) - 1), 0, 2])), 0xe8b878);
    // A fracture into one cell freezes a character in its pose.
    for (const piece of statue.isRigid ? [statue] : statue.fracture({ cellCount: 1 })) this.#build(piece);
  }

  override update(seconds: number): void {
    this.#letFall();
    super.update(seconds);
  }

  release(_: Vector2, point: Vector2): void {
    const [hit] = this.pick([point]);
    if (!hit) return;
    const { direction } = this.rayThrough(point);
    const impact = hit.point.addScaledVector(direction, BRICK.depth / 2);
    const options = { impact, impactRadius: SHOT.radius, seed: this.#seed++, slice: { minVolume: 2e-5 } };
    const { broken, pieces } = timed("Structure.hit", () => this.wall.hit(options));
    for (const member of broken) this.physics.remove(member);
    for (const piece of pieces) this.#fix(piece);
    this.wall.structure.damage(impact.toArray(), 2 * SHOT.radius, 1.5);
    this.#letFall();

    for (const body of this.physics.bodies.values()) {
      const offset = new Vector3().subVectors(body.worldCom(), impact);
      if (!body.isDynamic() || offset.length() > 2 * SHOT.radius) continue;
      if (offset.length() < 1.25 * SHOT.radius) setGroups(body, BLASTED);
      body.setLinvel(offset.setLength(2).addScaledVector(direction, (MathUtils.seededRandom() - 0.35) * SHOT.speed), true);
    }
  }

  #build(member: Cuttable): void {
    this.wall.add(member, { strength: STRENGTH });
    this.#fix(member);
  }

  #fix(member: Cuttable): void {
    const body = this.physics.add(member);
    body.recomputeMassPropertiesFromColliders();
    body.setBodyType(RAPIER.RigidBodyType.Fixed, false);
    setGroups(body, LAID);
  }

  /** Each member tumbles by itself, as bricks do. */
  #letFall(): void {
    for (const member of timed("Structure.step", () => this.wall.step()).flat()) {
      this.physics.bodies.get(member)?.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
    }
  }
}

function setGroups(body: RAPIER.RigidBody, groups: number): void {
  for (let at = 0; at < body.numColliders(); at++) body.collider(at).setCollisionGroups(groups);
}

/** Where each of a row's bricks starts and ends, in half bricks. */
function bricksOf(row: number): [number, number][] {
  const isOpen = (half: number) => half < 0 || half >= 2 * COLUMNS
    || DOORWAYS.some(([first, end, rows]) => row < rows && half >= first && half < end)
    || (row === ROWS - 1 && half % 4 >= 2);
  const bricks: [number, number][] = [];
  for (let first = -(row % 2); first < 2 * COLUMNS; first += 2) {
    const [start, end] = [first + Number(isOpen(first)), first + 2 - Number(isOpen(first + 1))];
    if (start < end) bricks.push([start, end]);
  }
  return bricks;
}
