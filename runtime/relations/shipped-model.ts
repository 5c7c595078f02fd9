import { readFileSync } from "node:fs";
import { KindModel } from "../../operators/relations/kinds/kind-model.js";
import { decodeWeights } from "../../operators/relations/kinds/weights.js";
import { packageFile } from "../package-files.js";

let loaded: KindModel | undefined;

export const shippedBytes = (): Buffer => readFileSync(packageFile("models/relations/weights.gz"));

export const shippedModel = (): KindModel => (loaded ??= new KindModel(decodeWeights(shippedBytes())));
