import { readFileSync } from "node:fs";
import { CharacterEncoder } from "../../operators/personas/encoder/character-encoder.js";
import { decodeWeights } from "../../operators/personas/encoder/weights.js";
import type { PersonaModel } from "../../operators/personas/sampler/model.js";
import { decodeModel } from "../../operators/personas/sampler/stored-model.js";
import { packageFile } from "../package-files.js";

export const loadStarter = (): PersonaModel => decodeModel(readFileSync(packageFile("models/personas/starter.bin")));

export const loadEncoder = (file = packageFile("models/personas/encoder.bin")): CharacterEncoder =>
  new CharacterEncoder(decodeWeights(readFileSync(file)));
