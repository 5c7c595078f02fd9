import type { KindName } from "../../../schemas/kinds.js";
import type { Extraction } from "../../../schemas/records.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { best } from "../../lists.js";
import { countDialogue } from "./count-dialogue.js";
import { countFacts, weightOf } from "./count-facts.js";
import { countHearsay } from "./count-hearsay.js";
import { countLinks } from "./count-links.js";
import { countWeddedTalk } from "./count-wedded-talk.js";
import { type Counts, countsOf } from "./counts.js";
import { CoupleTallies, type FeatureReader, type Quote, type TellingExchange } from "./couple-tally.js";

/** A summary gives a whole story in a few sentences, so one of them says as much as several exchanges. */
const BIGRAMS_PER_SUMMARY_SENTENCE = 5;
const QUOTES_KEPT = 6;
const QUOTED_LENGTH = 300;

/** What documents hold of two characters. Each part is a sum, which a document adds to and a removal takes from. */
export interface PairSums {
  counts: Counts;
  /** By who speaks first. */
  bigrams: [number, number];
  interactions: number;
  /** All of the evidence, as a number of bigrams. */
  amount: number;
  /** How firmly it is said that the first is each kind to the second. */
  ties: Partial<Record<KindName, number>>;
  /** How often each calls the other "Mom" or "Dad". */
  parentCalls: [number, number];
  /** How often either speaks as a married person. */
  weddedTalk: number;
}

/** Two characters in one document. `first` has the lesser key. */
export interface EpisodePair extends PairSums {
  first: string;
  second: string;
  quotes: Quote[];
  /** Their most telling bigram, by who speaks first. */
  exchanges: [TellingExchange | null, TellingExchange | null];
}

const shortened = (text: string) =>
  text.length <= QUOTED_LENGTH ? text : `${text.slice(0, QUOTED_LENGTH).replace(/\s+\S*$|[\ud800-\udbff]$/, "")}…`;

const shortenedQuote = (quote: Quote): Quote => ({
  ...quote,
  lines: quote.lines.map(({ speaker, text }) => ({ speaker, text: shortened(text) })),
});

const shortenedExchange = (exchange: TellingExchange | null) =>
  exchange && { ...exchange, line: shortened(exchange.line), reply: shortened(exchange.reply) };

/** Reduces a document to what it holds of each couple. `characters` are by the extraction's own names. */
export function episodePairsOf(
  extraction: Extraction,
  characters: ReadonlyMap<string, SeriesCharacter>,
  reader: FeatureReader,
): EpisodePair[] {
  const tallies = new CoupleTallies(reader);
  countDialogue(extraction.turns, characters, tallies);
  countLinks(extraction, characters, tallies);
  countHearsay(extraction, characters, tallies);
  countWeddedTalk(extraction.turns, characters, tallies);
  countFacts(extraction, characters, tallies);
  return tallies.all
    .filter((couple) => weightOf(couple) > 0)
    .map((couple) => ({
      first: couple.first.name,
      second: couple.second.name,
      counts: countsOf(couple.slots),
      bigrams: couple.bigrams,
      interactions: couple.interactions.size,
      amount: weightOf(couple) * (extraction.kind === "summary" ? BIGRAMS_PER_SUMMARY_SENTENCE : 1),
      ties: couple.ties,
      parentCalls: couple.parentCalls,
      weddedTalk: couple.weddedTalk,
      quotes: best(couple.quotes.values(), QUOTES_KEPT, ({ score }) => score).map(shortenedQuote),
      exchanges: [shortenedExchange(couple.exchanges[0]), shortenedExchange(couple.exchanges[1])],
    }));
}
