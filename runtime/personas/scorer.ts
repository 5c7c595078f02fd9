import { resolveAll } from "../../operators/archive/resolve-all.js";
import { Sampler } from "../../operators/personas/sampler/sampler.js";
import { fromChunks } from "../../operators/personas/sampler/stored-model.js";
import { estimateOf } from "../../operators/personas/outputs/persona-estimate.js";
import { assignmentsOf, storeDocument } from "../../operators/personas/stream/sampled-document.js";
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
    const document = resolveAll([extraction])[0]!.documents[0]!;
    const work = storeDocument(this.sampler, document);
    const estimates = this.sampler.weigh(work.block, (weighing) => estimateOf(weighing));
    this.sampler.remove(work.block);
    return assignmentsOf(document, work, estimates, this.version);
  }
}
