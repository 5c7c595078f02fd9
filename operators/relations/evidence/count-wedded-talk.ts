import type { Turn } from "../../../schemas/records.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { relationNouns } from "../../lexicon/person-nouns.js";
import { genderOf, gendersClash } from "../../lexicon/word-lists.js";
import { groupBy } from "../../lists.js";
import type { CoupleTallies } from "./couple-tally.js";

const WEDDED_TALK =
  /\b(?:my (?:\w+ )?(?<spouse>wife|husband)(?!-to-be)|(?:we|I)(?:['’]re|['’]m| are| am| got| just got)(?: a)? married|our (?:marriage|honeymoon|wedding (?:day|night)))\b/gi;
const NOT_YET_OR_NO_LONGER = /\b(?:ex|late|first|former|future|dead)\b/i;

/** Counts how often either of a couple speaks as someone who may be married to the other: "my wife", "our honeymoon". */
export function countWeddedTalk(
  turns: readonly Turn[],
  characters: ReadonlyMap<string, SeriesCharacter>,
  tallies: CoupleTallies,
): void {
  const speakerAt = (index: number) => characters.get(turns[index]?.speaker ?? "")?.name;
  const mentions = turns.flatMap(({ text }, index) =>
    [...text.matchAll(WEDDED_TALK)]
      .filter(([phrase]) => !NOT_YET_OR_NO_LONGER.test(phrase))
      .map(({ groups }) => ({ index, gender: relationNouns.get(groups!.spouse?.toLowerCase() ?? "") ?? null })),
  );
  const bySpeaker = groupBy(mentions, ({ index }) => speakerAt(index));
  const saidOf = (other: SeriesCharacter, speaker: SeriesCharacter) =>
    (bySpeaker.get(speaker.name) ?? []).filter(({ index, gender }) => {
      // "My wife", said to a lover, is someone else.
      const isSaidToOther = speakerAt(index - 1) === other.name && speakerAt(index + 1) === other.name;
      return !gender || !(isSaidToOther || gendersClash(gender, genderOf(other.gender)));
    }).length;
  for (const couple of tallies.all)
    couple.weddedTalk = saidOf(couple.first, couple.second) + saidOf(couple.second, couple.first);
}
