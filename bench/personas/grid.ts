import { MODEL_NAMES } from "../../operators/personas/sampler/model.js";
import { scorePersonas } from "../../runtime/personas/gold.js";
import type { Row } from "../row.js";
import { extractionsIn, READY_TUPLES } from "./corpus.js";
import { fitOf, gold, rowsOf, SHORT_SCHEDULE } from "./scores.js";

const SIZES = [25, 50, 100];

/** The paper's grid of P and K, from one seed and on a short schedule. */
export default async function grid(): Promise<Row[]> {
  const films = await extractionsIn(READY_TUPLES);
  const shapes = MODEL_NAMES.flatMap((model) =>
    SIZES.flatMap((topics) => SIZES.map((personas) => ({ model, topics, personas }))),
  );
  return shapes.flatMap((shape) => {
    const { names, tropes } = scorePersonas(gold, fitOf(films, { shape, ...SHORT_SCHEDULE }).run());
    return Object.entries({ names, tropes }).flatMap(([input, { vi, purity, purityLift, ami, pValue }]) => {
      const figures = { VI: vi, purity, lift: purityLift, AMI: ami, p: pValue };
      return rowsOf(`${shape.model}, K = ${shape.topics}, P = ${shape.personas}`, input, figures);
    });
  });
}
