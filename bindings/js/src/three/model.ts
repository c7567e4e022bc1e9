/** An object's meshes as the parts of a compound, and a compound's parts as meshes again. */

import {
  Color, InstancedMesh, Matrix4, Mesh, SkinnedMesh,
  type BufferGeometry, type InstancedBufferAttribute, type Material, type Object3D, type Skeleton, type Vector4,
} from "three";
import { KerfError } from "../error.js";
import type { KerfCompound, KerfContext, KerfMesh, KerfPart, KerfPoseDesc } from "../generated/api.js";
import { gather, nameAttributes, type Naming } from "./attributes.js";
import { drawsOf, poseOf, tintOf, worldOf, type Draw } from "./draws.js";
import { download, sectionsOf, upload } from "./geometry.js";
import { copyLooks, describe, isFlat, isInstanced, isSkinned, setMatrix } from "./graph.js";
import { Rig } from "./rig.js";
import { scoped, type Keep } from "./scope.js";

/** The material number of caps, which no mesh's own reaches. */
export const CAP_MATERIAL = 0xffff;

interface Source {
  draw: Draw;
  naming: Naming;
  /** Noted, since a character's own meshes are hidden once it is cut. */
  layers: number;
  tint: Vector4 | undefined;
  /** Takes the place of the mesh's own. */
  material: Material | undefined;
}

/** A mesh that shows a part. */
export interface Shown {
  mesh: Mesh;
  /** The bone that it belongs on, if it is not in the compound's space. */
  bone?: Object3D | undefined;
}

/** What an object and all its pieces share. */
export class Model {
  readonly rig: Rig;
  /** One for each part. */
  readonly #sources: Source[] = [];

  constructor(root: Object3D) {
    if (isFlat(root.matrixWorld)) throw new KerfError("invalidArgument", `${describe(root)} is scaled to nothing`);
    this.rig = new Rig(root);
  }

  /** Copies meshes, which must be kept until a compound is made of them. */
  addParts(kerf: KerfContext, meshes: Mesh[], keep: Keep, only?: (name: string) => boolean): KerfPart[] {
    const parts: KerfPart[] = [];
    for (const mesh of [...meshes.filter(isSkinned), ...meshes.filter((it) => !isSkinned(it))]) {
      const wants = (name: string) => (isSkinned(mesh) || !name.startsWith("skin")) && (only?.(name) ?? true);
      const copies = new Map<BufferGeometry, { copy: KerfMesh; naming: Naming }>();
      const copyOf = (geometry: BufferGeometry, firstMorph: number) => {
        let made = copies.get(geometry);
        if (!made) {
          const [naming, sections] = [nameAttributes(geometry, firstMorph), sectionsOf(geometry, Array.isArray(mesh.material))];
          copies.set(geometry, (made = { copy: keep(upload(kerf, geometry, { name: mesh.name, naming, wants, sections })), naming }));
        }
        return made;
      };
      for (const draw of drawsOf(mesh)) {
        const world = worldOf(draw);
        if (!draw.isVisible || isFlat(world)) continue;
        let { geometry } = draw;
        if (isInstanced(mesh) && geometry.morphAttributes.position) {
          // Each instance has weights of its own, and a compound has one set, so it is frozen in them.
          const { copy, naming } = copyOf(geometry, 0);
          geometry = download(copy, naming, poseOf(draw));
        }
        const { copy, naming } = copyOf(geometry, this.rig.morphCount);
        if (naming.morphCount > 0) this.rig.addMorphs(mesh);
        parts.push({ mesh: copy, ...this.rig.place(mesh, world) });
        const tint = tintOf(draw);
        this.#sources.push({ draw, naming, layers: mesh.layers.mask, tint, material: fade(mesh.material, tint?.w) });
      }
    }
    return parts;
  }

  /** A mesh for each part that a compound has: frozen in `pose`, or moved by `skeleton`. */
  show(compound: KerfCompound, capMaterial: Material, pose?: KerfPoseDesc, skeleton?: Skeleton): Shown[] {
    const parts = compound.getSections().map((section) => section.part);
    return [...new Set(parts)].map((part) => scoped((keep) => {
      const { draw, naming, layers, tint, material } = this.#sources[part] as Source;
      const [source, first] = [draw.mesh, parts.indexOf(part)];
      const geometry = download(keep(compound.createMesh(first, parts.lastIndexOf(part) + 1 - first)), naming, pose);
      spreadInstanceAttributes(draw, geometry);
      const materials = [material ?? source.material, capMaterial].flat();
      const cap = materials.length - 1;
      for (const group of geometry.groups) {
        if (group.materialIndex === CAP_MATERIAL) geometry.userData["capMaterialIndex"] = group.materialIndex = cap;
      }
      const shown = tint ? showTinted(geometry, materials, tint, skeleton) : showPlain(geometry, materials, skeleton);
      const { mesh } = shown;
      if (mesh.morphTargetInfluences && source.morphTargetInfluences) {
        // Shared, so that the object's animations go on driving it.
        mesh.morphTargetInfluences = source.morphTargetInfluences;
        mesh.morphTargetDictionary = source.morphTargetDictionary;
      }
      copyLooks(source, mesh, layers);
      return shown;
    }));
  }
}

function showPlain(geometry: BufferGeometry, materials: Material[], skeleton: Skeleton | undefined): Shown {
  if (!skeleton) return { mesh: new Mesh(geometry, materials) };
  const mesh = new SkinnedMesh(geometry, materials);
  mesh.bind(skeleton, new Matrix4());
  // three.js would work out its bounds once, vertex by vertex, and then let it run out of them.
  mesh.frustumCulled = false;
  return { mesh };
}

/** Only an instance can be tinted without a copy of its materials. It has no skin, and needs none to ride one joint. */
function showTinted(geometry: BufferGeometry, materials: Material[], tint: Vector4, skeleton: Skeleton | undefined): Shown {
  const mesh = new InstancedMesh(geometry, materials, 1);
  mesh.setColorAt(0, new Color(tint.x, tint.y, tint.z));
  if (!skeleton) return { mesh };
  const joint = geometry.getAttribute("skinIndex").getX(0);
  geometry.deleteAttribute("skinIndex").deleteAttribute("skinWeight");
  setMatrix(mesh, skeleton.boneInverses[joint] as Matrix4);
  return { mesh, bone: skeleton.bones[joint] };
}

/** A batch's colours have an alpha, which an `InstancedMesh`'s lack. */
function fade(material: Material | Material[], alpha = 1): Material | undefined {
  if (alpha === 1 || Array.isArray(material)) return undefined;
  // `clone` leaves out what changes the shader.
  const [onBeforeCompile, customProgramCacheKey] = [material.onBeforeCompile.bind(material), material.customProgramCacheKey.bind(material)];
  return Object.assign(material.clone(), { opacity: alpha * material.opacity, onBeforeCompile, customProgramCacheKey });
}

/** What a shader read for the instance, it now reads for each vertex. */
function spreadInstanceAttributes({ geometry, instance = 0 }: Draw, piece: BufferGeometry): void {
  for (const [name, from] of Object.entries(geometry.attributes)) {
    if (!("isInstancedBufferAttribute" in from)) continue;
    const element = Math.floor(instance / (from as InstancedBufferAttribute).meshPerAttribute);
    piece.setAttribute(name, gather(from, piece.getAttribute("position").count, () => element));
  }
}
