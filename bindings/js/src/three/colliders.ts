import { Quaternion, Vector3, type BufferGeometry, type Object3D } from "three";
import { checkFields, fieldsOf } from "../check.js";
import { mismatch } from "../error.js";
import { KERF_NO_NODE, type KerfContext, type KerfLevelDesc, type KerfLevelNode, type KerfMesh } from "../generated/api.js";
import { checkContext } from "./arguments.js";
import { deforms, drawsOf, poseOf, type Draw } from "./draws.js";
import { uploadShape } from "./geometry.js";
import { isMesh, isPart, updateMatrices } from "./graph.js";
import { scoped, type Keep } from "./scope.js";
import { hullShape, meshShape, type Hull } from "./shapes.js";

/** A shape at a place in the world. Copies of one mesh at one scale share their arrays. */
export interface Collider extends Hull {
  /** The mesh that it stands for; null if all are merged. */
  object: Object3D | null;
  position: Vector3;
  quaternion: Quaternion;
  /** Whether it is a convex hull. Otherwise it has triangles, and no `faces`. */
  isConvex: boolean;
  /** Whether its name marks it as one that should not be drawn. */
  isCollisionOnly: boolean;
}

/** Those that bake the scale in, since physics engines have none. */
const FORMS = ["rigid", "world", "merged"] as const;

export interface ColliderOptions extends Omit<KerfLevelDesc, "form"> {
  form?: (typeof FORMS)[number] | undefined;
}

/** Makes colliders for all the meshes at and below `root`, hidden ones too. They need no disposal. */
export function createColliders(kerf: KerfContext, root: Object3D, options: ColliderOptions = {}): Collider[] {
  checkContext(kerf);
  updateMatrices(root);
  checkFields(options, fieldsOf("KerfLevelDesc"));
  const { form = "rigid" } = options;
  if (!FORMS.includes(form)) throw mismatch("options.form", `one of ${FORMS.join(", ")}`, form);
  return scoped((keep) => {
    const { nodes, objects } = listNodes(kerf, root, keep);
    const level = keep(kerf.createLevel(nodes, { ...options, form }));
    const { colliderCount, shapeCount } = level.getInfo();
    const shapes = Array.from({ length: shapeCount }, (_, number) => {
      const { mesh, hull } = level.getShape(number);
      keep(mesh);
      return hull ? { ...hullShape(keep(hull)), isConvex: true } : { ...meshShape(mesh), faces: [], isConvex: false };
    });
    return Array.from({ length: colliderCount }, (_, number) => {
      const { shape, node, transform, rotation, isCollisionOnly } = level.getColliderInfo(number);
      return {
        ...(shapes[shape] as (typeof shapes)[0]),
        object: objects[node] ?? null,
        position: new Vector3().fromArray(transform.translation),
        quaternion: new Quaternion().fromArray(rotation),
        isCollisionOnly,
      };
    });
  });
}

function listNodes(kerf: KerfContext, root: Object3D, keep: Keep) {
  const [nodes, objects] = [[] as KerfLevelNode[], [] as Object3D[]];
  const copies = new Map<BufferGeometry, KerfMesh>();
  const copy = (draw: Draw) => {
    if (deforms(draw)) return keep(keep(uploadShape(kerf, draw)).createPosed(poseOf(draw)));
    if (!copies.has(draw.geometry)) copies.set(draw.geometry, keep(uploadShape(kerf, draw)));
    return copies.get(draw.geometry);
  };
  const add = (object: Object3D, node: KerfLevelNode) => {
    objects.push(object);
    return nodes.push({ name: nameInFile(object), ...node }) - 1;
  };
  const visit = (object: Object3D, parent: number) => {
    const draws = isPart(object) ? drawsOf(object) : [];
    const single = draws.find((draw) => draw.instance === undefined);
    const transform = (object === root ? object.matrixWorld : object.matrix).elements;
    const own = add(object, { parent, transform, mesh: single && copy(single) });
    if (!single) for (const draw of draws) add(object, { parent: own, transform: draw.matrix.elements, mesh: copy(draw) });
    for (const child of object.children) visit(child, own);
  };
  visit(root, KERF_NO_NODE);
  return { nodes, objects };
}

/**
 * The marks are in the file's names. `GLTFLoader` changes those, keeps them in `userData`, and
 * makes a node of several materials a group of meshes that have none.
 */
function nameInFile(object: Object3D): string {
  const names: unknown[] = [object.userData["name"], isMesh(object) && object.parent?.type === "Group" && object.parent.userData["name"]];
  return names.find((name) => typeof name === "string") ?? object.name;
}
