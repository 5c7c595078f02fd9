import type { Assignment, Extraction } from "../../../schemas/records.js";
import { resolveAll } from "../../archive/resolve-all.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { DEFAULT_BAGS, paperBags } from "../sampler/bags.js";
import { EM_ROUNDS, finish, runEm, sweep } from "./fit.js";
import type { Shape } from "../sampler/model.js";
import { Perplexity } from "../sampler/perplexity.js";
import { Sampler } from "../sampler/sampler.js";
import { blankAssignment } from "../outputs/assignments.js";
import { estimateOf, oddTuples, sharesByTuples } from "../outputs/persona-estimate.js";
import type { Block } from "../sampler/blocks.js";
import { bagsOf } from "../sampler/document-bags.js";
import { likeliest } from "../story/stretches.js";

const PAPER_WORDS = 1000;
const SWEEPS_PER_SAMPLE = 10;
/** As in the paper, whose 10,000 sweeps of burn-in are followed by 100 samples. */
const SWEEPS_PER_SAMPLING_SWEEP = 11;

export const PRESET_SWEEPS = { default: 100, paper: 11_000 };

export interface FitPlan {
  shape: Shape;
  preset: keyof typeof PRESET_SWEEPS;
  seed: number;
  /** Of EM, from which the sampler starts. */
  rounds?: number;
  sweeps?: number;
}

interface SampledDocument {
  document: ResolvedDocument;
  block: Block;
  /** For each of the block's appearances, its place among the document's parts. */
  places: number[];
}

/** The topic model alone, fitted to a whole corpus at once. The same extractions and plan give the same result. */
export class BatchFit {
  readonly sampler: Sampler;
  readonly perplexity = new Perplexity();
  private readonly documents: SampledDocument[];

  constructor(
    kernel: WebAssembly.Module,
    extractions: readonly Extraction[],
    private readonly plan: FitPlan,
  ) {
    const allTuples = () => extractions.flatMap(({ characters }) => characters.map(({ tuples }) => tuples));
    const preset = plan.preset === "paper" ? paperBags(allTuples(), PAPER_WORDS) : DEFAULT_BAGS;
    this.sampler = new Sampler(kernel, plan);
    this.documents = resolveAll(extractions).flatMap(({ documents }) =>
      documents.map((document) => {
        const bags = bagsOf(document, document.read(), preset);
        return { document, block: this.sampler.store(bags), places: bags.places };
      }),
    );
  }

  /** Each assignment is by the mean posterior of the samples. Progress counts rounds and sweeps alike. */
  run(onProgress: (done: number, total: number) => void = () => {}): Assignment[] {
    const { sampler, documents } = this;
    const { rounds = EM_ROUNDS, sweeps = PRESET_SWEEPS[this.plan.preset] } = this.plan;
    let done = 0;
    const advance = () => onProgress(++done, rounds + sweeps);
    for (const _ of runEm(sampler, () => documents.map(({ block }) => block), rounds)) advance();

    const earlierSamples = Math.max(0, Math.floor(sweeps / SWEEPS_PER_SAMPLING_SWEEP / SWEEPS_PER_SAMPLE) - 1);
    const sums = documents.map(
      ({ places }) => new Float32Array(earlierSamples > 0 ? places.length * this.plan.shape.personas : 0),
    );
    for (let number = 1; number <= sweeps; number++) {
      finish(sweep(sampler, number));
      const samplesLeft = (sweeps - number) / SWEEPS_PER_SAMPLE;
      if (Number.isInteger(samplesLeft) && samplesLeft >= 1 && samplesLeft <= earlierSamples) this.addSample(sums);
      advance();
    }
    return documents.flatMap((stored, index) => this.assignmentsOf(stored, sums[index]!, earlierSamples));
  }

  private addSample(sums: Float32Array[]): void {
    this.documents.forEach(({ block }, index) =>
      this.sampler.weigh(block, ({ probabilities }, appearance) => {
        const sum = sums[index]!.subarray(appearance * probabilities.length);
        for (let persona = 0; persona < probabilities.length; persona++) sum[persona]! += probabilities[persona]!;
      }),
    );
  }

  /** As in the paper, everyone with enough tuples gets a persona, however unsure. */
  private assignmentsOf(
    { document, block, places }: SampledDocument,
    sums: Float32Array,
    samples: number,
  ): Assignment[] {
    const assignments = document.parts.map((part) => ({ ...blankAssignment(document, part), modelVersion: 1 }));
    this.sampler.weigh(block, (last, appearance) => {
      this.perplexity.add(last);
      const earlier = sums.subarray(appearance * last.probabilities.length);
      const posterior = Float64Array.from(
        last.probabilities,
        (share, persona) => (share + (earlier[persona] ?? 0)) / (samples + 1),
      );
      const persona = likeliest(posterior);
      Object.assign(assignments[places[appearance]!]!, estimateOf({ posterior, persona, isClear: true }), {
        tuples: last.tuples.length,
        atOdds: oddTuples(last, persona),
        byTuples: sharesByTuples(posterior),
      });
    });
    return assignments;
  }
}
