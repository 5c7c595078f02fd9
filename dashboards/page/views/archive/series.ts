import { html, nothing } from "lit-html";
import type { EpisodeNews } from "../../../../schemas/editorial/news.js";
import type { RowOf } from "../../../queries/catalogue.js";
import { castStrips } from "../../charts/cast-strips.js";
import { networkChart } from "../../charts/network.js";
import { commonestFirst } from "../../charts/periods.js";
import { SERIES_IN_A_MENU, seriesMenu, tabs } from "../../parts/choices.js";
import { type Pair, withStandingKinds } from "../../parts/kinds.js";
import { card, empty, heading } from "../../parts/layout.js";
import { Legend } from "../../parts/legend.js";
import { named, type Paged, pagedRows, pageOf } from "../../parts/lists.js";
import { Story } from "../../parts/story.js";
import { strongestPoles } from "../../parts/traits.js";
import { capitalised, dotted, plural, shortNameOf } from "../../parts/wording.js";
import { news } from "../../server/editorial.js";
import { all, first, one, source, sourceOver } from "../../server/queries.js";
import { type Address, here, to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { View } from "../../shell/screen.js";
import {
  isChange,
  NETWORK_NOTE,
  NETWORK_PAIRS,
  newsEvents,
  NO_PERSONAS_YET,
  storySharesCard,
  workRow,
} from "./cards.js";

const CAST_SHOWN = 10;
const NEWS_EPISODES = 300;
const MOST_SINGLE_STEPS = 13;
const RUNS = 7;

interface Step {
  name: string;
  values: { season?: string; document?: string; until?: string };
}

/** The seasons. Where there are none to speak of, the single works of a short series, or equal runs of a long one's. */
function stepsOf({ seasons, episodes }: Story): Step[] {
  if (seasons.length > 1) return seasons.map((season) => ({ name: `S${season}`, values: { season: String(season) } }));
  if (episodes.length < 2) return [];
  if (episodes.length <= MOST_SINGLE_STEPS) {
    return episodes.map((work) => ({ name: shortNameOf(work), values: { document: work.document } }));
  }
  return Array.from({ length: RUNS }, (_, index) => {
    const run = episodes.slice((index * episodes.length) / RUNS, ((index + 1) * episodes.length) / RUNS);
    return { name: `${shortNameOf(run[0]!)}…`, values: { document: run[0]!.document, until: run.at(-1)!.document } };
  });
}

const stepAt = (steps: Step[], { season, document }: Address["values"]) =>
  steps.find(({ values }) => values.season === season && values.document === document);

function networkCard(series: string, steps: Step[], step: Step | undefined, pairs: Pair[], overall: Pair[]) {
  const choice = (name: string, each?: Step) => ({
    name,
    href: here({ season: each?.values.season, document: each?.values.document }),
    chosen: each === step,
  });
  const none = step ? "Too little passes between any two in this part of the story." : "No pair has been found yet.";
  return card(
    7,
    "Who is what to whom",
    NETWORK_NOTE,
    [
      tabs("Part of the story", [choice("All"), ...steps.map((each) => choice(each.name, each))]),
      pairs.length > 0 ? networkChart(pairs, overall) : empty(none),
    ],
    html`<a class="small" href=${to.relations(series)}>All pairs</a>`,
  );
}

/** Nearly every episode has a guest, so an earlier one is news only for a shift or a turn. */
const notable = (latestFirst: EpisodeNews[]) =>
  latestFirst.flatMap((episode, age) => {
    const events = episode.events.filter(isChange);
    return age === 0 ? episode : events.length > 0 ? { ...episode, events } : [];
  });

function newsCard(latest: Paged<EpisodeNews>, story: Story) {
  const row = (episode: EpisodeNews) =>
    html`<div class="news"><b>${story.cite(episode)}</b>${newsEvents(episode.events)}</div>`;
  return card(
    12,
    "What changed lately",
    `The latest ${story.unit}, and the shifts and turns before it.`,
    pagedRows(latest, row, "Nothing has been found yet."),
  );
}

function worksCard(works: Paged<RowOf<"works">>, inOrder: boolean, story: Story) {
  const other = html`<a class="small" href=${here({ order: inOrder ? undefined : "story", offset: undefined })}
    >${inOrder ? "Latest to arrive" : "In story order"}</a
  >`;
  const title = inOrder ? capitalised(`${story.unit}s`) : "Just arrived";
  return card(
    5,
    title,
    null,
    pagedRows(works, (work) => workRow(work, true), ""),
    other,
  );
}

export const seriesView: View<"series"> = async ({ series, ...choices }) => {
  const story = await Story.load(series);
  if (story.series === null) return missingScreen("series", series);
  const steps = stepsOf(story);
  const step = stepAt(steps, choices);
  const inOrder = choices.order === "story";
  const [totals, largest, names, cast, overall, stepped, latest, works, shares] = await Promise.all([
    one("totals", { series }),
    first(SERIES_IN_A_MENU, "series", {}),
    Legend.load(),
    pageOf(source("cast-presence", { series }), CAST_SHOWN, "cast"),
    first(NETWORK_PAIRS, "network", { series }),
    step && first(NETWORK_PAIRS, "network", { series, ...step.values }),
    news(series)(NEWS_EPISODES, 0).then(({ items }) => pageOf(sourceOver(notable(items)), 4, "news")),
    pageOf(source("works", { series, order: inOrder ? "story" : "arrival" }), 6),
    all("story-shares", { series }),
  ]);
  const inCast = cast.items.flatMap(({ persona, shifts }) => [persona, ...shifts.map(({ from }) => from)]);
  const legend = names.tellingApart([...inCast, ...commonestFirst(shares)]);
  const member = (who: RowOf<"cast-presence">) => [
    named(
      to.character(who),
      who.displayName,
      dotted(plural(who.appearances, story.unit), strongestPoles(who.traits, 2).join(", ")),
    ),
    legend.chip(who.persona),
  ];
  const lede = dotted(
    story.seasons.length > 1 && plural(story.seasons.length, "season"),
    plural(story.episodes.length, story.unit),
    plural(totals.characters, "character"),
    plural(totals.pairs, "pair"),
  );
  const controls = html`<a class="button edit" href=${to.catalogue(series)}>Catalogue record</a>
    <a class="button edit" href=${to.review(series)}>Review</a>${seriesMenu(largest, series, to.series)}`;
  const hasArc = story.episodes.length > 1 && cast.items.length > 0;
  const body = html`
    ${heading("Series", series, lede, controls)}
    <div class="grid">
      ${card(5, "The cast", null, pagedRows(cast, member, "No character has been found yet."))}
      ${networkCard(series, steps, step, stepped ? withStandingKinds(stepped, overall) : overall, overall)}
      ${newsCard(latest, story)}
      ${hasArc ? card(12, "The cast through the series", "In the colour of their persona at the time, and pale where they are absent.", castStrips(cast.items, story, legend)) : nothing}
      ${worksCard(works, inOrder, story)}
      ${storySharesCard("Personas through the series", `those ${story.unit}s`, shares, legend, NO_PERSONAS_YET)}
    </div>
  `;
  return { title: series, body };
};
