import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { addressOf, to } from "../address.js";
import { all, first, page } from "../api.js";
import { networkChart, pairMap, pairName } from "../charts/relations.js";
import { colourOf, swatch } from "../legend.js";
import { card, empty, heading, inColumns, menu, named, offsetOf, pager, rows, type View } from "../parts.js";
import { dotted, plural } from "../wording.js";

type Archetype = RowOf<"archetypes">;

const PAIRS_SHOWN = 12;
const LEDE =
  "The model learns how each pair of characters talks. Pairs that talk alike share an archetype, which is named by the words that set their dialogue apart.";

export const archetypeName = (archetypes: Archetype[], id: number | null): string =>
  archetypes.find(({ archetype }) => archetype === id)?.label ?? "no archetype yet";

export const archetypeChip = (archetypes: Archetype[], id: number | null) =>
  html`<span class="chip" style="--colour: ${colourOf(id)}"
    >${swatch(id)}<span>${archetypeName(archetypes, id)}</span></span
  >`;

export const exchange = ({ subject, object, line, reply }: Archetype["exchanges"][number]) => html`
  <dl class="dialogue">
    <dt>${subject}</dt>
    <dd>${line}</dd>
    <dt>${object}</dt>
    <dd>${reply}</dd>
  </dl>
`;

const archetypeRow = ({ archetype, label, size, pairs, exchanges }: Archetype) => html`
  <div class="wide">
    <h3>${swatch(archetype)}${label} <span class="muted small">${plural(size, "pair")}</span></h3>
    <div class="leads small">
      ${pairs.slice(0, 3).map((pair) => html`<a href=${to.pair(pair)}>${pairName(pair)}</a>`)}
    </div>
    ${exchanges.slice(0, 1).map(exchange)}
  </div>
`;

export const relationsView: View = async (values) => {
  const [allSeries, archetypes] = await Promise.all([first(500, "relation-series", {}), all("archetypes", {})]);
  const series = values.series ?? allSeries[0]?.series;
  if (series === undefined) {
    const waiting = html`Pairs appear after the first training round on scripts with dialogue.
      <a href="#/pipeline">The pipeline</a> shows how far it is.`;
    return { title: "Relations", body: html`${heading("Relations", "Who talks to whom", LEDE)}${empty(waiting)}` };
  }
  const offset = offsetOf(values.offset);
  const [mapped, pairs] = await Promise.all([
    all("pair-map", { series }),
    page("pairs", { series, limit: PAIRS_SHOWN, offset }),
  ]);
  const choices = [...new Set([series, ...allSeries.map((each) => each.series)])].toSorted().map((name) => ({
    name,
    href: addressOf("relations", { series: name }),
    chosen: name === series,
  }));
  const describe = (pair: RowOf<"pairs">) =>
    `${pairName(pair)}\n${dotted(plural(pair.bigrams, "exchange"), archetypeName(archetypes, pair.archetype))}`;
  const pairRow = (pair: RowOf<"pairs">) => [
    named(to.pair(pair), pairName(pair), dotted(plural(pair.bigrams, "exchange"), pair.drift !== null && "drifts")),
    archetypeChip(archetypes, pair.archetype),
  ];
  const none = "No pair of this series has talked enough yet.";
  const present = archetypes.filter(({ archetype }) => mapped.some((pair) => pair.archetype === archetype));
  const body = html`
    ${heading("Relations", series, LEDE, choices.length > 1 ? menu("Series", choices) : nothing)}
    <p class="leads key">${present.map(({ archetype }) => archetypeChip(archetypes, archetype))}</p>
    <div class="grid">
      ${card(6, "Who talks to whom", "The busiest pairs. The thicker the line, the more they talk.", mapped.length > 0 ? networkChart(mapped, describe) : empty(none))}
      ${card(6, "Who talks alike", "Each dot is a pair. The closer two dots, the more alike their dialogue.", mapped.length > 1 ? pairMap(mapped, describe) : empty("A map needs two pairs."))}
      ${card(12, "Pairs", "Those who talk most first.", [inColumns(rows(pairs.items, pairRow, none)), pager(pairs, offset, PAIRS_SHOWN)])}
      ${card(12, "Archetypes", "Each with its most typical pairs and exchange, from any series.", inColumns(rows(present, archetypeRow, "There are too few pairs to group.")))}
    </div>
  `;
  return { title: `Relations in ${series}`, body };
};
