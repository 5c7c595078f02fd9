import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { here, to } from "../address.js";
import { all, first, one } from "../api.js";
import { pairName } from "../charts/relations.js";
import { timelineChart } from "../charts/timeline.js";
import { colourOf, Legend } from "../legend.js";
import { card, empty, gauge, heading, menu, named, rows, type Screen, type View } from "../parts.js";
import { dotted, episodeOf, plural, ROLE_NAMES, titleOf } from "../wording.js";

type Appearance = RowOf<"timeline">;
type Evidence = RowOf<"evidence">;

/** A sentence of a script may be a whole speech. */
const CONTEXT = 130;

const nameOf = (appearance: Appearance) => dotted(episodeOf(appearance), titleOf(appearance));

function quote({ sentence, start, end, role, word }: Evidence) {
  const before =
    start > CONTEXT ? sentence.slice(start - CONTEXT, start).replace(/^\S*/, "…") : sentence.slice(0, start);
  const after =
    sentence.length - end > CONTEXT ? sentence.slice(end, end + CONTEXT).replace(/\S*$/, "…") : sentence.slice(end);
  return html`<blockquote>
    <span class="muted small">${ROLE_NAMES[role]}: <b>${word}</b></span>
    <p>${before}<mark>${sentence.slice(start, end)}</mark>${after}</p>
  </blockquote>`;
}

/** One quotation for each word and each sentence, so that a few show the range. */
const varied = (evidence: Evidence[]) =>
  evidence.filter(
    (each, index) =>
      evidence.findIndex(({ word, sentence }) => word === each.word || sentence === each.sentence) === index,
  );

function evidenceCards(appearances: Appearance[], chosen: Appearance, evidence: Evidence[], legend: Legend) {
  const choices = appearances.map((each) => ({
    name: nameOf(each),
    href: here({ document: each.document, name: each.name }),
    chosen: each === chosen,
  }));
  const fitting = varied(evidence.filter(({ atOdds }) => !atOdds)).slice(0, 6);
  const note = html`In <a href=${to.work(chosen)}>${titleOf(chosen)}</a>, read as ${legend.chip(chosen.persona)}`;
  return [
    card(7, "The evidence", note, [
      appearances.length > 1 ? menu("Episode", choices) : nothing,
      rows(fitting, quote, "The text says nothing of what this character does here."),
    ]),
    card(
      5,
      "Out of character",
      "What fits that persona least.",
      rows(varied(evidence.filter(({ atOdds }) => atOdds)), quote, "Nothing here stands against the persona."),
    ),
  ];
}

function timelineCard(who: RowOf<"character">, appearances: Appearance[], chosen: number, legend: Legend) {
  if (appearances.filter(({ persona }) => persona !== null).length < 2) return nothing;
  const shift = ({ document, from, to: next }: (typeof who.shifts)[number]) => {
    const at = appearances.find((each) => each.document === document);
    return html`<p class="shift">
      From <a href=${here({ document, name: undefined })}>${at ? nameOf(at) : document}</a>: ${legend.chip(from)} →
      ${legend.chip(next)}
    </p>`;
  };
  const note = "The larger the dot, the likelier the persona in that episode. Choose a dot to read the evidence.";
  return card(12, "Episode by episode", note, [
    timelineChart(appearances, who.shifts, chosen, legend),
    who.shifts.length > 0
      ? who.shifts.map(shift)
      : html`<p class="shift muted">No lasting shift from one persona to another.</p>`,
  ]);
}

const mergedScreen = ({ scope, character }: RowOf<"character">, into: string): Screen => ({
  title: character,
  body: heading(
    "Character",
    character,
    html`This is another name for <a href=${to.character({ scope, character: into })}>${into}</a>.`,
  ),
});

export const characterView: View = async ({ scope = "", character = "", document, name }) => {
  const [who, legend, appearances, similar, pairs] = await Promise.all([
    one("character", { scope, character }),
    Legend.load(),
    all("timeline", { scope, character }),
    first(6, "similar-characters", { scope, character }),
    first(6, "pairs", { series: scope, character }),
  ]);
  if (who.mergedInto !== null) return mergedScreen(who, who.mergedInto);
  const chosen =
    appearances.find((each) => each.document === document && each.name === (name ?? each.name)) ??
    appearances.findLast(({ persona }) => persona === who.persona) ??
    appearances.at(-1);
  const evidence = chosen
    ? await first(80, "evidence", { kind: chosen.kind, document: chosen.document, name: chosen.name })
    : [];

  const home =
    who.series === null && chosen
      ? html`<a href=${to.work(chosen)}>${titleOf(chosen)}</a>`
      : html`<a href=${to.series(scope)}>${scope}</a>`;
  const basis = `${plural(who.tuples, "clue")} in ${plural(who.appearances, "appearance")}`;
  const lede =
    who.persona === null
      ? `The text says too little to give a persona: ${basis}.`
      : html`Now ${legend.chip(who.persona)} on the strength of ${basis}.`;
  const span = pairs.length > 0 ? 4 : 6;
  const body = html`
    ${heading(html`Character in ${home}`, character, lede)}
    <div class="grid">
      ${chosen ? [timelineCard(who, appearances, appearances.indexOf(chosen), legend), evidenceCards(appearances, chosen, evidence, legend)] : card(12, "The evidence", null, empty("It is on its way."))}
      ${card(
        span,
        "Mix of personas",
        "Over all appearances.",
        rows(
          who.mixture.slice(0, 6),
          ({ persona, probability }) => [legend.chip(persona), gauge(probability, colourOf(persona))],
          "Too little text to say.",
        ),
      )}
      ${card(
        span,
        "Similar characters",
        "Those with the closest mix.",
        rows(
          similar,
          (other) => named(to.character(other), other.character, other.scopeTitle),
          "Nobody else has this persona yet.",
        ),
      )}
      ${
        pairs.length > 0
          ? card(
              4,
              "Talks most with",
              "A line and its reply make an exchange.",
              rows(pairs, (pair) => named(to.pair(pair), pairName(pair), plural(pair.bigrams, "exchange")), ""),
            )
          : nothing
      }
    </div>
  `;
  return { title: character, body };
};
