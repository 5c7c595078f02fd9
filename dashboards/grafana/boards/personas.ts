import type { QueryName } from "../../queries/catalogue.js";
import { board, choice, numbers, rows, stacks } from "../panels.js";
import { EVERY_SERIES_CHOICES, from, top, variable } from "../sql.js";
import { EPISODE, joined, leanings, personaName } from "../wording.js";

const shareStacks = (title: string, query: QueryName) =>
  stacks(
    title,
    `SELECT concat(period, '. ', label) AS bar, ${personaName("persona")} AS part, share FROM ${from(query)} ORDER BY period`,
  ).description("Of the appearances that have a clear persona.");

export const personas = board(
  "personas",
  "Personas",
  [
    choice("series", "Series", EVERY_SERIES_CHOICES),
    choice(
      "persona",
      "Persona",
      `SELECT toString(persona) AS id, ifNull(name, label) AS text FROM ${from("personas")}`,
    ),
  ],
  [
    numbers(
      "Archive",
      `SELECT works, characters, (SELECT countIf(appearances > 0) FROM ${from("personas")}) AS personas, pairs FROM ${from("totals")}`,
    ),
    shareStacks("Persona shares in story time", "story-shares"),
    shareStacks("Persona shares in arrival time", "arrival-shares"),
    rows(
      "Personas",
      `SELECT ifNull(name, label) AS Persona, description AS Description, appearances AS Appearances,
        ${joined("leads")} AS "Such as", ${joined("does")} AS Does FROM ${from("personas")}`,
    ).span(24),
    rows(
      "Members of the persona",
      `SELECT displayName AS Character, scopeTitle AS "In", round(100 * probability) AS "% sure", ${leanings()} AS Traits
       FROM ${from("characters", { persona: variable("persona"), ...top(1000) })}`,
    ),
    rows(
      "Just arrived",
      `SELECT time AS Time, series AS Series, ${EPISODE} AS Work, ${joined("leads.displayName")} AS "Cast"
       FROM ${from("works", top(20))}`,
    ),
  ],
);
