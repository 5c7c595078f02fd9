import type { Correction } from "../../../schemas/correction.js";
import { documentKey } from "../../../schemas/keys.js";
import type { Appearance, Cast, CastMember, Extraction } from "../../../schemas/records.js";
import { groupBy } from "../../lists.js";
import { isCrowd, isDescription } from "../names/labels.js";
import { genderOf } from "../../lexicon/word-lists.js";
import { groupNames, type NameGroup, type NameUse, suggestedGender } from "./name-groups.js";
import { type Name, namesOfMember, parseName } from "../names/name.js";

type NamedAppearance = Omit<Appearance, "tuples" | "mentions">;

/** What `resolveCharacters` needs of one extraction. */
export type DocumentNames = Pick<Extraction, "document" | "kind"> & {
  characters: NamedAppearance[];
};

export interface SeriesCharacter {
  /** Unique within the series. A walk-on's includes its document: `CREWMAN (TNG/s01e02)`. */
  name: string;
  /** The name that people use, with no id in it. */
  displayName: string;
  aliases: string[];
  /** The types of the corrections that made it who it is. */
  corrections: string[];
  /** From a cast, or else as the text suggests. */
  gender: string | null;
  age: number | null;
  /** Whether it exists in one document only, because it has a description for a name. */
  walkOn: boolean;
}

export const namesOf = ({ document, kind, characters }: Extraction): DocumentNames => ({
  document,
  kind,
  characters: characters.map(({ tuples: _tuples, mentions: _mentions, ...names }) => names),
});

/** Finds each name's record by any of its spellings. */
class NameUses {
  readonly byKey = new Map<string, NameUse>();
  private readonly parsed = new Map<string, Name>();

  constructor(members: CastMember[]) {
    const groups = members.map((member): NameGroup => ({ member, uses: [] }));
    // What the cast spells out outranks what is read into its entries.
    for (const group of groups) this.of(parseName(group.member!.name), group);
    for (const group of groups) for (const alias of group.member!.aliases) this.of(parseName(alias), group);
    for (const group of groups) for (const name of namesOfMember(group.member!)) this.of(name, group);
  }

  parse(spelling: string): Name {
    if (!this.parsed.has(spelling)) this.parsed.set(spelling, parseName(spelling));
    return this.parsed.get(spelling)!;
  }

  of(name: Name, group?: NameGroup): NameUse {
    let use = this.byKey.get(name.key);
    if (!use) {
      group ??= { member: null, uses: [] };
      use = { name, documents: 0, speaksIn: [], aliases: new Map(), genderLead: 0, group };
      group.uses.push(use);
      this.byKey.set(name.key, use);
    }
    return use;
  }

  record(appearance: NamedAppearance, document: number): NameUse {
    const use = this.of(this.parse(appearance.name));
    const gender = genderOf(appearance.gender) ?? appearance.textGender;
    use.documents++;
    use.genderLead += gender === "F" ? 1 : gender === "M" ? -1 : 0;
    if (appearance.speaks) use.speaksIn.push(document);
    for (const spelling of appearance.aliases) {
      const name = this.parse(spelling);
      if (name.key === use.name.key || isDescription(name)) continue;
      const alias = this.of(name);
      use.aliases.set(alias, (use.aliases.get(alias) ?? 0) + 1);
    }
    return use;
  }
}

/** `appearances` are in the order of their documents, so a new episode seldom renames a character. */
function describe(group: NameGroup, appearances: NamedAppearance[]): SeriesCharacter {
  const listed = appearances.find(({ inCast }) => inCast);
  const { name } = group.member ?? listed ?? appearances.find(({ speaks }) => speaks) ?? appearances[0]!;
  const gender = group.member?.gender ?? listed?.gender ?? suggestedGender(group);
  return {
    name,
    displayName: name,
    aliases: [],
    corrections: [],
    gender,
    age: group.member?.age ?? listed?.age ?? null,
    walkOn: false,
  };
}

/**
 * Maps the names of one series to its characters: by `documentKey`, then by the appearance's name.
 * A label that is no one, such as `ALL`, is left out. `documents` are in story order.
 *
 * A character takes its name from the cast, or else from its speaker label, or else from its first document.
 */
export function resolveCharacters(
  documents: readonly DocumentNames[],
  cast: Cast | null,
  _corrections: readonly Correction[] = [],
): Map<string, Map<string, SeriesCharacter>> {
  const uses = new NameUses(cast?.members ?? []);
  const resolved = new Map<string, Map<string, SeriesCharacter>>();
  const regulars: Array<{ appearance: NamedAppearance; use: NameUse; found: Map<string, SeriesCharacter> }> = [];

  documents.forEach((work, index) => {
    const found = new Map<string, SeriesCharacter>();
    resolved.set(documentKey(work), found);
    for (const appearance of work.characters) {
      const name = uses.parse(appearance.name);
      const listed = appearance.inCast || uses.byKey.get(name.key)?.group.member;
      if (!listed && isCrowd(name)) continue;
      // Prose gives "Iron Man" its capitals, and "the man" none.
      const described = appearance.speaks ? isDescription(name) : /^the \p{Ll}/u.test(appearance.name);
      if (listed || !described) regulars.push({ appearance, use: uses.record(appearance, index), found });
      else {
        const walkOn = `${appearance.name} (${work.document})`;
        found.set(appearance.name, {
          name: walkOn,
          displayName: appearance.name,
          aliases: [],
          corrections: [],
          gender: appearance.textGender,
          age: null,
          walkOn: true,
        });
      }
    }
  });

  groupNames(uses.byKey.values());
  for (const [group, members] of groupBy(regulars, ({ use }) => use.group)) {
    const character = describe(
      group,
      members.map(({ appearance }) => appearance),
    );
    for (const { appearance, found } of members) found.set(appearance.name, character);
  }
  return resolved;
}
