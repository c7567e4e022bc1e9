import {
  BufferAttribute, Group, Matrix4, MeshStandardMaterial, Quaternion, Vector3,
  type Material, type Mesh, type Object3D, type Plane, type QuaternionLike, type Skeleton, type Vector3Like,
} from "three";
import { checkFields, checkHas } from "../check.js";
import { KerfError } from "../error.js";
import {
  KERF_NO_JOINT,
  type KerfBlade, type KerfCompound, type KerfContext, type KerfCut, type KerfHull, type KerfPoseDesc, type KerfSliceDesc,
} from "../generated/api.js";
import { Owner, Resource } from "../owner.js";
import { checkContext, toKerfPlane, toQuaternion, toVector } from "./arguments.js";
import {
  carveDesc, fractureDesc, isMiss, sliceDesc, type CarveOptions, type FractureOptions, type SliceOptions,
} from "./cuts.js";
import { describe, isInstanced, meshesOf, placeInWorld, rigidPart, setMatrix, updateMatrices } from "./graph.js";
import { CAP_MATERIAL, Model, type Shown } from "./model.js";
import { Riders } from "./riders.js";
import { allOrNothing, scoped, type Keep } from "./scope.js";
import { hullShape, type Hull } from "./shapes.js";

export interface CuttableOptions {
  /** Default: plain grey. */
  capMaterial?: Material | undefined;
  /** Mass for each unit of volume. Default 1,000. */
  density?: number | undefined;
  /** Takes the density's place. Pieces share it by their volumes. */
  mass?: number | undefined;
  /** The most convex hulls that stand for a rigid object. Default 8. */
  maxHulls?: number | undefined;
  /** The pieces' ids follow from it. */
  id?: bigint | number | undefined;
}

/** What a physics engine needs. All but the first two are in the body's frame, at the world's scale. */
export interface RigidBody {
  position: Vector3;
  quaternion: Quaternion;
  mass: number;
  volume: number;
  /** The centre of mass. */
  center: Vector3;
  principalMoments: Vector3;
  /** Turns X, Y and Z to the axes of `principalMoments`. */
  principalRotation: Quaternion;
  /** At least one. */
  hulls: Hull[];
}

/** What an object hands down to its pieces. */
interface Family {
  kerf: KerfContext;
  model: Model;
  capMaterial: Material;
  /** A cut character's own meshes, and the layers that they were on. */
  hidden: Map<Mesh, number>;
  riders: Riders;
}

/** How a compound is shown. */
interface View {
  object: Object3D;
  /** From the compound's space to the object's. */
  toObject: Matrix4;
  shown: Shown[];
  /** Whether those meshes are the program's, and so not ours to free. */
  isOriginal?: boolean;
  /** `live` follows the object's bones and morph targets. A pose is one that it is frozen in. */
  pose?: KerfPoseDesc | "live" | undefined;
  skeleton?: Skeleton | undefined;
}

const DEFAULT_HULLS = 8;
let greyCaps: Material | undefined;

/**
 * An `Object3D` that can be cut: all its visible meshes, skinned or not. A cut that hits puts the
 * pieces in its place in the scene, and disposes it. The pieces can be cut in turn.
 */
export class Cuttable extends Resource {
  /** Kerf's copy, for calls that this class does not make. */
  readonly compound: KerfCompound;
  readonly #family: Family;
  readonly #view: View;

  private constructor(family: Family, compound: KerfCompound, view: View) {
    super();
    this.#family = family;
    this.compound = compound;
    this.#view = view;
  }

  /** Copies an object. That takes milliseconds, so do it when the level loads. */
  static from(kerf: KerfContext, object: Object3D, options: CuttableOptions = {}): Cuttable {
    checkContext(kerf);
    checkFields(options, ["capMaterial", "density", "mass", "maxHulls", "id"]);
    const { maxHulls = DEFAULT_HULLS, capMaterial, ...physical } = options;
    if (capMaterial !== undefined) checkHas(capMaterial, "isMaterial", "options.capMaterial", "a Material");
    const [meshes, model] = [meshesOf(object), new Model(object)];
    const compound = scoped((keep) => {
      const parts = model.addParts(kerf, meshes, keep);
      if (parts.length === 0) throw new KerfError("invalidArgument", `${describe(object)} has no visible instance or mesh`);
      const desc = { ...physical, parts, parents: model.rig.parents() };
      const bare = kerf.createCompound(desc);
      // What deforms gets its hull when it is asked for one.
      if (!model.rig.isEmpty) return bare;
      const { hulls } = wholeMesh(keep(bare), keep).decompose({ maxHulls });
      return kerf.createCompound({ ...desc, colliders: hulls.map((hull) => ({ hull: keep(hull) })) });
    });
    const caps = capMaterial ?? (greyCaps ??= new MeshStandardMaterial({ color: 0x999999 }));
    const pose = model.rig.isEmpty ? undefined : "live";
    const view = { object, toObject: model.rig.toRoot, shown: meshes.map((mesh) => ({ mesh })), isOriginal: true, pose } as const;
    return new Cuttable({ kerf, model, capMaterial: caps, hidden: new Map(), riders: new Riders() }, compound, view);
  }

  /** What is in the scene. For the piece that goes on animating it is the character itself. */
  get object(): Object3D {
    return this.#view.object;
  }

  /** Whether it follows its object's bones and morph targets. Other pieces keep their shape. */
  get isAnimated(): boolean {
    return this.#view.pose === "live";
  }

  /** Whether it has no bones or morph targets, moving or frozen. */
  get isRigid(): boolean {
    return this.#view.pose === undefined;
  }

  get isDisposed(): boolean {
    return this.compound.isDisposed;
  }

  /** From the compound's space to the world, as the object now stands. */
  getTransform(): Matrix4 {
    if (this.isDisposed) throw new KerfError("staleHandle", `the Cuttable of ${describe(this.object)} was cut or disposed`);
    updateMatrices(this.object);
    return this.object.matrixWorld.clone().multiply(this.#view.toObject);
  }

  /**
   * Cuts by a plane in the world, or by a blade whose target was `getTransform()`. A miss gives no
   * piece. Of a character, the piece with the highest joint goes on animating.
   */
  slice(by: Plane | KerfBlade, options: SliceOptions = {}): Cuttable[] {
    const tool = by instanceof Owner ? { blade: by } : { plane: toKerfPlane(by) };
    const desc = sliceDesc(options, { ...this.#ownDesc(), ...tool });
    return this.#replace(this.compound.slice(desc), { pose: desc.pose });
  }

  /** Breaks it, into 16 shards by default. `impact` and `points` are in the world. A character freezes in its pose. */
  fracture(options: FractureOptions = {}): Cuttable[] {
    const transform = this.getTransform();
    const desc = fractureDesc(options, this.#ownDesc(), transform.clone().invert());
    // Only a local hit's radius is a length of the world to Kerf.
    if (!desc.local && typeof desc.impactRadius === "number") desc.impactRadius /= transform.getMaxScaleOnAxis();
    return this.#replace(this.compound.fracture(desc));
  }

  /** Takes out a tool that stands in the world: a sphere by default. A character freezes in its pose. */
  carve(options: CarveOptions): Cuttable[] {
    return this.#replace(this.compound.carve(carveDesc(options, this.#ownDesc())), { isCarving: true });
  }

  /** @internal Gives way to the rigid compounds that a structure has made of it, and takes them over. */
  replaceBy(compounds: KerfCompound[], transform: Matrix4): Cuttable[] {
    return this.#giveWay(compounds.map((compound) => this.#createPiece(compound, transform, undefined)), transform);
  }

  getRigidBody(): RigidBody {
    const transform = this.getTransform();
    const [frame, pose] = [rigidPart(transform), this.#poseAt(transform)];
    const scale = frame.clone().invert().multiply(transform);
    const body = this.compound.getRigidBody({ pose, transform: scale.elements });
    const hulls = scoped((keep) => this.#hulls(pose, keep).map(hullShape));
    for (const { vertices, indices, faces } of hulls) {
      new BufferAttribute(vertices, 3).applyMatrix4(scale);
      if (scale.determinant() < 0) for (const corners of [indices, ...faces]) corners.reverse();
    }
    return {
      position: new Vector3().setFromMatrixPosition(frame),
      quaternion: new Quaternion().setFromRotationMatrix(frame),
      mass: body.mass,
      volume: body.volume,
      center: new Vector3().fromArray(body.center),
      principalMoments: new Vector3().fromArray(body.principalMoments),
      principalRotation: new Quaternion().fromArray(body.principalRotation),
      hulls,
    };
  }

  /** Moves the object to where a physics engine has the body of `getRigidBody`. */
  moveTo(position: Vector3Like, quaternion: QuaternionLike): void {
    const body = new Matrix4().makeRotationFromQuaternion(toQuaternion(quaternion, "quaternion"));
    body.setPosition(toVector(position, "position"));
    const toBody = rigidPart(this.getTransform()).invert().multiply(this.object.matrixWorld);
    placeInWorld(this.object, body.multiply(toBody));
  }

  /**
   * Frees Kerf's copy. A piece also frees its geometry and leaves the scene; a character is then
   * whole again, and can be added anew. Materials stay.
   */
  dispose(): void {
    if (this.isDisposed) return;
    this.#free();
    if (this.#view.isOriginal) return;
    this.object.removeFromParent();
    const { hidden, riders } = this.#family;
    if (this.isAnimated) {
      for (const [mesh, layers] of hidden) mesh.layers.mask = layers;
      hidden.clear();
    }
    // While a part of the character lives on, what rode the rest would hang in the air there.
    if (hidden.size === 0) riders.giveBack();
  }

  #free(): void {
    this.compound.dispose();
    const { shown, isOriginal, skeleton } = this.#view;
    if (isOriginal) return;
    for (const { mesh } of shown) {
      mesh.removeFromParent().geometry.dispose();
      if (isInstanced(mesh)) mesh.dispose();
    }
    skeleton?.dispose();
  }

  /** By layers, since `visible` would hide what is below the meshes too. */
  #hideOriginal(): void {
    for (const { mesh } of this.#view.shown) {
      this.#family.hidden.set(mesh, mesh.layers.mask);
      mesh.layers.disableAll();
    }
  }

  #poseAt(transform: Matrix4): KerfPoseDesc | undefined {
    const { pose } = this.#view;
    return pose === "live" ? this.#family.model.rig.pose(transform) : pose;
  }

  #ownDesc(): KerfSliceDesc {
    const transform = this.getTransform();
    return { transform: transform.elements, pose: this.#poseAt(transform), capMaterial: CAP_MATERIAL, islands: "touching" };
  }

  #hulls(pose: KerfPoseDesc | undefined, keep: Keep): KerfHull[] {
    const own = this.compound.getHulls().map(keep);
    if (own.length > 0) return own;
    const bound = wholeMesh(this.compound, keep);
    const mesh = pose ? keep(bound.createPosed(pose)) : bound;
    return [keep(this.#family.kerf.createHull({ mesh, thickenFlat: true }))];
  }

  /** `pose` is given if the pieces are in the bind pose, as those of a slice are. */
  #replace(cut: KerfCut, { pose, isCarving = false }: { pose?: KerfPoseDesc | undefined; isCarving?: boolean } = {}): Cuttable[] {
    const transform = this.getTransform();
    const pieces = scoped((temporary) => allOrNothing((keep) => {
      if (isMiss(temporary(cut), isCarving)) return undefined;
      const compounds = Array.from({ length: cut.getInfo().pieceCount }, (_, at) => keep(cut.getPieceCompound(at)));
      const survivor = pose && this.isAnimated ? findSurvivor(compounds, this.#family.model.rig.parents()) : undefined;
      return compounds.map((it) => keep(it === survivor ? this.#createSurvivor(it) : this.#createPiece(it, transform, pose)));
    }));
    return pieces ? this.#giveWay(pieces, transform) : [];
  }

  #giveWay(pieces: Cuttable[], transform: Matrix4): Cuttable[] {
    const { object, isOriginal } = this.#view;
    for (const piece of pieces) piece.#enter(object.parent, transform);
    this.#family.riders.handOver(object, new Map(pieces.map((piece) => [piece, piece.#view.shown.map((it) => it.mesh)])));
    if (pieces.some((piece) => piece.isAnimated)) {
      this.#free();
      if (isOriginal) this.#hideOriginal();
    } else {
      this.dispose();
      object.removeFromParent();
    }
    return pieces;
  }

  #createSurvivor(compound: KerfCompound): Cuttable {
    const { model, capMaterial } = this.#family;
    const { object, toObject } = this.#view;
    const skeleton = model.rig.joints.length > 0 ? model.rig.createSkeleton() : undefined;
    const shown = model.show(compound, capMaterial, undefined, skeleton);
    return new Cuttable(this.#family, compound, { object, toObject, shown, pose: "live", skeleton });
  }

  #createPiece(compound: KerfCompound, transform: Matrix4, pose: KerfPoseDesc | undefined): Cuttable {
    const { model, capMaterial } = this.#family;
    const shown = model.show(compound, capMaterial, pose);
    // The group is the rigid body's frame, and the meshes carry any scale.
    const toObject = rigidPart(transform).invert().multiply(transform);
    const object = Object.assign(new Group(), { name: this.object.name });
    return new Cuttable(this.#family, compound, { object, toObject, shown, pose });
  }

  #enter(parent: Object3D | null, transform: Matrix4): void {
    const { object, toObject, shown } = this.#view;
    for (const { mesh, bone } of shown) {
      if (!bone) setMatrix(mesh, toObject);
      (bone ?? object).add(mesh);
    }
    if (this.isAnimated) return updateMatrices(object);
    parent?.add(object);
    placeInWorld(object, rigidPart(transform));
  }
}

function wholeMesh(compound: KerfCompound, keep: Keep) {
  return keep(compound.createMesh(0, compound.getInfo().sectionCount));
}

/** The piece whose root is highest in the skeleton, and of those the largest. */
function findSurvivor(pieces: KerfCompound[], parents: number[]): KerfCompound | undefined {
  const depthOf = (joint: number): number => (joint === KERF_NO_JOINT ? 0 : 1 + depthOf(parents[joint] ?? KERF_NO_JOINT));
  const ranked = pieces.map((piece) => {
    const { rootJoint } = piece.getInfo();
    const isOwned = rootJoint !== KERF_NO_JOINT && piece.getJoints()[rootJoint]?.isOwned;
    return { piece, depth: isOwned ? depthOf(rootJoint) : parents.length + 1, volume: piece.getRigidBody().volume };
  });
  return ranked.sort((a, b) => a.depth - b.depth || b.volume - a.volume)[0]?.piece;
}
