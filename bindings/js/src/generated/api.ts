// Generated from include/kerf.h by `cargo xtask web`.

import type { KerfBuffer, KerfGrid, KerfStream } from "../bulk.js";
import { Owner } from "../owner.js";
import type { Records } from "../records.js";

export const KERF_VERSION = 1001000;
export const KERF_SHEET_THICKNESS_AUTO = -1.0;
export const KERF_CELL_UNBROKEN = 4294967295;
export const KERF_NO_JOINT = 4294967295;
export const KERF_NO_COLLIDER = 4294967295;
export const KERF_STRUCTURE_ITERATIONS = 32;
export const KERF_STANDING = 4294967295;
export const KERF_MAX_FITTED_CAPSULES = 168;
export const KERF_NO_NODE = 4294967295;
export const KERF_NO_MATERIAL = 4294967295;

/** What a call returns: one of the `KERF_STATUS_` constants. Treat any but OK as a failure. */
export type KerfStatus = "ok" | "invalidArgument" | "nullPointer" | "nullHandle" | "staleHandle" | "wrongHandleKind" | "bufferTooSmall" | "limitExceeded" | "outOfMemory" | "busy" | "badFile" | "io" | "unsupported" | "internal" | "interrupted" | "cancelled";

/** The vector instructions that Kerf runs on. All give the same bits. */
export type KerfSimd = "best" | "scalar" | "sse2" | "avx2" | "neon" | "wasm128";

/** What a vertex stream means, which decides how a cut blends it. */
export type KerfAttribute = "position" | "normal" | "tangent" | "color" | "uv" | "joints" | "weights" | "custom" | "label" | "morphPosition" | "morphNormal" | "morphTangent";

/** How one component is stored, in the machine's byte order. */
export type KerfFormat = "f32" | "f64" | "f16" | "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "unorm8" | "snorm8" | "unorm16" | "snorm16" | "bgra8";

/** Which way the host's triangles `a`, `b`, `c` turn. */
export type KerfWinding = "standard" | "reversed";

/** What a host says of a section's triangles. */
export type KerfSectionKind = "auto" | "solid" | "sheet";

/** What a `KerfShapeDesc` or a `KerfColliderDesc` describes, and so which of its fields are read. */
export type KerfShapeKind = "sphere" | "box" | "capsule" | "plane" | "hull" | "mesh" | "terrain";

/** One or both sides of a plane, as bits. */
export type KerfSide = "front" | "back" | "both";

/** How each side of the plane is divided into pieces. A cavity always stays with its solid. */
export type KerfIslands = "none" | "touching" | "connected";

/** Where a cap's triangles go. */
export type KerfCapMode = "none" | "material" | "section";

/** A tool's shape. All but a hull fill the cube from -0.5 to 0.5, and the round ones stand along Y. */
export type KerfTool = "hull" | "box" | "cylinder" | "cone" | "sphere";

/** How a material cracks. */
export type KerfPattern = "stone" | "glass" | "wood" | "brick";

/** A matrix that a file gives each joint. */
export type KerfJointMatrix = "rest" | "inverseBind";

/** What has a name. */
export type KerfNameOf = "part" | "joint" | "material";

/** The depths that a projection gives to its near and its far plane. */
export type KerfDepth = "zeroToOne" | "minusOneToOne" | "oneToZero" | "oneToMinusOne";

/** The corner from which pixels are counted, given that clip space has Y up. */
export type KerfScreenOrigin = "topLeft" | "bottomLeft";

/** An engine's conventions for matrices and pixels. */
export type KerfCameraPreset = "direct3d" | "opengl" | "unity" | "unreal";

/** Which way each cell of a terrain is divided into two triangles. */
export type KerfDiagonal = "main" | "anti";

/** What became of a ray. */
export type KerfRayResult = "miss" | "hit" | "badRay";

/** How much of an instance a rectangle must hold to select it. */
export type KerfSelectMode = "touching" | "enclosed" | "origin";

/** A preset for a `KerfClothMaterial`. */
export type KerfFabric = "cotton" | "silk" | "denim" | "leather";

/** How a cloth resists folding. */
export type KerfBending = "none" | "distance" | "isometric" | "dihedral";

/** What an artist can paint on a cloth. */
export type KerfPaint = "mass" | "stretch" | "bend" | "maxDistance" | "backstop" | "spring";

/** A table that `kerf_cloth_read_data` copies. */
export type KerfClothData = "positions" | "velocities" | "masses" | "pinned" | "vertexParticles" | "vertexOrigins" | "triangleOrigins" | "stitches";

/** What `kerf_cloth_remove` takes away. */
export type KerfClothElement = "particle" | "edge" | "triangle" | "stitch";

/** What a garment collides with, besides the colliders that the host gives it. */
export type KerfBodyCollision = "capsules" | "mesh" | "none";

/** Which chains hold on to each other. */
export type KerfChainLinks = "none" | "row" | "ring";

/** Parts of a cave, as bits. */
export type KerfCavePart = "top" | "walls" | "floor" | "solid" | "outlines";

/** What a map's samples mean. */
export type KerfMapKind = "cells" | "values";

/** How much of a node's transform is baked into its shape. A mirror always is, so every shape faces out and no collider's transform mirrors. */
export type KerfLevelForm = "world" | "rigid" | "shared" | "merged";

/** A direction along one of the host's axes. */
export type KerfAxis = "x" | "y" | "z" | "negativeX" | "negativeY" | "negativeZ";

/** What the marks in nodes' names mean: Unreal's, such as `UCX_` and `_LOD1`, and Godot's, such as `-col`, `-convcolonly` and `-noimp`. */
export type KerfMarks = "honor" | "require" | "ignore";

/** A well-known space. */
export type KerfSpacePreset = "source" | "unity" | "unreal";

/** What to draw, as bits. An object gives no lines of a kind that it lacks. */
export type KerfDebugKinds = "hulls" | "contacts" | "bonds" | "colliders" | "tethers" | "all";

/** The part that a triangle plays in what its mesh encloses. */
export type KerfRole = "solid" | "turned" | "sheet" | "doubled";

/** How to make a context. Input past a limit gets `KERF_STATUS_LIMIT_EXCEEDED`. No limit on a count may be set above 2^28. */
export interface KerfContextDesc {
  /** Vertices in one mesh, or points given to one hull. Default 2^24. */
  maxVertices?: number | undefined;
  /** Triangles in one mesh. Default 2^25. */
  maxTriangles?: number | undefined;
  /** Cells in one grid. Default 2^27. */
  maxCells?: number | undefined;
  /** Particles in one cloth. Default 2^22. */
  maxParticles?: number | undefined;
  /** Nodes or instances in one scene, members or anchors in one structure, and parts, sections or hulls in one call. Default 2^20. */
  maxNodes?: number | undefined;
  /** Pieces from one cut. Default 2^16. */
  maxPieces?: number | undefined;
  /** Bytes in one file. Default 1 GiB. */
  maxFileBytes?: bigint | number | undefined;
  /** Bytes held by all the context's objects. Default 4 GiB. */
  maxBytes?: bigint | number | undefined;
}

/** Owns objects, and holds their limits and the parallel-for hook. */
export class KerfContext extends Owner {
  declare readonly kind: "KerfContext";

  /** Reports what a context holds, for budgets and for finding leaked handles. */
  getInfo(): KerfContextInfo {
    return this.runtime.call("kerf_context_get_info", [this]) as KerfContextInfo;
  }

  /** Gives the mass properties of the same shape under a transform, which may even flatten it. The area is exact only where the scale is even. `result` may be `mass`. */
  transformMass(mass: Partial<KerfMassInfo>, transform: Partial<KerfTransform> | ArrayLike<number>): KerfMassInfo {
    return this.runtime.call("kerf_mass_transform", [mass, transform]) as KerfMassInfo;
  }

  /** Gives the mass properties of two shapes as one body. `result` may be either. */
  addMass(first: Partial<KerfMassInfo>, second: Partial<KerfMassInfo>): KerfMassInfo {
    return this.runtime.call("kerf_mass_add", [first, second]) as KerfMassInfo;
  }

  /** Gives the inertia as physics engines take it: three `moments`, and as `rotation` the four numbers x, y, z and w of the quaternion that takes X, Y and Z to their axes. */
  getMassPrincipalAxes(mass: Partial<KerfMassInfo>): { moments: number[]; rotation: number[] } {
    return this.runtime.call("kerf_mass_get_principal_axes", [mass]) as { moments: number[]; rotation: number[] };
  }

  /** Creates a mesh from a copy of the host's data. Vertices keep their order. */
  createMesh(desc: KerfMeshDesc): KerfMesh {
    return this.runtime.call("kerf_mesh_create", [this, desc]) as KerfMesh;
  }

  /** Creates a hull. From points or a mesh, its vertices are some of those given, bit for bit, unless a cap or an inset applies or they are thickened. */
  createHull(desc: KerfHullDesc): KerfHull {
    return this.runtime.call("kerf_hull_create", [this, desc]) as KerfHull;
  }

  /** Lists points on a simple shape, to build its hull from: 8 for a box, and else 74. Each is three numbers, and `capacity` and `count` are in points. */
  getPrimitivePoints(primitive: KerfPrimitive): Float32Array {
    return this.runtime.call("kerf_primitive_get_points", [primitive]) as Float32Array;
  }

  /** Splits `count` hulls by one plane. `front[i]` and `back[i]` get new handles to the parts of `hulls[i]`, in its context, or null handles where there is none. Either array may be null to discard that side. Unless a cap or an inset applies, vertices that survive keep their bits, and a hull that the plane misses or only touches gets a new handle and is not copied. Halves that are flat or under `min_size` are not returned; `dropped`, which may be null, gets their count. */
  splitHull(hulls: ArrayLike<KerfHull>, desc?: KerfHullSplitDesc | null): { front: (KerfHull | null)[]; back: (KerfHull | null)[]; dropped: number } {
    return this.runtime.call("kerf_hull_split", [hulls, desc]) as { front: (KerfHull | null)[]; back: (KerfHull | null)[]; dropped: number };
  }

  /** Creates a blade that has no position yet. */
  createBlade(): KerfBlade {
    return this.runtime.call("kerf_blade_create", [this]) as KerfBlade;
  }

  /** Makes `count` cuts as `kerf_mesh_slice` does, through the parallel-for of the first mesh's context. `descs` lie `desc_stride` bytes apart; zero means their `struct_size`. If one cut fails, none is made, and the message names the first that did. */
  sliceMeshBatch(meshes: ArrayLike<KerfMesh>, descs: ArrayLike<KerfSliceDesc>): KerfCut[] {
    return this.runtime.call("kerf_mesh_slice_batch", [meshes, descs]) as KerfCut[];
  }

  /** Creates a compound from copies of meshes of the same context. It decides what is solid, so that the first cut need not. */
  createCompound(desc: KerfCompoundDesc): KerfCompound {
    return this.runtime.call("kerf_compound_create", [this, desc]) as KerfCompound;
  }

  /** Creates a compound from a glTF or GLB scene, with a part for each mesh node as it is bound: with its attributes, its skin and its morph targets. A rigid mesh below a joint rides that joint. Joints are numbered as the skins list them, and targets on through the parts. An OBJ file is one part. `desc` adds colliders, a mass and an id, has no parts or parents, and may be null. */
  loadCompound(file: KerfLevelFileDesc, desc?: KerfCompoundDesc | null): KerfCompound {
    return this.runtime.call("kerf_compound_load", [this, file, desc]) as KerfCompound;
  }

  /** Creates the compound that was saved, which cuts to the same bits. Bytes that are cut short or damaged give `KERF_STATUS_BAD_FILE`, and those of a later format `KERF_STATUS_UNSUPPORTED`. */
  restoreCompound(data: Uint8Array): KerfCompound {
    return this.runtime.call("kerf_compound_restore", [this, data]) as KerfCompound;
  }

  /** Creates a structure without members or anchors. `desc` may be null for the defaults. */
  createStructure(desc?: KerfStructureDesc | null): KerfStructure {
    return this.runtime.call("kerf_structure_create", [this, desc]) as KerfStructure;
  }

  /** Creates the structure that was saved, whose members keep their numbers and which goes on with the same bits. Bytes that are cut short or damaged give `KERF_STATUS_BAD_FILE`, and those of a later format `KERF_STATUS_UNSUPPORTED`. */
  restoreStructure(data: Uint8Array): KerfStructure {
    return this.runtime.call("kerf_structure_restore", [this, data]) as KerfStructure;
  }

  /** Sets `depth`, `screen_origin`, `row_vectors` and `row_major` of an initialised camera. */
  setCameraPreset(camera: Partial<KerfCameraDesc>, preset: KerfCameraPreset): KerfCameraDesc {
    return this.runtime.call("kerf_camera_set_preset", [camera, preset]) as KerfCameraDesc;
  }

  /** Gives the ray through a pixel, which may lie outside the viewport. It starts on the near plane, has a unit direction, and ends on the far plane if there is one. */
  getCameraRay(camera: Partial<KerfCameraDesc>, x: number, y: number): KerfRay {
    return this.runtime.call("kerf_camera_get_ray", [camera, x, y]) as KerfRay;
  }

  /** Gives the pixel of a world point of three numbers. */
  getCameraPixel(camera: Partial<KerfCameraDesc>, point: ArrayLike<number>): KerfPixel {
    return this.runtime.call("kerf_camera_get_pixel", [camera, point]) as KerfPixel;
  }

  /** Creates a terrain without holes. */
  createTerrain(desc: KerfTerrainDesc): KerfTerrain {
    return this.runtime.call("kerf_terrain_create", [this, desc]) as KerfTerrain;
  }

  /** Finds the nearest hit of a world ray or sphere on one shape, without a scene. */
  raycastShape(shape: KerfShapeDesc, ray: Partial<KerfRay>, query?: KerfQueryDesc | null): KerfHit {
    return this.runtime.call("kerf_shape_raycast", [shape, ray, query]) as KerfHit;
  }

  /** Creates an empty scene. */
  createScene(): KerfScene {
    return this.runtime.call("kerf_scene_create", [this]) as KerfScene;
  }

  /** Sets all of an initialised material to a preset. */
  setClothMaterialPreset(material: Partial<KerfClothMaterial>, preset: KerfFabric): KerfClothMaterial {
    return this.runtime.call("kerf_cloth_material_set_preset", [material, preset]) as KerfClothMaterial;
  }

  /** Creates a cloth, at rest and without pins. Its mass comes from its area and its density. */
  createCloth(desc: KerfClothDesc): KerfCloth {
    return this.runtime.call("kerf_cloth_create", [this, desc]) as KerfCloth;
  }

  /** Advances `count` different cloths by a frame's time, through the parallel-for of the first one's context. Of a time past its `max_step` a cloth simulates that much, and is carried through the rest. Once warm it allocates only when a cloth tears. Each cloth is locked only while it is stepped, so no other call gets `KERF_STATUS_BUSY`. All are checked before any is stepped. If one then has no room within `max_bytes`, or another thread destroys it, the call gives that status and the rest are still stepped. A block that the host's allocator refuses does not stop a step: see `KerfAllocate`. */
  stepCloth(cloths: ArrayLike<KerfCloth>, seconds: number): void {
    this.runtime.call("kerf_cloth_step", [cloths, seconds]);
  }

  /** Makes a group of up to 16 cloths, the innermost first, in which each stays outside those before it. One call of `kerf_cloth_step` steps them in that order. A cloth is in one group at most, and leaves it for a group of its own. */
  setClothGroup(cloths: ArrayLike<KerfCloth>): void {
    this.runtime.call("kerf_cloth_set_group", [cloths]);
  }

  /** Makes a garment a cloth that holds on a skinned body and stays outside it. `cloth` is the proxy, and `detail` the garment as it is drawn. A frame needs only `kerf_cloth_set_transform`, `kerf_cloth_set_pose` and a step. It keeps none of the meshes, and takes about 0.1 s. */
  dressCloth(desc: KerfDressDesc): { cloth: KerfCloth; detail: KerfClothDetail } {
    return this.runtime.call("kerf_cloth_dress", [this, desc]) as { cloth: KerfCloth; detail: KerfClothDetail };
  }

  /** Creates the cloth and the detailed mesh that were saved. Bytes that are cut short or damaged give `KERF_STATUS_BAD_FILE`, and those of a later format `KERF_STATUS_UNSUPPORTED`. */
  restoreClothDressed(data: Uint8Array): { cloth: KerfCloth; detail: KerfClothDetail } {
    return this.runtime.call("kerf_cloth_restore_dressed", [this, data]) as { cloth: KerfCloth; detail: KerfClothDetail };
  }

  /** Creates a cloth of bone chains, which is posed, stepped and given colliders like any other. The joints are its first render vertices, in their order. */
  createClothChains(desc: KerfChainsDesc): KerfCloth {
    return this.runtime.call("kerf_cloth_create_chains", [this, desc]) as KerfCloth;
  }

  /** Creates a collider. It does nothing until `kerf_cloth_set_colliders` lists it. */
  createCollider(desc: KerfColliderDesc): KerfCollider {
    return this.runtime.call("kerf_collider_create", [this, desc]) as KerfCollider;
  }

  /** Creates a cave from a copy of the host's map. Nothing is meshed until `kerf_cave_build`. */
  createCave(desc: KerfCaveDesc): KerfCave {
    return this.runtime.call("kerf_cave_create", [this, desc]) as KerfCave;
  }

  /** Generates a map for `kerf_cave_create`: row after row, 1 for rock and 0 for open. `cells` needs room for `columns * rows` elements of one component. Equal descriptors give the same map in every release. It allocates while it runs. */
  generateMap(desc: KerfMapGeneratorDesc, cells: KerfBuffer): void {
    this.runtime.call("kerf_map_generate", [this, desc, cells]);
  }

  /** Makes colliders for the mesh nodes of a file's default scene. `desc` may be null for the defaults. Skinned and morphed meshes are in their default pose, and no image is read. All the level's shapes together count against the context's `max_triangles` and `max_vertices`. A file that would pass a limit is refused before the memory is taken. */
  loadLevel(file: KerfLevelFileDesc, desc?: KerfLevelDesc | null): KerfLevel {
    return this.runtime.call("kerf_level_load", [this, file, desc]) as KerfLevel;
  }

  /** Makes colliders for the host's own nodes, as `kerf_level_load` does for a file's. `desc` may be null for the defaults. */
  createLevel(nodes: ArrayLike<KerfLevelNode>, desc?: KerfLevelDesc | null): KerfLevel {
    return this.runtime.call("kerf_level_create", [this, nodes, desc]) as KerfLevel;
  }

  /** Sets all of `space` to a preset. */
  setSpacePreset(space: Partial<KerfSpace>, preset: KerfSpacePreset): KerfSpace {
    return this.runtime.call("kerf_space_set_preset", [space, preset]) as KerfSpace;
  }
}

/** What a context holds. */
export interface KerfContextInfo {
  /** Handles that are not yet destroyed, the context's own aside. */
  liveObjects: number;
  /** Bytes held by their objects. Data that two handles share counts for each. */
  liveBytes: bigint;
}

/** What a rigid body needs, in the object's own space and at a density of one. */
export interface KerfMassInfo {
  /** Of the solids, and of the sheets at their thickness. Overlapping shells each count. */
  volume: number;
  /** The area of the surface. */
  area: number;
  /** The centre of mass. */
  center: number[];
  /** The symmetric 3 by 3 inertia tensor about the centre of mass. Multiply by the density. */
  inertia: number[];
}

/** Takes an object's point `p` to `p.x * x_axis + p.y * y_axis + p.z * z_axis + translation` in the world. It may stretch, shear and mirror, but not flatten. */
export interface KerfTransform {
  /** The object's X axis in the world, scale included. */
  xAxis: number[];
  /** Its Y axis. */
  yAxis: number[];
  /** Its Z axis. */
  zAxis: number[];
  /** Its origin. */
  translation: number[];
}

/** Where a glTF or GLB scene comes from. Give `path`, `data` or both. */
export interface KerfLevelFileDesc {
  /** 1 lets the file name buffers that are absolute, remote or outside its folder. Kerf itself fetches nothing remote. Default 0: they are refused. */
  allowOutsidePaths?: boolean | undefined;
  /** The file's contents, or null to read them from `path`. */
  data?: Uint8Array | undefined;
  /** In UTF-8. Buffers that the file names are looked for in its folder. A file that ends in `.obj` is read as one node. Default null. */
  path?: string | undefined;
}

/** An immutable triangle mesh. */
export class KerfMesh extends Owner {
  declare readonly kind: "KerfMesh";

  /** Makes a copy of a mesh that is frozen in a pose, to cut, fracture or pick as a rigid one. It has the same attributes, with normals and tangents turned. */
  createPosed(pose: KerfPoseDesc): KerfMesh {
    return this.runtime.call("kerf_mesh_create_posed", [this, pose]) as KerfMesh;
  }

  /** As `kerf_mesh_read_vertices`, with positions, normals and tangents in a pose. A pose that mirrors turns the triangles over, as it does on a GPU. It allocates only in the first call on a mesh, and never on one from `kerf_compound_create_mesh`. */
  readPosedVertices(pose: KerfPoseDesc, buffers: ArrayLike<KerfVertexBuffer>): void {
    this.runtime.call("kerf_mesh_read_posed_vertices", [this, pose, buffers]);
  }

  /** Lists the joints that a mesh uses, ascending. */
  getJoints(): KerfJointWeight[] {
    return this.runtime.call("kerf_mesh_get_joints", [this]) as KerfJointWeight[];
  }

  /** Reports a mesh's counts and bounds. */
  getInfo(): KerfMeshInfo {
    return this.runtime.call("kerf_mesh_get_info", [this]) as KerfMeshInfo;
  }

  /** Reports shells and faulty edges. The first call on a mesh welds it and allocates. */
  getTopology(): KerfTopologyInfo {
    return this.runtime.call("kerf_mesh_get_topology", [this]) as KerfTopologyInfo;
  }

  /** Reports volume, area, centre of mass and inertia, of an open mesh too. A sheet counts as its area times the mesh's `sheet_thickness`. If there is any triangle the volume is positive, the inertia is that of a real body, and the centre lies within the bounds. The first call on a mesh may decide what is solid, and allocate. */
  getMass(): KerfMassInfo {
    return this.runtime.call("kerf_mesh_get_mass", [this]) as KerfMassInfo;
  }

  /** Lists a mesh's attributes, position first. */
  getAttributes(): KerfVertexAttribute[] {
    return this.runtime.call("kerf_mesh_get_attributes", [this]) as KerfVertexAttribute[];
  }

  /** Lists a mesh's sections. They follow each other and cover all its indices. */
  getSections(): KerfSection[] {
    return this.runtime.call("kerf_mesh_get_sections", [this]) as KerfSection[];
  }

  /** Copies attributes into the host's vertices, converting their formats. Each buffer needs room for `vertex_count` elements. */
  readVertices(buffers: ArrayLike<KerfVertexBuffer>): void {
    this.runtime.call("kerf_mesh_read_vertices", [this, buffers]);
  }

  /** Copies a mesh's indices, in its own winding. `indices` needs room for `index_count` elements of one integer component, wide enough to number every vertex. */
  readIndices(indices: KerfBuffer): void {
    this.runtime.call("kerf_mesh_read_indices", [this, indices]);
  }

  /** Copies, for each vertex, the number of the first vertex at the same position. `ids` is as for indices, with room for `vertex_count`. The first call on a mesh welds it and allocates. */
  readWeldIds(ids: KerfBuffer): void {
    this.runtime.call("kerf_mesh_read_weld_ids", [this, ids]);
  }

  /** Reports which shells are solids and which are sheets. That is decided once for a mesh, by the first call that needs it, and pieces inherit it. Call this on a worker after loading to spare the first cut that work; no result changes by it. It allocates. */
  getSolidity(): KerfSolidityInfo {
    return this.runtime.call("kerf_mesh_get_solidity", [this]) as KerfSolidityInfo;
  }

  /** Copies each triangle's `KerfRole`. `roles` needs room for a third of `index_count` elements of one integer component. It decides what is solid unless that is done, and allocates. */
  readRoles(roles: KerfBuffer): void {
    this.runtime.call("kerf_mesh_read_roles", [this, roles]);
  }

  /** Covers a mesh, open or closed, with convex hulls in its context, the largest first. It takes milliseconds, so it belongs in an editor or on a worker. `hulls` needs room for `max_hulls`; if it is null or short, `count` gets that number and no work is done. `error`, which may be null, gets the share of the hulls' volume that the mesh does not fill. That is above `max_error` if `max_hulls` or the caps did not allow less. */
  decompose(desc?: KerfDecomposeDesc | null): { hulls: KerfHull[]; error: number } {
    return this.runtime.call("kerf_mesh_decompose", [this, desc]) as { hulls: KerfHull[]; error: number };
  }

  /** Cuts a mesh, and the hulls in `desc`, by a plane or a blade. The mesh is left as it is; the result holds the pieces, in the mesh's context and in its own space. Solids are capped, open or not, and sheets are not. A closed mesh gives closed pieces. A plane that misses the mesh or only touches it gives a result that says on which side the mesh lies and holds no piece. A blade that has passed through nothing gives no piece either. */
  slice(desc: KerfSliceDesc): KerfCut {
    return this.runtime.call("kerf_mesh_slice", [this, desc]) as KerfCut;
  }

  /** Divides a mesh, and the hulls in `desc`, into the pieces that would fall apart, without cutting it. `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`, and `plane`, `blade` and `keep` are not used. `desc` may be null for the defaults. */
  splitIslands(desc?: KerfSliceDesc | null): KerfCut {
    return this.runtime.call("kerf_mesh_split_islands", [this, desc]) as KerfCut;
  }

  /** Takes a convex tool out of a mesh and its colliders. The mesh is left as it is. The result has the islands that are left, largest first and on `KERF_SIDE_FRONT`, and on request those that were removed, on `KERF_SIDE_BACK`. A closed mesh gives closed pieces. The cut's own `side` is the front if the tool missed or only touched the mesh, and the back if it took all of it. */
  carve(desc: KerfCarveDesc): KerfCut {
    return this.runtime.call("kerf_mesh_carve", [this, desc]) as KerfCut;
  }

  /** Breaks a mesh into the Voronoi cells of some points. The mesh is left as it is. The result has a piece for each island in each cell, in the order of the points, and the contacts between them; it has no loops. A closed mesh gives closed pieces, which can be broken again. A large fracture runs through the context's parallel-for, with the same result. With `local`, the islands that stay come first, largest first, with `KERF_CELL_UNBROKEN`. If the hit breaks nothing, there are no pieces and the cut's `side` is the front. */
  fracture(desc: KerfFractureDesc): KerfCut {
    return this.runtime.call("kerf_mesh_fracture", [this, desc]) as KerfCut;
  }

  /** Builds a tree over a mesh, in the mesh's context. The tree keeps the mesh alive. */
  createMeshTree(): KerfMeshTree {
    return this.runtime.call("kerf_mesh_tree_create", [this]) as KerfMeshTree;
  }

  /** Makes one sheet of at most `particle_count` vertices, with even triangles and the garment's borders. Of a thick garment it is the inner side, and small loose parts are left out. */
  createProxy(particleCount: number): KerfMesh {
    return this.runtime.call("kerf_mesh_create_proxy", [this, particleCount]) as KerfMesh;
  }

  /** Makes a copy of a garment with four joints and weights for each vertex. They are the body's where it is tight, and a smooth mix where it hangs loose. `up` is three floats. */
  transferWeights(body: KerfMesh, up: ArrayLike<number>): KerfMesh {
    return this.runtime.call("kerf_mesh_transfer_weights", [this, body, up]) as KerfMesh;
  }

  /** Writes two components for each vertex of a garment: its max distance and its backstop. The first is zero at what holds it up. `up` is three floats. */
  findHolds(body: KerfMesh, up: ArrayLike<number>, buffer: KerfBuffer): void {
    this.runtime.call("kerf_mesh_find_holds", [this, body, up, buffer]);
  }

  /** Fits one or two tapered capsules to each joint that carries a fair share of a body's skin. Counting them takes as long as fitting them, so give room for `KERF_MAX_FITTED_CAPSULES`. */
  fitCapsules(): KerfBoneCapsule[] {
    return this.runtime.call("kerf_mesh_fit_capsules", [this]) as KerfBoneCapsule[];
  }

  /** Chains the border edges of any mesh into loops, each edge into exactly one. Vertices at equal positions count as one, and no loop visits a position twice. Triangles that connect through edges form a surface; its largest loop is the outer edge, and the others are holes. */
  createOutlines(): KerfOutlines {
    return this.runtime.call("kerf_outlines_create", [this]) as KerfOutlines;
  }
}

/** One attribute of the host's vertices. */
export interface KerfVertexStream {
  /** What it means. */
  attribute?: KerfAttribute | undefined;
  /** Which set it is, for attributes that have several; else zero. */
  set?: number | undefined;
  /** An element for each vertex. */
  stream?: KerfStream | undefined;
}

/** A run of triangles that share a material. It may be empty. */
export interface KerfSection {
  /** Where its indices start. */
  firstIndex: number;
  /** Three for each triangle. */
  indexCount: number;
  /** Added to each of its indices. Zero when read back. */
  baseVertex: number;
  /** The host's own number for the material. */
  material: number;
  /** 1 if a cut made it, so that later cuts add their caps to it; else 0. */
  isCap: boolean;
}

/** How to make a mesh. Degenerate and duplicate triangles and unused vertices are accepted. */
export interface KerfMeshDesc {
  /** The attributes, in any order. The count of the positions is the count of vertices. */
  streams?: ArrayLike<KerfVertexStream> | undefined;
  /** Three for each triangle, of one integer component. Default null: the vertices are taken in threes. */
  indices?: KerfStream | undefined;
  /** Ranges of the indices; those in none are left out. Default null: one section, of material 0. */
  sections?: ArrayLike<Partial<KerfSection>> | undefined;
  /** The mesh and its pieces read back in this winding. Default standard. */
  winding?: KerfWinding | undefined;
  /** Each vertex moves onto an earlier one within this fraction of the mesh's diagonal, to close cracks. Default 0: only equal positions count as one. No vertex is removed. */
  weldTolerance?: number | undefined;
  /** Overrules what Kerf takes each section for: one for each of `sections`, or just one if there are none. Pieces inherit them. Default null: Kerf decides. */
  sectionKinds?: ArrayLike<KerfSectionKind> | undefined;
  /** How thick a sheet counts as in the mass of the mesh and its pieces, in the mesh's own units. Default `KERF_SHEET_THICKNESS_AUTO`. */
  sheetThickness?: number | undefined;
}

/** A character's pose. Morph targets move a vertex first, then its joints do, by the weighted sum of their matrices. A vertex without any weight is not moved by joints. */
export interface KerfPoseDesc {
  /** For each joint, 16 numbers with the translation in 12 to 14: the matrix from the mesh as bound to the mesh as posed. One may be scaled to zero, to hide a limb. */
  matrices?: ArrayLike<number> | undefined;
  /** A weight for each morph target. Targets past the end have none. */
  morphWeights?: ArrayLike<number> | undefined;
}

/** Room for one attribute in the host's vertices. */
export interface KerfVertexBuffer {
  /** An attribute that the mesh has. */
  attribute?: KerfAttribute | undefined;
  /** Which set it is, for attributes that have several; else zero. */
  set?: number | undefined;
  /** An element for each vertex. It may take fewer components than the mesh has. */
  buffer?: KerfBuffer | undefined;
}

/** How much of a mesh one joint moves. */
export interface KerfJointWeight {
  /** The joint's number. */
  joint: number;
  /** The sum of its weights over the vertices. */
  weight: number;
}

/** An axis-aligned box. It is all zeros around nothing. */
export interface KerfBounds {
  /** The lowest corner. */
  min: number[];
  /** The highest corner. */
  max: number[];
}

/** A mesh's counts and bounds. */
export interface KerfMeshInfo {
  /** Elements that each attribute has. */
  vertexCount: number;
  /** Three for each triangle. */
  indexCount: number;
  /** Sections, empty ones included. */
  sectionCount: number;
  /** The winding that its indices read back in. */
  winding: KerfWinding;
  /** The box around its triangles. */
  bounds: KerfBounds;
}

/** How a mesh's triangles connect, once vertices at equal positions count as one. */
export interface KerfTopologyInfo {
  /** Distinct positions that triangles use. */
  weldedVertexCount: number;
  /** Groups of triangles that connect through vertices. */
  shellCount: number;
  /** Edges with one triangle. */
  openEdgeCount: number;
  /** Edges with more than two triangles. */
  nonManifoldEdgeCount: number;
  /** Edges not used equally often in both directions. The mesh is closed when there are none. */
  unbalancedEdgeCount: number;
  /** Triangles with two corners at one position. Their edges are not counted. */
  collapsedTriangleCount: number;
}

/** An attribute that a mesh has. */
export interface KerfVertexAttribute {
  /** What it means. */
  attribute: KerfAttribute;
  /** Which set it is. */
  set: number;
  /** Components for each vertex. */
  components: number;
}

/** What Kerf takes a mesh's shells for. */
export interface KerfSolidityInfo {
  /** Shells that bound a solid, or a cavity in one. */
  solidShellCount: number;
  /** Shells that bound nothing. */
  sheetShellCount: number;
  /** Triangles that bound a solid, the turned ones included. */
  solidTriangleCount: number;
  /** Those of them that face into it. */
  turnedTriangleCount: number;
  /** Triangles of sheets. */
  sheetTriangleCount: number;
  /** Triangles that lie on others, and do not count. */
  doubledTriangleCount: number;
  /** Triangles that Kerf made to close holes and cracks. They are not among the mesh's. */
  lidTriangleCount: number;
  /** How thick a sheet counts as. */
  sheetThickness: number;
}

/** An immutable convex polyhedron that has a volume. */
export class KerfHull extends Owner {
  declare readonly kind: "KerfHull";

  /** Reports a hull's counts and bounds. */
  getInfo(): KerfHullInfo {
    return this.runtime.call("kerf_hull_get_info", [this]) as KerfHullInfo;
  }

  /** Reports volume, area, centre of mass and inertia. */
  getMass(): KerfMassInfo {
    return this.runtime.call("kerf_hull_get_mass", [this]) as KerfMassInfo;
  }

  /** Gives how far `point`, of three numbers, lies in front of the face that it is farthest in front of: negative inside, and less than the true distance beside an edge or a corner. */
  estimateDistance(point: ArrayLike<number>): number {
    return this.runtime.call("kerf_hull_estimate_distance", [this, point]) as number;
  }

  /** Lists a hull's polygons with their planes. */
  getFaces(): KerfHullFace[] {
    return this.runtime.call("kerf_hull_get_faces", [this]) as KerfHullFace[];
  }

  /** Copies a hull's vertices. `vertices` needs room for `vertex_count` elements of three components. */
  readVertices(vertices: KerfBuffer): void {
    this.runtime.call("kerf_hull_read_vertices", [this, vertices]);
  }

  /** Copies a hull's triangles. `indices` needs room for `index_count` elements of one integer component, wide enough to number every vertex. */
  readIndices(winding: KerfWinding, indices: KerfBuffer): void {
    this.runtime.call("kerf_hull_read_indices", [this, winding, indices]);
  }

  /** Copies the corners of a hull's polygons, one polygon after another. `indices` is as for `kerf_hull_read_indices`, with room for `face_index_count`. */
  readFaceIndices(winding: KerfWinding, indices: KerfBuffer): void {
    this.runtime.call("kerf_hull_read_face_indices", [this, winding, indices]);
  }

  /** Lists a hull's edges, in its own space. */
  getDebugLines(kinds: KerfDebugKinds | readonly KerfDebugKinds[]): KerfDebugLine[] {
    return this.runtime.call("kerf_hull_get_debug_lines", [this, kinds]) as KerfDebugLine[];
  }
}

/** The points where `dot(normal, p) = distance`. Its front is the side the normal points to. */
export interface KerfPlane {
  /** Any length but zero. */
  normal: number[];
  /** `dot(normal, p)` for any point `p` of the plane. */
  distance: number;
}

/** How large a hull may be. One that is over a cap is replaced by a simpler one that encloses it. Each cap is at least 4; the default, `UINT32_MAX`, is no cap. */
export interface KerfHullCaps {
  /** Vertices. */
  maxVertices?: number | undefined;
  /** Polygon faces. */
  maxFaces?: number | undefined;
  /** Triangles. Unity takes 255. */
  maxTriangles?: number | undefined;
}

/** How to make a hull. Give one of `mesh`, `points` and `planes`. */
export interface KerfHullDesc {
  /** 1 gives input that spans no volume a hull a thousandth of its size thick. Default 0: such input is refused. */
  thickenFlat?: boolean | undefined;
  /** A mesh whose triangles the hull encloses. The hull does not keep it alive. */
  mesh?: KerfMesh | undefined;
  /** Points of three components that the hull encloses. They may repeat. */
  points?: KerfStream | undefined;
  /** Planes that the hull lies behind. They may repeat or lie clear of it. */
  planes?: ArrayLike<Partial<KerfPlane>> | undefined;
  /** Default none. */
  caps?: KerfHullCaps | undefined;
  /** Moves each face in by this distance: give the physics engine's collision margin. A hull that is too thin for it keeps a sliver. Default 0. */
  inset?: number | undefined;
}

/** How to decompose a mesh. */
export interface KerfDecomposeDesc {
  /** From 1 to 1024. Default 16. */
  maxHulls?: number | undefined;
  /** The share of the hulls' volume that may lie outside the mesh, from 0 to 1. It also bounds how far they reach into the air. No more hulls are used than that takes. Default 0.02. */
  maxError?: number | undefined;
  /** Caps on each hull. Default none. */
  caps?: KerfHullCaps | undefined;
  /** As `inset` in `KerfHullDesc`. The error is that of the hulls before it. Default 0. */
  inset?: number | undefined;
}

/** A physics engine's simple shape. */
export interface KerfPrimitive {
  /** A sphere, a box or a capsule. */
  kind?: KerfShapeKind | undefined;
  /** The middle of a box or a sphere, or of one of a capsule's caps. */
  center?: ArrayLike<number> | undefined;
  /** The middle of a capsule's other cap. */
  end?: ArrayLike<number> | undefined;
  /** A sphere's or a capsule's. */
  radius?: number | undefined;
  /** Half a box's size along each of its own axes. */
  halfExtents?: ArrayLike<number> | undefined;
  /** Turns a box: a quaternion's x, y, z and w. All zeros turn nothing. */
  rotation?: ArrayLike<number> | undefined;
}

/** A hull's counts and bounds. */
export interface KerfHullInfo {
  /** At least four. */
  vertexCount: number;
  /** Three for each triangle. */
  indexCount: number;
  /** Polygons. Coplanar triangles form one. */
  faceCount: number;
  /** The corners of all polygons together. */
  faceIndexCount: number;
  /** The box around its vertices. */
  bounds: KerfBounds;
}

/** A convex polygon of a hull's surface. */
export interface KerfHullFace {
  /** Its plane, with a unit normal that points out. */
  plane: KerfPlane;
  /** Where its corners start among those of `kerf_hull_read_face_indices`. */
  firstIndex: number;
  /** How many corners it has. */
  indexCount: number;
}

/** How to split hulls. */
export interface KerfHullSplitDesc {
  /** Caps on every result. Default none, so that the halves add up to the whole. */
  caps?: KerfHullCaps | undefined;
  /** In the hulls' own space, or in the world's if there is a transform. It has no default. */
  plane?: Partial<KerfPlane> | undefined;
  /** A half with less than this fraction of its hull's extent along the plane's normal is dropped. From 0 to 0.5; default 1e-4. */
  minSize?: number | undefined;
  /** Where the hulls stand in the world. Default null. Results stay in the hulls' own space. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** As `inset` in `KerfHullDesc`, in the plane's space. A hull that is already inset is cut as it was before that, so insets do not add up. Default 0: hulls are cut as they are. */
  inset?: number | undefined;
}

/** A stroke: the positions of a straight edge, frame after frame, in the space of the one object that it cuts. Two positions make a rectangle. */
export class KerfBlade extends Owner {
  declare readonly kind: "KerfBlade";

  /** Sweeps the edge on to a new position, or starts the stroke there. `hilt` and `tip` are three numbers each: in the world if `target` says where the object now stands, or in the object's own space if it is null. A stroke may last any number of frames. */
  move(hilt: ArrayLike<number>, tip: ArrayLike<number>, target?: Partial<KerfTransform> | ArrayLike<number> | null): void {
    this.runtime.call("kerf_blade_move", [this, hilt, tip, target]);
  }

  /** Forgets the stroke. Do so after a cut, and when a swing ends. */
  reset(): void {
    this.runtime.call("kerf_blade_reset", [this]);
  }

  /** Reports how far the stroke has come. */
  getInfo(): KerfBladeInfo {
    return this.runtime.call("kerf_blade_get_info", [this]) as KerfBladeInfo;
  }
}

/** How far a stroke has come. */
export interface KerfBladeInfo {
  /** How many positions it holds. A long stroke is thinned out to at most 1,024. */
  positionCount: number;
  /** The area swept, in the target's space. A cut needs some. */
  area: number;
}

/** How to cut. A cap gets those attributes that its mesh has: a flat normal, a tangent along U, `cap_color`, planar UVs that match on both halves, and the rest from the rim. */
export interface KerfSliceDesc {
  /** The sides to make pieces of. Default both. */
  keep?: KerfSide | undefined;
  /** In the mesh's own space, or in the world's if there is a transform. It has no default. */
  plane?: Partial<KerfPlane> | undefined;
  /** Pieces of less volume, in the plane's space, are dropped and counted. Default 0. */
  minVolume?: number | undefined;
  /** Where the mesh stands in the world. Default null. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** The mesh's colliders, in its own space. If there are any, every piece gets at least one. A compound has its own, and takes none here. */
  hulls?: ArrayLike<KerfHull> | undefined;
  /** Caps on the pieces' hulls. Default none. */
  hullCaps?: KerfHullCaps | undefined;
  /** As `min_size` in `KerfHullSplitDesc`. */
  hullMinSize?: number | undefined;
  /** Default `KERF_ISLANDS_NONE`. */
  islands?: KerfIslands | undefined;
  /** The gap that still counts as touching, as a fraction of the mesh's diagonal. Default 0.002. */
  touchTolerance?: number | undefined;
  /** Default `KERF_CAP_MODE_MATERIAL`. */
  capMode?: KerfCapMode | undefined;
  /** For `KERF_CAP_MODE_MATERIAL`. Default 0. */
  capMaterial?: number | undefined;
  /** For `KERF_CAP_MODE_SECTION`. Default 0. */
  capSection?: number | undefined;
  /** 1 to cap sheets too, wherever they can enclose anything, but for sections that the host has called sheets. Solids are capped without it, open or not. Default 0. */
  capOpenLoops?: boolean | undefined;
  /** 1 if bitangents point against V, as in glTF. Default 0: along V, as in Unity and Unreal. */
  capFlipBitangent?: boolean | undefined;
  /** Red, green, blue and alpha. Default white. */
  capColor?: ArrayLike<number> | undefined;
  /** Texture repeats for each unit of length in the plane's space. Default 1. */
  capUvScale?: ArrayLike<number> | undefined;
  /** Added after scaling. Default 0. */
  capUvOffset?: ArrayLike<number> | undefined;
  /** Turns the UV axes about the plane's normal. Default 0. */
  capUvRotation?: number | undefined;
  /** 1 to remove the cut points that add nothing to the shape or its attributes, so that debris stays small. On earlier caps that is always done. Default 0. */
  lean?: boolean | undefined;
  /** Cuts a skinned or morphed mesh as it stands in this pose. The plane, blade, hulls and loops are in the posed space, and the pieces come back in bind space. Default null. */
  pose?: KerfPoseDesc | undefined;
  /** Takes the place of `plane`, and cuts only the cross-sections that it has passed right through. The result always falls into islands. Default null. */
  blade?: KerfBlade | undefined;
  /** Moves each face of the pieces' hulls in by this distance, in the plane's space: give the physics engine's collision margin. A hull that is too thin for it keeps a sliver. Hulls that Kerf has inset are cut as they were before that, so insets do not add up. Default 0. */
  hullInset?: number | undefined;
  /** 1 to draw the lids that close a solid's own holes, as caps. Default 0: they only close outlines and carry mass. */
  drawLids?: boolean | undefined;
}

/** The immutable result of a cut. Meshes and hulls taken from it outlive it. */
export class KerfCut extends Owner {
  declare readonly kind: "KerfCut";

  /** Lists the cut's loops: the closed ones, then the open ones. */
  getLoops(): KerfCutLoop[] {
    return this.runtime.call("kerf_cut_get_loops", [this]) as KerfCutLoop[];
  }

  /** Copies the points of all the loops, in the mesh's own space. `points` needs room for `loop_point_count` elements of three components. */
  readLoopPoints(points: KerfBuffer): void {
    this.runtime.call("kerf_cut_read_loop_points", [this, points]);
  }

  /** Lists the lines along which a blade has broken the surface without passing right through, for decals and blood. A cut with no piece has them too. */
  getWounds(): KerfCutLoop[] {
    return this.runtime.call("kerf_cut_get_wounds", [this]) as KerfCutLoop[];
  }

  /** Copies the points of all the wounds, in the mesh's own space. `points` needs room for `wound_point_count` elements of three components. */
  readWoundPoints(points: KerfBuffer): void {
    this.runtime.call("kerf_cut_read_wound_points", [this, points]);
  }

  /** Reports a cut's counts. */
  getInfo(): KerfCutInfo {
    return this.runtime.call("kerf_cut_get_info", [this]) as KerfCutInfo;
  }

  /** Reports on one piece. */
  getPieceInfo(piece: number): KerfPieceInfo {
    return this.runtime.call("kerf_cut_get_piece_info", [this, piece]) as KerfPieceInfo;
  }

  /** Gives a new handle to a piece's mesh, without copying it. The mesh has all the input's attributes and sections, in the same order; `kerf_mesh_get_mass` gives its mass. For a piece of a compound it is a copy, with all the parts joined. */
  getPieceMesh(piece: number): KerfMesh {
    return this.runtime.call("kerf_cut_get_piece_mesh", [this, piece]) as KerfMesh;
  }

  /** Gives a new handle to each of a piece's colliders, without copying them. */
  getPieceHulls(piece: number): KerfHull[] {
    return this.runtime.call("kerf_cut_get_piece_hulls", [this, piece]) as KerfHull[];
  }

  /** Lists the pairs of a fracture's pieces that touch, each once and in ascending order. */
  getContacts(): KerfCutContact[] {
    return this.runtime.call("kerf_cut_get_contacts", [this]) as KerfCutContact[];
  }

  /** Lists the planes of the cuts, in the order in which they were made and in the mesh's own space. A piece's `side` is a side of its plane. */
  getPlanes(): KerfPlane[] {
    return this.runtime.call("kerf_cut_get_planes", [this]) as KerfPlane[];
  }

  /** Gives a new handle to a piece of a compound's cut, without copying it. */
  getPieceCompound(piece: number): KerfCompound {
    return this.runtime.call("kerf_cut_get_piece_compound", [this, piece]) as KerfCompound;
  }
}

/** How to carve. */
export interface KerfCarveDesc {
  /** Default `KERF_TOOL_HULL`. */
  tool?: KerfTool | undefined;
  /** For `KERF_TOOL_HULL`. */
  hull?: KerfHull | undefined;
  /** Where the tool stands, and its size: in the world if `slice` has a transform, and else in the mesh's own space. It may stretch, shear and mirror. Default: the identity. */
  placement?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** The sides of a round tool, from 3 to 180. Default 12. */
  sides?: number | undefined;
  /** 1 to get what the tool took as pieces too. Default 0. */
  keepRemoved?: boolean | undefined;
  /** The most colliders that what is left has in all, if there were any. Default 32. */
  maxRemainingHulls?: number | undefined;
  /** Gives the new faces their section and attributes, and sets `transform`, `hulls`, `islands`, `min_volume`, `hull_caps` and `hull_inset`. With its `pose` the pieces are frozen in that. `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`. Its `plane`, `blade`, `keep` and `lean` are not used. Default null: the defaults. */
  slice?: KerfSliceDesc | undefined;
}

/** How to fracture. Give `cell_count` or `points`. Places and lengths are in the mesh's own space. */
export interface KerfFractureDesc {
  /** How many points to scatter within the mesh, up to the context's `max_pieces`. */
  cellCount?: number | undefined;
  /** Picks those points. In a closed mesh they stay the same in later releases. Default 0. */
  seed?: bigint | number | undefined;
  /** The host's own points, of three components and in the mesh's space. Repeated ones count once. */
  points?: KerfStream | undefined;
  /** Where the scattered points crowd, if there is a radius. */
  impact?: ArrayLike<number> | undefined;
  /** Three of every four scattered points lie within this distance of `impact`. Default 0: there is no impact, and all are spread evenly. */
  impactRadius?: number | undefined;
  /** The most colliders for each piece. Default 1, its convex hull; 0 makes none, and a higher number decomposes it. */
  maxHulls?: number | undefined;
  /** Gives the inner faces their section and attributes, and sets `islands`, `min_volume`, `hull_caps` and `hull_inset`. With its `transform` the cells are not stretched in the world, and with its `pose` the pieces are frozen in that. `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`. Its `plane`, `blade`, `keep` and `lean` are not used, and its `hulls` only with `local`. Default null: the defaults. */
  slice?: KerfSliceDesc | undefined;
  /** Default `KERF_PATTERN_STONE`. Glass and bricks take no `points`, and give about `cell_count` cells. */
  pattern?: KerfPattern | undefined;
  /** The grain of wood, or upwards for bricks; in the world if there is a transform. Default zero: the mesh's longest axis for wood, and Y for bricks. */
  direction?: ArrayLike<number> | undefined;
  /** The farthest that a crack strays from its plane; a length of the world if there is a transform. Default 0: cracks are flat. */
  roughDepth?: number | undefined;
  /** The distance between a crack's bumps, and its longest edge: at least twice the depth. Default 0: four times the depth. */
  roughScale?: number | undefined;
  /** 1 to break only what is within `impact_radius`, which is then a length of the world if there is a transform. Default 0. */
  local?: boolean | undefined;
  /** With `local`, the most colliders that what stays has in all. Default 32. */
  maxRemainingHulls?: number | undefined;
}

/** A line along which the plane met the surface, for blood, sparks and decals. An outer loop turns about the plane's normal as a `KERF_WINDING_STANDARD` triangle does about its own, and a hole the other way. */
export interface KerfCutLoop {
  /** Where its points start among those of all the loops, or of all the wounds. */
  firstPoint: number;
  /** The first point is not repeated at the end. */
  pointCount: number;
  /** 1, or 0 where the surface has a gap. */
  isClosed: boolean;
}

/** A cut's counts. */
export interface KerfCutInfo {
  /** Where the mesh lies: `KERF_SIDE_BOTH` if it was cut, and always for a blade or a whole fracture. One that lies in the plane, or outside a tool or a local hit, is in front. */
  side: KerfSide;
  /** The front's pieces come first, then the back's. There are none if nothing was cut. */
  pieceCount: number;
  /** Lines along which the plane met the surface, open ones included. */
  loopCount: number;
  /** Those that have a gap, whether or not they were capped. */
  openLoopCount: number;
  /** Points in all the loops. */
  loopPointCount: number;
  /** Pieces that were under `min_volume`. */
  droppedPieceCount: number;
  /** Remnants of hulls that were flat or too small. */
  droppedHullCount: number;
  /** Pairs of a fracture's pieces that touch. */
  contactCount: number;
  /** Cuts that were made: one for a plane, one for each pass of a blade, none for a fracture. */
  planeCount: number;
  /** Lines along which a blade broke the surface without passing right through. */
  woundCount: number;
  /** Points in all the wounds. */
  woundPointCount: number;
}

/** One piece of a cut. */
export interface KerfPieceInfo {
  /** The side of the cut that it is on; `KERF_SIDE_BOTH` in a fracture, or if a blade left it on both or neither. */
  side: KerfSide;
  /** How many colliders it has. */
  hullCount: number;
  /** In a fracture, the number of the point whose cell it lies in, or `KERF_CELL_UNBROKEN`. Otherwise zero. */
  cell: number;
  /** Which of the cut's planes made it. Zero if there are none. */
  plane: number;
}

/** Where two pieces of a fracture lie against each other, in the mesh's own space. */
export interface KerfCutContact {
  /** The lower number first. */
  pieces: number[];
  /** The area of the faces that they share. */
  area: number;
  /** The middle of that area. */
  center: number[];
  /** A unit vector from the first piece to the second. */
  normal: number[];
}

/** An immutable body of several meshes, with colliders, a skeleton and a mass. Cutting it gives compounds, whose parts and joints keep their numbers. All of it is in one space, in the bind pose. */
export class KerfCompound extends Owner {
  declare readonly kind: "KerfCompound";

  /** Cuts all of a compound and its colliders, as `kerf_mesh_slice` does a mesh. The compound is left as it is. `cap_section` counts through the sections of all its parts' meshes. */
  slice(desc: KerfSliceDesc): KerfCut {
    return this.runtime.call("kerf_compound_slice", [this, desc]) as KerfCut;
  }

  /** Breaks all of a compound, as `kerf_mesh_fracture` does a mesh. Shards get new colliders. With a pose the pieces are frozen in it, and have neither a skeleton nor morph targets. */
  fracture(desc: KerfFractureDesc): KerfCut {
    return this.runtime.call("kerf_compound_fracture", [this, desc]) as KerfCut;
  }

  /** Takes a tool out of all of a compound and its colliders, as `kerf_mesh_carve` does out of a mesh. With a pose the pieces are frozen in it, as in a fracture. */
  carve(desc: KerfCarveDesc): KerfCut {
    return this.runtime.call("kerf_compound_carve", [this, desc]) as KerfCut;
  }

  /** Divides a compound into the pieces that would fall apart, as `kerf_mesh_split_islands` does a mesh. `desc` may be null for the defaults. */
  splitIslands(desc?: KerfSliceDesc | null): KerfCut {
    return this.runtime.call("kerf_compound_split_islands", [this, desc]) as KerfCut;
  }

  /** Reports a compound's counts, id and root. */
  getInfo(): KerfCompoundInfo {
    return this.runtime.call("kerf_compound_get_info", [this]) as KerfCompoundInfo;
  }

  /** Lists a compound's sections, part after part. Each part has its own caps. */
  getSections(): KerfCompoundSection[] {
    return this.runtime.call("kerf_compound_get_sections", [this]) as KerfCompoundSection[];
  }

  /** Makes a mesh to draw of some of a compound's sections: one, those of a part, or all. It has only the vertices that they use, in their order. It has their parts' attributes, but for morph targets that move none of them, and an attachment has joints and weights. */
  createMesh(firstSection: number, sectionCount: number): KerfMesh {
    return this.runtime.call("kerf_compound_create_mesh", [this, firstSection, sectionCount]) as KerfMesh;
  }

  /** Lists all the joints of the skeleton, by their numbers. */
  getJoints(): KerfCompoundJoint[] {
    return this.runtime.call("kerf_compound_get_joints", [this]) as KerfCompoundJoint[];
  }

  /** Lists a matrix for each joint: 16 numbers, with the translation in 12 to 14. `capacity` and `count` are in matrices. Each is the identity unless the compound comes from a file. */
  getJointMatrices(which: KerfJointMatrix): Float32Array {
    return this.runtime.call("kerf_compound_get_joint_matrices", [this, which]) as Float32Array;
  }

  /** Lists a compound's colliders. */
  getColliders(): KerfCompoundCollider[] {
    return this.runtime.call("kerf_compound_get_colliders", [this]) as KerfCompoundCollider[];
  }

  /** Gives a new handle to the hull of each collider, without copying them. */
  getHulls(): KerfHull[] {
    return this.runtime.call("kerf_compound_get_hulls", [this]) as KerfHull[];
  }

  /** Copies a name that a file gave, in UTF-8; it is empty if there is none. The count includes the zero that ends it. */
  getName(of: KerfNameOf, index: number): string {
    return this.runtime.call("kerf_compound_get_name", [this, of, index]) as string;
  }

  /** Reports a compound's mass, centre, inertia and velocity. `desc` may be null for the defaults. */
  getRigidBody(desc?: KerfRigidBodyDesc | null): KerfRigidBodyInfo {
    return this.runtime.call("kerf_compound_get_rigid_body", [this, desc]) as KerfRigidBodyInfo;
  }

  /** Copies all of a compound into `capacity` bytes at `data`, as a `.kerf` file holds it. `size` gets the bytes needed; with a null `data` it only counts. Later releases restore them too. */
  save(): Uint8Array {
    return this.runtime.call("kerf_compound_save", [this]) as Uint8Array;
  }

  /** Lists the edges of a compound's colliders, in its own space and the bind pose. */
  getDebugLines(kinds: KerfDebugKinds | readonly KerfDebugKinds[]): KerfDebugLine[] {
    return this.runtime.call("kerf_compound_get_debug_lines", [this, kinds]) as KerfDebugLine[];
  }
}

/** One mesh of a compound. With all else zero it is in the compound's space, and its joints, if it has any, are the compound's. */
export interface KerfPart {
  /** Rigid or skinned, with a layout and materials of its own. The compound keeps a copy. */
  mesh?: KerfMesh | undefined;
  /** From the mesh's space to the compound's, in the bind pose. It may be null. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** The compound's joint for each of the mesh's. It may be null. */
  jointMap?: ArrayLike<number> | undefined;
  /** 1 if all of it rides `joint`, as a helmet does, whatever skin it has. */
  isAttached?: boolean | undefined;
  /** The joint that it rides. */
  joint?: number | undefined;
}

/** One collider of a compound, in the compound's space and the bind pose. */
export interface KerfPartCollider {
  /** Its shape, or a null handle. */
  hull?: KerfHull | undefined;
  /** Its shape if there is no hull. Kerf cuts the hull of `kerf_primitive_get_points`. */
  primitive?: KerfPrimitive | undefined;
  /** 1 if it rides `joint`, as a ragdoll's do. */
  isAttached?: boolean | undefined;
  /** The joint that it rides. */
  joint?: number | undefined;
}

/** How to make a compound. */
export interface KerfCompoundDesc {
  /** At least one must have a triangle. */
  parts?: ArrayLike<KerfPart> | undefined;
  /** If there are any, every piece gets at least one. Default null. */
  colliders?: ArrayLike<KerfPartCollider> | undefined;
  /** Each joint's parent, earlier or later; or `KERF_NO_JOINT`. Default null: there are as many joints as are used, and none has a parent. */
  parents?: ArrayLike<number> | undefined;
  /** Mass for each unit of volume in the world. Default 1,000: water, in metres. */
  density?: number | undefined;
  /** Takes the density's place, unless it is zero. Pieces share it by their volumes, whatever the pose or the scale. Default 0. */
  mass?: number | undefined;
  /** The pieces' ids follow from it. Give each object its own. Default 0. */
  id?: bigint | number | undefined;
}

/** A compound's counts. */
export interface KerfCompoundInfo {
  /** The parts that the first compound had. A piece need not have all of them. */
  partCount: number;
  /** What it was given, or in a piece a hash of its parent's and of the cut. */
  id: bigint;
  /** None is empty. */
  sectionCount: number;
  /** Its colliders. */
  colliderCount: number;
  /** The joints of the whole skeleton. */
  jointCount: number;
  /** The highest of its own joints that moves any of it; failing that the one that weighs most in it, or `KERF_NO_JOINT`. */
  rootJoint: number;
  /** The box around its triangles, in the bind pose. */
  bounds: KerfBounds;
}

/** The triangles that one part of a compound has of one material. */
export interface KerfCompoundSection {
  /** The part's number. */
  part: number;
  /** The host's own number for the material. */
  material: number;
  /** 1 if a cut made it. */
  isCap: boolean;
  /** Three for each triangle. */
  indexCount: number;
}

/** What a compound has of one joint. */
export interface KerfCompoundJoint {
  /** Its parent, or `KERF_NO_JOINT`. */
  parent: number;
  /** 1 if it is this compound's. No two pieces own the same joint. */
  isOwned: boolean;
  /** The sum of its weights over the vertices. Near a cut it moves pieces that do not own it. */
  weight: number;
}

/** Where one of a compound's colliders comes from. */
export interface KerfCompoundCollider {
  /** The first compound's collider that it is, or is a part of; or `KERF_NO_COLLIDER`. */
  source: number;
  /** The joint that it rides, or `KERF_NO_JOINT`. */
  joint: number;
  /** 1 if it is no longer all of its source. Otherwise the host's own shape still serves. */
  isTrimmed: boolean;
}

/** Where a compound stands, and how the body that it was cut from moved. */
export interface KerfRigidBodyDesc {
  /** Default null: the bind pose. */
  pose?: KerfPoseDesc | undefined;
  /** Applies after the pose. For an engine that wants mass in an unscaled local frame, give only the scale. Default null. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** The parent's centre of mass, after the transform. Default 0. */
  parentCenter?: ArrayLike<number> | undefined;
  /** The velocity of that point. Default 0. */
  parentVelocity?: ArrayLike<number> | undefined;
  /** The parent's spin, in radians a second, which the piece keeps. Default 0. */
  parentAngularVelocity?: ArrayLike<number> | undefined;
}

/** What a physics engine needs of a compound, after the pose and the transform. */
export interface KerfRigidBodyInfo {
  /** Above zero. */
  mass: number;
  /** Of the solids, and of the sheets at their thickness. Overlapping shells each count. */
  volume: number;
  /** The centre of mass. */
  center: number[];
  /** The symmetric 3 by 3 inertia tensor about that. */
  inertia: number[];
  /** Its diagonal along the principal axes. */
  principalMoments: number[];
  /** The x, y, z and w of the quaternion that takes X, Y and Z to those axes. */
  principalRotation: number[];
  /** The velocity that its centre had as a part of the parent. */
  velocity: number[];
}

/** How a structure behaves. The defaults are for metres and seconds. */
export interface KerfStructureDesc {
  /** Default 9.81 down Y. */
  gravity?: ArrayLike<number> | undefined;
  /** Members this near to each other, or to an anchor, touch. Raise it for bricks that are laid with room for mortar. Default 0.001. */
  gap?: number | undefined;
  /** An impulse loads the bonds as a force that lasts this many seconds would. Default 1/60. */
  impulseDuration?: number | undefined;
}

/** Rigid members that are bonded where they touch, and held by anchors. It says what breaks and what falls; the host's physics moves that. Places are in the world. Members are numbered from 1 in the order in which they come, and no number is used twice. Any thread may call; edits take turns, and the same calls in the same order give the same bits on every machine. */
export class KerfStructure extends Owner {
  declare readonly kind: "KerfStructure";

  /** Adds a compound, or all the pieces of a cut, and keeps them alive. Each is bonded to every member that it touches or overlaps, and anchored if it touches an anchor. `first` gets the new member; a cut's piece `i` is `*first + i`. Members count against the context's `max_nodes`. */
  add(desc: KerfMemberDesc): number {
    return this.runtime.call("kerf_structure_add", [this, desc]) as number;
  }

  /** Puts the pieces of any cut of a member's compound in its place: piece `i` is `*first + i`. Each keeps those of the member's bonds and anchors that it touches. With `bond_pieces` 0 the cut's faces are open, so a cut tree keeps its stump and its top falls. With 1 the pieces are bonded to each other too, as for a fracture made beforehand. What a tool has carved out is loose. A cut that missed changes nothing, and one that left nothing removes the member. */
  replace(member: number, cut: KerfCut, bondPieces: boolean): number {
    return this.runtime.call("kerf_structure_replace", [this, member, cut, bondPieces]) as number;
  }

  /** Breaks shards loose from the members within `impact_radius` of `impact`, as a local fracture does. What stays of each takes its place, and the shards fall in the next step. The pieces are the `piece_count` members from `*first` on, and each names the member that it replaces as its `parent`. A hit that misses makes none. Places, lengths and directions are in the world, and the members share `cell_count`, with at least one each. `local` and the slice's `transform` are not used, and there must be no `points`, `pose` or `hulls`. */
  hit(desc: KerfFractureDesc): { first: number; pieceCount: number } {
    return this.runtime.call("kerf_structure_hit", [this, desc]) as { first: number; pieceCount: number };
  }

  /** Takes a member away. What only it held falls in the next step. The work follows the way around the hole and the size of what falls, not the size of the structure. */
  remove(member: number): void {
    this.runtime.call("kerf_structure_remove", [this, member]);
  }

  /** Adds a volume that holds in place every member that touches it, now or later. It is a sphere, a box, a capsule, a hull, or all that lies behind a plane. */
  addAnchor(volume: KerfShapeDesc): void {
    this.runtime.call("kerf_structure_add_anchor", [this, volume]);
  }

  /** Weakens the bonds within `radius` of the three numbers at `point`. Within half of that each loses `amount` of its health, which starts at 1, and from there the loss falls evenly to nothing. A bond that is longer than the radius loses the mean over its area. `broken` gets how many have none left. */
  damage(point: ArrayLike<number>, radius: number, amount: number): number {
    return this.runtime.call("kerf_structure_damage", [this, point, radius, amount]) as number;
  }

  /** Loads a member with an impulse at a point, of three numbers each, until the structure has borne it or the member has fallen. The impulses between two steps add up. */
  applyImpulse(member: number, point: ArrayLike<number>, impulse: ArrayLike<number>): void {
    this.runtime.call("kerf_structure_apply_impulse", [this, member, point, impulse]);
  }

  /** Advances the loads by up to `iterations`, such as `KERF_STRUCTURE_ITERATIONS`. Each visits once the bonds whose loads may have changed. Only a solve that has converged breaks bonds, so a large structure takes more steps to answer. Then all that has no path to an anchor leaves, in groups that can be read until the next step. With 0 iterations it does only that. At rest it does nothing and allocates nothing. */
  step(iterations: number): KerfStructureInfo {
    return this.runtime.call("kerf_structure_step", [this, iterations]) as KerfStructureInfo;
  }

  /** Reports a structure's counts. */
  getInfo(): KerfStructureInfo {
    return this.runtime.call("kerf_structure_get_info", [this]) as KerfStructureInfo;
  }

  /** Lists the members of a group that fell in the last step, or with `KERF_STANDING` those that have not fallen, in ascending order. */
  getMembers(group: number): Uint32Array {
    return this.runtime.call("kerf_structure_get_members", [this, group]) as Uint32Array;
  }

  /** Reports on a member that stands, or that fell in the last step. `compound` gets a new handle to its compound, without a copy; it may be null. */
  getMember(member: number): { info: KerfMemberInfo; compound: KerfCompound } {
    return this.runtime.call("kerf_structure_get_member", [this, member]) as { info: KerfMemberInfo; compound: KerfCompound };
  }

  /** Reports the mass, centre and inertia, in the world, of a group that fell in the last step. Its velocity is zero. `compound` may be null; else it gets all of the group as one compound with the members' colliders, which stands under the first member's transform. Of several members that is a copy, with a part for each and their mean density. */
  getGroup(group: number): { info: KerfRigidBodyInfo; compound: KerfCompound } {
    return this.runtime.call("kerf_structure_get_group", [this, group]) as { info: KerfRigidBodyInfo; compound: KerfCompound };
  }

  /** Lists the bonds in the order of their members; or, if `broken` is 1, those that loads broke in the last step, for dust and sound. */
  getBonds(broken: boolean): KerfBond[] {
    return this.runtime.call("kerf_structure_get_bonds", [this, broken]) as KerfBond[];
  }

  /** Copies all of a structure, with its members' compounds and any solve that is under way, into `capacity` bytes at `data`. What fell in the last step is left out. `size` gets the bytes needed; with a null `data` it only counts. Later releases restore them too. */
  save(): Uint8Array {
    return this.runtime.call("kerf_structure_save", [this]) as Uint8Array;
  }

  /** Lists the hulls of the members that stand, and the bonds, in the world. */
  getDebugLines(kinds: KerfDebugKinds | readonly KerfDebugKinds[]): KerfDebugLine[] {
    return this.runtime.call("kerf_structure_get_debug_lines", [this, kinds]) as KerfDebugLine[];
  }
}

/** What to add to a structure. Give `compound` or `cut`. A member's pieces inherit all the rest. */
export interface KerfMemberDesc {
  /** One member, which weighs what the compound does. Many members may share a compound. */
  compound?: KerfCompound | undefined;
  /** A member for each piece of a compound's cut, such as a fracture made beforehand. */
  cut?: KerfCut | undefined;
  /** Where it stands. Default null: the identity. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** The tension that its bonds bear, in pascals: zero or more. A bond is as strong as its weaker member. Default 6 million: stone. */
  strength?: number | undefined;
  /** How many times as much they bear in compression. Default 10. */
  compressionFactor?: number | undefined;
  /** How many times as much they bear in pure shear. Default 1. */
  shearFactor?: number | undefined;
  /** Any number of the host's. Default 0. */
  user?: bigint | number | undefined;
}

/** A tree over a mesh's triangles. It can be refitted. */
export class KerfMeshTree extends Owner {
  declare readonly kind: "KerfMeshTree";

  /** Reports a tree's counts and bounds. */
  getInfo(): KerfMeshTreeInfo {
    return this.runtime.call("kerf_mesh_tree_get_info", [this]) as KerfMeshTreeInfo;
  }

  /** Moves the vertices, and keeps the tree's structure; the mesh does not change. Each stream has three components for every vertex. `normals` may be null: smooth normals are then the faces'. It allocates. */
  refit(positions: KerfStream, normals?: KerfStream | null): void {
    this.runtime.call("kerf_mesh_tree_refit", [this, positions, normals]);
  }

  /** Finds the nearest hit of a ray or a sphere, in the mesh's own space. Of several at one distance it is the lowest-numbered triangle's. */
  raycast(ray: Partial<KerfRay>, query?: KerfQueryDesc | null): KerfHit {
    return this.runtime.call("kerf_mesh_tree_raycast", [this, ray, query]) as KerfHit;
  }

  /** Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered. */
  raycastBatch(rays: ArrayLike<Partial<KerfRay>> | Float64Array, query?: KerfQueryDesc | null): Records<KerfHit> {
    return this.runtime.call("kerf_mesh_tree_raycast_batch", [this, rays, query]) as Records<KerfHit>;
  }

  /** Lists every hit, nearest first. An edge or a vertex that triangles share is hit once from each side that the ray passes; a sphere hits each triangle that it touches. */
  raycastAll(ray: Partial<KerfRay>, query?: KerfQueryDesc | null): KerfHit[] {
    return this.runtime.call("kerf_mesh_tree_raycast_all", [this, ray, query]) as KerfHit[];
  }

  /** Finds the mesh's point nearest to a point of three numbers, within `max_distance`, which may be `INFINITY`. `is_back_face` says that the point lies behind that triangle's plane. */
  getClosestPoint(point: ArrayLike<number>, maxDistance: number): KerfHit {
    return this.runtime.call("kerf_mesh_tree_get_closest_point", [this, point, maxDistance]) as KerfHit;
  }

  /** Writes 1 if a point of three numbers is inside one of the mesh's solids or on a triangle, else 0. Holes count as closed, and sheets hold nothing: see `kerf_mesh_get_solidity`. The first call on a tree allocates, and decides what is solid unless that is done. */
  contains(point: ArrayLike<number>): boolean {
    return this.runtime.call("kerf_mesh_tree_contains", [this, point]) as boolean;
  }
}

/** A grid of heights along X and Z, with Y up. It can be edited. */
export class KerfTerrain extends Owner {
  declare readonly kind: "KerfTerrain";

  /** Replaces the samples from `column` and `row` on, at a cost that follows their number. The values come before scale and offset; an integer terrain rounds them, and refuses those that do not fit. What overhangs is left out. To overhang the first column or row, cast a negative number. */
  setHeights(column: number, row: number, heights: KerfGrid): void {
    this.runtime.call("kerf_terrain_set_heights", [this, column, row, heights]);
  }

  /** Makes each cell from `column` and `row` on a hole where `holes` is not zero, and solid where it is. With `inverted` 1 it is the other way round, as in Unity's `GetHoles`. What overhangs is left out, as in `kerf_terrain_set_heights`. */
  setHoles(column: number, row: number, holes: KerfGrid, inverted: boolean): void {
    this.runtime.call("kerf_terrain_set_holes", [this, column, row, holes, inverted]);
  }

  /** Copies a rectangle of samples row by row, before scale and offset. `heights` needs room for `columns * rows` elements of one component. */
  readHeights(rect: KerfRect, heights: KerfBuffer): void {
    this.runtime.call("kerf_terrain_read_heights", [this, rect, heights]);
  }

  /** Reports a terrain's size. */
  getInfo(): KerfTerrainInfo {
    return this.runtime.call("kerf_terrain_get_info", [this]) as KerfTerrainInfo;
  }

  /** Finds the nearest hit of a ray or a sphere, in the terrain's own space. Its front faces up. */
  raycast(ray: Partial<KerfRay>, query?: KerfQueryDesc | null): KerfHit {
    return this.runtime.call("kerf_terrain_raycast", [this, ray, query]) as KerfHit;
  }

  /** Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered. */
  raycastBatch(rays: ArrayLike<Partial<KerfRay>> | Float64Array, query?: KerfQueryDesc | null): Records<KerfHit> {
    return this.runtime.call("kerf_terrain_raycast_batch", [this, rays, query]) as Records<KerfHit>;
  }

  /** Gives what a ray straight down at (x, z) hits, with a distance of zero: the height is `point[1]`. Over a hole and beyond the border it is a miss. */
  getSurface(x: number, z: number): KerfHit {
    return this.runtime.call("kerf_terrain_get_surface", [this, x, z]) as KerfHit;
  }

  /** Writes the ground's height at each of `count` points of three numbers, whose Y is not read. Over a hole and beyond the border it is `missing`, which must be finite. `heights` may be the points' own Y. */
  sampleHeights(points: ArrayLike<number>, missing: number): Float64Array {
    return this.runtime.call("kerf_terrain_sample_heights", [this, points, missing]) as Float64Array;
  }

  /** Writes 1 if the segment between two points of three numbers crosses no ground, else 0. It is raised by a millionth of the terrain's size, so a point on the ground does not hide itself. */
  hasLineOfSight(from: ArrayLike<number>, to: ArrayLike<number>): boolean {
    return this.runtime.call("kerf_terrain_has_line_of_sight", [this, from, to]) as boolean;
  }

  /** Creates a mesh of the solid cells of a rectangle, with the normals and UVs that hits give. It has a vertex for each of the rectangle's samples, row by row. */
  createMesh(cells: KerfRect, winding: KerfWinding): KerfMesh {
    return this.runtime.call("kerf_terrain_create_mesh", [this, cells, winding]) as KerfMesh;
  }
}

/** Something to pick. All but `transform` is in the shape's own space. */
export interface KerfShapeDesc {
  /** Default `KERF_SHAPE_KIND_SPHERE`. */
  kind?: KerfShapeKind | undefined;
  /** Where it stands. Default the identity. Any shape may be stretched, sheared or mirrored. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** Default zero. */
  center?: ArrayLike<number> | undefined;
  /** Above zero. Default 0.5. */
  radius?: number | undefined;
  /** Half of each side: zero or more. Default 0.5. */
  halfExtents?: ArrayLike<number> | undefined;
  /** Turns a box about its centre: a quaternion x, y, z, w of any length but zero. Default none. */
  rotation?: ArrayLike<number> | undefined;
  /** The centres of a capsule's two round ends, one after the other. Default -0.5 and 0.5 on Y. */
  ends?: ArrayLike<number> | undefined;
  /** Endless, and with a front and a back. Default Y = 0, facing up. */
  plane?: Partial<KerfPlane> | undefined;
  /** A convex hull. */
  hull?: KerfHull | undefined;
  /** A mesh, through its tree. */
  meshTree?: KerfMeshTree | undefined;
  /** A terrain. */
  terrain?: KerfTerrain | undefined;
}

/** A structure's counts, and what its last step did. */
export interface KerfStructureInfo {
  /** Members that have not fallen. */
  memberCount: number;
  /** Bonds between those. */
  bondCount: number;
  /** Volumes that hold them. */
  anchorCount: number;
  /** Groups that fell in the last step. */
  groupCount: number;
  /** Bonds that loads broke in the last step. */
  brokenCount: number;
  /** 1 if nothing is loose and all loads are solved, so that a step has nothing to do. */
  isAtRest: boolean;
  /** Visits to bonds in the last step, and in the searches of the edits before it. */
  work: bigint;
}

/** One member of a structure. */
export interface KerfMemberInfo {
  /** The member that it is a piece of, or 0. */
  parent: number;
  /** The group in which it fell in the last step, or `KERF_STANDING`. */
  group: number;
  /** 1 if an anchor holds it. */
  isAnchored: boolean;
  /** The host's number. */
  user: bigint;
  /** Where it stands, or stood. */
  transform: KerfTransform;
  /** Above zero. */
  mass: number;
  /** Its centre of mass, in the world. */
  center: number[];
}

/** What joins two members, in the world. */
export interface KerfBond {
  /** The lower number first. */
  members: number[];
  /** The area that they share. */
  area: number;
  /** The middle of that area. */
  center: number[];
  /** A unit vector from the first member to the second. */
  normal: number[];
  /** The share of its strength that damage has left. */
  health: number;
  /** Its stress over what it bears, as last solved. Above 1 it is about to break. */
  load: number;
}

/** What a query looks for. Wherever one is taken, null stands for the defaults. */
export interface KerfQueryDesc {
  /** Default 1. 0 passes through surfaces that face away, and out of solid shapes. */
  backFaces?: boolean | undefined;
  /** 1 takes the first hit found, as for shadows. Default 0: the nearest. */
  anyHit?: boolean | undefined;
  /** Default 1. 0 reads less memory, and gives the face's normal for the smooth one and no UV on a mesh. */
  interpolate?: boolean | undefined;
  /** In a scene, only instances that share a bit with this are seen. Default all. */
  layers?: number | undefined;
  /** Instances to pass through. Stale ones do no harm. */
  ignore?: ArrayLike<bigint | number> | undefined;
}

/** A camera, perspective or orthographic. Its far plane may be at infinity. Pixel `n` spans `n` to `n + 1`, so its centre is at `n + 0.5`. */
export interface KerfCameraDesc {
  /** Default `KERF_DEPTH_ZERO_TO_ONE`. */
  depth: KerfDepth;
  /** Default `KERF_SCREEN_ORIGIN_TOP_LEFT`. */
  screenOrigin: KerfScreenOrigin;
  /** Default 1: `p * view * projection`. 0 for `projection * view * p`. */
  rowVectors: boolean;
  /** Default 1: the matrices lie in memory row after row. 0 for column after column. */
  rowMajor: boolean;
  /** From the world to the camera's space. Default the identity. */
  view: number[];
  /** From the camera's space to clip space. Default the identity. */
  projection: number[];
  /** Taken from world points before `view`, for engines that render relative to the camera. Default zero. */
  origin: number[];
  /** X and Y of the corner nearest the screen's origin, then width and height, in pixels. It has no default. */
  viewport: number[];
}

/** A ray, or with a radius the path of a sphere. */
export interface KerfRay {
  /** Within 1e15 of the origin. */
  origin: number[];
  /** Any length but zero. Distances do not depend on its length. */
  direction: number[];
  /** How far it goes: zero or more, and `INFINITY` for no end. */
  maxDistance: number;
  /** Zero for a ray. Above zero, a sphere of this radius is cast. */
  radius: number;
}

/** Where a world point is drawn. */
export interface KerfPixel {
  /** On the screen, within the viewport or not. */
  x: number;
  /** As `x`. */
  y: number;
  /** In the camera's `KerfDepth`. */
  depth: number;
  /** 0 if the point is level with the eye or behind it; then all else is zero. */
  isInFront: boolean;
  /** 1 if it is within the viewport, and between the near and far planes. */
  isInView: boolean;
}

/** How to make a terrain. Sample (x, z) of value `h` lies at `(x * cell_size[0], height_offset + h * height_scale, z * cell_size[1])`. */
export interface KerfTerrainDesc {
  /** Default `KERF_DIAGONAL_MAIN`. */
  diagonal?: KerfDiagonal | undefined;
  /** Cells along X: at least one. */
  cellsX?: number | undefined;
  /** Cells along Z: at least one. */
  cellsZ?: number | undefined;
  /** `cells_x + 1` columns by `cells_z + 1` rows. Default none: all zero. Even then its format says how they are kept: U8, U16 and I16 as they are, and any other as F32. */
  heights?: KerfGrid | undefined;
  /** A cell's sides along X and Z. Default 1 by 1. */
  cellSize?: ArrayLike<number> | undefined;
  /** Default 1. It may be zero or negative. */
  heightScale?: number | undefined;
  /** Default 0. */
  heightOffset?: number | undefined;
}

/** A rectangle of a grid's samples or cells. */
export interface KerfRect {
  /** Its first column. */
  column?: number | undefined;
  /** Its first row. */
  row?: number | undefined;
  /** How many columns it spans. */
  columns?: number | undefined;
  /** How many rows it spans. */
  rows?: number | undefined;
}

/** A terrain's size. */
export interface KerfTerrainInfo {
  /** Cells along X. */
  cellsX: number;
  /** Cells along Z. */
  cellsZ: number;
  /** How its samples are kept. */
  format: KerfFormat;
  /** A box around its solid cells. */
  bounds: KerfBounds;
}

/** A point on a surface, in the space of the ray. What does not apply is zero. */
export interface KerfHit {
  /** Unless this is `KERF_RAY_RESULT_HIT`, all else is zero. */
  result: KerfRayResult;
  /** 1 if the surface was met from behind, or a solid shape from inside; else 0. */
  isBackFace: boolean;
  /** How far the ray went, or the sphere's centre. */
  distance: number;
  /** The point on the surface. */
  point: number[];
  /** In a scene, the instance. */
  instance: bigint;
  /** In a scene, the instance's user value. */
  user: bigint;
  /** The unit normal of the surface's front. For a sphere it points from `point` to the centre. */
  normal: number[];
  /** The blend of the vertices' normals, or `normal` where there are none. */
  smoothNormal: number[];
  /** The weights of the triangle's corners, in the order of the host's indices. */
  barycentrics: number[];
  /** The blend of a mesh's UV set 0. A terrain spans 0 to 1 along X and Z. */
  uv: number[];
  /** A mesh's triangle, a hull's face, or a box's face in the order -X, +X, -Y, +Y, -Z, +Z. On a terrain, `2 * (cell[1] * cells_x + cell[0])`, and one more in a cell's second half. */
  triangle: number;
  /** The mesh's section that holds the triangle. */
  section: number;
  /** The terrain's cell, along X and Z. */
  cell: number[];
}

/** A mesh tree's size. */
export interface KerfMeshTreeInfo {
  /** How many positions a refit takes. */
  vertexCount: number;
  /** How many triangles it holds. */
  triangleCount: number;
  /** The box around them as they now lie. */
  bounds: KerfBounds;
}

/** A set of instances that are picked together, in world distance. */
export class KerfScene extends Owner {
  declare readonly kind: "KerfScene";

  /** Reports a scene's counts. */
  getInfo(): KerfSceneInfo {
    return this.runtime.call("kerf_scene_get_info", [this]) as KerfSceneInfo;
  }

  /** Adds an instance of a shape. Queries see it if their layers share a bit with `layers`, and `user` comes back with its hits. It keeps its hull, mesh tree or terrain alive, and follows their edits. Each time the count of instances doubles, this call rebuilds the scene's tree. */
  add(shape: KerfShapeDesc, layers: number, user: bigint | number): bigint {
    return this.runtime.call("kerf_scene_add", [this, shape, layers, user]) as bigint;
  }

  /** Removes an instance. */
  remove(instance: bigint | number): void {
    this.runtime.call("kerf_scene_remove", [this, instance]);
  }

  /** Moves an instance. It allocates nothing, and the scene stays quick however far instances go. */
  setTransform(instance: bigint | number, transform: Partial<KerfTransform> | ArrayLike<number>): void {
    this.runtime.call("kerf_scene_set_transform", [this, instance, transform]);
  }

  /** Moves `count` instances, several times as fast as a call for each. If one is stale or has a bad transform, none is moved. It allocates nothing. */
  setTransforms(instances: ArrayLike<bigint | number>, transforms: ArrayLike<Partial<KerfTransform> | ArrayLike<number>>): void {
    this.runtime.call("kerf_scene_set_transforms", [this, instances, transforms]);
  }

  /** With 0, hides an instance from every query; with 1, shows it again. */
  setEnabled(instance: bigint | number, enabled: boolean): void {
    this.runtime.call("kerf_scene_set_enabled", [this, instance, enabled]);
  }

  /** Puts an instance on other layers. */
  setLayers(instance: bigint | number, layers: number): void {
    this.runtime.call("kerf_scene_set_layers", [this, instance, layers]);
  }

  /** Rebuilds the scene's tree for the quickest queries, as after loading a level. It is never needed, and changes no nearest hit. It allocates. */
  optimize(): void {
    this.runtime.call("kerf_scene_optimize", [this]);
  }

  /** Finds the nearest hit of a ray or a sphere. Of several at one distance it is on the instance that was added first. */
  raycast(ray: Partial<KerfRay>, query?: KerfQueryDesc | null): KerfHit {
    return this.runtime.call("kerf_scene_raycast", [this, ray, query]) as KerfHit;
  }

  /** Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered. */
  raycastBatch(rays: ArrayLike<Partial<KerfRay>> | Float64Array, query?: KerfQueryDesc | null): Records<KerfHit> {
    return this.runtime.call("kerf_scene_raycast_batch", [this, rays, query]) as Records<KerfHit>;
  }

  /** Finds what is under a pixel: `kerf_scene_raycast` on the ray of `kerf_camera_get_ray`. A `radius` above zero, in world units, casts a sphere, for forgiving clicks. */
  pick(camera: Partial<KerfCameraDesc>, x: number, y: number, radius: number, query?: KerfQueryDesc | null): KerfHit {
    return this.runtime.call("kerf_scene_pick", [this, camera, x, y, radius, query]) as KerfHit;
  }

  /** Lists the instances behind a rectangle of the screen, hidden by others or not, in no particular order. `corners` is x and y of one corner and then of the opposite one. */
  select(camera: Partial<KerfCameraDesc>, corners: ArrayLike<number>, mode: KerfSelectMode, query?: KerfQueryDesc | null): KerfSelected[] {
    return this.runtime.call("kerf_scene_select", [this, camera, corners, mode, query]) as KerfSelected[];
  }

  /** Lists the instances that touch a sphere, a box, a capsule or a hull, in no particular order. Meshes, terrains and planes are surfaces; the other shapes are solid. */
  overlap(volume: KerfShapeDesc, query?: KerfQueryDesc | null): KerfSelected[] {
    return this.runtime.call("kerf_scene_overlap", [this, volume, query]) as KerfSelected[];
  }

  /** Adds an instance for each of a level's colliders, or none if it fails. Collider `i` gets the user value `first_user + i`. A convex shape is added as its hull, and any other gets one mesh tree however many colliders use it. The level may be destroyed afterwards. `instances` gets the instances in the colliders' order. It may be null, with no capacity. */
  addLevel(level: KerfLevel, layers: number, firstUser: bigint | number, capacity: number): bigint[] {
    return this.runtime.call("kerf_scene_add_level", [this, level, layers, firstUser, capacity]) as bigint[];
  }
}

/** A scene's counts. */
export interface KerfSceneInfo {
  /** Disabled ones included. */
  instanceCount: number;
  /** How many times its tree has been built anew. */
  rebuildCount: bigint;
}

/** An instance that a rectangle or a volume selected. */
export interface KerfSelected {
  /** The instance. */
  instance: bigint;
  /** Its user value. */
  user: bigint;
}

/** A piece of cloth, or several. It has particles, which move, and render vertices, which map onto them. Their numbers and those of triangles never change: an edit appends new elements, and leaves removed ones in place. Positions are in the cloth's own space and the mesh's unit. Calls that change a cloth take turns; those that read it run in parallel. */
export class KerfCloth extends Owner {
  declare readonly kind: "KerfCloth";

  /** Changes the fabric. A new density or compliance costs about as much as creating the cloth. */
  setMaterial(material: Partial<KerfClothMaterial>): void {
    this.runtime.call("kerf_cloth_set_material", [this, material]);
  }

  /** Reads the fabric. Set `struct_size` first. */
  getMaterial(): KerfClothMaterial {
    return this.runtime.call("kerf_cloth_get_material", [this]) as KerfClothMaterial;
  }

  /** Changes the settings. It is cheap and allocates nothing, unless the substep rate changes. */
  setSettings(settings: Partial<KerfClothSettings>): void {
    this.runtime.call("kerf_cloth_set_settings", [this, settings]);
  }

  /** Reads the settings. Set `struct_size` first. */
  getSettings(): KerfClothSettings {
    return this.runtime.call("kerf_cloth_get_settings", [this]) as KerfClothSettings;
  }

  /** Moves the cloth's space there during the next step, pins and all. The settings say how much of that motion the cloth feels. The transform may only turn and move. Before the first step, and after a reset, this is a teleport. It allocates nothing. */
  setTransform(transform: Partial<KerfTransform> | ArrayLike<number>): void {
    this.runtime.call("kerf_cloth_set_transform", [this, transform]);
  }

  /** Moves the cloth's space there at once. The cloth keeps its shape and its motion within it. */
  teleport(transform: Partial<KerfTransform> | ArrayLike<number>): void {
    this.runtime.call("kerf_cloth_teleport", [this, transform]);
  }

  /** Puts every particle back where it started, at rest; on a skeleton, where the pose has it. Edits and pins stay, drags end, and stitches pull shut again. */
  reset(): void {
    this.runtime.call("kerf_cloth_reset", [this]);
  }

  /** With `pinned` 1, holds particles where they are in the cloth's space. With 0, lets them go with the velocity that they had. It allocates, and the next step measures the tethers anew. */
  setPinned(particles: ArrayLike<number>, pinned: boolean): void {
    this.runtime.call("kerf_cloth_set_pinned", [this, particles, pinned]);
  }

  /** Moves particles. A pinned one travels evenly during the next step and arrives at its end. A free one is put there at once, at rest. Once warm it allocates nothing. */
  move(moves: ArrayLike<KerfClothMove>): void {
    this.runtime.call("kerf_cloth_move", [this, moves]);
  }

  /** Pulls a particle towards the three floats at `target`, by a spring of this compliance in m/N. Unlike a pin it gives way to tethers and colliders. Call again to move the target, and with a null target to let go. */
  drag(particle: number, target: ArrayLike<number> | null, compliance: number): void {
    this.runtime.call("kerf_cloth_drag", [this, particle, target, compliance]);
  }

  /** Sets a property from one value, of one component, for each render vertex. A particle takes the mean of its vertices' values. It costs about as much as creating the cloth. */
  paint(property: KerfPaint, values: KerfStream): void {
    this.runtime.call("kerf_cloth_paint", [this, property, values]);
  }

  /** Binds the cloth to a skeleton, or with a null `desc` frees it. Paint `KERF_PAINT_MAX_DISTANCE` and `KERF_PAINT_BACKSTOP` to say what the skeleton does. To start in a pose, set it and then reset the cloth. It costs about as much as creating the cloth. */
  bindSkin(desc?: KerfClothSkinDesc | null): void {
    this.runtime.call("kerf_cloth_bind_skin", [this, desc]);
  }

  /** Gives the pose at the end of the next step: for each joint, the matrix from the bind pose to the cloth's space. A matrix is 16 floats with the translation in elements 12 to 14, as in glTF, Unity's `Matrix4x4` and Unreal's `FMatrix44f`. It allocates nothing. */
  setPose(matrices: ArrayLike<number>): void {
    this.runtime.call("kerf_cloth_set_pose", [this, matrices]);
  }

  /** Reports a cloth's counts, bounds and mass. */
  getInfo(): KerfClothInfo {
    return this.runtime.call("kerf_cloth_get_info", [this]) as KerfClothInfo;
  }

  /** Writes positions, normals, tangents and the first UV set into the host's vertices, in the cloth's space. Each of up to four buffers needs room for `vertex_count` elements. Normals are smooth across seams, and tangents follow U. Once warm it allocates nothing. */
  readVertices(buffers: ArrayLike<KerfVertexBuffer>): void {
    this.runtime.call("kerf_cloth_read_vertices", [this, buffers]);
  }

  /** Copies the indices, as `kerf_mesh_read_indices` does. A triangle that was removed keeps its place, with one vertex three times, so the mesh's sections still hold. */
  readIndices(indices: KerfBuffer): void {
    this.runtime.call("kerf_cloth_read_indices", [this, indices]);
  }

  /** Copies a table. Its elements have one component unless the constant says otherwise, and numbers of particles, vertices and triangles need an integer format. */
  readData(data: KerfClothData, buffer: KerfBuffer): void {
    this.runtime.call("kerf_cloth_read_data", [this, data, buffer]);
  }

  /** Reads what a cloth has of one section of `mesh`, which it was made from, with only the vertices that the section uses. The buffers may ask for what `kerf_cloth_read_vertices` gives, and for any other attribute of the mesh. `indices` and `info` may be null, and `buffer_count` zero. Once warm it allocates nothing. */
  readSection(mesh: KerfMesh, section: number, buffers: ArrayLike<KerfVertexBuffer>, indices: KerfBuffer): KerfClothSectionInfo {
    return this.runtime.call("kerf_cloth_read_section", [this, mesh, section, buffers, indices]) as KerfClothSectionInfo;
  }

  /** Finds the nearest place, on either side of the cloth, that a ray in the world meets. It tests every triangle, and allocates nothing. */
  raycast(ray: Partial<KerfRay>): KerfClothHit {
    return this.runtime.call("kerf_cloth_raycast", [this, ray]) as KerfClothHit;
  }

  /** Removes `count` elements; `numbers` holds one for each, or two for an edge. Triangles that are left joined at a corner alone come apart there. Like every edit, it allocates. */
  remove(element: KerfClothElement, numbers: ArrayLike<number>): void {
    this.runtime.call("kerf_cloth_remove", [this, element, numbers]);
  }

  /** Cuts along the edges between successive particles of `path`. An end that is not on a border stays whole, so a slit in the middle of the cloth takes two edges at least. Each new particle has the motion, the pin and the paint of the one that it came from. */
  split(path: ArrayLike<number>): void {
    this.runtime.call("kerf_cloth_split", [this, path]);
  }

  /** Cuts along the edges nearest to where a blade's stroke passes through the cloth as it now lies, and through the stitches there. Record the stroke with the cloth's transform as its target. A stroke that misses is a success. */
  cut(blade: KerfBlade): void {
    this.runtime.call("kerf_cloth_cut", [this, blade]);
  }

  /** Joins particles by stitches that pull shut, or welds them into one mesh. To join two cloths, merge them first. A pair that is sewn already is skipped. */
  sew(desc: KerfClothSewDesc): void {
    this.runtime.call("kerf_cloth_sew", [this, desc]);
  }

  /** Makes a cloth of each part that neither triangles nor stitches join to the main one, and removes it from `cloth`. The main part has the most pins, and of those the most mass. The new cloths keep their motion, pins, paint, skin, colliders and origins, and number their elements anew. With a null array it only counts the loose parts, and they stay where they are. */
  detach(): KerfCloth[] {
    return this.runtime.call("kerf_cloth_detach", [this]) as KerfCloth[];
  }

  /** Appends a copy of `other`, as it lies and moves in the world; destroy `other` afterwards. Its particles, vertices and triangles are numbered after those of `cloth`, and the offsets are added to their origins: pass zeros for a part that was detached from the same mesh. Its density and stiffness are kept as paint. Both must have one unit, and one skeleton if both have skins. */
  merge(other: KerfCloth, vertexOriginOffset: number, triangleOriginOffset: number): void {
    this.runtime.call("kerf_cloth_merge", [this, other, vertexOriginOffset, triangleOriginOffset]);
  }

  /** Copies all that later steps depend on, but for the colliders themselves, into `capacity` bytes at `state`. `size` gets the bytes needed, which vary from step to step; with a null `state` it only counts. Later releases restore them too. It allocates nothing. */
  save(): Uint8Array {
    return this.runtime.call("kerf_cloth_save", [this]) as Uint8Array;
  }

  /** Makes `cloth` what the saved one was, settings included, so that the same calls give the same bits again. It keeps its colliders. A damaged state is refused. If `state` is aligned to four bytes, it allocates only to undo an edit or a change of pins, paint, skin or material, which costs about as much as creating the cloth. */
  restore(state: Uint8Array): void {
    this.runtime.call("kerf_cloth_restore", [this, state]);
  }

  /** Binds each vertex of `mesh` to the nearest triangle of the cloth as that was made. It does not keep the mesh. Its vertices follow their triangles through edits, and its own triangles are cut only by `kerf_cloth_detail_follow_cuts`. */
  createClothDetail(mesh: KerfMesh): KerfClothDetail {
    return this.runtime.call("kerf_cloth_detail_create", [this, mesh]) as KerfClothDetail;
  }

  /** From the next step on, shows a skinned cloth between its skin, at a `weight` of 0, and its simulation, at 1; and multiplies its painted max distances by 0 to 1000. Both start at 1. It allocates nothing. */
  setBlend(weight: number, maxDistanceScale: number): void {
    this.runtime.call("kerf_cloth_set_blend", [this, weight, maxDistanceScale]);
  }

  /** Chooses the level of detail for a viewer `distance` metres away: further levels begin at 10, 20 and 40. With `is_visible` 0 the cloth is culled: poses and steps cost next to nothing, and it stands still. The first step after that brings it to the latest pose. A new level costs about a step. */
  setView(distance: number, isVisible: boolean): void {
    this.runtime.call("kerf_cloth_set_view", [this, distance, isVisible]);
  }

  /** Lists where the simulation has each joint of the chains, in their order. It allocates nothing. */
  getChainPoses(): KerfChainPose[] {
    return this.runtime.call("kerf_cloth_get_chain_poses", [this]) as KerfChainPose[];
  }

  /** Keeps the cloth outside these colliders and no others, from its next step on. It takes at most 4096, and keeps them alive. Giving the same ones again changes nothing. It allocates. */
  setColliders(colliders: ArrayLike<KerfCollider>): void {
    this.runtime.call("kerf_cloth_set_colliders", [this, colliders]);
  }

  /** Pins particles to a collider's transform, as both stand now: the `count` that are listed or, with null `particles`, those inside the collider. The cloth need not collide with it, and keeps it alive. Pinning or unpinning a particle ends that. It allocates. */
  attach(collider: KerfCollider, particles?: ArrayLike<number> | null): void {
    this.runtime.call("kerf_cloth_attach", [this, collider, particles]);
  }

  /** Measures the cloth against its colliders as its latest step saw them, and against itself. It is for tools and tests: it allocates, and takes as long as many steps. */
  getOverlap(): KerfClothOverlap {
    return this.runtime.call("kerf_cloth_get_overlap", [this]) as KerfClothOverlap;
  }

  /** Lists a cloth's contacts, colliders and tethers in its own space, as the latest step left them. The colliders include those that dressing gave it. */
  getDebugLines(kinds: KerfDebugKinds | readonly KerfDebugKinds[]): KerfDebugLine[] {
    return this.runtime.call("kerf_cloth_get_debug_lines", [this, kinds]) as KerfDebugLine[];
  }
}

/** A fabric, in SI units whatever the mesh's unit. */
export interface KerfClothMaterial {
  /** Mass per area, in kg/m². */
  density: number;
  /** Strain per tension, in m/N. Zero is rigid. */
  stretchCompliance: number;
  /** One over the bending stiffness per width, in 1/(N·m). Zero is rigid. */
  bendCompliance: number;
  /** The gap that collision keeps, in metres. */
  thickness: number;
  /** The steepest slope, as a tangent, on which it stays put. */
  staticFriction: number;
  /** The coefficient of friction while it slides. */
  kineticFriction: number;
  /** The coefficient of the air's force along the flow. */
  drag: number;
  /** The coefficient of the air's force across the flow. */
  lift: number;
}

/** What may change from frame to frame, in SI units whatever the mesh's unit. Vectors are in the world's space. */
export interface KerfClothSettings {
  /** In m/s². Default 9.81 along -Y. */
  gravity: number[];
  /** The rate at which velocity in the cloth's own space decays, in 1/s. Default 1. */
  damping: number;
  /** In m/s. Default `FLT_MAX`: no limit. */
  maxSpeed: number;
  /** The air's mean velocity, in m/s. Default zero. */
  wind: number[];
  /** In kg/m³. Default 1.225; zero switches the air off. */
  airDensity: number;
  /** How far gusts stray from the wind along each axis, as a fraction of its speed. Default 0. */
  gustStrength: number;
  /** Gusts a second. Default 1. */
  gustFrequency: number;
  /** Chooses the gusts. */
  gustSeed: number;
  /** How much of its transform's travel the cloth feels, from 0 to 1. Default 1. */
  linearInertia: number;
  /** How much of its transform's turning the cloth feels, from 0 to 1. Default 1. */
  angularInertia: number;
  /** Substeps a second. Default 600. */
  substepRate: number;
  /** The most seconds of a step that are simulated. For the rest the cloth is carried along. Default 0.1. */
  maxStep: number;
  /** Cloth that stays slower than this for half a second sleeps, in m/s. Default 0.002; zero keeps it awake. */
  sleepSpeed: number;
  /** The tethers' length over the distance along the cloth, at least 1. Default 1. */
  tetherScale: number;
  /** An edge tears when it has grown by this fraction. Default `FLT_MAX`: never. */
  tearStrain: number;
  /** 1 if the cloth collides with itself. Default 0. */
  selfCollision: boolean;
  /** A transform, a pose or a collider whose velocity changes by more than this between two frames has teleported, in m/s. Default 75. */
  jumpSpeed: number;
}

/** A parallelogram of vertices, row after row, that faces `cross(down, across)`. Vertex and particle `row * columns + column` has the UV `column / (columns - 1), row / (rows - 1)`. */
export interface KerfClothGrid {
  /** The first vertex. */
  origin?: ArrayLike<number> | undefined;
  /** From the first vertex of a row to its last. */
  across?: ArrayLike<number> | undefined;
  /** From the first vertex of a column to its last. */
  down?: ArrayLike<number> | undefined;
  /** Vertices in a row, at least 2. */
  columns?: number | undefined;
  /** Vertices in a column, at least 2. */
  rows?: number | undefined;
  /** The winding that its indices read back in. */
  winding?: KerfWinding | undefined;
}

/** How to make a cloth. Give one of `mesh` and `grid`. */
export interface KerfClothDesc {
  /** Default `KERF_BENDING_DIHEDRAL`. */
  bending?: KerfBending | undefined;
  /** The rest shape. The cloth keeps its vertices' and triangles' numbers, but not the mesh. Vertices at one position share a particle. */
  mesh?: KerfMesh | undefined;
  /** The rest shape, if there is no mesh. */
  grid?: KerfClothGrid | undefined;
  /** Default null: cotton. */
  material?: Partial<KerfClothMaterial> | undefined;
  /** Default null: as from `kerf_cloth_settings_init`. */
  settings?: Partial<KerfClothSettings> | undefined;
  /** The mesh's units in a metre: 100 for centimetres. Default 1. */
  unitsPerMeter?: number | undefined;
  /** 1 if the cloth wants to lie flat. Default 0: it keeps the mesh's angles. */
  restFlat?: boolean | undefined;
  /** 1 if no particle may get farther from the pins than it is along the cloth. Default 1. */
  tethers?: boolean | undefined;
  /** 1 if two triangles that share their longest edge get the other diagonal too. Default 0. */
  braceQuads?: boolean | undefined;
}

/** Where a particle is to go. */
export interface KerfClothMove {
  /** Its number. */
  particle?: number | undefined;
  /** In the cloth's space. */
  position?: ArrayLike<number> | undefined;
}

/** Which joints carry a cloth. The positions that it was made with are the bind pose. */
export interface KerfClothSkinDesc {
  /** How many matrices a pose has, from 1 to 65536. */
  jointCount?: number | undefined;
  /** One to eight joint numbers for each render vertex, in an integer format. */
  joints?: KerfStream | undefined;
  /** A weight for each of those. They are scaled to add up to one. */
  weights?: KerfStream | undefined;
  /** A backstop is a ball of this radius behind the skinned position, in metres. Default 0.5. */
  backstopRadius?: number | undefined;
}

/** A cloth's counts and condition. */
export interface KerfClothInfo {
  /** Particles, counting those that have no triangle. */
  particleCount: number;
  /** Grows whenever triangles, vertices or stitches change: then read the indices again. */
  topologyVersion: bigint;
  /** Render vertices. */
  vertexCount: number;
  /** Three for each triangle, counting those that were removed. */
  indexCount: number;
  /** Stitches, open or shut. */
  stitchCount: number;
  /** Constraints against stretch. */
  stretchConstraintCount: number;
  /** Constraints against bending. */
  bendConstraintCount: number;
  /** The winding that its indices read back in. */
  winding: KerfWinding;
  /** 1 while it sleeps, and so does not move. */
  isAsleep: boolean;
  /** In kilograms. */
  mass: number;
  /** The box around its triangles, in its own space. */
  bounds: KerfBounds;
  /** The work that collision did in the latest step, in units of some nanoseconds. */
  work: bigint;
  /** The most that it may do, which follows from the particles and the substeps. */
  workBudget: bigint;
  /** 1 if it gave up contacts to stay within that. */
  isOverBudget: boolean;
  /** From 0, the nearest, to 3: see `kerf_cloth_set_view`. */
  levelOfDetail: number;
}

/** The size of one section of a cloth. It changes only with the cloth's `topology_version`. */
export interface KerfClothSectionInfo {
  /** The vertices that its triangles use. */
  vertexCount: number;
  /** Three for each triangle that has not been removed. */
  indexCount: number;
}

/** Where a ray meets a cloth. After a miss all but `struct_size` is zero. */
export interface KerfClothHit {
  /** `KERF_RAY_RESULT_HIT` or `KERF_RAY_RESULT_MISS`. */
  result: KerfRayResult;
  /** How far the ray went. */
  distance: number;
  /** The point, in the cloth's space. */
  point: number[];
  /** The triangle's number. */
  triangle: number;
  /** The particles of its edge that is nearest to the point. */
  edge: number[];
  /** Its particle that is nearest to the point. */
  particle: number;
}

/** What to join, and how. Give one of `pairs`, the two borders, and `max_gap`. */
export interface KerfClothSewDesc {
  /** Two particles for each pair. */
  pairs?: ArrayLike<number> | undefined;
  /** Particles on an open border. The seam takes the shortest way along the border from each to the next, so two make a straight seam, and four with the first repeated go round a hole. */
  firstBorder?: ArrayLike<number> | undefined;
  /** The other side of the seam, in the same direction. It may have more or fewer particles. */
  secondBorder?: ArrayLike<number> | undefined;
  /** Joins all open borders that now lie within this distance, in the mesh's unit. Default -1: none. */
  maxGap?: number | undefined;
  /** How fast the stitches pull shut, in m/s. Default 0.5. */
  speed?: number | undefined;
  /** 1 makes each pair one particle at once, at its centre of mass or at its pin; the pinned or else the lowest number lives on. A triangle that collapses is removed. Default 0. */
  weld?: boolean | undefined;
}

/** A render mesh that follows a cloth, which it keeps alive. */
export class KerfClothDetail extends Owner {
  declare readonly kind: "KerfClothDetail";

  /** Parts the detailed mesh where its cloth has been cut or torn, and reports its counts. Vertices may be appended, and triangles keep their numbers. It costs nothing, and allocates nothing, unless the cloth was edited since the last call. */
  followCuts(): KerfClothDetailInfo {
    return this.runtime.call("kerf_cloth_detail_follow_cuts", [this]) as KerfClothDetailInfo;
  }

  /** As `kerf_cloth_read_vertices`, for each vertex of the detailed mesh. Its own normals and tangents turn with the cloth; without normals it gets the cloth's. */
  readVertices(buffers: ArrayLike<KerfVertexBuffer>): void {
    this.runtime.call("kerf_cloth_detail_read_vertices", [this, buffers]);
  }

  /** As `kerf_cloth_read_indices`, for the detailed mesh. */
  readIndices(indices: KerfBuffer): void {
    this.runtime.call("kerf_cloth_detail_read_indices", [this, indices]);
  }

  /** For each vertex, copies the number of the mesh's vertex whose other attributes it has. */
  readOrigins(buffer: KerfBuffer): void {
    this.runtime.call("kerf_cloth_detail_read_origins", [this, buffer]);
  }

  /** Copies a detailed mesh, its cloth as that now is, and the body that it was dressed on, into `capacity` bytes at `data`. `size` gets the bytes needed; with a null `data` it only counts. Later releases load them too. */
  saveClothDressed(): Uint8Array {
    return this.runtime.call("kerf_cloth_save_dressed", [this]) as Uint8Array;
  }
}

/** A detailed mesh's counts. */
export interface KerfClothDetailInfo {
  /** The mesh's vertices, and then the copies that cuts have made. */
  vertexCount: number;
  /** Grows whenever its triangles change: then read the indices and the origins again. */
  topologyVersion: bigint;
  /** Three for each triangle, counting those that were removed. */
  indexCount: number;
  /** 1 if it has tangents to read. */
  hasTangents: boolean;
}

/** Two spheres and the cone between them, on a joint, in the bind pose. */
export interface KerfBoneCapsule {
  /** The joint that it rides. */
  joint: number;
  /** The first sphere's centre. */
  start: number[];
  /** The second's. */
  end: number[];
  /** The first sphere's radius. */
  startRadius: number;
  /** The second's. */
  endRadius: number;
}

/** How to dress a body. It needs `garment` and `body`; whatever else is given is used as it is. */
export interface KerfDressDesc {
  /** The most particles that a proxy may have. Default 500. */
  particleCount?: number | undefined;
  /** As the artist made it, on the body's bind pose. Its joints and weights are used if it has any. */
  garment?: KerfMesh | undefined;
  /** With joints and weights. */
  body?: KerfMesh | undefined;
  /** The mesh to simulate. Its joints and weights go before the garment's. Default null: made. */
  proxy?: KerfMesh | undefined;
  /** Default null: cotton. */
  material?: Partial<KerfClothMaterial> | undefined;
  /** Gravity says which way is up. Default null: as from `kerf_cloth_settings_init`. */
  settings?: Partial<KerfClothSettings> | undefined;
  /** Default null: fitted. */
  capsules?: ArrayLike<Partial<KerfBoneCapsule>> | undefined;
  /** Default `KERF_BODY_COLLISION_CAPSULES`. */
  collision?: KerfBodyCollision | undefined;
  /** `KERF_PAINT_MAX_DISTANCE` for each vertex of the garment. Default empty: found. */
  maxDistances?: KerfStream | undefined;
  /** `KERF_PAINT_BACKSTOP` for each vertex of the garment. Default empty: found. */
  backstops?: KerfStream | undefined;
  /** The meshes' units in a metre: 100 for centimetres. Default 1. */
  unitsPerMeter?: number | undefined;
}

/** A joint of a chain. */
export interface KerfChainJoint {
  /** Its number in a pose. */
  joint?: number | undefined;
  /** 1 if a chain starts here, and 0 if it hangs from the joint before it. */
  isRoot?: boolean | undefined;
  /** Where it lies in the bind pose. */
  position?: ArrayLike<number> | undefined;
}

/** How to make bone chains. */
export interface KerfChainsDesc {
  /** Chain after chain, each from its root to its tip. A root rides the pose, unless it is also a later joint of another chain. */
  joints?: ArrayLike<KerfChainJoint> | undefined;
  /** Default null: leather without lift, which keeps 1 cm from colliders. */
  material?: Partial<KerfClothMaterial> | undefined;
  /** Default null: as from `kerf_cloth_settings_init`. */
  settings?: Partial<KerfClothSettings> | undefined;
  /** Default `KERF_CHAIN_LINKS_NONE`. */
  links?: KerfChainLinks | undefined;
  /** `KERF_PAINT_SPRING` for every joint. Default 0: limp. */
  spring?: number | undefined;
  /** The joints' units in a metre: 100 for centimetres. Default 1. */
  unitsPerMeter?: number | undefined;
}

/** Where the simulation has a joint, in the cloth's space. */
export interface KerfChainPose {
  /** Its place. */
  position: number[];
  /** The quaternion, with W last, that turns it from its orientation in the pose that was set. */
  rotation: number[];
}

/** A shape with a place in the world, which any number of cloths can stay outside of. Each step of a cloth sweeps it from where that cloth last saw it to where it is now. */
export class KerfCollider extends Owner {
  declare readonly kind: "KerfCollider";

  /** Moves the collider. The next step of each cloth sweeps it there, pushing cloth on its way. It allocates nothing. */
  setTransform(transform: Partial<KerfTransform> | ArrayLike<number>): void {
    this.runtime.call("kerf_collider_set_transform", [this, transform]);
  }

  /** Makes the next step of each cloth take the collider as it finds it, with no sweep from its last place or pose. Call it before or after giving the new ones. */
  teleport(): void {
    this.runtime.call("kerf_collider_teleport", [this]);
  }

  /** Sets the factor on the friction of each cloth's material: from 0 to 1e6. */
  setFriction(friction: number): void {
    this.runtime.call("kerf_collider_set_friction", [this, friction]);
  }

  /** Moves every vertex of a mesh collider, in its own space; the next step sweeps them there. `positions` has three components for each vertex of the mesh. Only the first call allocates. */
  setVertices(positions: KerfStream): void {
    this.runtime.call("kerf_collider_set_vertices", [this, positions]);
  }

  /** Skins a mesh collider by its mesh's joints and weights; the next step sweeps it to that pose. Each matrix takes the bind pose to the collider's own space, and is laid out as for `kerf_cloth_set_pose`. Only the first call allocates. */
  setPose(matrices: ArrayLike<number>): void {
    this.runtime.call("kerf_collider_set_pose", [this, matrices]);
  }
}

/** How far a cloth lies inside its colliders and itself. Depths are in the mesh's unit. */
export interface KerfClothOverlap {
  /** Free particles that are inside a collider. */
  insideParticleCount: number;
  /** The depth of the deepest of them. */
  particleDepth: number;
  /** The depth of the deepest point of an edge between free particles. */
  edgeDepth: number;
  /** Pairs of triangles that cross, other than at stitches or in the rest shape. */
  crossingCount: number;
}

/** How to make a collider. All but `transform` is in the collider's own space. */
export interface KerfColliderDesc {
  /** Default `KERF_SHAPE_KIND_SPHERE`. */
  kind?: KerfShapeKind | undefined;
  /** Where it stands in the world. Default the identity. A sphere or a capsule stays round, and takes the largest scale; a box ignores shear. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** Solid behind it. Default Y = 0, facing up. */
  plane?: Partial<KerfPlane> | undefined;
  /** A convex hull, which is copied. */
  hull?: KerfHull | undefined;
  /** A mesh, closed or open, which is copied. Both sides of each triangle stop cloth. With joints and weights it can be posed. */
  mesh?: KerfMesh | undefined;
  /** A terrain, solid under its surface. The collider keeps it alive, and follows its edits. */
  terrain?: KerfTerrain | undefined;
  /** Default zero. */
  center?: ArrayLike<number> | undefined;
  /** Zero or more. Default 0.5. */
  radius?: number | undefined;
  /** Half of each side: zero or more. Default 0.5. */
  halfExtents?: ArrayLike<number> | undefined;
  /** The centres of a capsule's two round ends, one after the other. Default -0.5 and 0.5 on Y. */
  ends?: ArrayLike<number> | undefined;
  /** The radius at each of them: zero or more. Default 0.5. */
  endRadii?: ArrayLike<number> | undefined;
  /** Multiplies the friction of each cloth's material: from 0 to 1e6. Default 1. */
  friction?: number | undefined;
}

/** Immutable closed loops. The surface lies toward `cross(normal, direction)`, where the normal points out of its front, whatever the mesh's winding. */
export class KerfOutlines extends Owner {
  declare readonly kind: "KerfOutlines";

  /** Creates the same loops through fewer of their points: none that is left out lies farther than the length `tolerance` from its loop. Zero leaves out only points on straight stretches. Stretches that were within twice the tolerance of each other may come to cross. */
  simplify(tolerance: number): KerfOutlines {
    return this.runtime.call("kerf_outlines_simplify", [this, tolerance]) as KerfOutlines;
  }

  /** Reports how many loops and points there are. */
  getInfo(): KerfOutlinesInfo {
    return this.runtime.call("kerf_outlines_get_info", [this]) as KerfOutlinesInfo;
  }

  /** Lists the loops. They follow each other and cover all the points. */
  getLoops(): KerfOutline[] {
    return this.runtime.call("kerf_outlines_get_loops", [this]) as KerfOutline[];
  }

  /** Copies the points, and the number of the mesh's vertex at each. Either buffer may be null, and needs room for `point_count` elements. `points` takes three components, or two for X and Y alone; `vertices` takes one integer. */
  readPoints(points: KerfBuffer, vertices: KerfBuffer): void {
    this.runtime.call("kerf_outlines_read_points", [this, points, vertices]);
  }
}

/** The counts of a set of outlines. */
export interface KerfOutlinesInfo {
  /** Closed loops. */
  loopCount: number;
  /** Points in all loops together. */
  pointCount: number;
}

/** One closed loop. Its first point is not repeated at its end. */
export interface KerfOutline {
  /** Where its points start. */
  firstPoint: number;
  /** At least three. */
  pointCount: number;
  /** 1 for a hole in its surface, 0 for the outer edge. */
  isHole: boolean;
  /** The area enclosed, negative for a hole. For a loop that is not flat, the largest area that it encloses when projected on a plane. */
  area: number;
}

/** A map of rock and open space that can be meshed and dug, chunk by chunk. */
export class KerfCave extends Owner {
  declare readonly kind: "KerfCave";

  /** Reports a cave's size. */
  getInfo(): KerfCaveInfo {
    return this.runtime.call("kerf_cave_get_info", [this]) as KerfCaveInfo;
  }

  /** Digs or fills: replaces the samples from `column` and `row` on. What overhangs is left out; to overhang the first column or row, cast a negative number. Chunks whose meshes this may change are noted for `kerf_cave_take_changed_chunks`. It allocates, and waits for builds of this cave. */
  setSamples(column: number, row: number, samples: KerfGrid): void {
    this.runtime.call("kerf_cave_set_samples", [this, column, row, samples]);
  }

  /** Copies the samples in `rect`, row after row, into elements of one component. On/off cells read back as 1 and 0. */
  readSamples(rect: KerfRect, samples: KerfBuffer): void {
    this.runtime.call("kerf_cave_read_samples", [this, rect, samples]);
  }

  /** Lists the chunks to build again, ascending: all of them at first, and later those that edits have touched. A call that fills the array empties the list; one that only counts does not. */
  takeChangedChunks(): Uint32Array {
    return this.runtime.call("kerf_cave_take_changed_chunks", [this]) as Uint32Array;
  }

  /** Creates the `wanted` parts of one chunk, as the map now is. Where chunks meet, their vertices agree bit for bit. Builds of one cave may run on many threads at once. */
  build(chunk: number, wanted: KerfCavePart | readonly KerfCavePart[]): KerfCaveParts {
    return this.runtime.call("kerf_cave_build", [this, chunk, wanted]) as KerfCaveParts;
  }
}

/** A cave's size. */
export interface KerfCaveInfo {
  /** Samples in a row. */
  columns: number;
  /** Rows of samples. */
  rows: number;
  /** Chunks in a row. They are numbered row after row. */
  chunkColumns: number;
  /** Rows of chunks. */
  chunkRows: number;
}

/** What a build made. Parts that were not asked for are null; the others may be empty. Meshes have normals and UV set 0, and materials 0 for the top, 1 for walls and 2 for floor or bottom. */
export interface KerfCaveParts {
  /** For `KERF_CAVE_PART_TOP`. */
  top: KerfMesh | null;
  /** For `KERF_CAVE_PART_WALLS`. */
  walls: KerfMesh | null;
  /** For `KERF_CAVE_PART_FLOOR`. */
  floor: KerfMesh | null;
  /** For `KERF_CAVE_PART_SOLID`. */
  solid: KerfMesh | null;
  /** For `KERF_CAVE_PART_OUTLINES`. */
  outlines: KerfOutlines | null;
}

/** How to make a cave. The sample in column `c` and row `r` lies on the top, at `origin + c * column_step + r * row_step`; the cave ends at the outermost samples. */
export interface KerfCaveDesc {
  /** Default `KERF_MAP_KIND_CELLS`. */
  kind?: KerfMapKind | undefined;
  /** The map, in any format. It has 2 to 2^21 columns, and 2 to 2^21 rows. */
  samples?: KerfGrid | undefined;
  /** For `KERF_MAP_KIND_VALUES`. Default 0.5. */
  threshold?: number | undefined;
  /** Default zero. */
  origin?: ArrayLike<number> | undefined;
  /** Default +X. */
  columnStep?: ArrayLike<number> | undefined;
  /** Default +Z. */
  rowStep?: ArrayLike<number> | undefined;
  /** Points to the side of the map's plane that the top faces. Default +Y. */
  up?: ArrayLike<number> | undefined;
  /** How far the walls hang below the top; above zero. Default 2. */
  wallHeight?: number | undefined;
  /** Texture repeats in a unit of length. Default 1. */
  uvScale?: number | undefined;
  /** 1 to blend the walls' normals where they meet. Default 0: each wall is flat. */
  smoothWalls?: boolean | undefined;
  /** Squares along a chunk's side. Default 0: the whole map is chunk 0, and its walls' UVs run along them. Otherwise the UVs come from position alone. */
  chunkSize?: number | undefined;
  /** The meshes read back in this winding. Default standard. */
  winding?: KerfWinding | undefined;
}

/** How to generate a map. Sizes are in cells. */
export interface KerfMapGeneratorDesc {
  /** Cells in a row, from 2 to 2^21. */
  columns?: number | undefined;
  /** Rows of cells, from 2 to 2^21. */
  rows?: number | undefined;
  /** The chance that a cell starts as rock, from 0 to 1. Default 0.48. */
  fill?: number | undefined;
  /** Picks the map. Default 0. */
  seed?: bigint | number | undefined;
  /** Passes, at most 64, in which each cell follows the majority of the nine around it. Default 5. */
  smoothing?: number | undefined;
  /** The width of the frame that is always rock. Default 1. */
  border?: number | undefined;
  /** Smaller rooms are filled, except the largest. Default 16. */
  minRoom?: number | undefined;
  /** Smaller pillars of rock are removed. Default 8. */
  minPillar?: number | undefined;
  /** 1 to dig passages that join all rooms into one. Default 1. */
  joinRooms?: boolean | undefined;
  /** Cells cleared to each side of a passage's middle, at most 64. Default 1. */
  passageRadius?: number | undefined;
}

/** The immutable colliders of a scene. Meshes and hulls taken from it outlive it. */
export class KerfLevel extends Owner {
  declare readonly kind: "KerfLevel";

  /** Reports a level's counts. */
  getInfo(): KerfLevelInfo {
    return this.runtime.call("kerf_level_get_info", [this]) as KerfLevelInfo;
  }

  /** Reports on one collider. */
  getColliderInfo(collider: number): KerfLevelColliderInfo {
    return this.runtime.call("kerf_level_get_collider_info", [this, collider]) as KerfLevelColliderInfo;
  }

  /** Gives new handles to a shape, without copying it. `mesh` gets its positions, its triangles and sections with their materials. `hull` gets the same as a hull if the shape is convex, and else a null handle. Either may be null. */
  getShape(shape: number): { mesh: KerfMesh; hull: KerfHull | null } {
    return this.runtime.call("kerf_level_get_shape", [this, shape]) as { mesh: KerfMesh; hull: KerfHull | null };
  }

  /** Copies the name of a collider's node, in UTF-8. The count includes the zero that ends it. */
  getColliderName(collider: number): string {
    return this.runtime.call("kerf_level_get_collider_name", [this, collider]) as string;
  }

  /** Copies the name of one of the file's materials in the same way. `KERF_NO_MATERIAL`'s is empty. */
  getMaterialName(material: number): string {
    return this.runtime.call("kerf_level_get_material_name", [this, material]) as string;
  }
}

/** How a scene's axes, unit and winding become the host's. */
export interface KerfSpace {
  /** The length of the scene's unit in the host's. From 1e-12 to 1e12. */
  scale: number;
  /** Where the scene's X, Y and Z point, each along a different axis. */
  axes: KerfAxis[];
  /** The winding in which the meshes are read back. */
  winding: KerfWinding;
}

/** How nodes become colliders. Lengths are in the host's world. */
export interface KerfLevelDesc {
  /** Default `KERF_LEVEL_FORM_WORLD`. */
  form?: KerfLevelForm | undefined;
  /** Default `KERF_SPACE_PRESET_SOURCE`; see `kerf_space_set_preset`. */
  space?: Partial<KerfSpace> | undefined;
  /** Default `KERF_MARKS_HONOR`. */
  marks?: KerfMarks | undefined;
  /** 1 gives each node without a mark its convex hull; or, merged, all nodes one. Default 0. */
  convex?: boolean | undefined;
  /** Caps on hulls. Default none. */
  hullCaps?: KerfHullCaps | undefined;
  /** With `convex`, a number above 1 decomposes the node into at most that many hulls, a collider each. Default 1. */
  maxHulls?: number | undefined;
  /** As `max_error` in `KerfDecomposeDesc`. */
  maxHullError?: number | undefined;
  /** 1 joins the vertices of a shape that lie within `weld_distance`. Default 0. */
  weld?: boolean | undefined;
  /** Default 0, which joins vertices at equal positions. */
  weldDistance?: number | undefined;
  /** 1 drops triangles without area. Default 0. */
  dropDegenerate?: boolean | undefined;
  /** If above zero, vertices are removed while the old surface and the new stay within this distance of each other. Default 0. */
  simplifyError?: number | undefined;
  /** Patterns in UTF-8, one a line, where `*` stands for any text and `?` for one character. If there are any, only nodes whose name or an ancestor's matches give colliders. Default null. */
  include?: string | undefined;
  /** Patterns for nodes that give no collider, nor do those below them. Default null. */
  exclude?: string | undefined;
}

/** One node of the host's own scene. */
export interface KerfLevelNode {
  /** From its own space to its parent's. This one may flatten. */
  transform?: Partial<KerfTransform> | ArrayLike<number> | undefined;
  /** Its geometry, or a null handle. The level does not keep it alive. */
  mesh?: KerfMesh | undefined;
  /** Its parent's place in the array, earlier or later; or `KERF_NO_NODE`. */
  parent?: number | undefined;
  /** In UTF-8, for filters and marks. It may be null. */
  name?: string | undefined;
}

/** A level's counts. */
export interface KerfLevelInfo {
  /** One for each instance of each chosen node that has triangles, and for each shell of a `UCX_` node. They are in the nodes' order, each parent before its children. */
  colliderCount: number;
  /** The distinct shapes that the colliders use. */
  shapeCount: number;
  /** The file's materials, which the shapes' sections refer to. */
  materialCount: number;
  /** Triangles in the world: a shared shape counts once for each collider. */
  triangleCount: bigint;
  /** Primitives of points or lines, which give no collider. */
  skippedPrimitiveCount: bigint;
}

/** One collider of a level: a shape at a place in the world. */
export interface KerfLevelColliderInfo {
  /** For `kerf_level_get_shape`. */
  shape: number;
  /** Its node's number in the file or the host's array; `KERF_NO_NODE` if it is merged. */
  node: number;
  /** Which of its node's `EXT_mesh_gpu_instancing` instances it is. */
  instance: number;
  /** 1 if its name marks the node as one that is not drawn. */
  isCollisionOnly: boolean;
  /** 1 if position, rotation and scale fall short of `transform`. Only in `KERF_LEVEL_FORM_SHARED`. */
  isSheared: boolean;
  /** Where the shape stands. Its translation is the position. */
  transform: KerfTransform;
  /** The transform's rotation, as a unit quaternion: x, y, z, w. */
  rotation: number[];
  /** The transform's scale, which applies first. Always 1 except in `KERF_LEVEL_FORM_SHARED`. */
  scale: number[];
}

/** A line to draw. */
export interface KerfDebugLine {
  /** Where it starts. */
  start: number[];
  /** Where it ends. */
  end: number[];
  /** The one bit of what it shows. */
  kind: KerfDebugKinds;
  /** Red, green and blue in sRGB, and alpha. */
  color: Uint8Array;
}

export const owners = { KerfContext, KerfMesh, KerfHull, KerfBlade, KerfCut, KerfCompound, KerfStructure, KerfMeshTree, KerfTerrain, KerfScene, KerfCloth, KerfClothDetail, KerfCollider, KerfOutlines, KerfCave, KerfLevel };
