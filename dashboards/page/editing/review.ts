import { html, nothing } from "lit-html";
import type { Correction } from "../../../schemas/correction.js";
import type { StandingCorrection } from "../../../schemas/editorial/corrections.js";
import type { ListedDismissal, Suggestion } from "../../../schemas/editorial/review.js";
import { correctionKey } from "../../../schemas/keys.js";
import { SERIES_IN_A_MENU, seriesMenu, tabs } from "../parts/choices.js";
import { card, heading } from "../parts/layout.js";
import { pagedRows, pageOf, when } from "../parts/lists.js";
import { Story } from "../parts/story.js";
import { dotted, sentence } from "../parts/wording.js";
import { correct, corrections, decide, dismissals, suggestions } from "../server/editorial.js";
import { first, type Source, unlessMissing } from "../server/queries.js";
import { addressOf, to } from "../shell/address.js";
import { missingScreen } from "../shell/failures.js";
import type { View } from "../shell/screen.js";
import { actionButton, announce } from "./toast.js";

const SHOWN = 15;
const TABS = { review: "To review", corrections: "Corrections", dismissals: "Dismissed" };
const LEDE = "An editor's word outranks the models'. It reaches every output within seconds, and outlasts retraining.";

const TYPE_NAMES: Record<Suggestion["type"], string> = {
  duplicate: "Likely duplicate",
  "doubtful-character": "Doubtful character",
  "unsure-persona": "Unsure persona",
  "unsure-relationship": "Unsure relationship",
};

interface EditorsList<Item> {
  view: keyof typeof TABS;
  note: string;
  whenEmpty: string;
  source(series?: string): Source<Item>;
  row(item: Item): unknown;
  key(item: Item): string;
}

const listView =
  <Item>({ view, note, whenEmpty, source, row, key }: EditorsList<Item>): View =>
  async ({ series = "" }) => {
    const [page, largest, story] = await Promise.all([
      unlessMissing(pageOf(source(series), SHOWN)),
      first(SERIES_IN_A_MENU, "series", {}),
      series ? Story.load(series) : undefined,
    ]);
    if (!page || story?.works.length === 0) return missingScreen("series", series);
    const choices = Object.entries(TABS).map(([each, name]) => ({
      name,
      href: addressOf(each, { series }),
      chosen: each === view,
    }));
    const menu = seriesMenu(largest, series, (each) => addressOf(view, { series: each }), story?.title);
    const body = html`
      ${heading("Review", story?.title ?? "The editors' desk", LEDE, menu)} ${tabs("Lists", choices)}
      <div class="grid">${card(12, TABS[view], note, pagedRows(page, row, whenEmpty, key))}</div>
    `;
    return { title: TABS[view], body };
  };

function suggestionRow({ id, type, scope, scopeTitle, characters, question, reason, correction }: Suggestion) {
  async function accept(): Promise<void> {
    const { sentence: said } = await decide({ id, decision: "accept" });
    announce(said, () => correct({ ...correction, undo: true }));
  }
  async function dismiss(): Promise<void> {
    await decide({ id, decision: "dismiss" });
    announce("Dismissed", () => decide({ id, decision: "restore" }));
  }
  const pair = correction.type === "relationship" && to.pair({ ...correction, series: scope });
  return html`<div class="named">
      <span class="muted small">${dotted(TYPE_NAMES[type], scopeTitle)}</span>
      <b>${question}</b>
      <span class="reason small">${sentence(reason)}</span>
      <span class="links small">
        ${characters.map(({ character, name }) => html`<a href=${to.character({ scope, character })}>${name}</a>`)}
        ${pair ? html`<a href=${pair}>The pair</a>` : nothing}
      </span>
    </div>
    <span class="actions">${actionButton("Accept", accept, "")}${actionButton("Dismiss", dismiss)}</span>`;
}

/** What a correction left to be seen, if anything. */
function addressAfter(correction: Correction): string | undefined {
  switch (correction.type) {
    case "persona-name":
      return to.persona(correction.persona);
    case "relationship":
      return to.pair({ ...correction, series: correction.scope });
    case "merge":
      return to.character({ scope: correction.scope, character: correction.into });
    case "series":
      return to.series(correction.series);
    case "hide":
      return undefined;
    default:
      return to.character(correction);
  }
}

function correctionRow({ correction, sentence: said, time }: StandingCorrection) {
  async function undo(): Promise<void> {
    await correct({ ...correction, undo: true });
    announce("Taken back. The model's own answer returns", () => correct(correction));
  }
  const address = addressAfter(correction);
  return html`<div class="named">
      ${address ? html`<a href=${address}>${said}</a>` : html`<b>${said}</b>`}${when(time)}
    </div>
    ${actionButton("Undo", undo)}`;
}

function dismissalRow({ id, question, time }: ListedDismissal) {
  const restore = () => decide({ id, decision: "restore" }).then(() => announce("It is back on the review list"));
  return html`<div class="named"><b>${question}</b>${when(time)}</div>
    ${actionButton("Restore", restore)}`;
}

export const reviewView = listView({
  view: "review",
  note: "Likely duplicates, doubtful characters and unsure answers, for the largest parts.",
  whenEmpty: "There is nothing to review.",
  source: suggestions,
  row: suggestionRow,
  key: ({ id }) => id,
});

export const correctionsView = listView({
  view: "corrections",
  note: "Those that stand, latest first.",
  whenEmpty: "No correction stands. Make one from the page of a character, a pair, a persona or a work.",
  source: corrections,
  row: correctionRow,
  key: ({ correction }) => correctionKey(correction),
});

export const dismissalsView = listView({
  view: "dismissals",
  note: "Suggestions that an editor turned down. They are not made again.",
  whenEmpty: "Nothing has been dismissed.",
  source: dismissals,
  row: dismissalRow,
  key: ({ id }) => id,
});
