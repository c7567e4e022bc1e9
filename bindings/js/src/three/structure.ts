import { Matrix4, type Vector3Like } from "three";
import { checkFields, checkHas, fieldsOf } from "../check.js";
import { KerfError } from "../error.js";
import type { KerfCompound, KerfContext, KerfMemberDesc, KerfStructure, KerfStructureDesc, KerfTransform } from "../generated/api.js";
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

/** The pieces of one member, by their numbers. They all stand where it did. */
interface Family {
  transform: Matrix4;
  compounds: Map<number, KerfCompound>;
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
    const families = new Map<number, Family>();
    for (let number = first; number < first + pieceCount; number++) {
      const { info, compound } = this.structure.getMember(number);
      const family = families.get(info.parent) ?? { transform: toMatrix(info.transform), compounds: new Map() };
      families.set(info.parent, family);
      family.compounds.set(number, compound);
    }
    const broken = [...families.keys()].flatMap((number) => this.members.get(number) ?? []);
    return { broken, pieces: [...families].flatMap(([number, family]) => this.#replace(number, family)) };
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

  #replace(number: number, { transform, compounds }: Family): Cuttable[] {
    const member = this.members.get(number);
    if (!member) {
      // The program added that one to `structure` itself, and so it draws the pieces.
      for (const compound of compounds.values()) compound.dispose();
      return [];
    }
    const pieces = member.replaceBy([...compounds.values()], transform);
    this.members.delete(number);
    [...compounds.keys()].forEach((born, at) => this.members.set(born, pieces[at] as Cuttable));
    return pieces;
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

function toMatrix({ xAxis, yAxis, zAxis, translation }: KerfTransform): Matrix4 {
  return new Matrix4().fromArray([...xAxis, 0, ...yAxis, 0, ...zAxis, 0, ...translation, 1]);
}
