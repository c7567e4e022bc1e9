/** Lights, sprites, lines, points and cloth: what an object carries, and a cut leaves whole. */

import { Box3, Object3D, Triangle, Vector3, type Mesh, type SpotLight } from "three";
import { clothAnchors, isRider, placeInWorld } from "./graph.js";

export interface Carrier {
  readonly object: Object3D;
  readonly isDisposed: boolean;
}

interface Ride {
  carrier: Carrier;
  /** Where it was before the first cut. */
  home: Object3D;
  place: Object3D;
}

/** Those of one object and its pieces. */
export class Riders {
  readonly #rides = new Map<Object3D, Ride>();

  /** Puts each of an object's riders on the piece that is nearest to it. `pieces` has the meshes of each. */
  handOver(object: Object3D, pieces: Map<Carrier, Mesh[]>): void {
    for (const rider of ridersOf(object)) {
      const carrier = findNearest(pieces, placeOf(rider));
      if (!carrier || carrier.object === object) continue;
      this.#move(rider, carrier);
      // A spotlight keeps its aim.
      const { target } = rider as Partial<SpotLight>;
      if (target && isLoneNodeOf(object, target)) this.#move(target, carrier);
    }
  }

  /** Returns those whose piece has gone to where they first were, so that the program's object is whole again. */
  giveBack(): void {
    for (const [rider, { carrier, home, place }] of this.#rides) {
      if (!carrier.isDisposed) continue;
      this.#rides.delete(rider);
      // The program may have taken it off itself.
      if (rider.parent === carrier.object) home.add(copyPlace(place, rider));
    }
  }

  #move(rider: Object3D, carrier: Carrier): void {
    const first = this.#rides.get(rider) ?? { home: rider.parent as Object3D, place: copyPlace(rider, new Object3D()) };
    this.#rides.set(rider, { ...first, carrier });
    const world = rider.matrixWorld.clone();
    carrier.object.add(rider);
    placeInWorld(rider, world);
  }
}

/** One that is switched off comes too, but not those in a hidden branch. */
function ridersOf(object: Object3D): Object3D[] {
  return object.children.flatMap((child) => (isRider(child) ? child : child.visible ? ridersOf(child) : []));
}

/** Whether it is below `root`, and serves for nothing but its place. */
function isLoneNodeOf(root: Object3D, node: Object3D): boolean {
  return node.type === "Object3D" && node.children.length === 0 && node !== root && root.getObjectById(node.id) !== undefined;
}

function placeOf(rider: Object3D): Vector3 {
  const held = clothAnchors.get(rider)?.();
  if (held) return held;
  return "geometry" in rider ? new Box3().setFromObject(rider).getCenter(new Vector3()) : rider.getWorldPosition(new Vector3());
}

function findNearest(pieces: Map<Carrier, Mesh[]>, point: Vector3): Carrier | undefined {
  const distances = [...pieces.values()].map((meshes) => Math.min(...meshes.map((mesh) => distanceToSkin(mesh, point))));
  return [...pieces.keys()][distances.indexOf(Math.min(...distances))];
}

/** Caps do not count, since both sides of a cut have the same. */
function distanceToSkin(mesh: Mesh, point: Vector3): number {
  const { index, groups, userData, attributes: { position } } = mesh.geometry;
  const corners = Array.from({ length: position?.count ?? 0 }, (_, at) => mesh.getVertexPosition(at, new Vector3()).applyMatrix4(mesh.matrixWorld));
  const [triangle, closest, indices] = [new Triangle(), new Vector3(), index?.array ?? []];
  let least = Infinity;
  for (const { start, count, materialIndex } of groups) {
    if (materialIndex === userData["capMaterialIndex"]) continue;
    for (let at = start; at < start + count; at += 3) {
      triangle.setFromPointsAndIndices(corners, indices[at] ?? 0, indices[at + 1] ?? 0, indices[at + 2] ?? 0);
      const distance = triangle.closestPointToPoint(point, closest).distanceTo(point);
      // A triangle without area gives NaN, which fails this.
      if (distance < least) least = distance;
    }
  }
  return least;
}

function copyPlace(from: Object3D, to: Object3D): Object3D {
  to.position.copy(from.position);
  to.quaternion.copy(from.quaternion);
  to.scale.copy(from.scale);
  to.matrix.copy(from.matrix);
  to.matrixAutoUpdate = from.matrixAutoUpdate;
  return to;
}
