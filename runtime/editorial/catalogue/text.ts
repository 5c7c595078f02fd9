import type { CatalogueCharacter, CatalogueRecord } from "../../../schemas/editorial/catalogue-record.js";
import { phraseOf } from "../../../schemas/kind-phrases.js";
import { markedPoles } from "../../../schemas/trait-poles.js";
import { groupBy } from "../../../operators/lists.js";
import { labelOf } from "../lookups/works.js";
import { counted, linesOf, listed, personaPhrase } from "../wording.js";

function characterLines(character: CatalogueCharacter, isSeries: boolean): string[] {
  const { name, aliases, gender, appearances, traits, relationships, corrections } = character;
  const ties = relationships.flatMap((other) =>
    other.kinds.map(({ kind }) => ({
      phrase: phraseOf(kind, gender),
      name: other.corrections.includes("relationship") ? `${other.name} (by an editor)` : other.name,
    })),
  );
  const identity = corrections.filter((type) => type === "merge" || type === "split");
  const facts = [
    [personaPhrase(character), markedPoles(traits).join(", ")].filter(Boolean).join("; "),
    ...Array.from(
      groupBy(ties, ({ phrase }) => phrase),
      ([phrase, others]) => `${phrase} ${listed(others.map((other) => other.name))}`,
    ),
    ...(aliases.length > 0 ? [`also called ${aliases.join(", ")}`] : []),
    ...(identity.length > 0 ? [`after an editor's ${listed(identity)}`] : []),
  ];
  return ["", isSeries ? `${name}, in ${counted(appearances, "work")}` : name, ...facts.map((fact) => `  ${fact}`)];
}

export function catalogueText(record: CatalogueRecord): string {
  const { type, title, id, series, works, genres, characters, otherCharacters } = record;
  const ofWork = () => [labelOf({ ...record, document: id!, title: title === id ? null : title }), series];
  return linesOf([
    (type === "series" ? [title, counted(works, "work")] : ofWork()).filter(Boolean).join(", "),
    ...(genres.length > 0 ? [genres.join(", ")] : []),
    ...characters.flatMap((character) => characterLines(character, type === "series")),
    ...(otherCharacters > 0 ? ["", `And ${counted(otherCharacters, "smaller part")}.`] : []),
  ]);
}
