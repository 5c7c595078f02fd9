import { html, nothing } from "lit-html";
import type { RowOf } from "../../../queries/catalogue.js";
import { networkChart } from "../../charts/network.js";
import { editorsMark } from "../../editing/dialog.js";
import { joinSeriesButton } from "../../editing/forms.js";
import { type Pair, pairRow, withStandingKinds } from "../../parts/kinds.js";
import { card, empty, heading } from "../../parts/layout.js";
import { Legend, NO_PERSONA } from "../../parts/legend.js";
import { named, rows } from "../../parts/lists.js";
import { Story } from "../../parts/story.js";
import { dotted, episodeOf, percent, placeOf, plural, titleOf } from "../../parts/wording.js";
import { news } from "../../server/editorial.js";
import { all, first, one, unlessMissing } from "../../server/queries.js";
import { to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { View } from "../../shell/screen.js";
import { NETWORK_NOTE, NETWORK_PAIRS, newsEvents } from "./cards.js";

type Work = RowOf<"work">;
type Member = RowOf<"cast">;

const PAIRS_LISTED = 8;
const KIND_NAMES = { script: "Script", summary: "Plot summary" };

const addressIn = (work: Work, { character, name }: Member) =>
  to.character({ scope: work.scope, character }, { kind: work.kind, document: work.document, name });

function castByPersona(work: Work, cast: Member[], kindred: RowOf<"kindred">[], names: Legend) {
  const personas = [...new Set(cast.map(({ persona }) => persona))];
  const legend = names.tellingApart(personas);
  const memberRow = (member: Member) =>
    named(addressIn(work, member), member.displayName, `${percent(member.probability)} sure`);
  const kinRow = (other: RowOf<"kindred">) =>
    named(to.character(other, other), other.displayName, other.series ?? dotted(titleOf(other), placeOf(other)));
  const group = (persona: number | null) => {
    const others = kindred.filter((other) => other.persona === persona);
    return html`<li style="--colour: ${legend.colour(persona)}">
      <div class="members">${cast.filter((member) => member.persona === persona).map(memberRow)}</div>
      <div class="bridge">${legend.chip(persona)}</div>
      <div class="kin">
        ${others.length > 0 ? others.map(kinRow) : html`<span class="muted small">Nobody else yet</span>`}
      </div>
    </li>`;
  };
  return html`<ul class="kinship">
    <li class="kicker" aria-hidden="true">
      <span>In this work</span><span>Persona</span><span>Kindred elsewhere</span>
    </li>
    ${personas.map(group)}
  </ul>`;
}

const namesCard = (title: string, note: string, work: Work, members: Member[]) =>
  members.length === 0
    ? nothing
    : card(
        12,
        title,
        note,
        html`<div class="leads">
          ${members.map((each) => html`<a href=${addressIn(work, each)}>${each.displayName}</a>`)}
        </div>`,
      );

const relationshipCards = (pairs: Pair[]) =>
  pairs.length === 0
    ? nothing
    : [
        card(7, "Who is what to whom", NETWORK_NOTE, networkChart(pairs)),
        card(5, "The main pairs", null, rows(pairs.slice(0, PAIRS_LISTED), pairRow, "")),
      ];

export const workView: View<"kind" | "document"> = async ({ kind, document }) => {
  const work = await unlessMissing(one("work", { kind, document }));
  if (!work) return missingScreen("work", document);
  const story = await Story.load(work.scope);
  const isEpisode = story.episodes.length > 1;
  const [legend, cast, kindred, overall, own, changes] = await Promise.all([
    Legend.load(),
    all("cast", { kind, document }),
    all("kindred", { kind, document }),
    first(NETWORK_PAIRS, "network", { series: work.scope }),
    isEpisode ? first(NETWORK_PAIRS, "network", { series: work.scope, document }) : undefined,
    isEpisode ? news(work.scope, `${kind}:${document}`)(1, 0) : undefined,
  ]);
  const present = cast.filter((member) => member.present);
  const read = present.filter(({ persona }) => persona !== null);
  const twin = story.works.find((each) => each.document === document && each.kind !== kind);

  const kicker = html`${KIND_NAMES[work.kind]}${work.series === null ? nothing : html` in ${story.link()}`}`;
  const about = dotted(
    work.title !== null && episodeOf(work),
    work.released,
    work.genres.slice(0, 5).join(", "),
    plural(new Set(present.map(({ character }) => character)).size, "character"),
    work.turns > 0 && plural(work.turns, "spoken turn"),
  );
  const lede = html`${about}${twin ? html` · <a href=${to.work(twin)}>Its ${twin.kind}</a>` : nothing}`;
  const controls = [
    editorsMark(work.corrections, ["series"], work.scope),
    html`<a class="button edit" href=${to.catalogue(`${kind}:${document}`)}>Catalogue record</a>`,
    joinSeriesButton(work),
  ];
  const events = changes?.items[0]?.events ?? [];
  const body = html`
    ${heading(kicker, titleOf(work), lede, controls)}
    <div class="grid">
      ${events.length > 0 ? card(12, "What changed here", null, newsEvents(events)) : nothing}
      ${card(12, "The cast by persona", "Each persona links this work's characters to their like in other works.", read.length > 0 ? castByPersona(work, read, kindred, legend) : empty(cast.length > 0 ? "Nobody here has a clear persona." : "No character was found in this document."))}
      ${namesCard(
        NO_PERSONA,
        "The evidence for them is too thin or too divided.",
        work,
        present.filter(({ persona }) => persona === null),
      )}
      ${relationshipCards(own ? withStandingKinds(own, overall) : overall)}
      ${namesCard(
        "Only talked about",
        "They take no part in it.",
        work,
        cast.filter((member) => !member.present),
      )}
    </div>
  `;
  return { title: titleOf(work), body };
};
