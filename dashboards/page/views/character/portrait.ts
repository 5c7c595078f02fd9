import { html, nothing } from "lit-html";
import { phraseOf } from "../../../../schemas/kind-phrases.js";
import type { RowOf } from "../../../queries/catalogue.js";
import { editorsMark } from "../../editing/dialog.js";
import { addRelationshipButton, setKindsButton, setPersonaButton } from "../../editing/forms.js";
import { colourOfKind, contactOf, type Group, groupOf, mainKindOf, statedKinds } from "../../parts/kinds.js";
import { card, empty, gauge, swatch } from "../../parts/layout.js";
import { type Legend, NO_PERSONA } from "../../parts/legend.js";
import { type Paged, pagedRows, rows } from "../../parts/lists.js";
import type { Story } from "../../parts/story.js";
import { sharedPoles, traitScales } from "../../parts/traits.js";
import { capitalised, listed, percent } from "../../parts/wording.js";
import { to } from "../../shell/address.js";

type Character = RowOf<"character">;

/** A less likely persona is not worth naming as a candidate. */
const CANDIDATE = 0.08;

function lastShiftNote({ persona, shifts }: Character, story: Story, legend: Legend) {
  const [last, previous] = shifts.toReversed();
  if (!last) return nothing;
  const former = legend.name(last.from);
  return html`<p class="small muted">
    ${previous?.from === persona ? html`${former} for a time, until ${story.cite(last)}.` : html`Since ${story.cite(last)}. Before that, ${former}.`}
  </p>`;
}

export function personaCard(who: Character, story: Story, legend: Legend) {
  const { persona, probability, mixture, corrections, scope } = who;
  const isEditors = corrections.includes("persona");
  const others = mixture.filter((each) => each.persona !== persona && each.probability >= CANDIDATE).slice(0, 2);
  const share = (each: (typeof others)[number]) =>
    html`<li>${legend.chip(each.persona)}<span class="muted small">${percent(each.probability)}</span></li>`;
  const answer =
    persona === null
      ? html`<p class="answer muted">${NO_PERSONA}</p>
          <p>
            ${others.length > 0 ? "The evidence is too thin or too divided to choose one." : "The text says too little about them."}
          </p>`
      : html`<p class="answer"><a href=${to.persona(persona)}>${legend.swatch(persona)}${legend.name(persona)}</a></p>
          <p>${legend.description(persona)}</p>
          ${isEditors || probability === 0 ? nothing : gauge(probability, legend.colour(persona), `${percent(probability)} sure`)}`;
  const content = html`<div class="persona">
    ${answer} ${editorsMark(corrections, ["persona"], scope)} ${lastShiftNote(who, story, legend)}
    ${
      others.length > 0 && !isEditors
        ? html`<h3 class="kicker">${persona === null ? "Nearest" : "Or else"}</h3>
            <ul class="shares">
              ${others.map(share)}
            </ul>`
        : nothing
    }
  </div>`;
  return card(4, "Persona", null, content, setPersonaButton(who, legend));
}

export const traitsCard = ({ traits }: Character) =>
  card(4, "Traits", null, Object.keys(traits).length > 0 ? traitScales(traits) : empty("Too little evidence to say."));

/** A brother who is seldom seen is more one of someone's people than a colleague who is seen weekly. */
const CLOSENESS: Partial<Record<Group, number>> = { family: 30, love: 8, enemies: 3, unclear: 0.1 };

export function closestFirst(pairs: RowOf<"pairs">[]): RowOf<"pairs">[] {
  const weight = (pair: RowOf<"pairs">) => contactOf(pair) * (CLOSENESS[groupOf(mainKindOf(pair))] ?? 1);
  return pairs.toSorted((a, b) => weight(b) - weight(a));
}

export function peopleCard(who: Character, people: Paged<RowOf<"pairs">>) {
  const row = (pair: RowOf<"pairs">) => {
    const kinds = statedKinds(pair.kinds).slice(0, 2);
    const phrase = kinds.map(({ kind }) => phraseOf(kind, who.gender)).join(", ") || "no clear relationship to";
    return html`<a class="tie" href=${to.pair(pair)}
        >${swatch(colourOfKind(kinds[0]?.kind))}<span
          ><span class="muted">${phrase}</span> <b>${pair.objectName}</b></span
        ></a
      >${setKindsButton(pair)}`;
  };
  const list = pagedRows(
    people,
    row,
    "The text shows too little between them and anyone else.",
    ({ object }) => object,
  );
  return card(4, "Their people", null, list, addRelationshipButton(who));
}

/** What the reader can check. The score rests on all their evidence. */
function reasonFor(who: Character, other: RowOf<"similar-characters">, legend: Legend): string {
  const poles = sharedPoles(who.traits, other.traits);
  const reasons = [
    who.persona !== null && other.persona === who.persona ? `same persona, ${legend.name(who.persona)}` : "",
    poles.length > 0 ? `both ${listed(poles)}` : "",
  ];
  return capitalised(reasons.filter(Boolean).join("; ") || "alike overall, with no one trait to show for it");
}

export function similarCard(who: Character, similar: RowOf<"similar-characters">[], legend: Legend) {
  const row = (other: RowOf<"similar-characters">) => html`
    <div class="named">
      <span
        ><a href=${to.character(other)}>${other.displayName}</a>
        <span class="muted small">${other.scopeTitle}</span></span
      >
      <span class="muted small">${reasonFor(who, other, legend)}</span>
    </div>
    ${gauge(other.similarity, "var(--muted)", other.similarity.toFixed(2))}
  `;
  const note = "By all their evidence, on a scale up to 1.";
  return card(5, "Similar characters", note, rows(similar, row, "There is too little evidence to compare."));
}
