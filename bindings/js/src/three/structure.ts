import { Matrix4, type Vector3Like } from "three";
import { checkFields, checkHas, fieldsOf } from "../check.js";
import { KerfError } from "../error.js";
import type { KerfContext, KerfMemberDesc, KerfStructure, KerfStructureDesc } from "../generated/api.js";
import { KERF_STANDING, KERF_STRUCTURE_ITERATIONS } from "../generated/api.js";
import { Resource } from "../owner.js";
import { checkContext, toVector } from "./arguments.js";
import { fractureDesc, type FractureOptions } from "./cuts.js";
import type { Cuttable } from "./cuttable.js";
import { describe } from "./graph.js";
import { CAP_MATERIAL } from "./model.js";

const FILLED = ["compound", "cut", "transform"] as const;
const UNUSED = ["points", "local"] as const;

export type MemberOptions = Omit<KerfMemberDesc, (typeof FILLED)[number]>;

export interface HitOptions extends Omit<FractureOptions, (typeof UNUSED)[number]> {
  impact: Vector3Like;
  impactRadius: number;
}

/** Rigid `Cuttable`s that are bonded where they touch. It does not own them, and one that is cut or disposed leaves it. */
export class Structure extends Resource {
  /** Kerf's structure, for anchors, damage and impulses. */
  readonly structure: KerfStructure;
  /** Those that stand, by their numbers. */
  readonly members = new Map<number, Cuttable>();

  constructor(kerf: KerfContext, desc?: KerfStructureDesc) {
    super();
    checkContext(kerf);
    this.structure = kerf.createStructure(desc);
  }

  /** Gives its number. It must stay where it is until it falls. */
  add(member: Cuttable, options: MemberOptions = {}): number {
    checkHas(member, "compound", "member", "a Cuttable");
    checkFields(options, fieldsOf("KerfMemberDesc", FILLED));
    const transform = member.getTransform().elements;
    if (!member.isRigid) throw new KerfError("invalidArgument", `${describe(member.object)} is posed, and a member is rigid`);
    const number = this.structure.add({ ...options, compound: member.compound, transform });
    this.members.set(number, member);
    return number;
  }

  /**
   * Breaks the members within `impactRadius` of `impact`. Their pieces take their place in the scene,
   * and they are disposed. The shards fall in the next step.
   */
  hit(options: HitOptions): { broken: Cuttable[]; pieces: Cuttable[] } {
    checkFields(options, fieldsOf("KerfFractureDesc", UNUSED));
    const impact = toVector(options.impact, "options.impact");
    const desc = fractureDesc({ ...options, impact }, { capMaterial: CAP_MATERIAL });
    this.#removeDisposed();
    const { first, pieceCount } = this.structure.hit(desc);
    const parents = new Map<number, Cuttable>();
    const pieces = Array.from({ length: pieceCount }, (_, at) => first + at).flatMap((number) => {
      const { info, compound } = this.structure.getMember(number);
      const parent = this.members.get(info.parent);
      if (!parent) {
        // The program added that member to `structure` itself, and so it draws the pieces.
        compound.dispose();
        return [];
      }
      const { xAxis, yAxis, zAxis, translation } = info.transform;
      const transform = new Matrix4().fromArray([...xAxis, 0, ...yAxis, 0, ...zAxis, 0, ...translation, 1]);
      const piece = parent.adopt(compound, transform);
      parents.set(info.parent, parent);
      this.members.set(number, piece);
      return piece;
    });
    for (const [number, parent] of parents) {
      this.members.delete(number);
      parent.object.removeFromParent();
      parent.dispose();
    }
    return { broken: [...parents.values()], pieces };
  }

  /** Call it once a frame. Gives the groups of members that have lost their hold, for physics to move. */
  step(iterations: number = KERF_STRUCTURE_ITERATIONS): Cuttable[][] {
    this.#removeDisposed();
    const { groupCount } = this.structure.step(iterations);
    return Array.from({ length: groupCount }, (_, group) => [...this.structure.getMembers(group)].flatMap((number) => {
      const member = this.members.get(number);
      this.members.delete(number);
      return member ?? [];
    }));
  }

  dispose(): void {
    this.structure.dispose();
    this.members.clear();
  }

  #removeDisposed(): void {
    let standing: Set<number> | undefined;
    for (const [number, member] of this.members) {
      if (!member.isDisposed) continue;
      // The program may have removed it itself.
      standing ??= new Set(this.structure.getMembers(KERF_STANDING));
      if (standing.has(number)) this.structure.remove(number);
      this.members.delete(number);
    }
  }
}
