import { z } from "zod";
import { MODEL_NAMES, personaLimits } from "../../operators/personas/sampler/model.js";
import { decimal, integer, toggle } from "./values.js";

export const personaModelSettings = {
  model: z.enum(MODEL_NAMES).optional().describe("the persona model: regression (the default) or dirichlet"),
  personas: integer(2, personaLimits.personas).optional().describe("how many personas (default: 50)"),
  topics: integer(2, personaLimits.topics).optional().describe("how many topics of words (default: 50)"),
  seed: integer(0).default(1).describe("the seed of the random numbers"),
};

export const personaSettings = {
  ...personaModelSettings,
  starter: toggle()
    .optional()
    .describe("begin from the shipped film personas, or with false from nothing (default: true)"),
  rebuildPersonas: toggle()
    .default(false)
    .describe("let a change of model, personas, topics or starter replace the stored personas"),
  resample: integer(0, 1000).default(8).describe("older documents resampled for each new one"),
  settleBudget: decimal(0.001, 1).default(0.1).describe("the share of one core that refitting the personas may take"),
};
