import { resolveAll } from "../../operators/archive/resolve-all.js";
import { Sampler } from "../../operators/personas/sampler/sampler.js";
import { fromChunks } from "../../operators/personas/sampler/stored-model.js";
import { PersonaClassifier } from "../../operators/personas/story/persona-classifier.js";
import { Assigner } from "../../operators/personas/stream/assigner.js";
import { memoryStore } from "../../operators/stream/state-store.js";
import { InputError } from "../../schemas/errors.js";
import type { Assignment, Extraction, ModelChunk } from "../../schemas/records.js";
import { loadKernel } from "../package-files.js";
import { loadEncoder } from "./shipped.js";

/** Gives a text's characters their personas and traits under a stored model, and learns nothing from it. */
export class PersonaScorer {
  readonly version: number;
  private readonly assigner: Assigner;
  private readonly classifier: PersonaClassifier;

  /** Takes the current records of the `models` topic. */
  constructor(chunks: readonly ModelChunk[], encoder = loadEncoder()) {
    const stored = fromChunks(chunks);
    if (!stored) throw new InputError("there is no persona model yet: the personas role stores one when it first runs");
    const { version, model, starter } = stored;
    // As a starter, the model keeps every word when a text that used it is taken out again.
    const sampler = new Sampler(loadKernel("personas"), { shape: model.shape, seed: 0, starter: model });
    this.version = version;
    this.assigner = new Assigner(sampler, encoder, memoryStore());
    this.classifier = new PersonaClassifier(encoder, model.shape.personas, starter, model.corrected);
  }

  score(extraction: Extraction): Assignment[] {
    const { assigner, classifier, version: modelVersion } = this;
    const scope = resolveAll([extraction])[0]!;
    const { documents } = assigner.assignAtOnce(scope, classifier, modelVersion);
    assigner.digests.delete(scope.documents[0]!.key);
    return documents.flatMap(({ assignments }) => assignments);
  }
}
