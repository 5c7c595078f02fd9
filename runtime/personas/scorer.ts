import { Sampler } from "../../operators/personas/sampler/sampler.js";
import { fromChunks } from "../../operators/personas/sampler/stored-model.js";
import { verdictOf } from "../../operators/personas/outputs/persona-estimate.js";
import { assignmentsOf, storeWork } from "../../operators/personas/stream/sampled-document.js";
import { InputError } from "../../schemas/errors.js";
import type { Assignment, Extraction, ModelChunk } from "../../schemas/records.js";
import { loadKernel } from "../package-files.js";

/** Gives a text's characters their personas under a stored model, and learns nothing from it. */
export class PersonaScorer {
  readonly version: number;
  private readonly sampler: Sampler;

  /** Takes the current records of the `models` topic. */
  constructor(chunks: readonly ModelChunk[]) {
    const stored = fromChunks(chunks);
    if (!stored) throw new InputError("there is no persona model yet: the personas role stores one when it first runs");
    this.version = stored.version;
    // As a starter, the model keeps every word when a text that used it is taken out again.
    this.sampler = new Sampler(loadKernel("personas"), { shape: stored.model.shape, seed: 0, starter: stored.model });
  }

  score(extraction: Extraction): Assignment[] {
    const work = storeWork(this.sampler, extraction);
    const verdicts = this.sampler.weigh(work.block, (weighing) => verdictOf(weighing));
    this.sampler.remove(work.block);
    return assignmentsOf(work, verdicts, this.version);
  }
}
