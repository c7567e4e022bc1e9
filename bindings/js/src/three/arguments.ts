/** Checks a program's arguments, and turns three.js's values into Kerf's. */

import { Quaternion, Vector3, type Plane, type QuaternionLike, type Vector3Like } from "three";
import { checkHas } from "../check.js";
import { mismatch } from "../error.js";
import { KerfContext, type KerfPlane } from "../generated/api.js";

export function checkContext(kerf: KerfContext): void {
  if (!(kerf instanceof KerfContext)) throw mismatch("kerf", "the result of `await loadKerf()`", kerf);
}

/** For a vector or a quaternion, be it three.js's or a physics engine's. */
export function checkComponents(value: unknown, names: string, path: string, wanted: string): void {
  for (const name of names) {
    const component = (value as Record<string, unknown> | null | undefined)?.[name];
    if (typeof component !== "number") throw mismatch(path, wanted, value);
    if (!Number.isFinite(component)) throw mismatch(`${path}.${name}`, "finite", component);
  }
}

export function toVector(vector: Vector3Like, path: string): Vector3 {
  checkComponents(vector, "xyz", path, "a Vector3");
  return new Vector3().copy(vector);
}

export function toQuaternion(quaternion: QuaternionLike, path: string): Quaternion {
  checkComponents(quaternion, "xyzw", path, "a Quaternion");
  return new Quaternion().copy(quaternion);
}

export function toKerfPlane(plane: Plane): KerfPlane {
  checkHas(plane, "isPlane", "plane", "a Plane");
  return { normal: toVector(plane.normal, "plane.normal").toArray(), distance: -plane.constant };
}
