import { KINDS } from "../../../schemas/kinds.js";
import { average, groupBy, total } from "../../lists.js";
import type { Table } from "../../stream/state-store.js";
import { type Couple, evidenceOfCouple } from "../evidence/couple.js";
import type { Couples } from "../evidence/couples.js";
import { statedKinds } from "../evidence/pair-sums.js";
import type { EncoderPorts, EndedRound, OpenModel, RelationEncoder } from "../training/encoder.js";
import { HashSample, lotOf } from "../training/hash-sample.js";
import type { Learnt } from "../training/trainer.js";
import { type KindExample, targetsOf } from "./examples.js";
import { KindModel } from "./kind-model.js";
import { probabilitiesOf } from "./probabilities.js";

const SAMPLE_SIZES = { stated: 4000, unlabelled: 3000 };
/** With its tie hidden, a couple with less evidence than this has too little left to learn from. */
const MIN_AMOUNT = 15;
const HELD_OUT_SHARE = 0.25;
/** On fewer couples, a better score is as likely luck. */
const MIN_HELD_OUT = 20;
/** An archive of a few long series cannot spare whole works, so it holds out couples. */
const MIN_WORKS_TO_SPARE_SOME = 12;
/** A new version sends every record again, so it has to be better by this much, or else have new corrections. */
const WORTHWHILE_GAIN = 1.01;
const WEIGHTS = { stated: 0.5, corrected: 4 };

/** The geometric mean of the share of a couple's probability that goes to its stated kinds, when those are hidden. */
export function heldOutScore(model: KindModel, examples: readonly KindExample[]): number {
  const surprise = ({ evidence, kinds }: KindExample) => {
    const probabilities = probabilitiesOf(model.score(evidence, true));
    const stated = KINDS.filter((_, index) => kinds[index] === 1);
    return Math.log(total(KINDS, (kind) => probabilities[kind]) / total(stated, (kind) => probabilities[kind]));
  };
  return Math.exp(-average(examples, surprise));
}

/** What training needs of a couple. */
type Sampled = Pick<Couple, "key" | "scope" | "sums" | "kin" | "corrected">;

const sampledOf = ({ key, scope, sums, kin, corrected }: Couple): Sampled => ({ key, scope, sums, kin, corrected });

const exampleOf = (couple: Sampled): KindExample => ({
  evidence: evidenceOfCouple(couple),
  hideTies: couple.corrected === null,
  kinds: targetsOf(couple.corrected ?? statedKinds(couple.sums)),
  warmth: null,
  weight: couple.corrected ? WEIGHTS.corrected : WEIGHTS.stated,
});

/** The default encoder. Every round starts from the shipped weights, so what is taken out of the archive is forgotten. */
export class KindEncoder implements RelationEncoder {
  private readonly stated: HashSample<Sampled>;
  private readonly unlabelled: HashSample<Sampled>;
  private readonly corrected: Table<string>;

  constructor(
    private readonly couples: Pick<Couples, "get">,
    private readonly ports: EncoderPorts,
  ) {
    this.stated = new HashSample(ports.store, "stated-couples", SAMPLE_SIZES.stated);
    this.unlabelled = new HashSample(ports.store, "unlabelled-couples", SAMPLE_SIZES.unlabelled);
    this.corrected = ports.store.table("corrected-couples");
  }

  open(checkpoint: string): OpenModel {
    const { checkpoints, shipped } = this.ports;
    return { kinds: checkpoint === checkpoints.initial ? shipped : new KindModel(checkpoints.loadKinds(checkpoint)) };
  }

  noteChanged(keys: readonly string[]): void {
    for (const key of keys) {
      const couple = this.couples.get(key);
      const usable = couple?.corrected === null && couple.sums.amount >= MIN_AMOUNT ? sampledOf(couple) : undefined;
      this.stated.update(key, usable && statedKinds(usable.sums).length > 0 ? usable : undefined);
      this.unlabelled.update(key, usable);
      if (couple?.corrected && couple.sums.amount > 0) this.corrected.set(key, couple.corrected.join());
      else this.corrected.delete(key);
    }
  }

  compareCorrections(learnt: Learnt) {
    if ([...learnt].some(([key, kinds]) => this.corrected.get(key) !== kinds)) return "withdrawn";
    return this.corrected.size > learnt.size ? "added" : "same";
  }

  async runRound(checkpoint: string, learnt: Learnt): Promise<EndedRound> {
    const corrections = this.compareCorrections(learnt);
    const former =
      corrections === "withdrawn"
        ? { checkpoint: this.ports.checkpoints.initial, learnt: new Map() }
        : { checkpoint, learnt };
    const { labelled, unlabelled, heldOut } = this.split();
    const corrected = [...this.corrected.keys()].sort().map((key) => this.couples.get(key)!);
    if (heldOut.length === 0 && corrected.length === 0) return { ...former, report: null };

    const taught: Learnt = new Map(corrected.map((couple) => [couple.key, couple.corrected!.join()]));
    const trained = await this.ports.trainer.fitKinds([...labelled, ...corrected.map(exampleOf)], unlabelled);
    const [score = null, formerScore = null] =
      heldOut.length === 0
        ? []
        : [trained, former].map((each) => heldOutScore(this.open(each.checkpoint).kinds, heldOut));
    const promoted = score === null || score >= formerScore! * (taught.size > former.learnt.size ? 1 : WORTHWHILE_GAIN);
    const report = { ...trained, score, formerScore, promoted };
    return promoted ? { checkpoint: trained.checkpoint, learnt: taught, report } : { ...former, report };
  }

  /** The same works are held out of every round. With too few stated ties to check a model by, none is learnt from. */
  private split() {
    const stated = this.stated.values();
    const byWork = new Set(stated.map(({ scope }) => scope)).size >= MIN_WORKS_TO_SPARE_SOME;
    const isHeldOut = ({ scope, key }: Sampled) => lotOf(`held out ${byWork ? scope : key}`) < HELD_OUT_SHARE;
    const sides = groupBy(stated, isHeldOut);
    const isEnough = (sides.get(true)?.length ?? 0) >= MIN_HELD_OUT;
    const examplesOf = (side: boolean) => (isEnough ? (sides.get(side) ?? []).map(exampleOf) : []);
    const others = this.unlabelled.values();
    const unlabelled = others.filter((couple) => !isEnough || !isHeldOut(couple)).map(evidenceOfCouple);
    return { labelled: examplesOf(false), heldOut: examplesOf(true), unlabelled };
  }
}
