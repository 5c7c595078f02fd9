import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { here, to } from "../address.js";
import { all, first, one } from "../api.js";
import { timelineChart } from "../charts/timeline.js";
import { colourOf, Legend } from "../legend.js";
import {
  card,
  empty,
  gauge,
  heading,
  menu,
  named,
  rows,
  type Screen,
  stack,
  type View,
  wordsByRole,
} from "../parts.js";
import { numberedTitle, plural, ROLE_NAMES, titleOf } from "../wording.js";

type Appearance = RowOf<"timeline">;
type Evidence = RowOf<"evidence">;

/** A sentence of a script may be a whole speech. */
const CONTEXT = 130;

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

function evidenceCard(appearances: Appearance[], chosen: Appearance | undefined, evidence: Evidence[], legend: Legend) {
  if (!chosen) return card(7, "The evidence", null, empty("It is on its way."));
  const choices = appearances.map((each) => ({
    name: numberedTitle(each),
    href: here({ document: each.document, name: each.name }),
    chosen: each === chosen,
  }));
  const fitting = varied(evidence.filter(({ atOdds }) => !atOdds)).slice(0, 7);
  const note = html`In <a href=${to.work(chosen)}>${titleOf(chosen)}</a>, read as ${legend.chip(chosen.persona)}`;
  return card(7, "The evidence", note, [
    appearances.length > 1 ? menu("Episode", choices) : nothing,
    rows(fitting, quote, "The text says nothing of what this character does here."),
  ]);
}

const oddsCard = (evidence: Evidence[]) =>
  card(
    5,
    "Out of character",
    "The clues in that work that fit the persona least.",
    rows(varied(evidence.filter(({ atOdds }) => atOdds)), quote, "Nothing stands against the persona."),
  );

const wordsCard = (words: RowOf<"character-words">[]) =>
  card(
    5,
    "What sets them apart",
    "Clues that come up more for them than for the rest of the cast.",
    words.length > 0
      ? wordsByRole((role) => words.filter((each) => each.role === role).map(({ word }) => word))
      : empty("The text gives no clue."),
  );

const mixtureCard = (span: number, { mixture }: RowOf<"character">, legend: Legend) =>
  card(
    span,
    "Mix of personas",
    "Over all appearances.",
    rows(
      mixture.slice(0, 6),
      ({ persona, probability }) => [legend.chip(persona), gauge(probability, colourOf(persona))],
      "Too little text to say.",
    ),
  );

const similarCard = (span: number, similar: RowOf<"similar-characters">[]) =>
  card(
    span,
    "Similar characters",
    "Those with the closest mix.",
    rows(
      similar,
      (other) => named(to.character(other), other.character, other.scopeTitle),
      "Nobody else is like them yet.",
    ),
  );

function partnersCard(character: string, pairs: RowOf<"pairs">[]) {
  const partner = (pair: RowOf<"pairs">) =>
    named(to.pair(pair), pair.subject === character ? pair.object : pair.subject, plural(pair.bigrams, "exchange"));
  return card(4, "Talks most with", "A line and its reply make an exchange.", rows(pairs, partner, ""));
}

function timelineCard(who: RowOf<"character">, appearances: Appearance[], chosen: number, legend: Legend) {
  if (appearances.filter(({ persona }) => persona !== null).length < 2) return nothing;
  const shift = ({ document, from, to: next }: (typeof who.shifts)[number]) => {
    const at = appearances.find((each) => each.document === document);
    return html`<p class="shift">
      From <a href=${here({ document, name: undefined })}>${at ? numberedTitle(at) : document}</a>: ${legend.chip(from)}
      → ${legend.chip(next)}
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
  const [who, legend, appearances, words, similar, pairs] = await Promise.all([
    one("character", { scope, character }),
    Legend.load(),
    all("timeline", { scope, character }),
    all("character-words", { scope, character }),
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
      : html`${who.series === null ? "Read as" : "Now"} ${legend.chip(who.persona)} from ${basis}. A clue is a word for
        what they do, what is done to them or what they are.`;
  const span = pairs.length > 0 ? 4 : 6;
  const body = html`
    ${heading(html`Character in ${home}`, character, lede)}
    <div class="grid">
      ${timelineCard(who, appearances, appearances.indexOf(chosen!), legend)}
      ${evidenceCard(appearances, chosen, evidence, legend)} ${stack(5, wordsCard(words), oddsCard(evidence))}
      ${mixtureCard(span, who, legend)} ${similarCard(span, similar)}
      ${pairs.length > 0 ? partnersCard(character, pairs) : nothing}
    </div>
  `;
  return { title: character, body };
};
