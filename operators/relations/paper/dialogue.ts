import { crc32 } from "node:zlib";
import type { Pair, Turn } from "../../../schemas/records.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { bigrams } from "../../dialogue/bigrams.js";
import { best, groupBy } from "../../lists.js";
import { scramble } from "../../random.js";
import { pairKey } from "../pairs/pair-keys.js";
import { nameBlanker } from "./blank-names.js";
import type { Example } from "./example.js";

export interface Bigram extends Example {
  revision: string;
  /** How far into its document it comes, from 0 to 1. */
  place: number;
  scene: number;
  hash: number;
}

/** The bigrams of one ordered pair, in the order of the story. */
export interface PairDialogue extends Pair {
  bigrams: Bigram[];
}

export function bigramsIn(source: ResolvedDocument): Bigram[] {
  if (source.kind !== "script") return [];
  const { scope: series, document, revision, characters } = source;
  const { turns } = source.read();
  const speakers = [...new Set(turns.map(({ speaker }) => speaker))];
  const blank = nameBlanker(speakers.flatMap((speaker) => [speaker, ...(characters.get(speaker)?.aliases ?? [])]));
  const toLine = (turn: Turn) => ({ ...turn, character: characters.get(turn.speaker)?.name, text: blank(turn.text) });
  return bigrams(turns.map(toLine)).flatMap(({ subject: first, object: second }, index, all): Bigram[] => {
    const [subject, object, line, reply] = [first.character, second.character, first.text, second.text];
    if (subject === undefined || object === undefined || subject === object) return [];
    const hash = scramble(crc32([document, line, reply].join("\n")));
    return [
      { series, document, revision, subject, object, line, reply, scene: first.scene, place: index / all.length, hash },
    ];
  });
}

export const byPair = (all: readonly Bigram[]): PairDialogue[] =>
  Array.from(groupBy(all, pairKey).values(), (own) => {
    const { series, subject, object } = own[0]!;
    return { series, subject, object, bigrams: own };
  });

/** Those with the highest hashes: a fair sample that a new episode hardly changes, whatever the order of arrival. */
export const sampleOf = (all: readonly Bigram[], size: number): Bigram[] => best(all, size, ({ hash }) => hash);

export function exampleOf({ series, document, subject, object, line, reply }: Bigram): Example {
  return { series, document, subject, object, line, reply };
}
