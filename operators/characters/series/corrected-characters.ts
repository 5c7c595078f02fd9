import type { Correction } from "../../../schemas/correction.js";
import { displayCase } from "../names/capitals.js";
import type { CharacterTable, Uncorrected } from "./character-table.js";
import { type Destination, followCorrections } from "./corrections.js";
import { describeCluster } from "./describe-character.js";
import type { SeriesCharacter } from "./series-character.js";
import { NameCluster } from "./name-cluster.js";
import { NameCounts } from "./name-counts.js";
import { inStoryOrder, type Occurrence } from "./occurrences.js";

/** Who some occurrences are after the corrections. No character means that they are hidden. */
export interface Reassignment {
  character: SeriesCharacter | undefined;
  occurrences: readonly Occurrence[];
}

function describePart({ character, cluster }: Uncorrected, occurrences: readonly Occurrence[]): SeriesCharacter {
  if (occurrences.length === cluster.occurrences.length) return character;
  const counts = NameCounts.of(occurrences, cluster.member);
  const part = new NameCluster(occurrences, counts, cluster.member, cluster.ownTitles, cluster.isWalkOn);
  return describeCluster(part, character.name, () => false);
}

/** A character keeps its own name and gender through a merge, and gains the other's names as aliases. */
function describeCorrected(key: string, { parts, types }: Destination, own: Uncorrected | undefined): SeriesCharacter {
  const described = [...parts].sort(([, [one]], [, [other]]) => inStoryOrder(one!, other!));
  const kept = own && parts.has(own) ? describePart(own, parts.get(own)!) : own?.character;
  const all = [
    ...(kept ? [kept] : []),
    ...described.flatMap(([from, some]) => (from === own ? [] : describePart(from, some))),
  ];
  const displayName = kept?.displayName ?? displayCase(key);
  const aliases = new Set(all.flatMap((each) => [each.displayName, ...each.aliases]));
  const works = () => new Set([...parts.values()].flat().map(({ source }) => source.work));
  return {
    name: key,
    displayName,
    aliases: [...aliases].filter((alias) => alias !== displayName).sort(),
    corrections: [...types].sort(),
    gender: all.find(({ gender }) => gender !== null)?.gender ?? null,
    age: all.find(({ age }) => age !== null)?.age ?? null,
    walkOn: kept !== undefined && kept.walkOn && works().size === 1,
  };
}

/** What `merge`, `split` and `hide` make of the characters that they touch, which are `affected`. */
export function correctCharacters(
  table: CharacterTable,
  corrections: readonly Correction[],
): { affected: Uncorrected[]; reassignments: Reassignment[] } {
  const { affected, destinations, hidden } = followCorrections(table, corrections);
  const reassignments: Reassignment[] = [{ character: undefined, occurrences: hidden }];
  for (const [key, destination] of destinations) {
    if (destination.parts.size === 0) continue;
    const character = describeCorrected(key, destination, table.withKey(key));
    for (const occurrences of destination.parts.values()) reassignments.push({ character, occurrences });
  }
  return { affected, reassignments };
}
