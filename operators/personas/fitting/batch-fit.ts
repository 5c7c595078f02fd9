import type { Assignment, Extraction } from "../../../schemas/records.js";
import { resolveAll } from "../../archive/resolve-all.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { frequentTuples, tellingTuples } from "../sampler/bags.js";
import { climb, finish, FRESH_ROUNDS, sweep } from "./fit.js";
import type { Shape } from "../sampler/model.js";
import { Perplexity } from "../sampler/perplexity.js";
import { Sampler } from "../sampler/sampler.js";
import { estimateOf } from "../outputs/persona-estimate.js";
import { assignmentsOf, type SampledDocument, storeDocument } from "../stream/sampled-document.js";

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

/** A fit of a whole corpus at once. The same extractions and plan give the same result. */
export class BatchFit {
  readonly sampler: Sampler;
  readonly perplexity = new Perplexity();
  private readonly documents: ResolvedDocument[];
  private readonly works: SampledDocument[];

  constructor(
    kernel: WebAssembly.Module,
    extractions: readonly Extraction[],
    private readonly plan: FitPlan,
  ) {
    const allTuples = () => extractions.flatMap(({ characters }) => characters.map(({ tuples }) => tuples));
    const choose = plan.preset === "paper" ? frequentTuples(allTuples(), PAPER_WORDS) : tellingTuples;
    this.sampler = new Sampler(kernel, plan);
    this.documents = resolveAll(extractions).flatMap(({ documents }) => documents);
    this.works = this.documents.map((document) => storeDocument(this.sampler, document, choose));
  }

  /** Each assignment is by the mean posterior of the samples. Progress counts rounds and sweeps alike. */
  run(onProgress: (done: number, total: number) => void = () => {}): Assignment[] {
    const { sampler, works } = this;
    const { rounds = FRESH_ROUNDS, sweeps = PRESET_SWEEPS[this.plan.preset] } = this.plan;
    let done = 0;
    const advance = () => onProgress(++done, rounds + sweeps);
    for (const _ of climb(sampler, () => works.map(({ block }) => block), rounds, true)) advance();

    const earlierSamples = Math.max(0, Math.floor(sweeps / SWEEPS_PER_SAMPLING_SWEEP / SWEEPS_PER_SAMPLE) - 1);
    const sums = works.map(
      ({ bagged }) => new Float32Array(earlierSamples > 0 ? bagged.length * this.plan.shape.personas : 0),
    );
    for (let number = 1; number <= sweeps; number++) {
      finish(sweep(sampler, number));
      const samplesLeft = (sweeps - number) / SWEEPS_PER_SAMPLE;
      if (Number.isInteger(samplesLeft) && samplesLeft >= 1 && samplesLeft <= earlierSamples) this.addSample(sums);
      advance();
    }
    return works.flatMap((work, index) => {
      const estimates = sampler.weigh(work.block, (weighing, appearance) => {
        const { posterior } = weighing;
        this.perplexity.add(weighing);
        const withEarlier = (last: number, persona: number) =>
          (last + sums[index]![appearance * posterior.length + persona]!) / (earlierSamples + 1);
        return estimateOf(weighing, earlierSamples > 0 ? posterior.map(withEarlier) : posterior);
      });
      return assignmentsOf(this.documents[index]!, work, estimates, 1);
    });
  }

  private addSample(sums: Float32Array[]): void {
    this.works.forEach(({ block }, index) =>
      this.sampler.weigh(block, ({ posterior }, appearance) => {
        const sum = sums[index]!.subarray(appearance * posterior.length);
        for (let persona = 0; persona < posterior.length; persona++) sum[persona]! += posterior[persona]!;
      }),
    );
  }
}
