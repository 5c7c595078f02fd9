import { join } from "node:path";
import type { Scores } from "../../runtime/personas/gold.js";
import { SPACY, spacySecondsOnTwoCores } from "../parser/spacy.js";
import { textbookSampler } from "../personas/speed.js";
import { readPlots } from "../plots.js";
import { corpora, type Row } from "../row.js";
import { secondsOf } from "../timing.js";
import { dramatis } from "./start-up.js";

/** The peers would take a quarter of an hour, so spaCy is timed on a share of the plots and the sampler on a few sweeps. */
const SPACY_TIMES_ONE_IN = 12;
const SWEEPS = 1000;

export default async function rawTextRows(): Promise<Row[]> {
  let scores!: Scores;
  const value = await secondsOf(() => {
    scores = JSON.parse(String(dramatis("evaluate", "personas", join(corpora, "cmu"), "--json")));
  });
  const texts = readPlots().map(({ text }) => text);
  const parsing = spacySecondsOnTwoCores(texts, SPACY_TIMES_ONE_IN);
  const sampling = (SWEEPS * textbookSampler()!.value) / 1000;
  const name = `${SPACY} (${Math.round(parsing)} s), then ${SWEEPS} sweeps`;
  const row = { through: "command line", input: "the film corpus" };
  return [
    { ...row, feature: "raw text to personas", value, unit: "s", peer: { name, value: parsing + sampling } },
    { ...row, feature: "their AMI with names", value: scores.names.ami, unit: "" },
    { ...row, feature: "their AMI with tropes", value: scores.tropes.ami, unit: "" },
  ];
}
