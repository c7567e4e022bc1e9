import type { KerfContext } from "kerf";
import { Cuttable } from "kerf/three";
import { Mesh, Plane, TorusGeometry, Vector3 } from "three";
import { Physics } from "./physics.js";

const ROUNDS = 6;

/** Browsers compile WebAssembly when it first runs, and again once it is hot. This spares the first cuts that. */
export function warmUp(kerf: KerfContext): void {
  let pieces = [Cuttable.from(kerf, new Mesh(new TorusGeometry()), { maxHulls: 2 })];
  for (let round = 0; round < ROUNDS; round++) {
    const plane = new Plane(new Vector3(Math.cos(round), Math.sin(round), 0), 0);
    pieces = pieces.flatMap((piece) => [piece, ...piece.slice(plane)]).filter((piece) => !piece.isDisposed);
  }
  const physics = new Physics();
  pieces.forEach((piece, at) => {
    const { position, center } = piece.getRigidBody();
    const made = at % 2 ? piece.fracture() : piece.carve({ position: position.add(center), size: 0.5 });
    for (const each of piece.isDisposed ? made : [piece]) physics.add(each);
  });
  for (let round = 0; round < ROUNDS; round++) physics.step(1 / 60);
  physics.dispose();
}
