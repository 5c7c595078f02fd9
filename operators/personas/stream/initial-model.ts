import { InputError } from "../../../schemas/errors.js";
import { type PersonaModel, type Shape, shapeOf } from "../sampler/model.js";
import { FORMAT, type StoredModel } from "../sampler/stored-model.js";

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
  /** Of the stored model, or 0. */
  lastVersion: number;
  /** Records of earlier versions were made by a model that has since been replaced. */
  firstVersion: number;
  /** Whether the stored model is of an earlier format. Its successor keeps the ids of the personas that overlap. */
  isOutdated: boolean;
}

const flagsOf = ({ model, personas, topics }: Shape, starter: boolean) =>
  `--model ${model} --personas ${personas} --topics ${topics} --starter ${starter}`;

/** Resumes the stored model, unless the settings describe another. That is refused without leave to rebuild. */
export function chooseInitialModel(
  requested: RequestedModel,
  stored: StoredModel | undefined,
  shipped: PersonaModel,
): InitialModel {
  const shape = shapeOf(requested, stored?.model.shape);
  const fits = ({ personas, topics }: Shape) => personas === shipped.shape.personas && topics === shipped.shape.topics;
  if (requested.starter && !fits(shape)) {
    throw new InputError(
      `--starter needs its own ${shipped.shape.personas} personas and ${shipped.shape.topics} topics`,
    );
  }
  const starter = (requested.starter ?? fits(shape)) ? shipped : undefined;
  const lastVersion = stored?.version ?? 0;
  const anew = { shape, starter, resume: undefined, lastVersion, firstVersion: lastVersion + 1, isOutdated: false };
  if (!stored) return anew;

  const had = flagsOf(stored.model.shape, stored.starter !== undefined);
  if (flagsOf(shape, requested.starter ?? stored.starter !== undefined) === had) {
    const isOutdated = stored.format < FORMAT;
    if (isOutdated && stored.starter) return { ...anew, starter: shipped, isOutdated };
    return { ...anew, starter: stored.starter, resume: stored.model, firstVersion: stored.firstVersion, isOutdated };
  }
  if (requested.rebuildPersonas) return anew;
  throw new InputError(
    `the stored personas were learned with ${had}, and the settings ask for ${flagsOf(shape, starter !== undefined)}. ` +
      "Add --rebuild-personas to learn them again from the log, which replaces every published persona.",
  );
}
