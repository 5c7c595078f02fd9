import { DEFAULT_SHAPE, MODEL_NAMES } from "../../operators/personas/sampler/model.js";
import type { Row } from "../row.js";
import { extractionsIn, READY_TUPLES } from "./corpus.js";
import { figuresOfFit, rowsOf, SHORT_SCHEDULE } from "./scores.js";

/** Both models on the tuples that the authors' code was measured on. */
export default async function tuples(): Promise<Row[]> {
  const films = await extractionsIn(READY_TUPLES);
  return MODEL_NAMES.flatMap((model) => {
    const shape = { ...DEFAULT_SHAPE, model };
    return [
      ...rowsOf(`fit ${model}`, "ready tuples", figuresOfFit(films, { shape })),
      ...rowsOf(`fit ${model}, short schedule`, "ready tuples", figuresOfFit(films, { shape, ...SHORT_SCHEDULE })),
    ];
  });
}
