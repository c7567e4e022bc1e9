export { Cloth, type ClothOptions, type DressOptions } from "./cloth.js";
export { createColliders, type Collider, type ColliderOptions } from "./colliders.js";
export {
  carveGeometry, fractureGeometry, sliceGeometry, type CarveOptions, type FractureOptions, type SliceOptions,
} from "./cuts.js";
export { Cuttable, type CuttableOptions, type RigidBody } from "./cuttable.js";
export { toGeometry, toKerfMesh } from "./geometry.js";
export { Picker, type Hit, type PickOptions } from "./picker.js";
export { createRapierBody, createRapierColliders, type Motion, type Rapier, type RapierWorld } from "./rapier.js";
export type { Hull } from "./shapes.js";
export { Structure, type HitOptions, type MemberOptions } from "./structure.js";
