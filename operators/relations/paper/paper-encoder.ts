import { partsOf } from "../../../schemas/keys.js";
import type { Archive } from "../../archive/archive.js";
import { average, groupBy } from "../../lists.js";
import { seededRandom } from "../../random.js";
import { coupleKey, pairKey } from "../pairs/pair-keys.js";
import type { EncoderPorts, EndedRound, OpenModel, RelationEncoder } from "../training/encoder.js";
import { matchRanks } from "../training/measures.js";
import type { Learnt } from "../training/trainer.js";
import { Composites } from "./composites.js";
import { type Bigram, bigramsIn } from "./dialogue.js";
import { planRound, type ValidationSet } from "./training-set.js";

const RECORDS_PER_TURN = 64;

interface ScopeDialogue {
  /** By the document's fingerprint. */
  documents: Map<string, Bigram[]>;
  /** By `pairKey`. Undefined once the scope has changed. */
  pairs?: Map<string, Bigram[]>;
}

/**
 * The paper's transformer gives the vectors, and the shipped weights give the kinds. They give the vectors too until the
 * first round has ended. It keeps the archive's dialogue in memory.
 */
export class PaperEncoder implements RelationEncoder {
  private readonly dialogue = new Map<string, ScopeDialogue>();

  constructor(
    private readonly archive: Archive,
    private readonly minPairBigrams: number,
    private readonly ports: EncoderPorts,
  ) {}

  open(checkpoint: string): OpenModel {
    const { shipped: kinds, trainer, checkpoints } = this.ports;
    if (checkpoint === checkpoints.initial) return { kinds };
    const composites = new Composites(trainer, checkpoint, (scope) => this.dialogueIn(scope));
    return { kinds, embed: (records) => composites.embed(records), recordsPerTurn: RECORDS_PER_TURN };
  }

  noteChanged([couple]: readonly string[]): void {
    if (couple) delete this.dialogue.get(partsOf(couple)[0]!)?.pairs;
  }

  compareCorrections(): "same" {
    return "same";
  }

  /** It continues from the last model, and is promoted unless it matches held-out bigrams to their pairs less well. */
  async runRound(checkpoint: string, learnt: Learnt): Promise<EndedRound> {
    const all = [...this.archive.scopes()].sort().flatMap((scope) => [...this.dialogueIn(scope).values()].flat());
    const frequent = [...groupBy(all, coupleKey).values()].filter(({ length }) => length >= this.minPairBigrams);
    const plan = planRound(frequent.flat(), learnt, seededRandom(all.length));
    if (!plan) return { checkpoint, learnt, report: null };
    const from = checkpoint === this.ports.checkpoints.initial ? null : checkpoint;
    const trained = await this.ports.trainer.train(from, plan.examples);
    const formerScore = await this.scoreOf(from, plan.validation);
    const score = await this.scoreOf(trained.checkpoint, plan.validation);
    const promoted = score === null || formerScore === null || score >= formerScore;
    const report = { ...trained, score, formerScore, promoted };
    return promoted ? { checkpoint: trained.checkpoint, learnt: plan.learnt, report } : { checkpoint, learnt, report };
  }

  private dialogueIn(scope: string): Map<string, Bigram[]> {
    const known = this.dialogue.get(scope);
    if (known?.pairs) return known.pairs;
    const documents = new Map(
      this.archive
        .resolve(scope)
        .documents.map((each) => [each.fingerprint, known?.documents.get(each.fingerprint) ?? bigramsIn(each)]),
    );
    const pairs = groupBy([...documents.values()].flat(), pairKey);
    this.dialogue.set(scope, { documents, pairs });
    return pairs;
  }

  /** The mean reciprocal rank of the right pair. */
  private async scoreOf(checkpoint: string | null, validation: ValidationSet): Promise<number | null> {
    if (checkpoint === null || validation.length < 2) return null;
    const examples = validation.flatMap(({ known, heldOut }) => [...known, ...heldOut]);
    const vectors = await this.ports.trainer.embed(checkpoint, examples);
    const groups = validation.map(({ known, heldOut }) => ({
      known: vectors.splice(0, known.length),
      heldOut: vectors.splice(0, heldOut.length),
    }));
    return average(matchRanks(groups), (rank) => 1 / rank);
  }
}
