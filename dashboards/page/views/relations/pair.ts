import { html, nothing } from "lit-html";
import { pairPhraseOf, phraseOf } from "../../../../schemas/kind-phrases.js";
import { isWedding } from "../../../../schemas/kinds.js";
import { INVERSE_KIND, type KindName } from "../../../../schemas/kinds.js";
import type { RowOf } from "../../../queries/catalogue.js";
import { warmthChart } from "../../charts/warmth.js";
import { editorsMark } from "../../editing/dialog.js";
import { setKindsButton } from "../../editing/forms.js";
import { tabs } from "../../parts/choices.js";
import { basisOf, colourOfKind, groupKey, kindsInWords, mainKindOf, pairName, statedKinds } from "../../parts/kinds.js";
import { card, gauge, heading } from "../../parts/layout.js";
import { named, rows } from "../../parts/lists.js";
import { quotation } from "../../parts/quotations.js";
import { Story } from "../../parts/story.js";
import { scale } from "../../parts/traits.js";
import { capitalised, dotted, percent, plural, shortNameOf } from "../../parts/wording.js";
import { all, first, one, unlessMissing } from "../../server/queries.js";
import { here, to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { View } from "../../shell/screen.js";

type Direction = RowOf<"pair">;
type Episode = RowOf<"pair-episodes">;

const SIMILAR_SHOWN = 8;
const SIMILAR_OF_A_SERIES = 2;

function kindsCard(pair: Direction, gender: string | null | undefined, story: Story) {
  const { series, subjectName, objectName, kinds, corrections, warmth } = pair;
  const isEditors = corrections.includes("relationship");
  const claimOf = (kind: string) =>
    INVERSE_KIND[kind as KindName] === kind
      ? html`<b>${capitalised(pairPhraseOf(kind))}</b>`
      : html`${subjectName}: <b>${phraseOf(kind, gender)}</b> ${objectName}`;
  const row = ({ kind, probability, evidence }: Direction["kinds"][number]) => html`
    <p class="claim">${claimOf(kind)}</p>
    ${isEditors ? nothing : gauge(probability, colourOfKind(kind), `${percent(probability)} sure`)}
    ${evidence.text ? quotation(evidence.text, html`${evidence.stated ? "Stated in" : "Inferred, best shown in"} ${story.cite(evidence)}`) : nothing}
  `;
  const guesses = kinds.slice(0, 3).map(({ kind, probability }) => `${pairPhraseOf(kind)} (${percent(probability)})`);
  const none = isEditors
    ? "An editor has said that none of the kinds holds."
    : `Nothing is probable enough to say.${guesses.length > 0 ? ` The nearest guesses are ${guesses.join(", ")}.` : ""}`;
  return card(
    12,
    "What they are to each other",
    story.episodes.length > 1 && !isEditors && "Over the whole story.",
    [
      rows(statedKinds(kinds), row, none),
      warmth === null
        ? nothing
        : html`<ul class="scales narrow">
            ${scale("hostile", "warm", warmth)}
          </ul>`,
    ],
    html`<span class="controls">${editorsMark(corrections, ["relationship"], series)}${setKindsButton(pair)}</span>`,
  );
}

function turnInWords({ from, to: next, warmthBefore, warmthAfter }: Direction["turningPoints"][number]): string {
  const mood = warmthAfter > warmthBefore ? "warmer" : "colder";
  return from === next ? `still ${pairPhraseOf(next)}, but ${mood}` : `${pairPhraseOf(from)} → ${pairPhraseOf(next)}`;
}

function warmthCard({ turningPoints, enoughEpisodes }: Direction, episodes: Episode[], story: Story) {
  if (story.episodes.length < 2) return nothing;
  const turns = turningPoints.filter(({ document }) => story.placeOf(document) !== undefined);
  const measured = episodes.filter(({ warmth }) => warmth !== null);
  const verdict = enoughEpisodes
    ? "No lasting change was found."
    : `They share ${plural(episodes.length, story.unit)}: too few to say whether the relationship changes.`;
  const isDrawn = measured.length > 1;
  return card(
    12,
    "Warmth through the story",
    isDrawn &&
      `Each dot is one ${story.unit}, larger where more passes between them, in the colour of what they are then.`,
    [
      isDrawn
        ? warmthChart(
            story,
            measured,
            turns.map(({ document }) => story.placeOf(document)!),
          )
        : nothing,
      isDrawn ? groupKey(measured) : nothing,
      turns.length > 0
        ? html`<ol class="turns">
            ${turns.map(
              (turn) =>
                html`<li>
                  <span>From ${story.cite(turn)}: <b>${turnInWords(turn)}</b></span>
                </li>`,
            )}
          </ol>`
        : html`<p class="shift muted">${verdict}</p>`,
    ],
  );
}

function exchangesCard(directions: Direction[], story: Story) {
  const { subject, subjectName, objectName } = directions[0]!;
  const nameOf = (key: string) => (key === subject ? subjectName : objectName);
  const row = (exchange: Direction["exchanges"][number]) =>
    html`<div class="wide">
      <dl class="dialogue">
        <dt>${nameOf(exchange.subject)}</dt>
        <dd>${exchange.line}</dd>
        <dt>${nameOf(exchange.object)}</dt>
        <dd>${exchange.reply}</dd>
      </dl>
      <span class="small">${story.cite({ kind: "script", document: exchange.document })}</span>
    </div>`;
  // One direction's reply is often the other's opening line.
  const exchanges = directions
    .flatMap((each) => each.exchanges)
    .filter(
      ({ line, reply }, index, all) =>
        !all.slice(0, index).some((each) => each.reply === line || [line, reply].includes(each.line)),
    );
  return exchanges.length > 0
    ? card(7, "Telling exchanges", "The lines that say most about them.", rows(exchanges, row, ""))
    : nothing;
}

/** Other series have many pairs of one kind, and the reader has seen the point after two. */
const varied = (similar: RowOf<"similar-pairs">[]) =>
  similar.filter(
    (pair, index) =>
      similar.slice(0, index).filter(({ series }) => series === pair.series).length < SIMILAR_OF_A_SERIES,
  );

function similarCard(span: number, similar: RowOf<"similar-pairs">[], anywhere: boolean) {
  const row = (other: RowOf<"similar-pairs">) => [
    named(to.pair(other), pairName(other), dotted(other.scopeTitle, kindsInWords(other))),
    gauge(other.likeness, colourOfKind(mainKindOf(other)), other.likeness.toFixed(2)),
  ];
  const choices = [
    { name: "In other works", href: here({ like: undefined }), chosen: !anywhere },
    { name: "Anywhere", href: here({ like: "anywhere" }), chosen: anywhere },
  ];
  return card(span, "Pairs like this one", "And how alike, on a scale up to 1.", [
    tabs("Where to look", choices),
    rows(anywhere ? similar : varied(similar).slice(0, SIMILAR_SHOWN), row, "No such pair has been found."),
  ]);
}

/** It adds what the heading's kinds leave out. */
function latestTurnOf(pair: Direction, story: Story): string | undefined {
  const turn = pair.turningPoints.at(-1);
  const episode = turn && story.episodes[story.placeOf(turn.document) ?? -1];
  if (!episode || turn.from === turn.to || pair.corrections.includes("relationship")) return undefined;
  const isSaid = (asked: string) => statedKinds(pair.kinds).some(({ kind }) => kind === asked);
  if (isWedding(turn)) return `wed in ${shortNameOf(episode)}`;
  if (!isSaid(turn.to)) return `${pairPhraseOf(turn.to)} from ${shortNameOf(episode)}`;
  return `${isSaid(turn.from) ? "a turning point in" : `${pairPhraseOf(turn.from)} until`} ${shortNameOf(episode)}`;
}

export const pairView: View<"series" | "subject" | "object"> = async ({ series, subject, object, like }) => {
  const asked = { series, subject, object };
  const anywhere = like === "anywhere";
  const [directions, story, episodes, similar] = await Promise.all([
    all("pair", asked),
    Story.load(series),
    all("pair-episodes", asked),
    unlessMissing(
      first(anywhere ? SIMILAR_SHOWN : 3 * SIMILAR_SHOWN, "similar-pairs", { ...asked, elsewhere: String(!anywhere) }),
    ),
  ]);
  const pair = directions[0];
  if (!pair) return missingScreen("pair");
  const who = await unlessMissing(one("character", { scope: series, character: pair.subject }));
  const link = (character: string, name: string) =>
    html`<a href=${to.character({ scope: series, character })}>${name}</a>`;
  const bigrams = directions.reduce((sum, each) => sum + each.bigrams, 0);
  const lede = html`<b>${capitalised(kindsInWords(pair))}</b
    >${dotted(" ", latestTurnOf(pair, story), basisOf({ ...pair, bigrams }))}`;
  const exchanges = exchangesCard(directions, story);
  const body = html`
    ${heading(html`Pair in ${story.link()}`, html`${link(pair.subject, pair.subjectName)} & ${link(pair.object, pair.objectName)}`, lede)}
    <div class="grid">
      ${kindsCard(pair, who?.gender, story)} ${warmthCard(pair, episodes, story)} ${exchanges}
      ${similarCard(exchanges === nothing ? 12 : 5, similar ?? [], anywhere)}
    </div>
  `;
  return { title: pairName(pair), body };
};
