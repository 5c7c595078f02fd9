import { MARKED } from "../../../schemas/trait-poles.js";
import { OPPOSITE_TRAIT, TRAITS } from "../../../schemas/traits.js";
import { bars, board, choice, rows, trends } from "../panels.js";
import { CHARACTER_SCOPE, EVERY_SERIES_CHOICES, from, top } from "../sql.js";
import { kindPhrase, leanings, personaName, pole, statedKinds, workName } from "../wording.js";

const CHARACTER = from("character");
const own = (column: string) => `(SELECT any(${column}) FROM ${CHARACTER})`;
const cited = (id: string) => workName(id, CHARACTER_SCOPE);

const scaleName = (trait: keyof typeof OPPOSITE_TRAIT) => `${OPPOSITE_TRAIT[trait]} to ${trait}`;
const valueOf = (trait: string) => `if(mapContains(traits, '${trait}'), traits['${trait}'], NULL)`;

export const character = board(
  "character",
  "Character",
  [
    choice("series", "Series", EVERY_SERIES_CHOICES),
    choice(
      "character",
      "Character",
      `SELECT character, displayName FROM ${from("characters", top(500))} LIMIT 1 BY character`,
    ),
  ],
  [
    rows(
      "Persona",
      `SELECT displayName AS Character, ${personaName("persona")} AS Persona,
        if(persona IS NULL, NULL, round(100 * probability)) AS "% sure", appearances AS Appearances,
        if(has(corrections, 'persona'), 'an editor', 'the model') AS "According to" FROM ${CHARACTER}`,
    )
      .span(24)
      .height(4),
    bars(
      "Traits",
      `SELECT scale.1 AS trait, scale.2 AS value FROM ${CHARACTER}
       ARRAY JOIN [${TRAITS.map((trait) => `('${scaleName(trait)}', ${valueOf(trait)})`).join(", ")}] AS scale
       WHERE value IS NOT NULL`,
    ),
    rows(
      "Their people",
      `SELECT ${statedKinds(kindPhrase)} AS Relationship, objectName AS Other, round(warmth, 2) AS Warmth, bigrams AS Exchanges
       FROM ${from("pairs", { series: CHARACTER_SCOPE, ...top(100) })}`,
    ),
    trends(
      "Traits through the story",
      `SELECT row_number() OVER () AS appearance, ${TRAITS.map((trait) => `${valueOf(trait)} AS "${scaleName(trait)}"`).join(", ")}
       FROM ${from("timeline")} WHERE present`,
    ).span(16),
    rows(
      "Shifts",
      `SELECT ${cited("shift.document")} AS "From", ${personaName("shift.from")} AS Before, ${personaName("shift.to")} AS After
       FROM ${CHARACTER} ARRAY JOIN shifts AS shift`,
    ).span(8),
    rows(
      "The best evidence",
      `SELECT ${pole("said.trait", "traits[said.trait]")} AS Trait, said.text AS Text, ${cited("said.document")} AS "In"
       FROM ${CHARACTER} ARRAY JOIN traitEvidence AS said WHERE abs(traits[said.trait]) >= ${MARKED}`,
    ),
    rows(
      "Similar characters",
      `WITH ${own("traits")} AS ownTraits
       SELECT displayName AS Character, scopeTitle AS "In", round(similarity, 2) AS Score, ${personaName("persona")} AS Persona,
        ${leanings(`ownTraits[trait] * sign(traits[trait]) >= ${MARKED}`)} AS "Both are"
       FROM ${from("similar-characters", top(20))}`,
    ),
  ],
);
