import { genderOf } from "../../../operators/lexicon/word-lists.js";
import { groupBy } from "../../../operators/lists.js";
import type { CatalogueCharacter, CatalogueRecord } from "../../../schemas/editorial/catalogue-record.js";
import { phraseOf } from "../../../schemas/kind-phrases.js";
import type { KindName } from "../../../schemas/kinds.js";
import { markedPoles } from "../../../schemas/trait-poles.js";

/** schema.org names what the other is to this person: a parent has `children`. */
const PROPERTIES: Record<KindName, string> = {
  parent: "children",
  child: "parent",
  sibling: "sibling",
  relative: "relatedTo",
  spouse: "spouse",
  colleague: "colleague",
  superior: "colleague",
  subordinate: "colleague",
  lover: "knows",
  friend: "knows",
  enemy: "knows",
  teacher: "knows",
  student: "knows",
};

const GENDERS = { F: "https://schema.org/Female", M: "https://schema.org/Male" };

const known = (node: object) =>
  Object.fromEntries(Object.entries(node).filter(([, value]) => value != null && value.length !== 0));

const idOf = (scope: string, character: string) =>
  `urn:dramatis:character:${[scope, character].map(encodeURIComponent).join(":")}`;

/** A link is a Role, which is how schema.org says more of one: "enemy of" has no property of its own. */
function personOf(
  scope: string,
  { character, name, aliases, gender, personaName, traits, relationships }: CatalogueCharacter,
) {
  const links = relationships.flatMap((other) =>
    other.kinds.map(({ kind }) => {
      const property = PROPERTIES[kind as KindName];
      const person = { "@id": idOf(scope, other.character) };
      const isExact = property !== "knows" && (property !== "colleague" || kind === "colleague");
      return {
        property,
        node: isExact ? person : { "@type": "Role", roleName: phraseOf(kind, gender), [property]: person },
      };
    }),
  );
  const standardGender = genderOf(gender);
  return known({
    "@type": "Person",
    "@id": idOf(scope, character),
    name,
    alternateName: aliases,
    gender: standardGender ? GENDERS[standardGender] : gender,
    description: [personaName, markedPoles(traits).join(", ")].filter(Boolean).join("; "),
    ...Object.fromEntries(
      Array.from(
        groupBy(links, ({ property }) => property),
        ([property, own]) => [property, own.map(({ node }) => node)],
      ),
    ),
  });
}

/** A document does not say whether it is of a film, a play or a programme, so the types are the general ones. */
export function catalogueJsonLd({
  type,
  title,
  scope,
  id,
  series,
  season,
  episode,
  released,
  genres,
  characters,
}: CatalogueRecord) {
  const whole = type === "work" && series !== null ? { "@type": "CreativeWorkSeries", name: series } : null;
  const ofEpisode = {
    "@type": "Episode",
    episodeNumber: episode,
    partOfSeason: season === null ? null : { "@type": "CreativeWorkSeason", seasonNumber: season },
    partOfSeries: whole,
  };
  return known({
    "@context": "https://schema.org",
    ...(type === "series"
      ? { "@type": "CreativeWorkSeries", startDate: released }
      : { ...(episode === null ? { "@type": "CreativeWork", isPartOf: whole } : ofEpisode), datePublished: released }),
    name: title,
    identifier: id,
    genre: genres,
    character: characters.map((character) => personOf(scope, character)),
  });
}
