import { InputError } from "../../../schemas/errors.js";
import { type PersonaModel, type Shape, shapeOf } from "../sampler/model.js";
import type { StoredModel } from "../sampler/stored-model.js";

/** What is left unsaid stays as the stored model has it, or else takes its default. */
export interface RequestedModel extends Partial<Shape> {
  starter?: boolean;
  rebuildPersonas: boolean;
}

export interface InitialModel {
  shape: Shape;
  starter: PersonaModel | undefined;
  /** Absent when all is to be learned anew. */
  resume: PersonaModel | undefined;
}

const flagsOf = ({ model, personas, topics }: Shape, starter: boolean) =>
  `--model ${model} --personas ${personas} --topics ${topics} --starter ${starter}`;

/** Resumes the stored model, unless the settings describe another. That is refused without leave to rebuild. */
export function chooseInitialModel(requested: RequestedModel, stored: StoredModel | undefined, shipped: PersonaModel): InitialModel {
  const shape = shapeOf(requested, stored?.model.shape);
  const fits = ({ personas, topics }: Shape) => personas === shipped.shape.personas && topics === shipped.shape.topics;
  if (requested.starter && !fits(shape)) {
    throw new InputError(
      `--starter needs its own ${shipped.shape.personas} personas and ${shipped.shape.topics} topics`,
    );
  }
  const starter = (requested.starter ?? fits(shape)) ? shipped : undefined;
  if (!stored) return { shape, starter, resume: undefined };

  const had = flagsOf(stored.model.shape, stored.starter !== undefined);
  if (flagsOf(shape, requested.starter ?? stored.starter !== undefined) === had) {
    return { shape, starter: stored.starter, resume: stored.model };
  }
  if (requested.rebuildPersonas) return { shape, starter, resume: undefined };
  throw new InputError(
    `the stored personas were learned with ${had}, and the settings ask for ${flagsOf(shape, starter !== undefined)}. ` +
      "Add --rebuild-personas to learn them again from the log, which replaces every published persona.",
  );
}
