import { average } from "../../operators/lists.js";
import { topics } from "../../schemas/topics.js";
import type { Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { filmsFile, scored, wholeExtractionsIn } from "./corpus.js";
import { rowsOf } from "./scores.js";
import { Stream } from "./stream.js";

interface FilmScores {
  names: { ami: number };
  tropes: { ami: number };
  castMates: number;
  topThree: { women: number; men: number };
}

/** The film corpus through the stream, with default settings. */
export default async function films(): Promise<Row[]> {
  const extractions = await wholeExtractionsIn(filmsFile());
  const began = cpuSeconds();
  const stream = new Stream({}).send(extractions).settle();
  const seconds = cpuSeconds() - began;
  const assignments = stream.values(topics.assignments);
  const { names, tropes, castMates, topThree } = scored<FilmScores>("score-personas.mjs", "cmu", assignments);
  const unclearFrom = (least: number) =>
    average(
      assignments.filter(({ tuples }) => tuples >= least),
      ({ persona }) => Number(persona === null),
    );
  return rowsOf("stream", "film plots", {
    "AMI, names": names.ami,
    "AMI, tropes": tropes.ami,
    "cast-mates": castMates,
    "women in their three commonest personas": topThree.women,
    "men in theirs": topThree.men,
    "unclear, of 3 tuples or more": unclearFrom(3),
    "unclear, of 15 tuples or more": unclearFrom(15),
    "personas that keep their name": stream.values(topics.profiles).filter(({ name }) => name !== null).length,
    "CPU s": seconds,
  });
}
