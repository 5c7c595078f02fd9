import { seededRandom, shuffled } from "../../operators/random.js";
import type { Appearance, Extraction } from "../../schemas/records.js";
import type { Row } from "../row.js";
import { extractionsIn, filmsFile } from "./corpus.js";
import { figuresOfFit, rowsOf } from "./scores.js";

const withEach = (films: Extraction[], change: (appearance: Appearance) => Partial<Appearance>) =>
  films.map((film) => ({ ...film, characters: film.characters.map((each) => ({ ...each, ...change(each) })) }));

/** What is left is the text, which includes the gender that its pronouns and titles suggest. */
const withoutMetadata = (films: Extraction[]) =>
  withEach(films, () => ({ gender: null, age: null })).map((film) => ({ ...film, genres: [] }));

/** Every appearance keeps its metadata and its number of tuples. */
function withShuffledWords(films: Extraction[]): Extraction[] {
  const pile = shuffled(
    films.flatMap(({ characters }) => characters.flatMap(({ tuples }) => tuples)),
    seededRandom(1),
  );
  return withEach(films, ({ tuples }) => ({ tuples: tuples.map(() => pile.pop()!) }));
}

/** The default fit from raw text, and how much of its score the words earn. */
export default async function quality(): Promise<Row[]> {
  const films = await extractionsIn(filmsFile());
  return [
    ...rowsOf("fit", "film plots", figuresOfFit(films)),
    ...rowsOf("fit", "no metadata", figuresOfFit(withoutMetadata(films))),
    ...rowsOf("fit", "words shuffled", figuresOfFit(withShuffledWords(films))),
  ];
}
