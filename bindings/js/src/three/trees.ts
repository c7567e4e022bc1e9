/** The mesh trees that a `Picker` casts against. */

import { BackSide, DoubleSide, FrontSide, type Side } from "three";
import type { KerfContext, KerfMesh, KerfMeshTree } from "../generated/api.js";
import { deforms, poseOf, type Draw } from "./draws.js";
import { isSameVersion, sectionsOf, uploadShape, versionOf, type Section } from "./geometry.js";
import { allOrNothing } from "./scope.js";

/** Those triangles of a draw that are seen from the same side. */
export interface Surface {
  side: Side;
  sections: Section[];
  /** Its front is the side that is seen. */
  tree: KerfMeshTree;
}

interface Built {
  mesh: KerfMesh;
  tree: KerfMeshTree;
  version: unknown[];
}

/** Rigid draws of the same triangles share a tree. */
export class Trees {
  readonly #kerf: KerfContext;
  readonly #built = new Map<string, Built>();
  readonly #used = new Set<string>();

  constructor(kerf: KerfContext) {
    this.#kerf = kerf;
  }

  /** As it is drawn now. */
  surfacesOf(draw: Draw): Surface[] {
    const materials = [draw.mesh.material].flat();
    const drawn = sectionsOf(draw.geometry, Array.isArray(draw.mesh.material))
      .filter(({ indexCount, material }) => indexCount > 0 && materials[material]?.visible);
    return [FrontSide, BackSide, DoubleSide].flatMap((side) => {
      const sections = drawn.filter(({ material }) => materials[material]?.side === side);
      return sections.length > 0 ? { side, sections, tree: this.#treeOf(draw, sections, side === BackSide) } : [];
    });
  }

  /** Frees those that were not asked for since the last call. */
  sweep(): void {
    for (const key of this.#built.keys()) if (!this.#used.has(key)) this.#forget(key);
    this.#used.clear();
  }

  dispose(): void {
    for (const key of this.#built.keys()) this.#forget(key);
  }

  #treeOf(draw: Draw, sections: Section[], isReversed: boolean): KerfMeshTree {
    const owner = deforms(draw) ? `${draw.mesh.id}:${draw.instance}` : draw.geometry.id;
    const key = [owner, isReversed, ...sections.flatMap((it) => [it.firstIndex, it.indexCount])].join();
    const version = versionOf(draw.geometry, ["position", "uv", "skinIndex", "skinWeight"]);
    let built = this.#built.get(key);
    if (!built || !isSameVersion(built.version, version)) {
      this.#forget(key);
      built = allOrNothing((keep) => {
        const mesh = keep(uploadShape(this.#kerf, draw, ["uv"], { sections, winding: isReversed ? "reversed" : "standard" }));
        return { mesh, tree: mesh.createMeshTree(), version };
      });
      this.#built.set(key, built);
    }
    this.#used.add(key);
    if (deforms(draw)) {
      const positions = { data: new Float32Array(3 * built.mesh.getInfo().vertexCount), components: 3 };
      built.mesh.readPosedVertices(poseOf(draw), [{ attribute: "position", buffer: positions }]);
      built.tree.refit(positions);
    }
    return built.tree;
  }

  #forget(key: string): void {
    this.#built.get(key)?.tree.dispose();
    this.#built.get(key)?.mesh.dispose();
    this.#built.delete(key);
  }
}

/** The number in the geometry of a triangle of the surface's tree. */
export function triangleOf({ sections }: Surface, triangle: number): number {
  let left = 3 * triangle;
  for (const { firstIndex, indexCount } of sections) {
    if (left < indexCount) return Math.floor((firstIndex + left) / 3);
    left -= indexCount;
  }
  return triangle;
}
