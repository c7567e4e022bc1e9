// Kerf's C interface. Generated from src/ffi by `cargo xtask header`.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// These rules hold for every function unless its comment says otherwise.
//
// Names.    A function is kerf_noun_verb(object, inputs, outputs). `get` gives structs, `read`
//           converts numbers in bulk into a KerfBuffer, and `set` changes the object. A constant
//           starts with the name of its type, and a flag is 0 or 1.
// Status.   A call returns KERF_STATUS_OK, or changes nothing and leaves a message for
//           kerf_last_error. A plane or ray that misses is a success.
// Handles.  Zeroed memory is a null handle. Every handle that a call writes is yours to
//           destroy; destroying a context destroys all that was made in it. An object that
//           refers to another keeps it alive.
// Pointers. None may be null, except an array whose count is zero. They need no alignment,
//           and Kerf keeps none after the call but hooks and their user pointers.
// Structs.  Fill a `...Desc` with its `..._init` function, then change what you need; zero
//           is a value, never "default". Set `struct_size` in an output struct before the
//           call. Arrays of structs come with their stride in bytes, or zero for no gap.
// Arrays.   A call that fills an array takes its capacity and writes the count. With a null
//           array and no capacity it only counts. A short array gets the count, no data and
//           KERF_STATUS_BUFFER_TOO_SMALL.
// Threads.  Any thread may make any call at any time. Kerf starts no thread.
// Memory.   Calls that create an object allocate; those that only read one do not.
//           A call that gives KERF_STATUS_OUT_OF_MEMORY has changed nothing.
// Space.    Kerf has no up axis, unit or handedness. Lengths are in your mesh's unit, angles
//           in radians. Numbers must be finite, and coordinates within 1e12 of the origin.


#ifndef KERF_H
#define KERF_H

#include <stddef.h>
#include <stdint.h>

// This header's version: major * 1000000 + minor * 1000 + patch.
#define KERF_VERSION 1001000

// Stands for a thousandth of the mesh's diagonal.
#define KERF_SHEET_THICKNESS_AUTO -1.0

// The cell of a piece that a local fracture has left standing.
#define KERF_CELL_UNBROKEN 4294967295

// Stands for no joint.
#define KERF_NO_JOINT 4294967295

// The source of a collider that Kerf made.
#define KERF_NO_COLLIDER 4294967295

// Iterations for a step in which a structure of some hundred members answers within a few frames.
#define KERF_STRUCTURE_ITERATIONS 32

// In the place of a group: the members that have not fallen.
#define KERF_STANDING 4294967295

// The most that `kerf_mesh_fit_capsules` lists.
#define KERF_MAX_FITTED_CAPSULES 168

// Stands for no node.
#define KERF_NO_NODE 4294967295

// The material of a section to which its file gives none.
#define KERF_NO_MATERIAL 4294967295

// What a call returns: one of the `KERF_STATUS_` constants. Treat any but OK as a failure.
typedef int32_t KerfStatus;

// Returns `size` bytes at a multiple of `alignment`, a power of two, or null. Any block may be
// refused: the call then gives `KERF_STATUS_OUT_OF_MEMORY` and changes nothing, or succeeds with
// its usual result. To get that far Kerf borrows from the system's allocator. It repays that by
// the end of the call, except for what an edit or a cloth's step leaves in its object.
typedef void *(*KerfAllocate)(void *user, size_t size, size_t alignment);

// Frees a block, given the size and alignment that it was allocated with.
typedef void (*KerfFree)(void *user, void *block, size_t size, size_t alignment);

// The vector instructions that Kerf runs on. All give the same bits.
typedef uint32_t KerfSimd;

// A zone begins on this thread. What it returns is handed to the zone's end.
typedef uint64_t (*KerfZoneBegin)(void *user, uint32_t zone);

// This thread's innermost zone ends.
typedef void (*KerfZoneEnd)(void *user, uint32_t zone, uint64_t token);

// Kerf's work on the items from `begin` up to but not including `end`.
typedef void (*KerfTask)(void *task_data, uint32_t begin, uint32_t end);

// The host's job system. It must call `task` on disjoint ranges that cover 0 to `count`, on any
// threads, and return once all have returned. Ranges shorter than `min_range` are not worth a
// job. While it waits it may run other jobs, and those may call Kerf.
typedef void (*KerfParallelFor)(void *user,
                                uint32_t count,
                                uint32_t min_range,
                                KerfTask task,
                                void *task_data);

// How to make a context. Input past a limit gets `KERF_STATUS_LIMIT_EXCEEDED`. No limit on a
// count may be set above 2^28.
typedef struct KerfContextDesc {
  // Set by `kerf_context_desc_init`.
  uint32_t struct_size;
  // Must be zero.
  uint32_t reserved;
  // Vertices in one mesh, or points given to one hull. Default 2^24.
  uint32_t max_vertices;
  // Triangles in one mesh. Default 2^25.
  uint32_t max_triangles;
  // Cells in one grid. Default 2^27.
  uint32_t max_cells;
  // Particles in one cloth. Default 2^22.
  uint32_t max_particles;
  // Nodes or instances in one scene, members or anchors in one structure, and parts, sections or
  // hulls in one call. Default 2^20.
  uint32_t max_nodes;
  // Pieces from one cut. Default 2^16.
  uint32_t max_pieces;
  // Bytes in one file. Default 1 GiB.
  uint64_t max_file_bytes;
  // Bytes held by all the context's objects. Default 4 GiB.
  uint64_t max_bytes;
  // Runs batch calls, cloth steps and fractures. Default null: they run on the calling thread.
  KerfParallelFor parallel_for;
  // Passed to `parallel_for`.
  void *user;
} KerfContextDesc;

// Owns objects, and holds their limits and the parallel-for hook.
typedef struct KerfContext {
  // Opaque; zero is null.
  uint64_t id;
} KerfContext;

// What a context holds.
typedef struct KerfContextInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Handles that are not yet destroyed, the context's own aside.
  uint32_t live_objects;
  // Bytes held by their objects. Data that two handles share counts for each.
  uint64_t live_bytes;
} KerfContextInfo;

// What a rigid body needs, in the object's own space and at a density of one.
typedef struct KerfMassInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Always zero.
  uint32_t reserved;
  // Of the solids, and of the sheets at their thickness. Overlapping shells each count.
  double volume;
  // The area of the surface.
  double area;
  // The centre of mass.
  double center[3];
  // The symmetric 3 by 3 inertia tensor about the centre of mass. Multiply by the density.
  double inertia[9];
} KerfMassInfo;

// Takes an object's point `p` to `p.x * x_axis + p.y * y_axis + p.z * z_axis + translation` in
// the world. It may stretch, shear and mirror, but not flatten.
typedef struct KerfTransform {
  // The object's X axis in the world, scale included.
  double x_axis[3];
  // Its Y axis.
  double y_axis[3];
  // Its Z axis.
  double z_axis[3];
  // Its origin.
  double translation[3];
} KerfTransform;

// Copies the first `size` bytes of the file `name` to `data` and returns `KERF_STATUS_OK`, or
// returns anything else if it cannot. `name` is a UTF-8 path from the scene's folder, with its
// escapes decoded and forward slashes. It runs on the calling thread, and may call Kerf.
typedef KerfStatus (*KerfReadBuffer)(void *user, const char *name, void *data, uint64_t size);

// Where a glTF or GLB scene comes from. Give `path`, `data` or both.
typedef struct KerfLevelFileDesc {
  // Set by `kerf_level_file_desc_init`.
  uint32_t struct_size;
  // 1 lets the file name buffers that are absolute, remote or outside its folder. Kerf itself
  // fetches nothing remote. Default 0: they are refused.
  uint32_t allow_outside_paths;
  // The bytes in `data`.
  uint64_t size;
  // The file's contents, or null to read them from `path`.
  const void *data;
  // In UTF-8. Buffers that the file names are looked for in its folder. A file that ends in
  // `.obj` is read as one node. Default null.
  const char *path;
  // Supplies the buffers that the file names, in place of the disk. Default null.
  KerfReadBuffer read_buffer;
  // Passed to `read_buffer`.
  void *user;
} KerfLevelFileDesc;

// An immutable triangle mesh.
typedef struct KerfMesh {
  // Opaque; zero is null.
  uint64_t id;
} KerfMesh;

// What a vertex stream means, which decides how a cut blends it.
typedef uint32_t KerfAttribute;

// How one component is stored, in the machine's byte order.
typedef uint32_t KerfFormat;

// Elements for Kerf to read, such as one field of each of the host's vertex structs.
typedef struct KerfStream {
  // The first element.
  const void *data;
  // How many elements there are.
  uint32_t count;
  // Bytes from one element to the next; zero when there is no gap.
  uint32_t stride;
  // How each component is stored.
  KerfFormat format;
  // Components in an element, which follow each other without a gap.
  uint32_t components;
} KerfStream;

// One attribute of the host's vertices.
typedef struct KerfVertexStream {
  // What it means.
  KerfAttribute attribute;
  // Which set it is, for attributes that have several; else zero.
  uint32_t set;
  // An element for each vertex.
  struct KerfStream stream;
} KerfVertexStream;

// A run of triangles that share a material. It may be empty.
typedef struct KerfSection {
  // Where its indices start.
  uint32_t first_index;
  // Three for each triangle.
  uint32_t index_count;
  // Added to each of its indices. Zero when read back.
  uint32_t base_vertex;
  // The host's own number for the material.
  uint32_t material;
  // 1 if a cut made it, so that later cuts add their caps to it; else 0.
  uint32_t is_cap;
} KerfSection;

// Which way the host's triangles `a`, `b`, `c` turn.
typedef uint32_t KerfWinding;

// What a host says of a section's triangles.
typedef uint32_t KerfSectionKind;

// How to make a mesh. Degenerate and duplicate triangles and unused vertices are accepted.
typedef struct KerfMeshDesc {
  // Set by `kerf_mesh_desc_init`.
  uint32_t struct_size;
  // How many `streams` there are.
  uint32_t stream_count;
  // The attributes, in any order. The count of the positions is the count of vertices.
  const struct KerfVertexStream *streams;
  // Three for each triangle, of one integer component. Default null: the vertices are
  // taken in threes.
  struct KerfStream indices;
  // Ranges of the indices; those in none are left out. Default null: one section, of
  // material 0.
  const struct KerfSection *sections;
  // How many `sections` there are.
  uint32_t section_count;
  // Bytes from one section to the next; zero when there is no gap.
  uint32_t section_stride;
  // The mesh and its pieces read back in this winding. Default standard.
  KerfWinding winding;
  // Each vertex moves onto an earlier one within this fraction of the mesh's diagonal, to
  // close cracks. Default 0: only equal positions count as one. No vertex is removed.
  float weld_tolerance;
  // Overrules what Kerf takes each section for: one for each of `sections`, or just one if
  // there are none. Pieces inherit them. Default null: Kerf decides.
  const KerfSectionKind *section_kinds;
  // How thick a sheet counts as in the mass of the mesh and its pieces, in the mesh's own
  // units. Default `KERF_SHEET_THICKNESS_AUTO`.
  float sheet_thickness;
  // Must be zero.
  uint32_t reserved;
} KerfMeshDesc;

// A character's pose. Morph targets move a vertex first, then its joints do, by the weighted sum
// of their matrices. A vertex without any weight is not moved by joints.
typedef struct KerfPoseDesc {
  // Set by `kerf_pose_desc_init`.
  uint32_t struct_size;
  // More than the highest joint that the mesh gives a weight.
  uint32_t joint_count;
  // For each joint, 16 numbers with the translation in 12 to 14: the matrix from the mesh as
  // bound to the mesh as posed. One may be scaled to zero, to hide a limb.
  const float *matrices;
  // A weight for each morph target. Targets past the end have none.
  const float *morph_weights;
  // How many `morph_weights` there are.
  uint32_t morph_weight_count;
  // Bytes from one matrix to the next, or zero for no gap.
  uint32_t matrix_stride;
} KerfPoseDesc;

// Room for Kerf to write elements. Bytes between elements are left alone, and a value that the
// format cannot hold becomes the nearest that it can.
typedef struct KerfBuffer {
  // The first element.
  void *data;
  // How many elements there is room for.
  uint32_t capacity;
  // Bytes from one element to the next; zero when there is no gap.
  uint32_t stride;
  // How each component is stored.
  KerfFormat format;
  // Components in an element, which follow each other without a gap.
  uint32_t components;
} KerfBuffer;

// Room for one attribute in the host's vertices.
typedef struct KerfVertexBuffer {
  // An attribute that the mesh has.
  KerfAttribute attribute;
  // Which set it is, for attributes that have several; else zero.
  uint32_t set;
  // An element for each vertex. It may take fewer components than the mesh has.
  struct KerfBuffer buffer;
} KerfVertexBuffer;

// How much of a mesh one joint moves.
typedef struct KerfJointWeight {
  // The joint's number.
  uint32_t joint;
  // The sum of its weights over the vertices.
  float weight;
} KerfJointWeight;

// An axis-aligned box. It is all zeros around nothing.
typedef struct KerfBounds {
  // The lowest corner.
  float min[3];
  // The highest corner.
  float max[3];
} KerfBounds;

// A mesh's counts and bounds.
typedef struct KerfMeshInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Elements that each attribute has.
  uint32_t vertex_count;
  // Three for each triangle.
  uint32_t index_count;
  // Sections, empty ones included.
  uint32_t section_count;
  // The winding that its indices read back in.
  KerfWinding winding;
  // The box around its triangles.
  struct KerfBounds bounds;
} KerfMeshInfo;

// How a mesh's triangles connect, once vertices at equal positions count as one.
typedef struct KerfTopologyInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Distinct positions that triangles use.
  uint32_t welded_vertex_count;
  // Groups of triangles that connect through vertices.
  uint32_t shell_count;
  // Edges with one triangle.
  uint32_t open_edge_count;
  // Edges with more than two triangles.
  uint32_t non_manifold_edge_count;
  // Edges not used equally often in both directions. The mesh is closed when there are none.
  uint32_t unbalanced_edge_count;
  // Triangles with two corners at one position. Their edges are not counted.
  uint32_t collapsed_triangle_count;
} KerfTopologyInfo;

// An attribute that a mesh has.
typedef struct KerfVertexAttribute {
  // What it means.
  KerfAttribute attribute;
  // Which set it is.
  uint32_t set;
  // Components for each vertex.
  uint32_t components;
} KerfVertexAttribute;

// What Kerf takes a mesh's shells for.
typedef struct KerfSolidityInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Shells that bound a solid, or a cavity in one.
  uint32_t solid_shell_count;
  // Shells that bound nothing.
  uint32_t sheet_shell_count;
  // Triangles that bound a solid, the turned ones included.
  uint32_t solid_triangle_count;
  // Those of them that face into it.
  uint32_t turned_triangle_count;
  // Triangles of sheets.
  uint32_t sheet_triangle_count;
  // Triangles that lie on others, and do not count.
  uint32_t doubled_triangle_count;
  // Triangles that Kerf made to close holes and cracks. They are not among the mesh's.
  uint32_t lid_triangle_count;
  // How thick a sheet counts as.
  float sheet_thickness;
} KerfSolidityInfo;

// An immutable convex polyhedron that has a volume.
typedef struct KerfHull {
  // Opaque; zero is null.
  uint64_t id;
} KerfHull;

// The points where `dot(normal, p) = distance`. Its front is the side the normal points to.
typedef struct KerfPlane {
  // Any length but zero.
  double normal[3];
  // `dot(normal, p)` for any point `p` of the plane.
  double distance;
} KerfPlane;

// How large a hull may be. One that is over a cap is replaced by a simpler one that encloses
// it. Each cap is at least 4; the default, `UINT32_MAX`, is no cap.
typedef struct KerfHullCaps {
  // Vertices.
  uint32_t max_vertices;
  // Polygon faces.
  uint32_t max_faces;
  // Triangles. Unity takes 255.
  uint32_t max_triangles;
} KerfHullCaps;

// How to make a hull. Give one of `mesh`, `points` and `planes`.
typedef struct KerfHullDesc {
  // Set by `kerf_hull_desc_init`.
  uint32_t struct_size;
  // 1 gives input that spans no volume a hull a thousandth of its size thick. Default 0:
  // such input is refused.
  uint32_t thicken_flat;
  // A mesh whose triangles the hull encloses. The hull does not keep it alive.
  struct KerfMesh mesh;
  // Points of three components that the hull encloses. They may repeat.
  struct KerfStream points;
  // Planes that the hull lies behind. They may repeat or lie clear of it.
  const struct KerfPlane *planes;
  // How many `planes` there are: 4 to 4096.
  uint32_t plane_count;
  // Bytes from one plane to the next; zero when there is no gap.
  uint32_t plane_stride;
  // Default none.
  struct KerfHullCaps caps;
  // Must be zero.
  uint32_t reserved;
  // Moves each face in by this distance: give the physics engine's collision margin. A hull
  // that is too thin for it keeps a sliver. Default 0.
  float inset;
  // Must be zero.
  uint32_t reserved2;
} KerfHullDesc;

// Is told how much of a long call is done, from 0 to 1, on the thread that made the call. It
// returns 0 to go on, or anything else to end the call with `KERF_STATUS_CANCELLED`. It may call
// Kerf.
typedef uint32_t (*KerfProgress)(void *user, float done);

// How to decompose a mesh.
typedef struct KerfDecomposeDesc {
  // Set by `kerf_decompose_desc_init`.
  uint32_t struct_size;
  // From 1 to 1024. Default 16.
  uint32_t max_hulls;
  // The share of the hulls' volume that may lie outside the mesh, from 0 to 1. It also
  // bounds how far they reach into the air. No more hulls are used than that takes. Default 0.02.
  float max_error;
  // Caps on each hull. Default none.
  struct KerfHullCaps caps;
  // Default null.
  KerfProgress progress;
  // Handed to `progress`.
  void *user;
  // As `inset` in `KerfHullDesc`. The error is that of the hulls before it. Default 0.
  float inset;
  // Must be zero.
  uint32_t reserved;
} KerfDecomposeDesc;

// What a `KerfShapeDesc` or a `KerfColliderDesc` describes, and so which of its fields are read.
typedef uint32_t KerfShapeKind;

// A physics engine's simple shape.
typedef struct KerfPrimitive {
  // A sphere, a box or a capsule.
  KerfShapeKind kind;
  // The middle of a box or a sphere, or of one of a capsule's caps.
  float center[3];
  // The middle of a capsule's other cap.
  float end[3];
  // A sphere's or a capsule's.
  float radius;
  // Half a box's size along each of its own axes.
  float half_extents[3];
  // Turns a box: a quaternion's x, y, z and w. All zeros turn nothing.
  float rotation[4];
} KerfPrimitive;

// A hull's counts and bounds.
typedef struct KerfHullInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // At least four.
  uint32_t vertex_count;
  // Three for each triangle.
  uint32_t index_count;
  // Polygons. Coplanar triangles form one.
  uint32_t face_count;
  // The corners of all polygons together.
  uint32_t face_index_count;
  // The box around its vertices.
  struct KerfBounds bounds;
} KerfHullInfo;

// A convex polygon of a hull's surface.
typedef struct KerfHullFace {
  // Its plane, with a unit normal that points out.
  struct KerfPlane plane;
  // Where its corners start among those of `kerf_hull_read_face_indices`.
  uint32_t first_index;
  // How many corners it has.
  uint32_t index_count;
} KerfHullFace;

// How to split hulls.
typedef struct KerfHullSplitDesc {
  // Set by `kerf_hull_split_desc_init`.
  uint32_t struct_size;
  // Caps on every result. Default none, so that the halves add up to the whole.
  struct KerfHullCaps caps;
  // In the hulls' own space, or in the world's if there is a transform. It has no default.
  struct KerfPlane plane;
  // A half with less than this fraction of its hull's extent along the plane's normal is
  // dropped. From 0 to 0.5; default 1e-4.
  float min_size;
  // Must be zero.
  uint32_t reserved;
  // Where the hulls stand in the world. Default null. Results stay in the hulls' own space.
  const struct KerfTransform *transform;
  // As `inset` in `KerfHullDesc`, in the plane's space. A hull that is already inset is cut as
  // it was before that, so insets do not add up. Default 0: hulls are cut as they are.
  float inset;
  // Must be zero.
  uint32_t reserved2;
} KerfHullSplitDesc;

// A stroke: the positions of a straight edge, frame after frame, in the space of the one object
// that it cuts. Two positions make a rectangle.
typedef struct KerfBlade {
  // Opaque; zero is null.
  uint64_t id;
} KerfBlade;

// How far a stroke has come.
typedef struct KerfBladeInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // How many positions it holds. A long stroke is thinned out to at most 1,024.
  uint32_t position_count;
  // The area swept, in the target's space. A cut needs some.
  double area;
} KerfBladeInfo;

// One or both sides of a plane, as bits.
typedef uint32_t KerfSide;

// How each side of the plane is divided into pieces. A cavity always stays with its solid.
typedef uint32_t KerfIslands;

// Where a cap's triangles go.
typedef uint32_t KerfCapMode;

// How to cut. A cap gets those attributes that its mesh has: a flat normal, a tangent along U,
// `cap_color`, planar UVs that match on both halves, and the rest from the rim.
typedef struct KerfSliceDesc {
  // Set by `kerf_slice_desc_init`.
  uint32_t struct_size;
  // The sides to make pieces of. Default both.
  KerfSide keep;
  // In the mesh's own space, or in the world's if there is a transform. It has no default.
  struct KerfPlane plane;
  // Pieces of less volume, in the plane's space, are dropped and counted. Default 0.
  double min_volume;
  // Where the mesh stands in the world. Default null.
  const struct KerfTransform *transform;
  // The mesh's colliders, in its own space. If there are any, every piece gets at least one.
  // A compound has its own, and takes none here.
  const struct KerfHull *hulls;
  // How many `hulls` there are.
  uint32_t hull_count;
  // Caps on the pieces' hulls. Default none.
  struct KerfHullCaps hull_caps;
  // As `min_size` in `KerfHullSplitDesc`.
  float hull_min_size;
  // Default `KERF_ISLANDS_NONE`.
  KerfIslands islands;
  // The gap that still counts as touching, as a fraction of the mesh's diagonal. Default 0.002.
  float touch_tolerance;
  // Default `KERF_CAP_MODE_MATERIAL`.
  KerfCapMode cap_mode;
  // For `KERF_CAP_MODE_MATERIAL`. Default 0.
  uint32_t cap_material;
  // For `KERF_CAP_MODE_SECTION`. Default 0.
  uint32_t cap_section;
  // 1 to cap sheets too, wherever they can enclose anything, but for sections that the host
  // has called sheets. Solids are capped without it, open or not. Default 0.
  uint32_t cap_open_loops;
  // 1 if bitangents point against V, as in glTF. Default 0: along V, as in Unity and Unreal.
  uint32_t cap_flip_bitangent;
  // Red, green, blue and alpha. Default white.
  float cap_color[4];
  // Texture repeats for each unit of length in the plane's space. Default 1.
  float cap_uv_scale[2];
  // Added after scaling. Default 0.
  float cap_uv_offset[2];
  // Turns the UV axes about the plane's normal. Default 0.
  float cap_uv_rotation;
  // 1 to remove the cut points that add nothing to the shape or its attributes, so that debris
  // stays small. On earlier caps that is always done. Default 0.
  uint32_t lean;
  // Cuts a skinned or morphed mesh as it stands in this pose. The plane, blade, hulls and loops
  // are in the posed space, and the pieces come back in bind space. Default null.
  const struct KerfPoseDesc *pose;
  // Takes the place of `plane`, and cuts only the cross-sections that it has passed right
  // through. The result always falls into islands. Default null.
  struct KerfBlade blade;
  // Moves each face of the pieces' hulls in by this distance, in the plane's space: give the
  // physics engine's collision margin. A hull that is too thin for it keeps a sliver. Hulls
  // that Kerf has inset are cut as they were before that, so insets do not add up. Default 0.
  float hull_inset;
  // 1 to draw the lids that close a solid's own holes, as caps. Default 0: they only close
  // outlines and carry mass.
  uint32_t draw_lids;
} KerfSliceDesc;

// The immutable result of a cut. Meshes and hulls taken from it outlive it.
typedef struct KerfCut {
  // Opaque; zero is null.
  uint64_t id;
} KerfCut;

// A tool's shape. All but a hull fill the cube from -0.5 to 0.5, and the round ones stand along Y.
typedef uint32_t KerfTool;

// How to carve.
typedef struct KerfCarveDesc {
  // Set by `kerf_carve_desc_init`.
  uint32_t struct_size;
  // Default `KERF_TOOL_HULL`.
  KerfTool tool;
  // For `KERF_TOOL_HULL`.
  struct KerfHull hull;
  // Where the tool stands, and its size: in the world if `slice` has a transform, and else in
  // the mesh's own space. It may stretch, shear and mirror. Default: the identity.
  struct KerfTransform placement;
  // The sides of a round tool, from 3 to 180. Default 12.
  uint32_t sides;
  // 1 to get what the tool took as pieces too. Default 0.
  uint32_t keep_removed;
  // The most colliders that what is left has in all, if there were any. Default 32.
  uint32_t max_remaining_hulls;
  // Must be zero.
  uint32_t reserved;
  // Gives the new faces their section and attributes, and sets `transform`, `hulls`, `islands`,
  // `min_volume`, `hull_caps` and `hull_inset`. With its `pose` the pieces are frozen in that.
  // `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`. Its `plane`, `blade`, `keep` and `lean`
  // are not used. Default null: the defaults.
  const struct KerfSliceDesc *slice;
} KerfCarveDesc;

// How a material cracks.
typedef uint32_t KerfPattern;

// How to fracture. Give `cell_count` or `points`. Places and lengths are in the mesh's own space.
typedef struct KerfFractureDesc {
  // Set by `kerf_fracture_desc_init`.
  uint32_t struct_size;
  // How many points to scatter within the mesh, up to the context's `max_pieces`.
  uint32_t cell_count;
  // Picks those points. In a closed mesh they stay the same in later releases. Default 0.
  uint64_t seed;
  // The host's own points, of three components and in the mesh's space. Repeated ones count once.
  struct KerfStream points;
  // Where the scattered points crowd, if there is a radius.
  float impact[3];
  // Three of every four scattered points lie within this distance of `impact`. Default 0:
  // there is no impact, and all are spread evenly.
  float impact_radius;
  // The most colliders for each piece. Default 1, its convex hull; 0 makes none, and a higher
  // number decomposes it.
  uint32_t max_hulls;
  // Must be zero.
  uint32_t reserved;
  // Gives the inner faces their section and attributes, and sets `islands`, `min_volume`,
  // `hull_caps` and `hull_inset`.
  // With its `transform` the cells are not stretched in the world, and with its
  // `pose` the pieces are frozen in that. `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`.
  // Its `plane`, `blade`, `keep` and `lean` are not used, and its `hulls` only with `local`.
  // Default null: the defaults.
  const struct KerfSliceDesc *slice;
  // Default `KERF_PATTERN_STONE`. Glass and bricks take no `points`, and give about `cell_count`
  // cells.
  KerfPattern pattern;
  // The grain of wood, or upwards for bricks; in the world if there is a transform. Default
  // zero: the mesh's longest axis for wood, and Y for bricks.
  float direction[3];
  // The farthest that a crack strays from its plane; a length of the world if there is a
  // transform. Default 0: cracks are flat.
  float rough_depth;
  // The distance between a crack's bumps, and its longest edge: at least twice the depth.
  // Default 0: four times the depth.
  float rough_scale;
  // 1 to break only what is within `impact_radius`, which is then a length of the world if there
  // is a transform. Default 0.
  uint32_t local;
  // With `local`, the most colliders that what stays has in all. Default 32.
  uint32_t max_remaining_hulls;
} KerfFractureDesc;

// A line along which the plane met the surface, for blood, sparks and decals. An outer loop
// turns about the plane's normal as a `KERF_WINDING_STANDARD` triangle does about its own, and
// a hole the other way.
typedef struct KerfCutLoop {
  // Where its points start among those of all the loops, or of all the wounds.
  uint32_t first_point;
  // The first point is not repeated at the end.
  uint32_t point_count;
  // 1, or 0 where the surface has a gap.
  uint32_t is_closed;
} KerfCutLoop;

// A cut's counts.
typedef struct KerfCutInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Where the mesh lies: `KERF_SIDE_BOTH` if it was cut, and always for a blade or a
  // whole fracture. One that lies in the plane, or outside a tool or a local hit, is in front.
  KerfSide side;
  // The front's pieces come first, then the back's. There are none if nothing was cut.
  uint32_t piece_count;
  // Lines along which the plane met the surface, open ones included.
  uint32_t loop_count;
  // Those that have a gap, whether or not they were capped.
  uint32_t open_loop_count;
  // Points in all the loops.
  uint32_t loop_point_count;
  // Pieces that were under `min_volume`.
  uint32_t dropped_piece_count;
  // Remnants of hulls that were flat or too small.
  uint32_t dropped_hull_count;
  // Pairs of a fracture's pieces that touch.
  uint32_t contact_count;
  // Cuts that were made: one for a plane, one for each pass of a blade, none for a fracture.
  uint32_t plane_count;
  // Lines along which a blade broke the surface without passing right through.
  uint32_t wound_count;
  // Points in all the wounds.
  uint32_t wound_point_count;
} KerfCutInfo;

// One piece of a cut.
typedef struct KerfPieceInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // The side of the cut that it is on; `KERF_SIDE_BOTH` in a fracture, or if a blade left it
  // on both or neither.
  KerfSide side;
  // How many colliders it has.
  uint32_t hull_count;
  // In a fracture, the number of the point whose cell it lies in, or `KERF_CELL_UNBROKEN`.
  // Otherwise zero.
  uint32_t cell;
  // Which of the cut's planes made it. Zero if there are none.
  uint32_t plane;
} KerfPieceInfo;

// Where two pieces of a fracture lie against each other, in the mesh's own space.
typedef struct KerfCutContact {
  // The lower number first.
  uint32_t pieces[2];
  // The area of the faces that they share.
  double area;
  // The middle of that area.
  float center[3];
  // A unit vector from the first piece to the second.
  float normal[3];
} KerfCutContact;

// An immutable body of several meshes, with colliders, a skeleton and a mass. Cutting it gives
// compounds, whose parts and joints keep their numbers. All of it is in one space, in the bind
// pose.
typedef struct KerfCompound {
  // Opaque; zero is null.
  uint64_t id;
} KerfCompound;

// One mesh of a compound. With all else zero it is in the compound's space, and its joints, if it
// has any, are the compound's.
typedef struct KerfPart {
  // Rigid or skinned, with a layout and materials of its own. The compound keeps a copy.
  struct KerfMesh mesh;
  // From the mesh's space to the compound's, in the bind pose. It may be null.
  const struct KerfTransform *transform;
  // The compound's joint for each of the mesh's. It may be null.
  const uint32_t *joint_map;
  // How many `joint_map` has.
  uint32_t joint_map_count;
  // 1 if all of it rides `joint`, as a helmet does, whatever skin it has.
  uint32_t is_attached;
  // The joint that it rides.
  uint32_t joint;
  // Must be zero.
  uint32_t reserved;
} KerfPart;

// One collider of a compound, in the compound's space and the bind pose.
typedef struct KerfPartCollider {
  // Its shape, or a null handle.
  struct KerfHull hull;
  // Its shape if there is no hull. Kerf cuts the hull of `kerf_primitive_get_points`.
  struct KerfPrimitive primitive;
  // 1 if it rides `joint`, as a ragdoll's do.
  uint32_t is_attached;
  // The joint that it rides.
  uint32_t joint;
  // Must be zero.
  uint32_t reserved;
} KerfPartCollider;

// How to make a compound.
typedef struct KerfCompoundDesc {
  // Set by `kerf_compound_desc_init`.
  uint32_t struct_size;
  // How many `parts` there are.
  uint32_t part_count;
  // At least one must have a triangle.
  const struct KerfPart *parts;
  // If there are any, every piece gets at least one. Default null.
  const struct KerfPartCollider *colliders;
  // How many `colliders` there are.
  uint32_t collider_count;
  // How many joints `parents` has, up to 16,384.
  uint32_t parent_count;
  // Each joint's parent, earlier or later; or `KERF_NO_JOINT`. Default null: there are as many
  // joints as are used, and none has a parent.
  const uint32_t *parents;
  // Mass for each unit of volume in the world. Default 1,000: water, in metres.
  double density;
  // Takes the density's place, unless it is zero. Pieces share it by their volumes, whatever the
  // pose or the scale. Default 0.
  double mass;
  // The pieces' ids follow from it. Give each object its own. Default 0.
  uint64_t id;
} KerfCompoundDesc;

// A compound's counts.
typedef struct KerfCompoundInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // The parts that the first compound had. A piece need not have all of them.
  uint32_t part_count;
  // What it was given, or in a piece a hash of its parent's and of the cut.
  uint64_t id;
  // None is empty.
  uint32_t section_count;
  // Its colliders.
  uint32_t collider_count;
  // The joints of the whole skeleton.
  uint32_t joint_count;
  // The highest of its own joints that moves any of it; failing that the one that weighs most in
  // it, or `KERF_NO_JOINT`.
  uint32_t root_joint;
  // The box around its triangles, in the bind pose.
  struct KerfBounds bounds;
} KerfCompoundInfo;

// The triangles that one part of a compound has of one material.
typedef struct KerfCompoundSection {
  // The part's number.
  uint32_t part;
  // The host's own number for the material.
  uint32_t material;
  // 1 if a cut made it.
  uint32_t is_cap;
  // Three for each triangle.
  uint32_t index_count;
} KerfCompoundSection;

// What a compound has of one joint.
typedef struct KerfCompoundJoint {
  // Its parent, or `KERF_NO_JOINT`.
  uint32_t parent;
  // 1 if it is this compound's. No two pieces own the same joint.
  uint32_t is_owned;
  // The sum of its weights over the vertices. Near a cut it moves pieces that do not own it.
  float weight;
} KerfCompoundJoint;

// A matrix that a file gives each joint.
typedef uint32_t KerfJointMatrix;

// Where one of a compound's colliders comes from.
typedef struct KerfCompoundCollider {
  // The first compound's collider that it is, or is a part of; or `KERF_NO_COLLIDER`.
  uint32_t source;
  // The joint that it rides, or `KERF_NO_JOINT`.
  uint32_t joint;
  // 1 if it is no longer all of its source. Otherwise the host's own shape still serves.
  uint32_t is_trimmed;
} KerfCompoundCollider;

// What has a name.
typedef uint32_t KerfNameOf;

// Where a compound stands, and how the body that it was cut from moved.
typedef struct KerfRigidBodyDesc {
  // Set by `kerf_rigid_body_desc_init`.
  uint32_t struct_size;
  // Must be zero.
  uint32_t reserved;
  // Default null: the bind pose.
  const struct KerfPoseDesc *pose;
  // Applies after the pose. For an engine that wants mass in an unscaled local frame, give only
  // the scale. Default null.
  const struct KerfTransform *transform;
  // The parent's centre of mass, after the transform. Default 0.
  double parent_center[3];
  // The velocity of that point. Default 0.
  double parent_velocity[3];
  // The parent's spin, in radians a second, which the piece keeps. Default 0.
  double parent_angular_velocity[3];
} KerfRigidBodyDesc;

// What a physics engine needs of a compound, after the pose and the transform.
typedef struct KerfRigidBodyInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Always zero.
  uint32_t reserved;
  // Above zero.
  double mass;
  // Of the solids, and of the sheets at their thickness. Overlapping shells each count.
  double volume;
  // The centre of mass.
  double center[3];
  // The symmetric 3 by 3 inertia tensor about that.
  double inertia[9];
  // Its diagonal along the principal axes.
  double principal_moments[3];
  // The x, y, z and w of the quaternion that takes X, Y and Z to those axes.
  double principal_rotation[4];
  // The velocity that its centre had as a part of the parent.
  double velocity[3];
} KerfRigidBodyInfo;

// How a structure behaves. The defaults are for metres and seconds.
typedef struct KerfStructureDesc {
  // Set by `kerf_structure_desc_init`.
  uint32_t struct_size;
  // Must be zero.
  uint32_t reserved;
  // Default 9.81 down Y.
  double gravity[3];
  // Members this near to each other, or to an anchor, touch. Raise it for bricks that are laid
  // with room for mortar. Default 0.001.
  double gap;
  // An impulse loads the bonds as a force that lasts this many seconds would. Default 1/60.
  double impulse_duration;
} KerfStructureDesc;

// Rigid members that are bonded where they touch, and held by anchors. It says what breaks and
// what falls; the host's physics moves that. Places are in the world. Members are numbered from 1
// in the order in which they come, and no number is used twice. Any thread may call; edits take
// turns, and the same calls in the same order give the same bits on every machine.
typedef struct KerfStructure {
  // Opaque; zero is null.
  uint64_t id;
} KerfStructure;

// What to add to a structure. Give `compound` or `cut`. A member's pieces inherit all the rest.
typedef struct KerfMemberDesc {
  // Set by `kerf_member_desc_init`.
  uint32_t struct_size;
  // Must be zero.
  uint32_t reserved;
  // One member, which weighs what the compound does. Many members may share a compound.
  struct KerfCompound compound;
  // A member for each piece of a compound's cut, such as a fracture made beforehand.
  struct KerfCut cut;
  // Where it stands. Default null: the identity.
  const struct KerfTransform *transform;
  // The tension that its bonds bear, in pascals: zero or more. A bond is as strong as its weaker
  // member. Default 6 million: stone.
  double strength;
  // How many times as much they bear in compression. Default 10.
  double compression_factor;
  // How many times as much they bear in pure shear. Default 1.
  double shear_factor;
  // Any number of the host's. Default 0.
  uint64_t user;
} KerfMemberDesc;

// A tree over a mesh's triangles. It can be refitted.
typedef struct KerfMeshTree {
  // Opaque; zero is null.
  uint64_t id;
} KerfMeshTree;

// A grid of heights along X and Z, with Y up. It can be edited.
typedef struct KerfTerrain {
  // Opaque; zero is null.
  uint64_t id;
} KerfTerrain;

// Something to pick. All but `transform` is in the shape's own space.
typedef struct KerfShapeDesc {
  // Set by `kerf_shape_desc_init`.
  uint32_t struct_size;
  // Default `KERF_SHAPE_KIND_SPHERE`.
  KerfShapeKind kind;
  // Where it stands. Default the identity. Any shape may be stretched, sheared or mirrored.
  struct KerfTransform transform;
  // Default zero.
  double center[3];
  // Above zero. Default 0.5.
  double radius;
  // Half of each side: zero or more. Default 0.5.
  double half_extents[3];
  // Turns a box about its centre: a quaternion x, y, z, w of any length but zero. Default none.
  double rotation[4];
  // The centres of a capsule's two round ends, one after the other. Default -0.5 and 0.5 on Y.
  double ends[6];
  // Endless, and with a front and a back. Default Y = 0, facing up.
  struct KerfPlane plane;
  // A convex hull.
  struct KerfHull hull;
  // A mesh, through its tree.
  struct KerfMeshTree mesh_tree;
  // A terrain.
  struct KerfTerrain terrain;
} KerfShapeDesc;

// A structure's counts, and what its last step did.
typedef struct KerfStructureInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Members that have not fallen.
  uint32_t member_count;
  // Bonds between those.
  uint32_t bond_count;
  // Volumes that hold them.
  uint32_t anchor_count;
  // Groups that fell in the last step.
  uint32_t group_count;
  // Bonds that loads broke in the last step.
  uint32_t broken_count;
  // 1 if nothing is loose and all loads are solved, so that a step has nothing to do.
  uint32_t is_at_rest;
  // Always zero.
  uint32_t reserved;
  // Visits to bonds in the last step, and in the searches of the edits before it.
  uint64_t work;
} KerfStructureInfo;

// One member of a structure.
typedef struct KerfMemberInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // The member that it is a piece of, or 0.
  uint32_t parent;
  // The group in which it fell in the last step, or `KERF_STANDING`.
  uint32_t group;
  // 1 if an anchor holds it.
  uint32_t is_anchored;
  // The host's number.
  uint64_t user;
  // Where it stands, or stood.
  struct KerfTransform transform;
  // Above zero.
  double mass;
  // Its centre of mass, in the world.
  double center[3];
} KerfMemberInfo;

// What joins two members, in the world.
typedef struct KerfBond {
  // The lower number first.
  uint32_t members[2];
  // The area that they share.
  double area;
  // The middle of that area.
  double center[3];
  // A unit vector from the first member to the second.
  double normal[3];
  // The share of its strength that damage has left.
  double health;
  // Its stress over what it bears, as last solved. Above 1 it is about to break.
  double load;
} KerfBond;

// Names an instance within its scene.
typedef struct KerfInstance {
  // Opaque; zero is null.
  uint64_t id;
} KerfInstance;

// What a query looks for. Wherever one is taken, null stands for the defaults.
typedef struct KerfQueryDesc {
  // Set by `kerf_query_desc_init`.
  uint32_t struct_size;
  // Default 1. 0 passes through surfaces that face away, and out of solid shapes.
  uint32_t back_faces;
  // 1 takes the first hit found, as for shadows. Default 0: the nearest.
  uint32_t any_hit;
  // Default 1. 0 reads less memory, and gives the face's normal for the smooth one and no UV
  // on a mesh.
  uint32_t interpolate;
  // In a scene, only instances that share a bit with this are seen. Default all.
  uint32_t layers;
  // How many instances `ignore` has.
  uint32_t ignore_count;
  // Instances to pass through. Stale ones do no harm.
  const struct KerfInstance *ignore;
} KerfQueryDesc;

// The depths that a projection gives to its near and its far plane.
typedef uint32_t KerfDepth;

// The corner from which pixels are counted, given that clip space has Y up.
typedef uint32_t KerfScreenOrigin;

// A camera, perspective or orthographic. Its far plane may be at infinity. Pixel `n` spans
// `n` to `n + 1`, so its centre is at `n + 0.5`.
typedef struct KerfCameraDesc {
  // Set by `kerf_camera_desc_init`.
  uint32_t struct_size;
  // Default `KERF_DEPTH_ZERO_TO_ONE`.
  KerfDepth depth;
  // Default `KERF_SCREEN_ORIGIN_TOP_LEFT`.
  KerfScreenOrigin screen_origin;
  // Default 1: `p * view * projection`. 0 for `projection * view * p`.
  uint32_t row_vectors;
  // Default 1: the matrices lie in memory row after row. 0 for column after column.
  uint32_t row_major;
  // Must be zero.
  uint32_t reserved;
  // From the world to the camera's space. Default the identity.
  double view[16];
  // From the camera's space to clip space. Default the identity.
  double projection[16];
  // Taken from world points before `view`, for engines that render relative to the camera.
  // Default zero.
  double origin[3];
  // X and Y of the corner nearest the screen's origin, then width and height, in pixels.
  // It has no default.
  double viewport[4];
} KerfCameraDesc;

// An engine's conventions for matrices and pixels.
typedef uint32_t KerfCameraPreset;

// A ray, or with a radius the path of a sphere.
typedef struct KerfRay {
  // Within 1e15 of the origin.
  double origin[3];
  // Any length but zero. Distances do not depend on its length.
  double direction[3];
  // How far it goes: zero or more, and `INFINITY` for no end.
  double max_distance;
  // Zero for a ray. Above zero, a sphere of this radius is cast.
  double radius;
} KerfRay;

// Where a world point is drawn.
typedef struct KerfPixel {
  // On the screen, within the viewport or not.
  double x;
  // As `x`.
  double y;
  // In the camera's `KerfDepth`.
  double depth;
  // 0 if the point is level with the eye or behind it; then all else is zero.
  uint32_t is_in_front;
  // 1 if it is within the viewport, and between the near and far planes.
  uint32_t is_in_view;
} KerfPixel;

// Which way each cell of a terrain is divided into two triangles.
typedef uint32_t KerfDiagonal;

// Rows of numbers for Kerf to read: a terrain's heights or holes, or a cave's map. On a terrain
// a row runs along X, and rows follow each other along Z. No side may have over 2^24 + 1 numbers.
typedef struct KerfGrid {
  // The first number of the first row.
  const void *data;
  // Numbers in a row.
  uint32_t columns;
  // How many rows there are.
  uint32_t rows;
  // Bytes from one number of a row to the next; zero when there is no gap.
  uint32_t stride;
  // Bytes from one row to the next, which may be negative; zero when there is no gap.
  int32_t row_stride;
  // How each number is stored.
  KerfFormat format;
  // Must be zero.
  uint32_t reserved;
} KerfGrid;

// How to make a terrain. Sample (x, z) of value `h` lies at
// `(x * cell_size[0], height_offset + h * height_scale, z * cell_size[1])`.
typedef struct KerfTerrainDesc {
  // Set by `kerf_terrain_desc_init`.
  uint32_t struct_size;
  // Default `KERF_DIAGONAL_MAIN`.
  KerfDiagonal diagonal;
  // Cells along X: at least one.
  uint32_t cells_x;
  // Cells along Z: at least one.
  uint32_t cells_z;
  // `cells_x + 1` columns by `cells_z + 1` rows. Default none: all zero. Even then its format
  // says how they are kept: U8, U16 and I16 as they are, and any other as F32.
  struct KerfGrid heights;
  // A cell's sides along X and Z. Default 1 by 1.
  double cell_size[2];
  // Default 1. It may be zero or negative.
  double height_scale;
  // Default 0.
  double height_offset;
} KerfTerrainDesc;

// A rectangle of a grid's samples or cells.
typedef struct KerfRect {
  // Its first column.
  uint32_t column;
  // Its first row.
  uint32_t row;
  // How many columns it spans.
  uint32_t columns;
  // How many rows it spans.
  uint32_t rows;
} KerfRect;

// A terrain's size.
typedef struct KerfTerrainInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Cells along X.
  uint32_t cells_x;
  // Cells along Z.
  uint32_t cells_z;
  // How its samples are kept.
  KerfFormat format;
  // A box around its solid cells.
  struct KerfBounds bounds;
} KerfTerrainInfo;

// What became of a ray.
typedef uint32_t KerfRayResult;

// A point on a surface, in the space of the ray. What does not apply is zero.
typedef struct KerfHit {
  // Unless this is `KERF_RAY_RESULT_HIT`, all else is zero.
  KerfRayResult result;
  // 1 if the surface was met from behind, or a solid shape from inside; else 0.
  uint32_t is_back_face;
  // How far the ray went, or the sphere's centre.
  double distance;
  // The point on the surface.
  double point[3];
  // In a scene, the instance.
  struct KerfInstance instance;
  // In a scene, the instance's user value.
  uint64_t user;
  // The unit normal of the surface's front. For a sphere it points from `point` to the centre.
  float normal[3];
  // The blend of the vertices' normals, or `normal` where there are none.
  float smooth_normal[3];
  // The weights of the triangle's corners, in the order of the host's indices.
  float barycentrics[3];
  // The blend of a mesh's UV set 0. A terrain spans 0 to 1 along X and Z.
  float uv[2];
  // A mesh's triangle, a hull's face, or a box's face in the order -X, +X, -Y, +Y, -Z, +Z.
  // On a terrain, `2 * (cell[1] * cells_x + cell[0])`, and one more in a cell's second half.
  uint32_t triangle;
  // The mesh's section that holds the triangle.
  uint32_t section;
  // The terrain's cell, along X and Z.
  uint32_t cell[2];
  // Always zero.
  uint32_t reserved;
} KerfHit;

// A mesh tree's size.
typedef struct KerfMeshTreeInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // How many positions a refit takes.
  uint32_t vertex_count;
  // How many triangles it holds.
  uint32_t triangle_count;
  // The box around them as they now lie.
  struct KerfBounds bounds;
} KerfMeshTreeInfo;

// A set of instances that are picked together, in world distance.
typedef struct KerfScene {
  // Opaque; zero is null.
  uint64_t id;
} KerfScene;

// A scene's counts.
typedef struct KerfSceneInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Disabled ones included.
  uint32_t instance_count;
  // How many times its tree has been built anew.
  uint64_t rebuild_count;
} KerfSceneInfo;

// How much of an instance a rectangle must hold to select it.
typedef uint32_t KerfSelectMode;

// An instance that a rectangle or a volume selected.
typedef struct KerfSelected {
  // The instance.
  struct KerfInstance instance;
  // Its user value.
  uint64_t user;
} KerfSelected;

// A piece of cloth, or several. It has particles, which move, and render vertices, which map
// onto them. Their numbers and those of triangles never change: an edit appends new elements,
// and leaves removed ones in place. Positions are in the cloth's own space and the mesh's unit.
// Calls that change a cloth take turns; those that read it run in parallel.
typedef struct KerfCloth {
  // Opaque; zero is null.
  uint64_t id;
} KerfCloth;

// A fabric, in SI units whatever the mesh's unit.
typedef struct KerfClothMaterial {
  // Set by `kerf_cloth_material_init`.
  uint32_t struct_size;
  // Mass per area, in kg/m².
  float density;
  // Strain per tension, in m/N. Zero is rigid.
  float stretch_compliance;
  // One over the bending stiffness per width, in 1/(N·m). Zero is rigid.
  float bend_compliance;
  // The gap that collision keeps, in metres.
  float thickness;
  // The steepest slope, as a tangent, on which it stays put.
  float static_friction;
  // The coefficient of friction while it slides.
  float kinetic_friction;
  // The coefficient of the air's force along the flow.
  float drag;
  // The coefficient of the air's force across the flow.
  float lift;
} KerfClothMaterial;

// A preset for a `KerfClothMaterial`.
typedef uint32_t KerfFabric;

// What may change from frame to frame, in SI units whatever the mesh's unit. Vectors are in the
// world's space.
typedef struct KerfClothSettings {
  // Set by `kerf_cloth_settings_init`.
  uint32_t struct_size;
  // In m/s². Default 9.81 along -Y.
  float gravity[3];
  // The rate at which velocity in the cloth's own space decays, in 1/s. Default 1.
  float damping;
  // In m/s. Default `FLT_MAX`: no limit.
  float max_speed;
  // The air's mean velocity, in m/s. Default zero.
  float wind[3];
  // In kg/m³. Default 1.225; zero switches the air off.
  float air_density;
  // How far gusts stray from the wind along each axis, as a fraction of its speed. Default 0.
  float gust_strength;
  // Gusts a second. Default 1.
  float gust_frequency;
  // Chooses the gusts.
  uint32_t gust_seed;
  // How much of its transform's travel the cloth feels, from 0 to 1. Default 1.
  float linear_inertia;
  // How much of its transform's turning the cloth feels, from 0 to 1. Default 1.
  float angular_inertia;
  // Substeps a second. Default 600.
  float substep_rate;
  // The most seconds of a step that are simulated. For the rest the cloth is carried along. Default
  // 0.1.
  float max_step;
  // Cloth that stays slower than this for half a second sleeps, in m/s. Default 0.002; zero
  // keeps it awake.
  float sleep_speed;
  // The tethers' length over the distance along the cloth, at least 1. Default 1.
  float tether_scale;
  // An edge tears when it has grown by this fraction. Default `FLT_MAX`: never.
  float tear_strain;
  // 1 if the cloth collides with itself. Default 0.
  uint32_t self_collision;
  // A transform, a pose or a collider whose velocity changes by more than this between two
  // frames has teleported, in m/s. Default 75.
  float jump_speed;
} KerfClothSettings;

// How a cloth resists folding.
typedef uint32_t KerfBending;

// A parallelogram of vertices, row after row, that faces `cross(down, across)`. Vertex and
// particle `row * columns + column` has the UV `column / (columns - 1), row / (rows - 1)`.
typedef struct KerfClothGrid {
  // The first vertex.
  float origin[3];
  // From the first vertex of a row to its last.
  float across[3];
  // From the first vertex of a column to its last.
  float down[3];
  // Vertices in a row, at least 2.
  uint32_t columns;
  // Vertices in a column, at least 2.
  uint32_t rows;
  // The winding that its indices read back in.
  KerfWinding winding;
} KerfClothGrid;

// How to make a cloth. Give one of `mesh` and `grid`.
typedef struct KerfClothDesc {
  // Set by `kerf_cloth_desc_init`.
  uint32_t struct_size;
  // Default `KERF_BENDING_DIHEDRAL`.
  KerfBending bending;
  // The rest shape. The cloth keeps its vertices' and triangles' numbers, but not the mesh.
  // Vertices at one position share a particle.
  struct KerfMesh mesh;
  // The rest shape, if there is no mesh.
  struct KerfClothGrid grid;
  // Default null: cotton.
  const struct KerfClothMaterial *material;
  // Default null: as from `kerf_cloth_settings_init`.
  const struct KerfClothSettings *settings;
  // The mesh's units in a metre: 100 for centimetres. Default 1.
  float units_per_meter;
  // 1 if the cloth wants to lie flat. Default 0: it keeps the mesh's angles.
  uint32_t rest_flat;
  // 1 if no particle may get farther from the pins than it is along the cloth. Default 1.
  uint32_t tethers;
  // 1 if two triangles that share their longest edge get the other diagonal too. Default 0.
  uint32_t brace_quads;
} KerfClothDesc;

// Where a particle is to go.
typedef struct KerfClothMove {
  // Its number.
  uint32_t particle;
  // In the cloth's space.
  float position[3];
} KerfClothMove;

// What an artist can paint on a cloth.
typedef uint32_t KerfPaint;

// Which joints carry a cloth. The positions that it was made with are the bind pose.
typedef struct KerfClothSkinDesc {
  // Set by `kerf_cloth_skin_desc_init`.
  uint32_t struct_size;
  // How many matrices a pose has, from 1 to 65536.
  uint32_t joint_count;
  // One to eight joint numbers for each render vertex, in an integer format.
  struct KerfStream joints;
  // A weight for each of those. They are scaled to add up to one.
  struct KerfStream weights;
  // A backstop is a ball of this radius behind the skinned position, in metres. Default 0.5.
  float backstop_radius;
  // Must be zero.
  uint32_t reserved;
} KerfClothSkinDesc;

// A cloth's counts and condition.
typedef struct KerfClothInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Particles, counting those that have no triangle.
  uint32_t particle_count;
  // Grows whenever triangles, vertices or stitches change: then read the indices again.
  uint64_t topology_version;
  // Render vertices.
  uint32_t vertex_count;
  // Three for each triangle, counting those that were removed.
  uint32_t index_count;
  // Stitches, open or shut.
  uint32_t stitch_count;
  // Constraints against stretch.
  uint32_t stretch_constraint_count;
  // Constraints against bending.
  uint32_t bend_constraint_count;
  // The winding that its indices read back in.
  KerfWinding winding;
  // 1 while it sleeps, and so does not move.
  uint32_t is_asleep;
  // In kilograms.
  float mass;
  // The box around its triangles, in its own space.
  struct KerfBounds bounds;
  // The work that collision did in the latest step, in units of some nanoseconds.
  uint64_t work;
  // The most that it may do, which follows from the particles and the substeps.
  uint64_t work_budget;
  // 1 if it gave up contacts to stay within that.
  uint32_t is_over_budget;
  // From 0, the nearest, to 3: see `kerf_cloth_set_view`.
  uint32_t level_of_detail;
} KerfClothInfo;

// A table that `kerf_cloth_read_data` copies.
typedef uint32_t KerfClothData;

// The size of one section of a cloth. It changes only with the cloth's `topology_version`.
typedef struct KerfClothSectionInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // The vertices that its triangles use.
  uint32_t vertex_count;
  // Three for each triangle that has not been removed.
  uint32_t index_count;
} KerfClothSectionInfo;

// Where a ray meets a cloth. After a miss all but `struct_size` is zero.
typedef struct KerfClothHit {
  // Set this to the struct's size.
  uint32_t struct_size;
  // `KERF_RAY_RESULT_HIT` or `KERF_RAY_RESULT_MISS`.
  KerfRayResult result;
  // How far the ray went.
  double distance;
  // The point, in the cloth's space.
  float point[3];
  // The triangle's number.
  uint32_t triangle;
  // The particles of its edge that is nearest to the point.
  uint32_t edge[2];
  // Its particle that is nearest to the point.
  uint32_t particle;
  // Always zero.
  uint32_t reserved;
} KerfClothHit;

// What `kerf_cloth_remove` takes away.
typedef uint32_t KerfClothElement;

// What to join, and how. Give one of `pairs`, the two borders, and `max_gap`.
typedef struct KerfClothSewDesc {
  // Set by `kerf_cloth_sew_desc_init`.
  uint32_t struct_size;
  // How many `pairs` there are.
  uint32_t pair_count;
  // Two particles for each pair.
  const uint32_t *pairs;
  // Particles on an open border. The seam takes the shortest way along the border from each to
  // the next, so two make a straight seam, and four with the first repeated go round a hole.
  const uint32_t *first_border;
  // The other side of the seam, in the same direction. It may have more or fewer particles.
  const uint32_t *second_border;
  // How many particles `first_border` lists.
  uint32_t first_border_count;
  // How many particles `second_border` lists.
  uint32_t second_border_count;
  // Joins all open borders that now lie within this distance, in the mesh's unit. Default -1:
  // none.
  float max_gap;
  // How fast the stitches pull shut, in m/s. Default 0.5.
  float speed;
  // 1 makes each pair one particle at once, at its centre of mass or at its pin; the pinned
  // or else the lowest number lives on. A triangle that collapses is removed. Default 0.
  uint32_t weld;
  // Must be zero.
  uint32_t reserved;
} KerfClothSewDesc;

// A render mesh that follows a cloth, which it keeps alive.
typedef struct KerfClothDetail {
  // Opaque; zero is null.
  uint64_t id;
} KerfClothDetail;

// A detailed mesh's counts.
typedef struct KerfClothDetailInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // The mesh's vertices, and then the copies that cuts have made.
  uint32_t vertex_count;
  // Grows whenever its triangles change: then read the indices and the origins again.
  uint64_t topology_version;
  // Three for each triangle, counting those that were removed.
  uint32_t index_count;
  // 1 if it has tangents to read.
  uint32_t has_tangents;
} KerfClothDetailInfo;

// Two spheres and the cone between them, on a joint, in the bind pose.
typedef struct KerfBoneCapsule {
  // The joint that it rides.
  uint32_t joint;
  // The first sphere's centre.
  float start[3];
  // The second's.
  float end[3];
  // The first sphere's radius.
  float start_radius;
  // The second's.
  float end_radius;
} KerfBoneCapsule;

// What a garment collides with, besides the colliders that the host gives it.
typedef uint32_t KerfBodyCollision;

// How to dress a body. It needs `garment` and `body`; whatever else is given is used as it is.
typedef struct KerfDressDesc {
  // Set by `kerf_dress_desc_init`.
  uint32_t struct_size;
  // The most particles that a proxy may have. Default 500.
  uint32_t particle_count;
  // As the artist made it, on the body's bind pose. Its joints and weights are used if it has any.
  struct KerfMesh garment;
  // With joints and weights.
  struct KerfMesh body;
  // The mesh to simulate. Its joints and weights go before the garment's. Default null: made.
  struct KerfMesh proxy;
  // Default null: cotton.
  const struct KerfClothMaterial *material;
  // Gravity says which way is up. Default null: as from `kerf_cloth_settings_init`.
  const struct KerfClothSettings *settings;
  // Default null: fitted.
  const struct KerfBoneCapsule *capsules;
  // How many those are, at most 1024.
  uint32_t capsule_count;
  // Default `KERF_BODY_COLLISION_CAPSULES`.
  KerfBodyCollision collision;
  // `KERF_PAINT_MAX_DISTANCE` for each vertex of the garment. Default empty: found.
  struct KerfStream max_distances;
  // `KERF_PAINT_BACKSTOP` for each vertex of the garment. Default empty: found.
  struct KerfStream backstops;
  // The meshes' units in a metre: 100 for centimetres. Default 1.
  float units_per_meter;
  // Must be zero.
  uint32_t reserved;
} KerfDressDesc;

// A joint of a chain.
typedef struct KerfChainJoint {
  // Its number in a pose.
  uint32_t joint;
  // 1 if a chain starts here, and 0 if it hangs from the joint before it.
  uint32_t is_root;
  // Where it lies in the bind pose.
  float position[3];
} KerfChainJoint;

// Which chains hold on to each other.
typedef uint32_t KerfChainLinks;

// How to make bone chains.
typedef struct KerfChainsDesc {
  // Set by `kerf_chains_desc_init`.
  uint32_t struct_size;
  // How many `joints` there are.
  uint32_t joint_count;
  // Chain after chain, each from its root to its tip. A root rides the pose, unless it is also a
  // later joint of another chain.
  const struct KerfChainJoint *joints;
  // Default null: leather without lift, which keeps 1 cm from colliders.
  const struct KerfClothMaterial *material;
  // Default null: as from `kerf_cloth_settings_init`.
  const struct KerfClothSettings *settings;
  // Default `KERF_CHAIN_LINKS_NONE`.
  KerfChainLinks links;
  // `KERF_PAINT_SPRING` for every joint. Default 0: limp.
  float spring;
  // The joints' units in a metre: 100 for centimetres. Default 1.
  float units_per_meter;
  // Must be zero.
  uint32_t reserved;
} KerfChainsDesc;

// Where the simulation has a joint, in the cloth's space.
typedef struct KerfChainPose {
  // Its place.
  float position[3];
  // The quaternion, with W last, that turns it from its orientation in the pose that was set.
  float rotation[4];
} KerfChainPose;

// A shape with a place in the world, which any number of cloths can stay outside of. Each step
// of a cloth sweeps it from where that cloth last saw it to where it is now.
typedef struct KerfCollider {
  // Opaque; zero is null.
  uint64_t id;
} KerfCollider;

// How far a cloth lies inside its colliders and itself. Depths are in the mesh's unit.
typedef struct KerfClothOverlap {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Free particles that are inside a collider.
  uint32_t inside_particle_count;
  // The depth of the deepest of them.
  float particle_depth;
  // The depth of the deepest point of an edge between free particles.
  float edge_depth;
  // Pairs of triangles that cross, other than at stitches or in the rest shape.
  uint32_t crossing_count;
} KerfClothOverlap;

// How to make a collider. All but `transform` is in the collider's own space.
typedef struct KerfColliderDesc {
  // Set by `kerf_collider_desc_init`.
  uint32_t struct_size;
  // Default `KERF_SHAPE_KIND_SPHERE`.
  KerfShapeKind kind;
  // Where it stands in the world. Default the identity. A sphere or a capsule stays round, and
  // takes the largest scale; a box ignores shear.
  struct KerfTransform transform;
  // Solid behind it. Default Y = 0, facing up.
  struct KerfPlane plane;
  // A convex hull, which is copied.
  struct KerfHull hull;
  // A mesh, closed or open, which is copied. Both sides of each triangle stop cloth. With
  // joints and weights it can be posed.
  struct KerfMesh mesh;
  // A terrain, solid under its surface. The collider keeps it alive, and follows its edits.
  struct KerfTerrain terrain;
  // Default zero.
  float center[3];
  // Zero or more. Default 0.5.
  float radius;
  // Half of each side: zero or more. Default 0.5.
  float half_extents[3];
  // The centres of a capsule's two round ends, one after the other. Default -0.5 and 0.5 on Y.
  float ends[6];
  // The radius at each of them: zero or more. Default 0.5.
  float end_radii[2];
  // Multiplies the friction of each cloth's material: from 0 to 1e6. Default 1.
  float friction;
} KerfColliderDesc;

// Immutable closed loops. The surface lies toward `cross(normal, direction)`, where the normal
// points out of its front, whatever the mesh's winding.
typedef struct KerfOutlines {
  // Opaque; zero is null.
  uint64_t id;
} KerfOutlines;

// The counts of a set of outlines.
typedef struct KerfOutlinesInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Closed loops.
  uint32_t loop_count;
  // Points in all loops together.
  uint32_t point_count;
} KerfOutlinesInfo;

// One closed loop. Its first point is not repeated at its end.
typedef struct KerfOutline {
  // Where its points start.
  uint32_t first_point;
  // At least three.
  uint32_t point_count;
  // 1 for a hole in its surface, 0 for the outer edge.
  uint32_t is_hole;
  // Always zero.
  uint32_t reserved;
  // The area enclosed, negative for a hole. For a loop that is not flat, the largest area that
  // it encloses when projected on a plane.
  double area;
} KerfOutline;

// A map of rock and open space that can be meshed and dug, chunk by chunk.
typedef struct KerfCave {
  // Opaque; zero is null.
  uint64_t id;
} KerfCave;

// A cave's size.
typedef struct KerfCaveInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Samples in a row.
  uint32_t columns;
  // Rows of samples.
  uint32_t rows;
  // Chunks in a row. They are numbered row after row.
  uint32_t chunk_columns;
  // Rows of chunks.
  uint32_t chunk_rows;
} KerfCaveInfo;

// Parts of a cave, as bits.
typedef uint32_t KerfCavePart;

// What a build made. Parts that were not asked for are null; the others may be empty. Meshes
// have normals and UV set 0, and materials 0 for the top, 1 for walls and 2 for floor or bottom.
typedef struct KerfCaveParts {
  // Set this to the struct's size.
  uint32_t struct_size;
  // Always zero.
  uint32_t reserved;
  // For `KERF_CAVE_PART_TOP`.
  struct KerfMesh top;
  // For `KERF_CAVE_PART_WALLS`.
  struct KerfMesh walls;
  // For `KERF_CAVE_PART_FLOOR`.
  struct KerfMesh floor;
  // For `KERF_CAVE_PART_SOLID`.
  struct KerfMesh solid;
  // For `KERF_CAVE_PART_OUTLINES`.
  struct KerfOutlines outlines;
} KerfCaveParts;

// What a map's samples mean.
typedef uint32_t KerfMapKind;

// How to make a cave. The sample in column `c` and row `r` lies on the top, at
// `origin + c * column_step + r * row_step`; the cave ends at the outermost samples.
typedef struct KerfCaveDesc {
  // Set by `kerf_cave_desc_init`.
  uint32_t struct_size;
  // Default `KERF_MAP_KIND_CELLS`.
  KerfMapKind kind;
  // The map, in any format. It has 2 to 2^21 columns, and 2 to 2^21 rows.
  struct KerfGrid samples;
  // For `KERF_MAP_KIND_VALUES`. Default 0.5.
  float threshold;
  // Default zero.
  float origin[3];
  // Default +X.
  float column_step[3];
  // Default +Z.
  float row_step[3];
  // Points to the side of the map's plane that the top faces. Default +Y.
  float up[3];
  // How far the walls hang below the top; above zero. Default 2.
  float wall_height;
  // Texture repeats in a unit of length. Default 1.
  float uv_scale;
  // 1 to blend the walls' normals where they meet. Default 0: each wall is flat.
  uint32_t smooth_walls;
  // Squares along a chunk's side. Default 0: the whole map is chunk 0, and its walls' UVs run
  // along them. Otherwise the UVs come from position alone.
  uint32_t chunk_size;
  // The meshes read back in this winding. Default standard.
  KerfWinding winding;
} KerfCaveDesc;

// How to generate a map. Sizes are in cells.
typedef struct KerfMapGeneratorDesc {
  // Set by `kerf_map_generator_desc_init`.
  uint32_t struct_size;
  // Cells in a row, from 2 to 2^21.
  uint32_t columns;
  // Rows of cells, from 2 to 2^21.
  uint32_t rows;
  // The chance that a cell starts as rock, from 0 to 1. Default 0.48.
  float fill;
  // Picks the map. Default 0.
  uint64_t seed;
  // Passes, at most 64, in which each cell follows the majority of the nine around it.
  // Default 5.
  uint32_t smoothing;
  // The width of the frame that is always rock. Default 1.
  uint32_t border;
  // Smaller rooms are filled, except the largest. Default 16.
  uint32_t min_room;
  // Smaller pillars of rock are removed. Default 8.
  uint32_t min_pillar;
  // 1 to dig passages that join all rooms into one. Default 1.
  uint32_t join_rooms;
  // Cells cleared to each side of a passage's middle, at most 64. Default 1.
  uint32_t passage_radius;
} KerfMapGeneratorDesc;

// The immutable colliders of a scene. Meshes and hulls taken from it outlive it.
typedef struct KerfLevel {
  // Opaque; zero is null.
  uint64_t id;
} KerfLevel;

// How much of a node's transform is baked into its shape. A mirror always is, so every shape
// faces out and no collider's transform mirrors.
typedef uint32_t KerfLevelForm;

// A direction along one of the host's axes.
typedef uint32_t KerfAxis;

// How a scene's axes, unit and winding become the host's.
typedef struct KerfSpace {
  // The length of the scene's unit in the host's. From 1e-12 to 1e12.
  double scale;
  // Where the scene's X, Y and Z point, each along a different axis.
  KerfAxis axes[3];
  // The winding in which the meshes are read back.
  KerfWinding winding;
} KerfSpace;

// What the marks in nodes' names mean: Unreal's, such as `UCX_` and `_LOD1`, and Godot's, such as
// `-col`, `-convcolonly` and `-noimp`.
typedef uint32_t KerfMarks;

// How nodes become colliders. Lengths are in the host's world.
typedef struct KerfLevelDesc {
  // Set by `kerf_level_desc_init`.
  uint32_t struct_size;
  // Default `KERF_LEVEL_FORM_WORLD`.
  KerfLevelForm form;
  // Default `KERF_SPACE_PRESET_SOURCE`; see `kerf_space_set_preset`.
  struct KerfSpace space;
  // Default `KERF_MARKS_HONOR`.
  KerfMarks marks;
  // 1 gives each node without a mark its convex hull; or, merged, all nodes one. Default 0.
  uint32_t convex;
  // Caps on hulls. Default none.
  struct KerfHullCaps hull_caps;
  // With `convex`, a number above 1 decomposes the node into at most that many hulls, a
  // collider each. Default 1.
  uint32_t max_hulls;
  // As `max_error` in `KerfDecomposeDesc`.
  float max_hull_error;
  // 1 joins the vertices of a shape that lie within `weld_distance`. Default 0.
  uint32_t weld;
  // Default 0, which joins vertices at equal positions.
  float weld_distance;
  // 1 drops triangles without area. Default 0.
  uint32_t drop_degenerate;
  // If above zero, vertices are removed while the old surface and the new stay within this
  // distance of each other. Default 0.
  float simplify_error;
  // Must be zero.
  uint32_t reserved;
  // Patterns in UTF-8, one a line, where `*` stands for any text and `?` for one character.
  // If there are any, only nodes whose name or an ancestor's matches give colliders.
  // Default null.
  const char *include;
  // Patterns for nodes that give no collider, nor do those below them. Default null.
  const char *exclude;
} KerfLevelDesc;

// One node of the host's own scene.
typedef struct KerfLevelNode {
  // From its own space to its parent's. This one may flatten.
  struct KerfTransform transform;
  // Its geometry, or a null handle. The level does not keep it alive.
  struct KerfMesh mesh;
  // Its parent's place in the array, earlier or later; or `KERF_NO_NODE`.
  uint32_t parent;
  // Must be zero.
  uint32_t reserved;
  // In UTF-8, for filters and marks. It may be null.
  const char *name;
} KerfLevelNode;

// A well-known space.
typedef uint32_t KerfSpacePreset;

// A level's counts.
typedef struct KerfLevelInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // One for each instance of each chosen node that has triangles, and for each shell of a
  // `UCX_` node. They are in the nodes' order, each parent before its children.
  uint32_t collider_count;
  // The distinct shapes that the colliders use.
  uint32_t shape_count;
  // The file's materials, which the shapes' sections refer to.
  uint32_t material_count;
  // Triangles in the world: a shared shape counts once for each collider.
  uint64_t triangle_count;
  // Primitives of points or lines, which give no collider.
  uint64_t skipped_primitive_count;
} KerfLevelInfo;

// One collider of a level: a shape at a place in the world.
typedef struct KerfLevelColliderInfo {
  // Set this to the struct's size.
  uint32_t struct_size;
  // For `kerf_level_get_shape`.
  uint32_t shape;
  // Its node's number in the file or the host's array; `KERF_NO_NODE` if it is merged.
  uint32_t node;
  // Which of its node's `EXT_mesh_gpu_instancing` instances it is.
  uint32_t instance;
  // 1 if its name marks the node as one that is not drawn.
  uint32_t is_collision_only;
  // 1 if position, rotation and scale fall short of `transform`. Only in `KERF_LEVEL_FORM_SHARED`.
  uint32_t is_sheared;
  // Where the shape stands. Its translation is the position.
  struct KerfTransform transform;
  // The transform's rotation, as a unit quaternion: x, y, z, w.
  double rotation[4];
  // The transform's scale, which applies first. Always 1 except in `KERF_LEVEL_FORM_SHARED`.
  double scale[3];
} KerfLevelColliderInfo;

// What to draw, as bits. An object gives no lines of a kind that it lacks.
typedef uint32_t KerfDebugKinds;

// A line to draw.
typedef struct KerfDebugLine {
  // Where it starts.
  double start[3];
  // Where it ends.
  double end[3];
  // The one bit of what it shows.
  KerfDebugKinds kind;
  // Red, green and blue in sRGB, and alpha.
  uint8_t color[4];
} KerfDebugLine;

// The part that a triangle plays in what its mesh encloses.
typedef uint32_t KerfRole;

// The call did its work.
#define KERF_STATUS_OK 0

// A value breaks a documented rule: a NaN, an index out of range, an unknown constant.
#define KERF_STATUS_INVALID_ARGUMENT 1

// A required pointer is null.
#define KERF_STATUS_NULL_POINTER 2

// A handle is zero.
#define KERF_STATUS_NULL_HANDLE 3

// A handle's object was destroyed, or never existed.
#define KERF_STATUS_STALE_HANDLE 4

// A handle belongs to another kind of object.
#define KERF_STATUS_WRONG_HANDLE_KIND 5

// A stream, buffer or array holds fewer elements than are needed.
#define KERF_STATUS_BUFFER_TOO_SMALL 6

// The input is past one of the context's limits.
#define KERF_STATUS_LIMIT_EXCEEDED 7

// The allocator refused.
#define KERF_STATUS_OUT_OF_MEMORY 8

// An edit came from within a batch that holds the object, on the thread that made that call.
#define KERF_STATUS_BUSY 9

// A file is damaged or is not of its format.
#define KERF_STATUS_BAD_FILE 10

// A file could not be read or written.
#define KERF_STATUS_IO 11

// This build or this CPU cannot do what was asked.
#define KERF_STATUS_UNSUPPORTED 12

// A fault in Kerf was caught. Please report its message.
#define KERF_STATUS_INTERNAL 13

// An earlier fault left the object half edited. It can only be destroyed.
#define KERF_STATUS_INTERRUPTED 14

// The host's progress hook asked to stop.
#define KERF_STATUS_CANCELLED 15

// The fastest that the CPU has. This is the default.
#define KERF_SIMD_BEST 0

// Plain arithmetic.
#define KERF_SIMD_SCALAR 1

// The x86-64 baseline.
#define KERF_SIMD_SSE2 2

// x86-64 from about 2013 on.
#define KERF_SIMD_AVX2 3

// The arm64 baseline.
#define KERF_SIMD_NEON 4

// WebAssembly's 128-bit vectors.
#define KERF_SIMD_WASM128 5

// The side that the normal points to.
#define KERF_SIDE_FRONT 1

// The other side.
#define KERF_SIDE_BACK 2

// Both sides.
#define KERF_SIDE_BOTH 3

// `cross(b - a, c - a)` points out: glTF, OBJ, OpenGL and Unity.
#define KERF_WINDING_STANDARD 0

// `cross(c - a, b - a)` points out: Unreal.
#define KERF_WINDING_REVERSED 1

// `center` and `radius`.
#define KERF_SHAPE_KIND_SPHERE 0

// `center` and `half_extents`; in a shape, `rotation` too.
#define KERF_SHAPE_KIND_BOX 1

// `ends`, with `radius` in a shape and `end_radii` in a collider.
#define KERF_SHAPE_KIND_CAPSULE 2

// `plane`.
#define KERF_SHAPE_KIND_PLANE 3

// `hull`.
#define KERF_SHAPE_KIND_HULL 4

// `mesh_tree` in a shape, and `mesh` in a collider.
#define KERF_SHAPE_KIND_MESH 5

// `terrain`.
#define KERF_SHAPE_KIND_TERRAIN 6

// `float`.
#define KERF_FORMAT_F32 0

// `double`. Kerf keeps it as a `float`.
#define KERF_FORMAT_F64 1

// IEEE half precision.
#define KERF_FORMAT_F16 2

// `uint8_t`.
#define KERF_FORMAT_U8 3

// `int8_t`.
#define KERF_FORMAT_I8 4

// `uint16_t`.
#define KERF_FORMAT_U16 5

// `int16_t`.
#define KERF_FORMAT_I16 6

// `uint32_t`.
#define KERF_FORMAT_U32 7

// `int32_t`.
#define KERF_FORMAT_I32 8

// `uint8_t` standing for 0 to 1.
#define KERF_FORMAT_UNORM8 9

// `int8_t` standing for -1 to 1.
#define KERF_FORMAT_SNORM8 10

// `uint16_t` standing for 0 to 1.
#define KERF_FORMAT_UNORM16 11

// `int16_t` standing for -1 to 1.
#define KERF_FORMAT_SNORM16 12

// Four `KERF_FORMAT_UNORM8` in the order blue, green, red, alpha, as in Unreal's `FColor`.
#define KERF_FORMAT_BGRA8 13

// Three components. Every mesh has it.
#define KERF_ATTRIBUTE_POSITION 0

// Three components, blended to unit length.
#define KERF_ATTRIBUTE_NORMAL 1

// Three components blended to unit length, and optionally the bitangent's sign.
#define KERF_ATTRIBUTE_TANGENT 2

// Three or four components.
#define KERF_ATTRIBUTE_COLOR 3

// Sets 0 to 7, of one to four components.
#define KERF_ATTRIBUTE_UV 4

// One to eight joint numbers, below 2^24. They are merged, never averaged.
#define KERF_ATTRIBUTE_JOINTS 5

// A weight for each of the joints.
#define KERF_ATTRIBUTE_WEIGHTS 6

// Sets 0 to 7, of one to four components that blend linearly.
#define KERF_ATTRIBUTE_CUSTOM 7

// Sets 0 to 7, of one to four integers that a new vertex takes from the nearer old one.
#define KERF_ATTRIBUTE_LABEL 8

// What a morph target adds to the position: three components. Sets 0 to 1023 are the targets.
#define KERF_ATTRIBUTE_MORPH_POSITION 9

// What a morph target adds to the normal. It is zero on caps.
#define KERF_ATTRIBUTE_MORPH_NORMAL 10

// What a morph target adds to the tangent. It is zero on caps.
#define KERF_ATTRIBUTE_MORPH_TANGENT 11

// Kerf decides for each shell whether it is a solid or a sheet.
#define KERF_SECTION_KIND_AUTO 0

// Each shell that has one of them is a solid, unless it is flat.
#define KERF_SECTION_KIND_SOLID 1

// They are sheets, even where they are closed.
#define KERF_SECTION_KIND_SHEET 2

// It bounds a solid, which cuts cap.
#define KERF_ROLE_SOLID 0

// It bounds a solid, but faces into it.
#define KERF_ROLE_TURNED 1

// It bounds nothing: a leaf, a banner or a cape.
#define KERF_ROLE_SHEET 2

// It lies on another triangle, which counts for both.
#define KERF_ROLE_DOUBLED 3

// The descriptor's `hull`.
#define KERF_TOOL_HULL 0

// That cube.
#define KERF_TOOL_BOX 1

// A cylinder.
#define KERF_TOOL_CYLINDER 2

// A cone with its tip at the top.
#define KERF_TOOL_CONE 3

// A sphere.
#define KERF_TOOL_SPHERE 4

// Nowhere: the cut stays open.
#define KERF_CAP_MODE_NONE 0

// Into the cap section of `cap_material`, which is added after the others if there is none.
#define KERF_CAP_MODE_MATERIAL 1

// Into the section at index `cap_section`.
#define KERF_CAP_MODE_SECTION 2

// Each side is one piece.
#define KERF_ISLANDS_NONE 0

// Shells that touch or overlap stay together, so a cake keeps its candles.
#define KERF_ISLANDS_TOUCHING 1

// Triangles stay together only if they connect through shared positions.
#define KERF_ISLANDS_CONNECTED 2

// Cells that are about as wide every way.
#define KERF_PATTERN_STONE 0

// Radial and ring cracks about the impact, straight through the pane.
#define KERF_PATTERN_GLASS 1

// Long splinters along `direction`.
#define KERF_PATTERN_WOOD 2

// Bricks in staggered courses, which are stacked along `direction`.
#define KERF_PATTERN_BRICK 3

// A part, after its node.
#define KERF_NAME_OF_PART 0

// A joint.
#define KERF_NAME_OF_JOINT 1

// One of a file's materials.
#define KERF_NAME_OF_MATERIAL 2

// That of the pose in which the file was saved, as `KerfPoseDesc` takes it.
#define KERF_JOINT_MATRIX_REST 0

// From the compound's space to the joint's own, in the bind pose.
#define KERF_JOINT_MATRIX_INVERSE_BIND 1

// It met nothing.
#define KERF_RAY_RESULT_MISS 0

// It met a surface.
#define KERF_RAY_RESULT_HIT 1

// In a batch, it broke a rule of `KerfRay`. Casting it alone gives the message.
#define KERF_RAY_RESULT_BAD_RAY 2

// Near 0, far 1.
#define KERF_DEPTH_ZERO_TO_ONE 0

// Near -1, far 1.
#define KERF_DEPTH_MINUS_ONE_TO_ONE 1

// Reversed: near 1, far 0.
#define KERF_DEPTH_ONE_TO_ZERO 2

// Reversed: near 1, far -1.
#define KERF_DEPTH_ONE_TO_MINUS_ONE 3

// Y runs down.
#define KERF_SCREEN_ORIGIN_TOP_LEFT 0

// Y runs up. Also right for Vulkan, where both pixels and clip space have Y down.
#define KERF_SCREEN_ORIGIN_BOTTOM_LEFT 1

// Depth 0 to 1, top left, row vectors, row-major.
#define KERF_CAMERA_PRESET_DIRECT3D 0

// Depth -1 to 1, bottom left, column vectors, column-major.
#define KERF_CAMERA_PRESET_OPENGL 1

// As OpenGL: `worldToCameraMatrix` and `projectionMatrix` as scripts see them.
#define KERF_CAMERA_PRESET_UNITY 2

// Depth 1 to 0, top left, row vectors, row-major.
#define KERF_CAMERA_PRESET_UNREAL 3

// From (x, z) to (x + 1, z + 1), as in Unity and Unreal.
#define KERF_DIAGONAL_MAIN 0

// From (x + 1, z) to (x, z + 1).
#define KERF_DIAGONAL_ANTI 1

// Any part of its shape.
#define KERF_SELECT_MODE_TOUCHING 0

// All of its shape.
#define KERF_SELECT_MODE_ENCLOSED 1

// The origin of its transform.
#define KERF_SELECT_MODE_ORIGIN 2

// Shirting, 150 g a square metre.
#define KERF_FABRIC_COTTON 0

// Light, limp and slippery, 60 g.
#define KERF_FABRIC_SILK 1

// Heavy twill, 400 g.
#define KERF_FABRIC_DENIM 2

// Garment leather, 900 g.
#define KERF_FABRIC_LEATHER 3

// Not at all.
#define KERF_BENDING_NONE 0

// By a spring across each edge. The cheapest, but too soft in gentle curves.
#define KERF_BENDING_DISTANCE 1

// Linearly in the positions. Its rest shape is always flat.
#define KERF_BENDING_ISOMETRIC 2

// By the angle at each edge, which keeps pleats and collars.
#define KERF_BENDING_DIHEDRAL 3

// A factor on the density, from 1e-6 to 1e6. It starts at 1.
#define KERF_PAINT_MASS 0

// A factor on the stiffness against stretch. It starts at 1.
#define KERF_PAINT_STRETCH 1

// A factor on the stiffness against bending. It starts at 1.
#define KERF_PAINT_BEND 2

// How far a particle may stray from its skinned position, in the mesh's unit. At zero it rides
// the skin and anchors tethers. It starts without a limit, which is `FLT_MAX`.
#define KERF_PAINT_MAX_DISTANCE 3

// How far a particle may sink behind its skinned position, against the normal, in the mesh's
// unit. It starts without a limit, which is `FLT_MAX`.
#define KERF_PAINT_BACKSTOP 4

// A spring towards the skinned position, by its frequency in hertz. It starts at 0.
#define KERF_PAINT_SPRING 5

// For each particle, three components: where it is.
#define KERF_CLOTH_DATA_POSITIONS 0

// For each particle, three components: its velocity within the cloth's space, in the mesh's
// units a second.
#define KERF_CLOTH_DATA_VELOCITIES 1

// For each particle, its mass in kilograms; zero if it has no triangle.
#define KERF_CLOTH_DATA_MASSES 2

// For each particle, an integer: 1 if it is pinned, else 0.
#define KERF_CLOTH_DATA_PINNED 3

// For each render vertex, its particle.
#define KERF_CLOTH_DATA_VERTEX_PARTICLES 4

// For each render vertex, the vertex of the original mesh whose other attributes it has.
#define KERF_CLOTH_DATA_VERTEX_ORIGINS 5

// For each triangle, its number in the original mesh.
#define KERF_CLOTH_DATA_TRIANGLE_ORIGINS 6

// For each stitch, two components: its particles.
#define KERF_CLOTH_DATA_STITCHES 7

// Particles, with all their triangles.
#define KERF_CLOTH_ELEMENT_PARTICLE 0

// Edges, each given as two particles, with the triangles on them.
#define KERF_CLOTH_ELEMENT_EDGE 1

// Triangles.
#define KERF_CLOTH_ELEMENT_TRIANGLE 2

// All the stitches at the given particles.
#define KERF_CLOTH_ELEMENT_STITCH 3

// Capsules on the bones.
#define KERF_BODY_COLLISION_CAPSULES 0

// The body's whole skinned mesh.
#define KERF_BODY_COLLISION_MESH 1

// Nothing.
#define KERF_BODY_COLLISION_NONE 2

// None: hair, tails and ropes.
#define KERF_CHAIN_LINKS_NONE 0

// Each to the next: a cape.
#define KERF_CHAIN_LINKS_ROW 1

// The last to the first too: a skirt.
#define KERF_CHAIN_LINKS_RING 2

// The upper face of the rock.
#define KERF_CAVE_PART_TOP 1

// The walls, facing the open space and out of the map. There are none between chunks.
#define KERF_CAVE_PART_WALLS 2

// The open space at the foot of the walls, facing up.
#define KERF_CAVE_PART_FLOOR 4

// Top, walls and bottom as one closed mesh. It has walls toward the next chunks too.
#define KERF_CAVE_PART_SOLID 8

// The outlines of the top, which need not be built. Their vertex numbers are the top's, and
// hold for the solid too.
#define KERF_CAVE_PART_OUTLINES 16

// Zero is open and all else is rock. Walls pass midway between samples, and rock that touches at
// a corner is joined.
#define KERF_MAP_KIND_CELLS 0

// Rock at or above the threshold. Walls pass where the interpolated values meet it, and rock that
// touches at a corner is joined if the mean of the four samples there is rock.
#define KERF_MAP_KIND_VALUES 1

// Along X.
#define KERF_AXIS_X 0

// Along Y.
#define KERF_AXIS_Y 1

// Along Z.
#define KERF_AXIS_Z 2

// Against X.
#define KERF_AXIS_NEGATIVE_X 3

// Against Y.
#define KERF_AXIS_NEGATIVE_Y 4

// Against Z.
#define KERF_AXIS_NEGATIVE_Z 5

// The scene's own: nothing changes.
#define KERF_SPACE_PRESET_SOURCE 0

// glTF's (x, y, z) becomes (-x, y, z), in metres.
#define KERF_SPACE_PRESET_UNITY 1

// glTF's (x, y, z) becomes (x, z, y), in centimetres and with `KERF_WINDING_REVERSED`.
#define KERF_SPACE_PRESET_UNREAL 2

// All of it: shapes are in world space.
#define KERF_LEVEL_FORM_WORLD 0

// Scale and shear, for physics without scale. Nodes of one mesh and one scale share a shape.
#define KERF_LEVEL_FORM_RIGID 1

// Nothing, unless it flattens. Nodes of one mesh share a shape.
#define KERF_LEVEL_FORM_SHARED 2

// All of it, into one collider for the whole scene.
#define KERF_LEVEL_FORM_MERGED 3

// A marked node gives the shape that its mark asks for, and a collision-only node replaces the
// node that it is named after. Other nodes give their own shape.
#define KERF_MARKS_HONOR 0

// The same, but nodes without a mark give nothing.
#define KERF_MARKS_REQUIRE 1

// They mean nothing.
#define KERF_MARKS_IGNORE 2

// The edges of convex hulls, in cyan.
#define KERF_DEBUG_KINDS_HULLS 1

// The normals where cloth touches a collider or itself, in magenta.
#define KERF_DEBUG_KINDS_CONTACTS 2

// Two lines from each bond to its members' centres, from green to red as its load goes to 1.
#define KERF_DEBUG_KINDS_BONDS 4

// A cloth's colliders, in orange. Of meshes, terrains and planes only what is near the cloth.
#define KERF_DEBUG_KINDS_COLLIDERS 8

// From each free particle to the pins that it is tethered to, in blue.
#define KERF_DEBUG_KINDS_TETHERS 16

// All of them.
#define KERF_DEBUG_KINDS_ALL 31

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The message of this thread's latest failure: one line of UTF-8, empty before the first.
// Never null. Kerf owns it, and the thread's next failure overwrites it.
const char *kerf_last_error(void);

// The library's version. It serves this header if it is at least `KERF_VERSION`.
uint32_t kerf_version(void);

// Makes all of Kerf's memory come from the host. Call it once, before the first context. The
// hooks must serve any thread until the process ends, and must not call Kerf. `free` gets only
// blocks that `allocate` gave. `user` may be null.
//
// A build for Rust hosts returns `KERF_STATUS_UNSUPPORTED`: those keep their global allocator.
KerfStatus kerf_allocator_set(KerfAllocate allocate, KerfFree free, void *user);

// The instructions in use; never `KERF_SIMD_BEST`.
KerfSimd kerf_simd_get(void);

// Makes the whole process use other instructions, to compare paths or to rule one out.
// A set that the CPU lacks gets `KERF_STATUS_UNSUPPORTED`.
KerfStatus kerf_simd_set(KerfSimd simd);

// A zone's name in ASCII, such as "Kerf slice", which lives as long as the process. Zones are
// numbered from 0, and past the last this is null. Names and numbers may differ between releases.
const char *kerf_zone_name(uint32_t zone);

// Reports the stages of all calls in the process to a profiler. With both hooks null, the
// default, a zone costs one test of a flag. Zones nest, and none is open across a parallel-for, so
// each ends on the thread where it began. A call in progress may still use the hooks that this
// replaces. The hooks must serve any thread, and must not call Kerf. `user` may be null.
KerfStatus kerf_profiler_set(KerfZoneBegin begin, KerfZoneEnd end, void *user);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_context_desc_init(struct KerfContextDesc *desc, uint32_t size);

// Creates a context. `desc` may be null, for the defaults.
KerfStatus kerf_context_create(const struct KerfContextDesc *desc, struct KerfContext *context);

// Destroys a context and every object in it. Calls in progress on other threads end safely.
KerfStatus kerf_context_destroy(struct KerfContext context);

// Reports what a context holds, for budgets and for finding leaked handles.
KerfStatus kerf_context_get_info(struct KerfContext context, struct KerfContextInfo *info);

// Gives the mass properties of the same shape under a transform, which may even flatten it. The
// area is exact only where the scale is even. `result` may be `mass`.
KerfStatus kerf_mass_transform(const struct KerfMassInfo *mass,
                               const struct KerfTransform *transform,
                               struct KerfMassInfo *result);

// Gives the mass properties of two shapes as one body. `result` may be either.
KerfStatus kerf_mass_add(const struct KerfMassInfo *first,
                         const struct KerfMassInfo *second,
                         struct KerfMassInfo *result);

// Gives the inertia as physics engines take it: three `moments`, and as `rotation` the four
// numbers x, y, z and w of the quaternion that takes X, Y and Z to their axes.
KerfStatus kerf_mass_get_principal_axes(const struct KerfMassInfo *mass,
                                        double *moments,
                                        double *rotation);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_level_file_desc_init(struct KerfLevelFileDesc *desc, uint32_t size);

// Destroys a mesh.
KerfStatus kerf_mesh_destroy(struct KerfMesh mesh);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_mesh_desc_init(struct KerfMeshDesc *desc, uint32_t size);

// Creates a mesh from a copy of the host's data. Vertices keep their order.
KerfStatus kerf_mesh_create(struct KerfContext context,
                            const struct KerfMeshDesc *desc,
                            struct KerfMesh *mesh);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_pose_desc_init(struct KerfPoseDesc *desc, uint32_t size);

// Makes a copy of a mesh that is frozen in a pose, to cut, fracture or pick as a rigid one. It
// has the same attributes, with normals and tangents turned.
KerfStatus kerf_mesh_create_posed(struct KerfMesh mesh,
                                  const struct KerfPoseDesc *pose,
                                  struct KerfMesh *posed);

// As `kerf_mesh_read_vertices`, with positions, normals and tangents in a pose. A pose that
// mirrors turns the triangles over, as it does on a GPU. It allocates only in the first call on a
// mesh, and never on one from `kerf_compound_create_mesh`.
KerfStatus kerf_mesh_read_posed_vertices(struct KerfMesh mesh,
                                         const struct KerfPoseDesc *pose,
                                         const struct KerfVertexBuffer *buffers,
                                         uint32_t buffer_count);

// Lists the joints that a mesh uses, ascending.
KerfStatus kerf_mesh_get_joints(struct KerfMesh mesh,
                                struct KerfJointWeight *joints,
                                uint32_t capacity,
                                uint32_t stride,
                                uint32_t *count);

// Reports a mesh's counts and bounds.
KerfStatus kerf_mesh_get_info(struct KerfMesh mesh, struct KerfMeshInfo *info);

// Reports shells and faulty edges. The first call on a mesh welds it and allocates.
KerfStatus kerf_mesh_get_topology(struct KerfMesh mesh, struct KerfTopologyInfo *info);

// Reports volume, area, centre of mass and inertia, of an open mesh too. A sheet counts as its
// area times the mesh's `sheet_thickness`. If there is any triangle the volume is positive, the
// inertia is that of a real body, and the centre lies within the bounds. The first call on a
// mesh may decide what is solid, and allocate.
KerfStatus kerf_mesh_get_mass(struct KerfMesh mesh, struct KerfMassInfo *info);

// Lists a mesh's attributes, position first.
KerfStatus kerf_mesh_get_attributes(struct KerfMesh mesh,
                                    struct KerfVertexAttribute *attributes,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count);

// Lists a mesh's sections. They follow each other and cover all its indices.
KerfStatus kerf_mesh_get_sections(struct KerfMesh mesh,
                                  struct KerfSection *sections,
                                  uint32_t capacity,
                                  uint32_t stride,
                                  uint32_t *count);

// Copies attributes into the host's vertices, converting their formats. Each buffer needs room
// for `vertex_count` elements.
KerfStatus kerf_mesh_read_vertices(struct KerfMesh mesh,
                                   const struct KerfVertexBuffer *buffers,
                                   uint32_t buffer_count);

// Copies a mesh's indices, in its own winding. `indices` needs room for `index_count` elements
// of one integer component, wide enough to number every vertex.
KerfStatus kerf_mesh_read_indices(struct KerfMesh mesh, const struct KerfBuffer *indices);

// Copies, for each vertex, the number of the first vertex at the same position. `ids` is as
// for indices, with room for `vertex_count`. The first call on a mesh welds it and allocates.
KerfStatus kerf_mesh_read_weld_ids(struct KerfMesh mesh, const struct KerfBuffer *ids);

// Reports which shells are solids and which are sheets. That is decided once for a mesh, by the
// first call that needs it, and pieces inherit it. Call this on a worker after loading to spare
// the first cut that work; no result changes by it. It allocates.
KerfStatus kerf_mesh_get_solidity(struct KerfMesh mesh, struct KerfSolidityInfo *info);

// Copies each triangle's `KerfRole`. `roles` needs room for a third of `index_count` elements of
// one integer component. It decides what is solid unless that is done, and allocates.
KerfStatus kerf_mesh_read_roles(struct KerfMesh mesh, const struct KerfBuffer *roles);

// Destroys a hull.
KerfStatus kerf_hull_destroy(struct KerfHull hull);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_hull_desc_init(struct KerfHullDesc *desc, uint32_t size);

// Creates a hull. From points or a mesh, its vertices are some of those given, bit for bit,
// unless a cap or an inset applies or they are thickened.
KerfStatus kerf_hull_create(struct KerfContext context,
                            const struct KerfHullDesc *desc,
                            struct KerfHull *hull);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_decompose_desc_init(struct KerfDecomposeDesc *desc, uint32_t size);

// Covers a mesh, open or closed, with convex hulls in its context, the largest first. It takes
// milliseconds, so it belongs in an editor or on a worker.
//
// `hulls` needs room for `max_hulls`; if it is null or short, `count` gets that number and no
// work is done. `error`, which may be null, gets the share of the hulls' volume that the mesh
// does not fill. That is above `max_error` if `max_hulls` or the caps did not allow less.
KerfStatus kerf_mesh_decompose(struct KerfMesh mesh,
                               const struct KerfDecomposeDesc *desc,
                               struct KerfHull *hulls,
                               uint32_t capacity,
                               uint32_t *count,
                               float *error);

// Lists points on a simple shape, to build its hull from: 8 for a box, and else 74. Each is
// three numbers, and `capacity` and `count` are in points.
KerfStatus kerf_primitive_get_points(const struct KerfPrimitive *primitive,
                                     float *points,
                                     uint32_t capacity,
                                     uint32_t stride,
                                     uint32_t *count);

// Reports a hull's counts and bounds.
KerfStatus kerf_hull_get_info(struct KerfHull hull, struct KerfHullInfo *info);

// Reports volume, area, centre of mass and inertia.
KerfStatus kerf_hull_get_mass(struct KerfHull hull, struct KerfMassInfo *info);

// Gives how far `point`, of three numbers, lies in front of the face that it is farthest in front
// of: negative inside, and less than the true distance beside an edge or a corner.
KerfStatus kerf_hull_estimate_distance(struct KerfHull hull, const double *point, double *distance);

// Lists a hull's polygons with their planes.
KerfStatus kerf_hull_get_faces(struct KerfHull hull,
                               struct KerfHullFace *faces,
                               uint32_t capacity,
                               uint32_t stride,
                               uint32_t *count);

// Copies a hull's vertices. `vertices` needs room for `vertex_count` elements of three
// components.
KerfStatus kerf_hull_read_vertices(struct KerfHull hull, const struct KerfBuffer *vertices);

// Copies a hull's triangles. `indices` needs room for `index_count` elements of one integer
// component, wide enough to number every vertex.
KerfStatus kerf_hull_read_indices(struct KerfHull hull,
                                  KerfWinding winding,
                                  const struct KerfBuffer *indices);

// Copies the corners of a hull's polygons, one polygon after another. `indices` is as for
// `kerf_hull_read_indices`, with room for `face_index_count`.
KerfStatus kerf_hull_read_face_indices(struct KerfHull hull,
                                       KerfWinding winding,
                                       const struct KerfBuffer *indices);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_hull_split_desc_init(struct KerfHullSplitDesc *desc, uint32_t size);

// Splits `count` hulls by one plane. `front[i]` and `back[i]` get new handles to the parts of
// `hulls[i]`, in its context, or null handles where there is none. Either array may be null to
// discard that side.
//
// Unless a cap or an inset applies, vertices that survive keep their bits, and a hull that the
// plane misses or only touches gets a new handle and is not copied. Halves that are flat or under
// `min_size` are not returned; `dropped`, which may be null, gets their count.
KerfStatus kerf_hull_split(const struct KerfHull *hulls,
                           uint32_t count,
                           const struct KerfHullSplitDesc *desc,
                           struct KerfHull *front,
                           struct KerfHull *back,
                           uint32_t *dropped);

// Creates a blade that has no position yet.
KerfStatus kerf_blade_create(struct KerfContext context, struct KerfBlade *blade);

// Sweeps the edge on to a new position, or starts the stroke there. `hilt` and `tip` are three
// numbers each: in the world if `target` says where the object now stands, or in the object's
// own space if it is null. A stroke may last any number of frames.
KerfStatus kerf_blade_move(struct KerfBlade blade,
                           const double *hilt,
                           const double *tip,
                           const struct KerfTransform *target);

// Forgets the stroke. Do so after a cut, and when a swing ends.
KerfStatus kerf_blade_reset(struct KerfBlade blade);

// Reports how far the stroke has come.
KerfStatus kerf_blade_get_info(struct KerfBlade blade, struct KerfBladeInfo *info);

// Destroys a blade.
KerfStatus kerf_blade_destroy(struct KerfBlade blade);

// Cuts a mesh, and the hulls in `desc`, by a plane or a blade. The mesh is left as it is; the
// result holds the pieces, in the mesh's context and in its own space.
//
// Solids are capped, open or not, and sheets are not. A closed mesh gives closed pieces.
// A plane that misses the mesh or only touches it gives a
// result that says on which side the mesh lies and holds no piece. A blade that has passed
// through nothing gives no piece either.
KerfStatus kerf_mesh_slice(struct KerfMesh mesh,
                           const struct KerfSliceDesc *desc,
                           struct KerfCut *cut);

// Divides a mesh, and the hulls in `desc`, into the pieces that would fall apart, without cutting
// it. `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`, and `plane`, `blade` and `keep` are not
// used. `desc` may be null for the defaults.
KerfStatus kerf_mesh_split_islands(struct KerfMesh mesh,
                                   const struct KerfSliceDesc *desc,
                                   struct KerfCut *cut);

// Makes `count` cuts as `kerf_mesh_slice` does, through the parallel-for of the first mesh's
// context. `descs` lie `desc_stride` bytes apart; zero means their `struct_size`. If one cut
// fails, none is made, and the message names the first that did.
KerfStatus kerf_mesh_slice_batch(const struct KerfMesh *meshes,
                                 const struct KerfSliceDesc *descs,
                                 uint32_t count,
                                 uint32_t desc_stride,
                                 struct KerfCut *cuts);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_carve_desc_init(struct KerfCarveDesc *desc, uint32_t size);

// Takes a convex tool out of a mesh and its colliders. The mesh is left as it is. The result has
// the islands that are left, largest first and on `KERF_SIDE_FRONT`, and on request those that were
// removed, on `KERF_SIDE_BACK`. A closed mesh gives closed pieces. The cut's own `side` is the
// front if the tool missed or only touched the mesh, and the back if it took all of it.
KerfStatus kerf_mesh_carve(struct KerfMesh mesh,
                           const struct KerfCarveDesc *desc,
                           struct KerfCut *cut);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_slice_desc_init(struct KerfSliceDesc *desc, uint32_t size);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_fracture_desc_init(struct KerfFractureDesc *desc, uint32_t size);

// Breaks a mesh into the Voronoi cells of some points. The mesh is left as it is. The result
// has a piece for each island in each cell, in the order of the points, and the contacts
// between them; it has no loops. A closed mesh gives closed pieces, which can be broken again.
// A large fracture runs through the context's parallel-for, with the same result.
//
// With `local`, the islands that stay come first, largest first, with `KERF_CELL_UNBROKEN`. If
// the hit breaks nothing, there are no pieces and the cut's `side` is the front.
KerfStatus kerf_mesh_fracture(struct KerfMesh mesh,
                              const struct KerfFractureDesc *desc,
                              struct KerfCut *cut);

// Lists the cut's loops: the closed ones, then the open ones.
KerfStatus kerf_cut_get_loops(struct KerfCut cut,
                              struct KerfCutLoop *loops,
                              uint32_t capacity,
                              uint32_t stride,
                              uint32_t *count);

// Copies the points of all the loops, in the mesh's own space. `points` needs room for
// `loop_point_count` elements of three components.
KerfStatus kerf_cut_read_loop_points(struct KerfCut cut, const struct KerfBuffer *points);

// Lists the lines along which a blade has broken the surface without passing right through, for
// decals and blood. A cut with no piece has them too.
KerfStatus kerf_cut_get_wounds(struct KerfCut cut,
                               struct KerfCutLoop *wounds,
                               uint32_t capacity,
                               uint32_t stride,
                               uint32_t *count);

// Copies the points of all the wounds, in the mesh's own space. `points` needs room for
// `wound_point_count` elements of three components.
KerfStatus kerf_cut_read_wound_points(struct KerfCut cut, const struct KerfBuffer *points);

// Reports a cut's counts.
KerfStatus kerf_cut_get_info(struct KerfCut cut, struct KerfCutInfo *info);

// Reports on one piece.
KerfStatus kerf_cut_get_piece_info(struct KerfCut cut, uint32_t piece, struct KerfPieceInfo *info);

// Gives a new handle to a piece's mesh, without copying it. The mesh has all the input's
// attributes and sections, in the same order; `kerf_mesh_get_mass` gives its mass. For a piece
// of a compound it is a copy, with all the parts joined.
KerfStatus kerf_cut_get_piece_mesh(struct KerfCut cut, uint32_t piece, struct KerfMesh *mesh);

// Gives a new handle to each of a piece's colliders, without copying them.
KerfStatus kerf_cut_get_piece_hulls(struct KerfCut cut,
                                    uint32_t piece,
                                    struct KerfHull *hulls,
                                    uint32_t capacity,
                                    uint32_t *count);

// Lists the pairs of a fracture's pieces that touch, each once and in ascending order.
KerfStatus kerf_cut_get_contacts(struct KerfCut cut,
                                 struct KerfCutContact *contacts,
                                 uint32_t capacity,
                                 uint32_t stride,
                                 uint32_t *count);

// Lists the planes of the cuts, in the order in which they were made and in the mesh's own space.
// A piece's `side` is a side of its plane.
KerfStatus kerf_cut_get_planes(struct KerfCut cut,
                               struct KerfPlane *planes,
                               uint32_t capacity,
                               uint32_t stride,
                               uint32_t *count);

// Destroys a cut.
KerfStatus kerf_cut_destroy(struct KerfCut cut);

// Destroys a compound.
KerfStatus kerf_compound_destroy(struct KerfCompound compound);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_compound_desc_init(struct KerfCompoundDesc *desc, uint32_t size);

// Creates a compound from copies of meshes of the same context. It decides what is solid, so that
// the first cut need not.
KerfStatus kerf_compound_create(struct KerfContext context,
                                const struct KerfCompoundDesc *desc,
                                struct KerfCompound *compound);

// Creates a compound from a glTF or GLB scene, with a part for each mesh node as it is bound: with
// its attributes, its skin and its morph targets. A rigid mesh below a joint rides that joint.
// Joints are numbered as the skins list them, and targets on through the parts. An OBJ file is one
// part. `desc` adds colliders, a mass and an id, has no parts or parents, and may be null.
KerfStatus kerf_compound_load(struct KerfContext context,
                              const struct KerfLevelFileDesc *file,
                              const struct KerfCompoundDesc *desc,
                              struct KerfCompound *compound);

// Cuts all of a compound and its colliders, as `kerf_mesh_slice` does a mesh. The compound is left
// as it is. `cap_section` counts through the sections of all its parts' meshes.
KerfStatus kerf_compound_slice(struct KerfCompound compound,
                               const struct KerfSliceDesc *desc,
                               struct KerfCut *cut);

// Breaks all of a compound, as `kerf_mesh_fracture` does a mesh. Shards get new colliders. With
// a pose the pieces are frozen in it, and have neither a skeleton nor morph targets.
KerfStatus kerf_compound_fracture(struct KerfCompound compound,
                                  const struct KerfFractureDesc *desc,
                                  struct KerfCut *cut);

// Takes a tool out of all of a compound and its colliders, as `kerf_mesh_carve` does out of a mesh.
// With a pose the pieces are frozen in it, as in a fracture.
KerfStatus kerf_compound_carve(struct KerfCompound compound,
                               const struct KerfCarveDesc *desc,
                               struct KerfCut *cut);

// Divides a compound into the pieces that would fall apart, as `kerf_mesh_split_islands` does a
// mesh. `desc` may be null for the defaults.
KerfStatus kerf_compound_split_islands(struct KerfCompound compound,
                                       const struct KerfSliceDesc *desc,
                                       struct KerfCut *cut);

// Gives a new handle to a piece of a compound's cut, without copying it.
KerfStatus kerf_cut_get_piece_compound(struct KerfCut cut,
                                       uint32_t piece,
                                       struct KerfCompound *compound);

// Reports a compound's counts, id and root.
KerfStatus kerf_compound_get_info(struct KerfCompound compound, struct KerfCompoundInfo *info);

// Lists a compound's sections, part after part. Each part has its own caps.
KerfStatus kerf_compound_get_sections(struct KerfCompound compound,
                                      struct KerfCompoundSection *sections,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

// Makes a mesh to draw of some of a compound's sections: one, those of a part, or all. It has only
// the vertices that they use, in their order. It has their parts' attributes, but for morph
// targets that move none of them, and an attachment has joints and weights.
KerfStatus kerf_compound_create_mesh(struct KerfCompound compound,
                                     uint32_t first_section,
                                     uint32_t section_count,
                                     struct KerfMesh *mesh);

// Lists all the joints of the skeleton, by their numbers.
KerfStatus kerf_compound_get_joints(struct KerfCompound compound,
                                    struct KerfCompoundJoint *joints,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count);

// Lists a matrix for each joint: 16 numbers, with the translation in 12 to 14. `capacity` and
// `count` are in matrices. Each is the identity unless the compound comes from a file.
KerfStatus kerf_compound_get_joint_matrices(struct KerfCompound compound,
                                            KerfJointMatrix which,
                                            float *matrices,
                                            uint32_t capacity,
                                            uint32_t stride,
                                            uint32_t *count);

// Lists a compound's colliders.
KerfStatus kerf_compound_get_colliders(struct KerfCompound compound,
                                       struct KerfCompoundCollider *colliders,
                                       uint32_t capacity,
                                       uint32_t stride,
                                       uint32_t *count);

// Gives a new handle to the hull of each collider, without copying them.
KerfStatus kerf_compound_get_hulls(struct KerfCompound compound,
                                   struct KerfHull *hulls,
                                   uint32_t capacity,
                                   uint32_t *count);

// Copies a name that a file gave, in UTF-8; it is empty if there is none. The count includes the
// zero that ends it.
KerfStatus kerf_compound_get_name(struct KerfCompound compound,
                                  KerfNameOf of,
                                  uint32_t index,
                                  char *name,
                                  uint32_t capacity,
                                  uint32_t *count);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_rigid_body_desc_init(struct KerfRigidBodyDesc *desc, uint32_t size);

// Reports a compound's mass, centre, inertia and velocity. `desc` may be null for the defaults.
KerfStatus kerf_compound_get_rigid_body(struct KerfCompound compound,
                                        const struct KerfRigidBodyDesc *desc,
                                        struct KerfRigidBodyInfo *info);

// Copies all of a compound into `capacity` bytes at `data`, as a `.kerf` file holds it. `size` gets
// the bytes needed; with a null `data` it only counts. Later releases restore them too.
KerfStatus kerf_compound_save(struct KerfCompound compound,
                              void *data,
                              uint64_t capacity,
                              uint64_t *size);

// Creates the compound that was saved, which cuts to the same bits. Bytes that are cut short or
// damaged give `KERF_STATUS_BAD_FILE`, and those of a later format `KERF_STATUS_UNSUPPORTED`.
KerfStatus kerf_compound_restore(struct KerfContext context,
                                 const void *data,
                                 uint64_t size,
                                 struct KerfCompound *compound);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_structure_desc_init(struct KerfStructureDesc *desc, uint32_t size);

// Creates a structure without members or anchors. `desc` may be null for the defaults.
KerfStatus kerf_structure_create(struct KerfContext context,
                                 const struct KerfStructureDesc *desc,
                                 struct KerfStructure *structure);

// Destroys a structure and its members. Compounds that were taken from it live on.
KerfStatus kerf_structure_destroy(struct KerfStructure structure);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_member_desc_init(struct KerfMemberDesc *desc, uint32_t size);

// Adds a compound, or all the pieces of a cut, and keeps them alive. Each is bonded to every member
// that it touches or overlaps, and anchored if it touches an anchor. `first` gets the new member;
// a cut's piece `i` is `*first + i`. Members count against the context's `max_nodes`.
KerfStatus kerf_structure_add(struct KerfStructure structure,
                              const struct KerfMemberDesc *desc,
                              uint32_t *first);

// Puts the pieces of any cut of a member's compound in its place: piece `i` is `*first + i`. Each
// keeps those of the member's bonds and anchors that it touches. With `bond_pieces` 0 the cut's
// faces are open, so a cut tree keeps its stump and its top falls. With 1 the pieces are bonded to
// each other too, as for a fracture made beforehand. What a tool has carved out is loose. A cut that
// missed changes nothing, and one that left nothing removes the member.
KerfStatus kerf_structure_replace(struct KerfStructure structure,
                                  uint32_t member,
                                  struct KerfCut cut,
                                  uint32_t bond_pieces,
                                  uint32_t *first);

// Breaks shards loose from the members within `impact_radius` of `impact`, as a local fracture does.
// What stays of each takes its place, and the shards fall in the next step. The pieces are the
// `piece_count` members from `*first` on, and each names the member that it replaces as its
// `parent`. A hit that misses makes none. Places, lengths and directions are in the world, and the
// members share `cell_count`, with at least one each. `local` and the slice's `transform` are not
// used, and there must be no `points`, `pose` or `hulls`.
KerfStatus kerf_structure_hit(struct KerfStructure structure,
                              const struct KerfFractureDesc *desc,
                              uint32_t *first,
                              uint32_t *piece_count);

// Takes a member away. What only it held falls in the next step. The work follows the way around
// the hole and the size of what falls, not the size of the structure.
KerfStatus kerf_structure_remove(struct KerfStructure structure, uint32_t member);

// Adds a volume that holds in place every member that touches it, now or later. It is a sphere, a
// box, a capsule, a hull, or all that lies behind a plane.
KerfStatus kerf_structure_add_anchor(struct KerfStructure structure,
                                     const struct KerfShapeDesc *volume);

// Weakens the bonds within `radius` of the three numbers at `point`. Within half of that each loses
// `amount` of its health, which starts at 1, and from there the loss falls evenly to nothing. A bond
// that is longer than the radius loses the mean over its area. `broken` gets how many have none left.
KerfStatus kerf_structure_damage(struct KerfStructure structure,
                                 const double *point,
                                 double radius,
                                 double amount,
                                 uint32_t *broken);

// Loads a member with an impulse at a point, of three numbers each, until the structure has borne
// it or the member has fallen. The impulses between two steps add up.
KerfStatus kerf_structure_apply_impulse(struct KerfStructure structure,
                                        uint32_t member,
                                        const double *point,
                                        const double *impulse);

// Advances the loads by up to `iterations`, such as `KERF_STRUCTURE_ITERATIONS`. Each visits once
// the bonds whose loads may have changed. Only a solve that has converged breaks bonds, so a large
// structure takes more steps to answer. Then all that has no path to an anchor leaves, in groups
// that can be read until the next step. With 0 iterations it does only that. At rest it does
// nothing and allocates nothing.
KerfStatus kerf_structure_step(struct KerfStructure structure,
                               uint32_t iterations,
                               struct KerfStructureInfo *info);

// Reports a structure's counts.
KerfStatus kerf_structure_get_info(struct KerfStructure structure, struct KerfStructureInfo *info);

// Lists the members of a group that fell in the last step, or with `KERF_STANDING` those that have
// not fallen, in ascending order.
KerfStatus kerf_structure_get_members(struct KerfStructure structure,
                                      uint32_t group,
                                      uint32_t *members,
                                      uint32_t capacity,
                                      uint32_t *count);

// Reports on a member that stands, or that fell in the last step. `compound` gets a new handle to
// its compound, without a copy; it may be null.
KerfStatus kerf_structure_get_member(struct KerfStructure structure,
                                     uint32_t member,
                                     struct KerfMemberInfo *info,
                                     struct KerfCompound *compound);

// Reports the mass, centre and inertia, in the world, of a group that fell in the last step. Its
// velocity is zero. `compound` may be null; else it gets all of the group as one compound with the
// members' colliders, which stands under the first member's transform. Of several members that is
// a copy, with a part for each and their mean density.
KerfStatus kerf_structure_get_group(struct KerfStructure structure,
                                    uint32_t group,
                                    struct KerfRigidBodyInfo *info,
                                    struct KerfCompound *compound);

// Lists the bonds in the order of their members; or, if `broken` is 1, those that loads broke in
// the last step, for dust and sound.
KerfStatus kerf_structure_get_bonds(struct KerfStructure structure,
                                    uint32_t broken,
                                    struct KerfBond *bonds,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count);

// Copies all of a structure, with its members' compounds and any solve that is under way, into
// `capacity` bytes at `data`. What fell in the last step is left out. `size` gets the bytes needed;
// with a null `data` it only counts. Later releases restore them too.
KerfStatus kerf_structure_save(struct KerfStructure structure,
                               void *data,
                               uint64_t capacity,
                               uint64_t *size);

// Creates the structure that was saved, whose members keep their numbers and which goes on with
// the same bits. Bytes that are cut short or damaged give `KERF_STATUS_BAD_FILE`, and those of a
// later format `KERF_STATUS_UNSUPPORTED`.
KerfStatus kerf_structure_restore(struct KerfContext context,
                                  const void *data,
                                  uint64_t size,
                                  struct KerfStructure *structure);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_query_desc_init(struct KerfQueryDesc *desc, uint32_t size);

// Fills `desc` with defaults, which are Direct3D's. `size` is `sizeof *desc`.
KerfStatus kerf_camera_desc_init(struct KerfCameraDesc *desc, uint32_t size);

// Sets `depth`, `screen_origin`, `row_vectors` and `row_major` of an initialised camera.
KerfStatus kerf_camera_set_preset(struct KerfCameraDesc *camera, KerfCameraPreset preset);

// Gives the ray through a pixel, which may lie outside the viewport. It starts on the near
// plane, has a unit direction, and ends on the far plane if there is one.
KerfStatus kerf_camera_get_ray(const struct KerfCameraDesc *camera,
                               double x,
                               double y,
                               struct KerfRay *ray);

// Gives the pixel of a world point of three numbers.
KerfStatus kerf_camera_get_pixel(const struct KerfCameraDesc *camera,
                                 const double *point,
                                 struct KerfPixel *pixel);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_terrain_desc_init(struct KerfTerrainDesc *desc, uint32_t size);

// Creates a terrain without holes.
KerfStatus kerf_terrain_create(struct KerfContext context,
                               const struct KerfTerrainDesc *desc,
                               struct KerfTerrain *terrain);

// Destroys the handle. Scenes and colliders that hold the terrain keep it.
KerfStatus kerf_terrain_destroy(struct KerfTerrain terrain);

// Replaces the samples from `column` and `row` on, at a cost that follows their number. The
// values come before scale and offset; an integer terrain rounds them, and refuses those that do
// not fit. What overhangs is left out. To overhang the first column or row, cast a negative
// number.
KerfStatus kerf_terrain_set_heights(struct KerfTerrain terrain,
                                    uint32_t column,
                                    uint32_t row,
                                    const struct KerfGrid *heights);

// Makes each cell from `column` and `row` on a hole where `holes` is not zero, and solid where it
// is. With `inverted` 1 it is the other way round, as in Unity's `GetHoles`. What overhangs is left
// out, as in `kerf_terrain_set_heights`.
KerfStatus kerf_terrain_set_holes(struct KerfTerrain terrain,
                                  uint32_t column,
                                  uint32_t row,
                                  const struct KerfGrid *holes,
                                  uint32_t inverted);

// Copies a rectangle of samples row by row, before scale and offset. `heights` needs room for
// `columns * rows` elements of one component.
KerfStatus kerf_terrain_read_heights(struct KerfTerrain terrain,
                                     const struct KerfRect *rect,
                                     const struct KerfBuffer *heights);

// Reports a terrain's size.
KerfStatus kerf_terrain_get_info(struct KerfTerrain terrain, struct KerfTerrainInfo *info);

// Finds the nearest hit of a ray or a sphere, in the terrain's own space. Its front faces up.
KerfStatus kerf_terrain_raycast(struct KerfTerrain terrain,
                                const struct KerfRay *ray,
                                const struct KerfQueryDesc *query,
                                struct KerfHit *hit);

// Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray
// is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered.
KerfStatus kerf_terrain_raycast_batch(struct KerfTerrain terrain,
                                      const struct KerfRay *rays,
                                      uint32_t count,
                                      uint32_t ray_stride,
                                      const struct KerfQueryDesc *query,
                                      struct KerfHit *hits,
                                      uint32_t hit_stride);

// Gives what a ray straight down at (x, z) hits, with a distance of zero: the height is
// `point[1]`. Over a hole and beyond the border it is a miss.
KerfStatus kerf_terrain_get_surface(struct KerfTerrain terrain,
                                    double x,
                                    double z,
                                    struct KerfHit *hit);

// Writes the ground's height at each of `count` points of three numbers, whose Y is not read. Over
// a hole and beyond the border it is `missing`, which must be finite. `heights` may be the points'
// own Y.
KerfStatus kerf_terrain_sample_heights(struct KerfTerrain terrain,
                                       const double *points,
                                       uint32_t count,
                                       uint32_t point_stride,
                                       double missing,
                                       double *heights,
                                       uint32_t height_stride);

// Writes 1 if the segment between two points of three numbers crosses no ground, else 0. It is
// raised by a millionth of the terrain's size, so a point on the ground does not hide itself.
KerfStatus kerf_terrain_has_line_of_sight(struct KerfTerrain terrain,
                                          const double *from,
                                          const double *to,
                                          uint32_t *is_clear);

// Creates a mesh of the solid cells of a rectangle, with the normals and UVs that hits give. It
// has a vertex for each of the rectangle's samples, row by row.
KerfStatus kerf_terrain_create_mesh(struct KerfTerrain terrain,
                                    const struct KerfRect *cells,
                                    KerfWinding winding,
                                    struct KerfMesh *mesh);

// Builds a tree over a mesh, in the mesh's context. The tree keeps the mesh alive.
KerfStatus kerf_mesh_tree_create(struct KerfMesh mesh, struct KerfMeshTree *tree);

// Destroys the handle. Scenes that hold the tree keep it.
KerfStatus kerf_mesh_tree_destroy(struct KerfMeshTree tree);

// Reports a tree's counts and bounds.
KerfStatus kerf_mesh_tree_get_info(struct KerfMeshTree tree, struct KerfMeshTreeInfo *info);

// Moves the vertices, and keeps the tree's structure; the mesh does not change. Each stream has
// three components for every vertex. `normals` may be null: smooth normals are then the faces'.
// It allocates.
KerfStatus kerf_mesh_tree_refit(struct KerfMeshTree tree,
                                const struct KerfStream *positions,
                                const struct KerfStream *normals);

// Finds the nearest hit of a ray or a sphere, in the mesh's own space. Of several at one
// distance it is the lowest-numbered triangle's.
KerfStatus kerf_mesh_tree_raycast(struct KerfMeshTree tree,
                                  const struct KerfRay *ray,
                                  const struct KerfQueryDesc *query,
                                  struct KerfHit *hit);

// Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray
// is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered.
KerfStatus kerf_mesh_tree_raycast_batch(struct KerfMeshTree tree,
                                        const struct KerfRay *rays,
                                        uint32_t count,
                                        uint32_t ray_stride,
                                        const struct KerfQueryDesc *query,
                                        struct KerfHit *hits,
                                        uint32_t hit_stride);

// Lists every hit, nearest first. An edge or a vertex that triangles share is hit once from
// each side that the ray passes; a sphere hits each triangle that it touches.
KerfStatus kerf_mesh_tree_raycast_all(struct KerfMeshTree tree,
                                      const struct KerfRay *ray,
                                      const struct KerfQueryDesc *query,
                                      struct KerfHit *hits,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

// Finds the mesh's point nearest to a point of three numbers, within `max_distance`, which may
// be `INFINITY`. `is_back_face` says that the point lies behind that triangle's plane.
KerfStatus kerf_mesh_tree_get_closest_point(struct KerfMeshTree tree,
                                            const double *point,
                                            double max_distance,
                                            struct KerfHit *hit);

// Writes 1 if a point of three numbers is inside one of the mesh's solids or on a triangle, else
// 0. Holes count as closed, and sheets hold nothing: see `kerf_mesh_get_solidity`. The first call
// on a tree allocates, and decides what is solid unless that is done.
KerfStatus kerf_mesh_tree_contains(struct KerfMeshTree tree,
                                   const double *point,
                                   uint32_t *is_inside);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_shape_desc_init(struct KerfShapeDesc *desc, uint32_t size);

// Finds the nearest hit of a world ray or sphere on one shape, without a scene.
KerfStatus kerf_shape_raycast(const struct KerfShapeDesc *shape,
                              const struct KerfRay *ray,
                              const struct KerfQueryDesc *query,
                              struct KerfHit *hit);

// Creates an empty scene.
KerfStatus kerf_scene_create(struct KerfContext context, struct KerfScene *scene);

// Destroys a scene and its instances.
KerfStatus kerf_scene_destroy(struct KerfScene scene);

// Reports a scene's counts.
KerfStatus kerf_scene_get_info(struct KerfScene scene, struct KerfSceneInfo *info);

// Adds an instance of a shape. Queries see it if their layers share a bit with `layers`, and
// `user` comes back with its hits. It keeps its hull, mesh tree or terrain alive, and follows
// their edits. Each time the count of instances doubles, this call rebuilds the scene's tree.
KerfStatus kerf_scene_add(struct KerfScene scene,
                          const struct KerfShapeDesc *shape,
                          uint32_t layers,
                          uint64_t user,
                          struct KerfInstance *instance);

// Removes an instance.
KerfStatus kerf_scene_remove(struct KerfScene scene, struct KerfInstance instance);

// Moves an instance. It allocates nothing, and the scene stays quick however far instances go.
KerfStatus kerf_scene_set_transform(struct KerfScene scene,
                                    struct KerfInstance instance,
                                    const struct KerfTransform *transform);

// Moves `count` instances, several times as fast as a call for each. If one is stale or has a bad
// transform, none is moved. It allocates nothing.
KerfStatus kerf_scene_set_transforms(struct KerfScene scene,
                                     const struct KerfInstance *instances,
                                     uint32_t count,
                                     uint32_t instance_stride,
                                     const struct KerfTransform *transforms,
                                     uint32_t transform_stride);

// With 0, hides an instance from every query; with 1, shows it again.
KerfStatus kerf_scene_set_enabled(struct KerfScene scene,
                                  struct KerfInstance instance,
                                  uint32_t enabled);

// Puts an instance on other layers.
KerfStatus kerf_scene_set_layers(struct KerfScene scene,
                                 struct KerfInstance instance,
                                 uint32_t layers);

// Rebuilds the scene's tree for the quickest queries, as after loading a level. It is never
// needed, and changes no nearest hit. It allocates.
KerfStatus kerf_scene_optimize(struct KerfScene scene);

// Finds the nearest hit of a ray or a sphere. Of several at one distance it is on the instance
// that was added first.
KerfStatus kerf_scene_raycast(struct KerfScene scene,
                              const struct KerfRay *ray,
                              const struct KerfQueryDesc *query,
                              struct KerfHit *hit);

// Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray
// is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered.
KerfStatus kerf_scene_raycast_batch(struct KerfScene scene,
                                    const struct KerfRay *rays,
                                    uint32_t count,
                                    uint32_t ray_stride,
                                    const struct KerfQueryDesc *query,
                                    struct KerfHit *hits,
                                    uint32_t hit_stride);

// Finds what is under a pixel: `kerf_scene_raycast` on the ray of `kerf_camera_get_ray`. A
// `radius` above zero, in world units, casts a sphere, for forgiving clicks.
KerfStatus kerf_scene_pick(struct KerfScene scene,
                           const struct KerfCameraDesc *camera,
                           double x,
                           double y,
                           double radius,
                           const struct KerfQueryDesc *query,
                           struct KerfHit *hit);

// Lists the instances behind a rectangle of the screen, hidden by others or not, in no
// particular order. `corners` is x and y of one corner and then of the opposite one.
KerfStatus kerf_scene_select(struct KerfScene scene,
                             const struct KerfCameraDesc *camera,
                             const double *corners,
                             KerfSelectMode mode,
                             const struct KerfQueryDesc *query,
                             struct KerfSelected *selected,
                             uint32_t capacity,
                             uint32_t stride,
                             uint32_t *count);

// Lists the instances that touch a sphere, a box, a capsule or a hull, in no particular order.
// Meshes, terrains and planes are surfaces; the other shapes are solid.
KerfStatus kerf_scene_overlap(struct KerfScene scene,
                              const struct KerfShapeDesc *volume,
                              const struct KerfQueryDesc *query,
                              struct KerfSelected *touched,
                              uint32_t capacity,
                              uint32_t stride,
                              uint32_t *count);

// Destroys a cloth.
KerfStatus kerf_cloth_destroy(struct KerfCloth cloth);

// Fills `material` with defaults, which are cotton's. `size` is `sizeof *material`.
KerfStatus kerf_cloth_material_init(struct KerfClothMaterial *material, uint32_t size);

// Sets all of an initialised material to a preset.
KerfStatus kerf_cloth_material_set_preset(struct KerfClothMaterial *material, KerfFabric preset);

// Fills `settings` with defaults. `size` is `sizeof *settings`.
KerfStatus kerf_cloth_settings_init(struct KerfClothSettings *settings, uint32_t size);

// Changes the fabric. A new density or compliance costs about as much as creating the cloth.
KerfStatus kerf_cloth_set_material(struct KerfCloth cloth,
                                   const struct KerfClothMaterial *material);

// Reads the fabric. Set `struct_size` first.
KerfStatus kerf_cloth_get_material(struct KerfCloth cloth, struct KerfClothMaterial *material);

// Changes the settings. It is cheap and allocates nothing, unless the substep rate changes.
KerfStatus kerf_cloth_set_settings(struct KerfCloth cloth,
                                   const struct KerfClothSettings *settings);

// Reads the settings. Set `struct_size` first.
KerfStatus kerf_cloth_get_settings(struct KerfCloth cloth, struct KerfClothSettings *settings);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_cloth_desc_init(struct KerfClothDesc *desc, uint32_t size);

// Creates a cloth, at rest and without pins. Its mass comes from its area and its density.
KerfStatus kerf_cloth_create(struct KerfContext context,
                             const struct KerfClothDesc *desc,
                             struct KerfCloth *cloth);

// Advances `count` different cloths by a frame's time, through the parallel-for of the first
// one's context. Of a time past its `max_step` a cloth simulates that much, and is carried through
// the rest. Once warm it allocates only when a cloth tears.
//
// Each cloth is locked only while it is stepped, so no other call gets `KERF_STATUS_BUSY`. All
// are checked before any is stepped. If one then has no room within `max_bytes`, or another
// thread destroys it, the call gives that status and the rest are still stepped. A block that
// the host's allocator refuses does not stop a step: see `KerfAllocate`.
KerfStatus kerf_cloth_step(const struct KerfCloth *cloths, uint32_t count, float seconds);

// Makes a group of up to 16 cloths, the innermost first, in which each stays outside those before
// it. One call of `kerf_cloth_step` steps them in that order. A cloth is in one group at most, and
// leaves it for a group of its own.
KerfStatus kerf_cloth_set_group(const struct KerfCloth *cloths, uint32_t count);

// Moves the cloth's space there during the next step, pins and all. The settings say how much of
// that motion the cloth feels. The transform may only turn and move. Before the first step, and
// after a reset, this is a teleport. It allocates nothing.
KerfStatus kerf_cloth_set_transform(struct KerfCloth cloth, const struct KerfTransform *transform);

// Moves the cloth's space there at once. The cloth keeps its shape and its motion within it.
KerfStatus kerf_cloth_teleport(struct KerfCloth cloth, const struct KerfTransform *transform);

// Puts every particle back where it started, at rest; on a skeleton, where the pose has it.
// Edits and pins stay, drags end, and stitches pull shut again.
KerfStatus kerf_cloth_reset(struct KerfCloth cloth);

// With `pinned` 1, holds particles where they are in the cloth's space. With 0, lets them go
// with the velocity that they had. It allocates, and the next step measures the tethers anew.
KerfStatus kerf_cloth_set_pinned(struct KerfCloth cloth,
                                 const uint32_t *particles,
                                 uint32_t count,
                                 uint32_t pinned);

// Moves particles. A pinned one travels evenly during the next step and arrives at its end. A
// free one is put there at once, at rest. Once warm it allocates nothing.
KerfStatus kerf_cloth_move(struct KerfCloth cloth,
                           const struct KerfClothMove *moves,
                           uint32_t count,
                           uint32_t stride);

// Pulls a particle towards the three floats at `target`, by a spring of this compliance in m/N.
// Unlike a pin it gives way to tethers and colliders. Call again to move the target, and with a
// null target to let go.
KerfStatus kerf_cloth_drag(struct KerfCloth cloth,
                           uint32_t particle,
                           const float *target,
                           float compliance);

// Sets a property from one value, of one component, for each render vertex. A particle takes
// the mean of its vertices' values. It costs about as much as creating the cloth.
KerfStatus kerf_cloth_paint(struct KerfCloth cloth,
                            KerfPaint property,
                            const struct KerfStream *values);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_cloth_skin_desc_init(struct KerfClothSkinDesc *desc, uint32_t size);

// Binds the cloth to a skeleton, or with a null `desc` frees it. Paint
// `KERF_PAINT_MAX_DISTANCE` and `KERF_PAINT_BACKSTOP` to say what the skeleton does. To start in
// a pose, set it and then reset the cloth. It costs about as much as creating the cloth.
KerfStatus kerf_cloth_bind_skin(struct KerfCloth cloth, const struct KerfClothSkinDesc *desc);

// Gives the pose at the end of the next step: for each joint, the matrix from the bind pose to
// the cloth's space. A matrix is 16 floats with the translation in elements 12 to 14, as in
// glTF, Unity's `Matrix4x4` and Unreal's `FMatrix44f`. It allocates nothing.
KerfStatus kerf_cloth_set_pose(struct KerfCloth cloth,
                               const float *matrices,
                               uint32_t count,
                               uint32_t stride);

// Reports a cloth's counts, bounds and mass.
KerfStatus kerf_cloth_get_info(struct KerfCloth cloth, struct KerfClothInfo *info);

// Writes positions, normals, tangents and the first UV set into the host's vertices, in the
// cloth's space. Each of up to four buffers needs room for `vertex_count` elements. Normals are
// smooth across seams, and tangents follow U. Once warm it allocates nothing.
KerfStatus kerf_cloth_read_vertices(struct KerfCloth cloth,
                                    const struct KerfVertexBuffer *buffers,
                                    uint32_t buffer_count);

// Copies the indices, as `kerf_mesh_read_indices` does. A triangle that was removed keeps its
// place, with one vertex three times, so the mesh's sections still hold.
KerfStatus kerf_cloth_read_indices(struct KerfCloth cloth, const struct KerfBuffer *indices);

// Copies a table. Its elements have one component unless the constant says otherwise, and
// numbers of particles, vertices and triangles need an integer format.
KerfStatus kerf_cloth_read_data(struct KerfCloth cloth,
                                KerfClothData data,
                                const struct KerfBuffer *buffer);

// Reads what a cloth has of one section of `mesh`, which it was made from, with only the vertices
// that the section uses. The buffers may ask for what `kerf_cloth_read_vertices` gives, and for
// any other attribute of the mesh. `indices` and `info` may be null, and `buffer_count` zero.
// Once warm it allocates nothing.
KerfStatus kerf_cloth_read_section(struct KerfCloth cloth,
                                   struct KerfMesh mesh,
                                   uint32_t section,
                                   const struct KerfVertexBuffer *buffers,
                                   uint32_t buffer_count,
                                   const struct KerfBuffer *indices,
                                   struct KerfClothSectionInfo *info);

// Finds the nearest place, on either side of the cloth, that a ray in the world meets. It tests
// every triangle, and allocates nothing.
KerfStatus kerf_cloth_raycast(struct KerfCloth cloth,
                              const struct KerfRay *ray,
                              struct KerfClothHit *hit);

// Removes `count` elements; `numbers` holds one for each, or two for an edge. Triangles that are
// left joined at a corner alone come apart there. Like every edit, it allocates.
KerfStatus kerf_cloth_remove(struct KerfCloth cloth,
                             KerfClothElement element,
                             const uint32_t *numbers,
                             uint32_t count);

// Cuts along the edges between successive particles of `path`. An end that is not on a border
// stays whole, so a slit in the middle of the cloth takes two edges at least. Each new particle
// has the motion, the pin and the paint of the one that it came from.
KerfStatus kerf_cloth_split(struct KerfCloth cloth, const uint32_t *path, uint32_t count);

// Cuts along the edges nearest to where a blade's stroke passes through the cloth as it now
// lies, and through the stitches there. Record the stroke with the cloth's transform as its
// target. A stroke that misses is a success.
KerfStatus kerf_cloth_cut(struct KerfCloth cloth, struct KerfBlade blade);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_cloth_sew_desc_init(struct KerfClothSewDesc *desc, uint32_t size);

// Joins particles by stitches that pull shut, or welds them into one mesh. To join two cloths,
// merge them first. A pair that is sewn already is skipped.
KerfStatus kerf_cloth_sew(struct KerfCloth cloth, const struct KerfClothSewDesc *desc);

// Makes a cloth of each part that neither triangles nor stitches join to the main one, and
// removes it from `cloth`. The main part has the most pins, and of those the most mass. The new
// cloths keep their motion, pins, paint, skin, colliders and origins, and number their elements
// anew. With a null array it only counts the loose parts, and they stay where they are.
KerfStatus kerf_cloth_detach(struct KerfCloth cloth,
                             struct KerfCloth *parts,
                             uint32_t capacity,
                             uint32_t *count);

// Appends a copy of `other`, as it lies and moves in the world; destroy `other` afterwards. Its
// particles, vertices and triangles are numbered after those of `cloth`, and the offsets are
// added to their origins: pass zeros for a part that was detached from the same mesh. Its density
// and stiffness are kept as paint. Both must have one unit, and one skeleton if both have skins.
KerfStatus kerf_cloth_merge(struct KerfCloth cloth,
                            struct KerfCloth other,
                            uint32_t vertex_origin_offset,
                            uint32_t triangle_origin_offset);

// Copies all that later steps depend on, but for the colliders themselves, into `capacity` bytes
// at `state`. `size` gets the bytes needed, which vary from step to step; with a null `state` it
// only counts. Later releases restore them too. It allocates nothing.
KerfStatus kerf_cloth_save(struct KerfCloth cloth, void *state, uint64_t capacity, uint64_t *size);

// Makes `cloth` what the saved one was, settings included, so that the same calls give the same
// bits again. It keeps its colliders. A damaged state is refused. If `state` is aligned to four
// bytes, it allocates only to undo an edit or a change of pins, paint, skin or material, which
// costs about as much as creating the cloth.
KerfStatus kerf_cloth_restore(struct KerfCloth cloth, const void *state, uint64_t size);

// Binds each vertex of `mesh` to the nearest triangle of the cloth as that was made. It does not
// keep the mesh. Its vertices follow their triangles through edits, and its own triangles are cut
// only by `kerf_cloth_detail_follow_cuts`.
KerfStatus kerf_cloth_detail_create(struct KerfCloth cloth,
                                    struct KerfMesh mesh,
                                    struct KerfClothDetail *detail);

// Parts the detailed mesh where its cloth has been cut or torn, and reports its counts. Vertices
// may be appended, and triangles keep their numbers. It costs nothing, and allocates nothing,
// unless the cloth was edited since the last call.
KerfStatus kerf_cloth_detail_follow_cuts(struct KerfClothDetail detail,
                                         struct KerfClothDetailInfo *info);

// As `kerf_cloth_read_vertices`, for each vertex of the detailed mesh. Its own normals and
// tangents turn with the cloth; without normals it gets the cloth's.
KerfStatus kerf_cloth_detail_read_vertices(struct KerfClothDetail detail,
                                           const struct KerfVertexBuffer *buffers,
                                           uint32_t buffer_count);

// As `kerf_cloth_read_indices`, for the detailed mesh.
KerfStatus kerf_cloth_detail_read_indices(struct KerfClothDetail detail,
                                          const struct KerfBuffer *indices);

// For each vertex, copies the number of the mesh's vertex whose other attributes it has.
KerfStatus kerf_cloth_detail_read_origins(struct KerfClothDetail detail,
                                          const struct KerfBuffer *buffer);

// Destroys a detailed mesh.
KerfStatus kerf_cloth_detail_destroy(struct KerfClothDetail detail);

// Makes one sheet of at most `particle_count` vertices, with even triangles and the garment's
// borders. Of a thick garment it is the inner side, and small loose parts are left out.
KerfStatus kerf_mesh_create_proxy(struct KerfMesh garment,
                                  uint32_t particle_count,
                                  struct KerfMesh *proxy);

// Makes a copy of a garment with four joints and weights for each vertex. They are the body's
// where it is tight, and a smooth mix where it hangs loose. `up` is three floats.
KerfStatus kerf_mesh_transfer_weights(struct KerfMesh garment,
                                      struct KerfMesh body,
                                      const float *up,
                                      struct KerfMesh *skinned);

// Writes two components for each vertex of a garment: its max distance and its backstop. The first
// is zero at what holds it up. `up` is three floats.
KerfStatus kerf_mesh_find_holds(struct KerfMesh garment,
                                struct KerfMesh body,
                                const float *up,
                                const struct KerfBuffer *buffer);

// Fits one or two tapered capsules to each joint that carries a fair share of a body's skin.
// Counting them takes as long as fitting them, so give room for `KERF_MAX_FITTED_CAPSULES`.
KerfStatus kerf_mesh_fit_capsules(struct KerfMesh body,
                                  struct KerfBoneCapsule *capsules,
                                  uint32_t capacity,
                                  uint32_t stride,
                                  uint32_t *count);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_dress_desc_init(struct KerfDressDesc *desc, uint32_t size);

// Makes a garment a cloth that holds on a skinned body and stays outside it. `cloth` is the proxy,
// and `detail` the garment as it is drawn. A frame needs only `kerf_cloth_set_transform`,
// `kerf_cloth_set_pose` and a step. It keeps none of the meshes, and takes about 0.1 s.
KerfStatus kerf_cloth_dress(struct KerfContext context,
                            const struct KerfDressDesc *desc,
                            struct KerfCloth *cloth,
                            struct KerfClothDetail *detail);

// Copies a detailed mesh, its cloth as that now is, and the body that it was dressed on, into
// `capacity` bytes at `data`. `size` gets the bytes needed; with a null `data` it only counts.
// Later releases load them too.
KerfStatus kerf_cloth_save_dressed(struct KerfClothDetail detail,
                                   void *data,
                                   uint64_t capacity,
                                   uint64_t *size);

// Creates the cloth and the detailed mesh that were saved. Bytes that are cut short or damaged give
// `KERF_STATUS_BAD_FILE`, and those of a later format `KERF_STATUS_UNSUPPORTED`.
KerfStatus kerf_cloth_restore_dressed(struct KerfContext context,
                                      const void *data,
                                      uint64_t size,
                                      struct KerfCloth *cloth,
                                      struct KerfClothDetail *detail);

// From the next step on, shows a skinned cloth between its skin, at a `weight` of 0, and its
// simulation, at 1; and multiplies its painted max distances by 0 to 1000. Both start at 1. It
// allocates nothing.
KerfStatus kerf_cloth_set_blend(struct KerfCloth cloth, float weight, float max_distance_scale);

// Chooses the level of detail for a viewer `distance` metres away: further levels begin at 10, 20
// and 40. With `is_visible` 0 the cloth is culled: poses and steps cost next to nothing, and it
// stands still. The first step after that brings it to the latest pose. A new level costs about a
// step.
KerfStatus kerf_cloth_set_view(struct KerfCloth cloth, float distance, uint32_t is_visible);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_chains_desc_init(struct KerfChainsDesc *desc, uint32_t size);

// Creates a cloth of bone chains, which is posed, stepped and given colliders like any other. The
// joints are its first render vertices, in their order.
KerfStatus kerf_cloth_create_chains(struct KerfContext context,
                                    const struct KerfChainsDesc *desc,
                                    struct KerfCloth *cloth);

// Lists where the simulation has each joint of the chains, in their order. It allocates nothing.
KerfStatus kerf_cloth_get_chain_poses(struct KerfCloth cloth,
                                      struct KerfChainPose *poses,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

// Destroys a collider's handle. Cloths that list it keep colliding with it, where it last stood,
// until they are given another list.
KerfStatus kerf_collider_destroy(struct KerfCollider collider);

// Keeps the cloth outside these colliders and no others, from its next step on. It takes at most
// 4096, and keeps them alive. Giving the same ones again changes nothing. It allocates.
KerfStatus kerf_cloth_set_colliders(struct KerfCloth cloth,
                                    const struct KerfCollider *colliders,
                                    uint32_t count);

// Pins particles to a collider's transform, as both stand now: the `count` that are listed or, with
// null `particles`, those inside the collider. The cloth need not collide with it, and keeps it
// alive. Pinning or unpinning a particle ends that. It allocates.
KerfStatus kerf_cloth_attach(struct KerfCloth cloth,
                             struct KerfCollider collider,
                             const uint32_t *particles,
                             uint32_t count);

// Measures the cloth against its colliders as its latest step saw them, and against itself. It is
// for tools and tests: it allocates, and takes as long as many steps.
KerfStatus kerf_cloth_get_overlap(struct KerfCloth cloth, struct KerfClothOverlap *overlap);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_collider_desc_init(struct KerfColliderDesc *desc, uint32_t size);

// Creates a collider. It does nothing until `kerf_cloth_set_colliders` lists it.
KerfStatus kerf_collider_create(struct KerfContext context,
                                const struct KerfColliderDesc *desc,
                                struct KerfCollider *collider);

// Moves the collider. The next step of each cloth sweeps it there, pushing cloth on its way. It
// allocates nothing.
KerfStatus kerf_collider_set_transform(struct KerfCollider collider,
                                       const struct KerfTransform *transform);

// Makes the next step of each cloth take the collider as it finds it, with no sweep from its last
// place or pose. Call it before or after giving the new ones.
KerfStatus kerf_collider_teleport(struct KerfCollider collider);

// Sets the factor on the friction of each cloth's material: from 0 to 1e6.
KerfStatus kerf_collider_set_friction(struct KerfCollider collider, float friction);

// Moves every vertex of a mesh collider, in its own space; the next step sweeps them there.
// `positions` has three components for each vertex of the mesh. Only the first call allocates.
KerfStatus kerf_collider_set_vertices(struct KerfCollider collider,
                                      const struct KerfStream *positions);

// Skins a mesh collider by its mesh's joints and weights; the next step sweeps it to that pose.
// Each matrix takes the bind pose to the collider's own space, and is laid out as for
// `kerf_cloth_set_pose`. Only the first call allocates.
KerfStatus kerf_collider_set_pose(struct KerfCollider collider,
                                  const float *matrices,
                                  uint32_t count,
                                  uint32_t stride);

// Chains the border edges of any mesh into loops, each edge into exactly one. Vertices at equal
// positions count as one, and no loop visits a position twice. Triangles that connect through
// edges form a surface; its largest loop is the outer edge, and the others are holes.
KerfStatus kerf_outlines_create(struct KerfMesh mesh, struct KerfOutlines *outlines);

// Creates the same loops through fewer of their points: none that is left out lies farther than
// the length `tolerance` from its loop. Zero leaves out only points on straight stretches.
// Stretches that were within twice the tolerance of each other may come to cross.
KerfStatus kerf_outlines_simplify(struct KerfOutlines outlines,
                                  float tolerance,
                                  struct KerfOutlines *simplified);

// Reports how many loops and points there are.
KerfStatus kerf_outlines_get_info(struct KerfOutlines outlines, struct KerfOutlinesInfo *info);

// Lists the loops. They follow each other and cover all the points.
KerfStatus kerf_outlines_get_loops(struct KerfOutlines outlines,
                                   struct KerfOutline *loops,
                                   uint32_t capacity,
                                   uint32_t stride,
                                   uint32_t *count);

// Copies the points, and the number of the mesh's vertex at each. Either buffer may be null, and
// needs room for `point_count` elements. `points` takes three components, or two for X and Y
// alone; `vertices` takes one integer.
KerfStatus kerf_outlines_read_points(struct KerfOutlines outlines,
                                     const struct KerfBuffer *points,
                                     const struct KerfBuffer *vertices);

// Destroys a set of outlines.
KerfStatus kerf_outlines_destroy(struct KerfOutlines outlines);

// Reports a cave's size.
KerfStatus kerf_cave_get_info(struct KerfCave cave, struct KerfCaveInfo *info);

// Digs or fills: replaces the samples from `column` and `row` on. What overhangs is left out; to
// overhang the first column or row, cast a negative number. Chunks whose meshes this may change
// are noted for `kerf_cave_take_changed_chunks`. It allocates, and waits for builds of this cave.
KerfStatus kerf_cave_set_samples(struct KerfCave cave,
                                 uint32_t column,
                                 uint32_t row,
                                 const struct KerfGrid *samples);

// Copies the samples in `rect`, row after row, into elements of one component. On/off cells read
// back as 1 and 0.
KerfStatus kerf_cave_read_samples(struct KerfCave cave,
                                  const struct KerfRect *rect,
                                  const struct KerfBuffer *samples);

// Lists the chunks to build again, ascending: all of them at first, and later those that edits
// have touched. A call that fills the array empties the list; one that only counts does not.
KerfStatus kerf_cave_take_changed_chunks(struct KerfCave cave,
                                         uint32_t *chunks,
                                         uint32_t capacity,
                                         uint32_t *count);

// Destroys a cave. The meshes and outlines that were built from it stay.
KerfStatus kerf_cave_destroy(struct KerfCave cave);

// Creates the `wanted` parts of one chunk, as the map now is. Where chunks meet, their vertices
// agree bit for bit. Builds of one cave may run on many threads at once.
KerfStatus kerf_cave_build(struct KerfCave cave,
                           uint32_t chunk,
                           KerfCavePart wanted,
                           struct KerfCaveParts *parts);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_cave_desc_init(struct KerfCaveDesc *desc, uint32_t size);

// Creates a cave from a copy of the host's map. Nothing is meshed until `kerf_cave_build`.
KerfStatus kerf_cave_create(struct KerfContext context,
                            const struct KerfCaveDesc *desc,
                            struct KerfCave *cave);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_map_generator_desc_init(struct KerfMapGeneratorDesc *desc, uint32_t size);

// Generates a map for `kerf_cave_create`: row after row, 1 for rock and 0 for open. `cells` needs
// room for `columns * rows` elements of one component. Equal descriptors give the same map in
// every release. It allocates while it runs.
KerfStatus kerf_map_generate(struct KerfContext context,
                             const struct KerfMapGeneratorDesc *desc,
                             const struct KerfBuffer *cells);

// Destroys a level.
KerfStatus kerf_level_destroy(struct KerfLevel level);

// Makes colliders for the mesh nodes of a file's default scene. `desc` may be null for the
// defaults. Skinned and morphed meshes are in their default pose, and no image is read.
//
// All the level's shapes together count against the context's `max_triangles` and
// `max_vertices`. A file that would pass a limit is refused before the memory is taken.
KerfStatus kerf_level_load(struct KerfContext context,
                           const struct KerfLevelFileDesc *file,
                           const struct KerfLevelDesc *desc,
                           struct KerfLevel *level);

// Makes colliders for the host's own nodes, as `kerf_level_load` does for a file's. `desc` may
// be null for the defaults.
KerfStatus kerf_level_create(struct KerfContext context,
                             const struct KerfLevelNode *nodes,
                             uint32_t count,
                             uint32_t stride,
                             const struct KerfLevelDesc *desc,
                             struct KerfLevel *level);

// Sets all of `space` to a preset.
KerfStatus kerf_space_set_preset(struct KerfSpace *space, KerfSpacePreset preset);

// Fills `desc` with defaults. `size` is `sizeof *desc`.
KerfStatus kerf_level_desc_init(struct KerfLevelDesc *desc, uint32_t size);

// Reports a level's counts.
KerfStatus kerf_level_get_info(struct KerfLevel level, struct KerfLevelInfo *info);

// Reports on one collider.
KerfStatus kerf_level_get_collider_info(struct KerfLevel level,
                                        uint32_t collider,
                                        struct KerfLevelColliderInfo *info);

// Gives new handles to a shape, without copying it. `mesh` gets its positions, its triangles and
// sections with their materials. `hull` gets the same as a hull if the shape is convex, and
// else a null handle. Either may be null.
KerfStatus kerf_level_get_shape(struct KerfLevel level,
                                uint32_t shape,
                                struct KerfMesh *mesh,
                                struct KerfHull *hull);

// Copies the name of a collider's node, in UTF-8. The count includes the zero that ends it.
KerfStatus kerf_level_get_collider_name(struct KerfLevel level,
                                        uint32_t collider,
                                        char *name,
                                        uint32_t capacity,
                                        uint32_t *count);

// Copies the name of one of the file's materials in the same way. `KERF_NO_MATERIAL`'s is empty.
KerfStatus kerf_level_get_material_name(struct KerfLevel level,
                                        uint32_t material,
                                        char *name,
                                        uint32_t capacity,
                                        uint32_t *count);

// Adds an instance for each of a level's colliders, or none if it fails. Collider `i` gets the
// user value `first_user + i`. A convex shape is added as its hull, and any other gets one mesh
// tree however many colliders use it. The level may be destroyed afterwards.
//
// `instances` gets the instances in the colliders' order. It may be null, with no capacity.
KerfStatus kerf_scene_add_level(struct KerfScene scene,
                                struct KerfLevel level,
                                uint32_t layers,
                                uint64_t first_user,
                                struct KerfInstance *instances,
                                uint32_t capacity);

// Lists a hull's edges, in its own space.
KerfStatus kerf_hull_get_debug_lines(struct KerfHull hull,
                                     KerfDebugKinds kinds,
                                     struct KerfDebugLine *lines,
                                     uint32_t capacity,
                                     uint32_t stride,
                                     uint32_t *count);

// Lists the edges of a compound's colliders, in its own space and the bind pose.
KerfStatus kerf_compound_get_debug_lines(struct KerfCompound compound,
                                         KerfDebugKinds kinds,
                                         struct KerfDebugLine *lines,
                                         uint32_t capacity,
                                         uint32_t stride,
                                         uint32_t *count);

// Lists the hulls of the members that stand, and the bonds, in the world.
KerfStatus kerf_structure_get_debug_lines(struct KerfStructure structure,
                                          KerfDebugKinds kinds,
                                          struct KerfDebugLine *lines,
                                          uint32_t capacity,
                                          uint32_t stride,
                                          uint32_t *count);

// Lists a cloth's contacts, colliders and tethers in its own space, as the latest step left them.
// The colliders include those that dressing gave it.
KerfStatus kerf_cloth_get_debug_lines(struct KerfCloth cloth,
                                      KerfDebugKinds kinds,
                                      struct KerfDebugLine *lines,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* KERF_H */
