import type { Dashboard } from "@grafana/grafana-foundation-sdk/dashboard";
import type { QueryName } from "../queries/catalogue.js";
import { board, choice, lines, numbers, rows, stacks } from "./panels.js";
import { EVERY_SERIES, from, variable } from "./sql.js";

const top = (limit: number) => ({ limit: String(limit) });

/** Labels need not differ, so each carries its number. A constant map keeps the rows in their order, as a join may not. */
const labelOf = (table: string, id: string) =>
  `ifNull(concat(${id}, ' ', (SELECT CAST(groupArray((${id}, label)), 'Map(Int32, String)') FROM ${table})[${id}]), '')`;
const PERSONA = labelOf("personas", "persona");
const ARCHETYPE = labelOf("archetypes", "archetype");
const EPISODE =
  "concat(ifNull(concat('S', season), ''), ifNull(concat('E', episode, ' '), ''), ifNull(title, document))";
const joined = (words: string) => `arrayStringConcat(${words}, ', ')`;

const shareStacks = (title: string, query: QueryName) =>
  stacks(
    title,
    `SELECT concat(period, '. ', label) AS bar, ${PERSONA} AS part, share FROM ${from(query)} ORDER BY period`,
  );

const personas = board(
  "personas",
  "Personas",
  [
    choice(
      "series",
      "Series",
      `SELECT arrayJoin(arrayPushBack(groupArray(series), '${EVERY_SERIES}')) FROM ${from("series")}`,
    ),
    choice("character", "Character", `SELECT DISTINCT character FROM ${from("characters", top(500))}`),
  ],
  [
    numbers(
      "Archive",
      `SELECT works, characters, (SELECT countIf(appearances > 0) FROM ${from("personas")}) AS personas FROM ${from("totals")}`,
    ),
    shareStacks("Persona shares in story time", "story-shares"),
    shareStacks("Persona shares in arrival time", "arrival-shares"),
    rows(
      "Personas",
      `SELECT persona, label, appearances, ${joined("does")} AS Does, ${joined("undergoes")} AS "Done to them", ${joined("described")} AS "Described as" FROM ${from("personas")}`,
    ).span(24),
    stacks(
      "The character's personas, episode by episode",
      `SELECT ${EPISODE} AS bar, ${PERSONA} AS part, probability AS share FROM ${from("timeline")} WHERE persona IS NOT NULL`,
    ).span(24),
    rows(
      "Similar characters",
      `SELECT character, scopeTitle AS "in", similarity FROM ${from("similar-characters", top(20))}`,
    ),
    rows(
      "Just arrived",
      `SELECT time, series, ${EPISODE} AS work, ${joined("leads.character")} AS cast FROM ${from("works", top(20))}`,
    ),
  ],
);

const COUPLE = { subject: variable("character"), object: variable("partner") };

const relations = board(
  "relations",
  "Relations",
  [
    choice("series", "Series", `SELECT series FROM ${from("relation-series")}`),
    choice(
      "character",
      "Character",
      `SELECT DISTINCT arrayJoin([subject, object]) FROM ${from("pairs", { character: "''" })}`,
    ),
    choice("partner", "With", `SELECT if(subject = ${variable("character")}, object, subject) FROM ${from("pairs")}`),
  ],
  [
    rows(
      "The character's pairs",
      `SELECT subject, object, bigrams AS exchanges, ${ARCHETYPE} AS Archetype, drift FROM ${from("pairs")}`,
    ),
    rows(
      "Archetypes",
      `SELECT archetype, label, size, ${joined("arrayMap(pair -> concat(pair.subject, ' & ', pair.object), pairs)")} AS typical FROM ${from("archetypes")}`,
    ),
    stacks(
      "Drift: how like their usual selves the two are, episode by episode",
      `SELECT ${EPISODE} AS bar, 'likeness' AS part, likeness AS share FROM ${from("pair-episodes", COUPLE)}`,
    ).span(24),
    rows(
      "Typical exchanges",
      `SELECT said.subject AS speaker, said.line AS line, said.reply AS reply, said.document AS document FROM ${from("pair", COUPLE)} ARRAY JOIN exchanges AS said`,
    ),
    rows(
      "Pairs like this one",
      `SELECT series, subject, object, likeness FROM ${from("similar-pairs", { ...COUPLE, ...top(20) })}`,
    ),
  ],
);

const metric = (title: string, name: string, value: string) =>
  lines(title, `SELECT time, role, ${value} FROM ${from("metrics", { name: `'${name}'` })} ORDER BY time`).displayName(
    "${__field.labels.role}",
  );

const pipeline = board(
  "pipeline",
  "Pipeline",
  [],
  [
    numbers("Documents", `SELECT works AS read, deadLetters AS unreadable FROM ${from("totals", { series: "''" })}`),
    rows("Roles", `SELECT role, lag, lastActive, modelVersion, backend, problem FROM ${from("roles")}`)
      .span(24)
      .height(6),
    metric("Documents a second", "documents", "perSecond"),
    metric("Lag", "lag", "peak"),
    metric("Latency since arrival", "latencyMs", "peak").unit("ms"),
    metric("Perplexity of the persona model", "perplexity", "mean"),
    rows("Training rounds", `SELECT * FROM ${from("training-rounds")}`),
    rows("Dead letters", `SELECT * FROM ${from("dead-letters", top(500))}`),
  ],
);

export const dashboards: Record<string, Dashboard> = { personas, relations, pipeline };
