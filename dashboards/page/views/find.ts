import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Hit } from "../../../schemas/editorial/find.js";
import { phraseOf } from "../../../schemas/kind-phrases.js";
import { KINDS } from "../../../schemas/kinds.js";
import { OPPOSITE_TRAIT } from "../../../schemas/traits.js";
import type { RowOf } from "../../queries/catalogue.js";
import { SERIES_IN_A_MENU } from "../parts/choices.js";
import { card, empty, field, heading, problem } from "../parts/layout.js";
import { Legend, nameOf } from "../parts/legend.js";
import { named, pagedRows, pageOf } from "../parts/lists.js";
import { quotation } from "../parts/quotations.js";
import { capitalised, explanationOf, ROLE_NAMES } from "../parts/wording.js";
import { hits } from "../server/editorial.js";
import { first } from "../server/queries.js";
import { hasStatus } from "../server/request.js";
import { type Address, addressOf, to } from "../shell/address.js";
import type { View } from "../shell/screen.js";

type Values = Address["values"];
type Options = Array<[value: string, text: string]>;

const SHOWN = 10;
const AND = " and ";
/** In these, "and" joins conditions that must all hold, and "or" those of which one will do. */
const COMBINED = ["does", "undergoes", "is", "trait", "kind"];
const SINGLE = ["persona", "gender", "genre", "years", "series"];

/** A claim about a word begins with its condition, as in "undergoes kill". */
const CLUE_NAMES: Record<string, string> = {
  does: ROLE_NAMES.agent,
  undergoes: ROLE_NAMES.patient,
  is: ROLE_NAMES.attribute,
};

const EXAMPLES: Record<string, Values> = {
  "Mentors who die": { is: "mentor", does: "die" },
  "Playful villains": { trait: "playful and villainous" },
  "Siblings who are enemies": { kind: "sibling and enemy" },
  "Women who seduce and betray in film noir of the 1940s": {
    does: "seduce and betray",
    gender: "F",
    genre: "film noir",
    years: "1940s",
  },
};

const TRAIT_OPTIONS: Options = Object.entries(OPPOSITE_TRAIT)
  .flat()
  .map((pole) => [pole, pole]);
const KIND_OPTIONS: Options = KINDS.map((kind) => [kind, `${phraseOf(kind)} someone`]);
const SECOND_KIND_OPTIONS: Options = KINDS.map((kind) => [kind, `${phraseOf(kind)} the same one`]);

const conditionsOf = (values: Values) =>
  Object.fromEntries(
    [...COMBINED, ...SINGLE].flatMap((name) => {
      const given = values[name]?.trim();
      if (!given) return [];
      return [[name, COMBINED.includes(name) ? given.replaceAll(" or ", ",").split(AND) : given]];
    }),
  );

function submit(event: SubmitEvent): void {
  event.preventDefault();
  const form = new FormData(event.target as HTMLFormElement);
  const values = [...new Set(form.keys())].map((name) => [name, form.getAll(name).filter(Boolean).join(AND).trim()]);
  location.assign(addressOf("find", Object.fromEntries(values)));
}

function conditionsForm(values: Values, legend: Legend, largest: RowOf<"series">[]) {
  const box = (label: string, name: string, placeholder: string) =>
    field(label, html`<input name=${name} value=${values[name] ?? ""} placeholder=${placeholder} maxlength="200" />`);
  // A shared address may hold a value that the menu does not offer.
  const choose = (label: string, name: string, options: Options, chosen = values[name] ?? "") =>
    field(
      label,
      html`<select name=${name}>
        ${[...new Map([["", "any"], [chosen, chosen || "any"], ...options])].map(
          ([value, text]) => html`<option value=${value} ?selected=${value === chosen}>${text}</option>`,
        )}
      </select>`,
    );
  const part = (name: string, index: number) => values[name]?.split(AND)[index] ?? "";
  const byText = (options: Options) => options.toSorted(([, a], [, b]) => a.localeCompare(b));
  return html`<form class="conditions" @submit=${submit}>
    ${box("Does", "does", "lie and steal")} ${box("Done to them", "undergoes", "kill or arrest")}
    ${box("Described as", "is", "mentor")}
    ${choose("Persona", "persona", byText(legend.personas.map((each) => [String(each.persona), nameOf(each)])))}
    ${choose("Trait", "trait", TRAIT_OPTIONS, part("trait", 0))}
    ${choose("Second trait", "trait", TRAIT_OPTIONS, part("trait", 1))}
    ${choose("Relationship", "kind", KIND_OPTIONS, part("kind", 0))}
    ${choose("And also", "kind", SECOND_KIND_OPTIONS, part("kind", 1))}
    ${choose("Gender", "gender", [
      ["F", "women"],
      ["M", "men"],
    ])}
    ${box("Genre", "genre", "film noir")} ${box("Years", "years", "1940-1949")}
    ${choose("Series", "series", byText(largest.map(({ series }) => [series, series])))}
    <p class="actions"><button name="find">Find</button><a class="button quiet" href="#/find">Clear</a></p>
  </form>`;
}

function hitRow(hit: Hit, legend: Legend) {
  const shown = ({ claim, other, quotation: quoted }: Hit["evidence"][number]) => {
    const [, verb = "", word] = /^(\w+) (.*)$/s.exec(claim) ?? [];
    const said =
      other === null
        ? CLUE_NAMES[verb]
          ? html`${CLUE_NAMES[verb]}: <b>${word}</b>`
          : html`<b>${capitalised(claim)}</b>`
        : html`<a href=${to.pair({ series: hit.scope, subject: hit.character, object: other })}
            ><b>${capitalised(claim)}</b></a
          >`;
    if (!quoted) return html`<p class="wide muted small">${said}</p>`;
    const source = quoted.work === hit.scopeTitle ? nothing : html` · <a href=${to.work(quoted)}>${quoted.work}</a>`;
    return quotation(quoted.text, [said, source]);
  };
  return [named(to.character(hit), hit.name, hit.scopeTitle), legend.chip(hit.persona), hit.evidence.map(shown)];
}

/** A condition that the server cannot use is the reader's to mend, so the form stays. */
const refusal = (error: unknown) => (hasStatus(error, 400, 404) ? explanationOf(error) : Promise.reject(error));

export const findView: View = async (values) => {
  const conditions = conditionsOf(values);
  const [legend, largest, found] = await Promise.all([
    Legend.load(),
    first(SERIES_IN_A_MENU, "series", {}),
    Object.keys(conditions).length > 0 ? pageOf(hits(conditions), SHOWN).catch(refusal) : undefined,
  ]);
  const examples = Object.entries(EXAMPLES).map(([name, each]) => html`<a href=${addressOf("find", each)}>${name}</a>`);
  const results =
    found === undefined
      ? [
          empty("Give a condition or two, or try one of these."),
          html`<nav class="tabs" aria-label="Examples">${examples}</nav>`,
        ]
      : typeof found === "string"
        ? problem(found)
        : pagedRows(found, (hit) => hitRow(hit, legend), "No character meets every condition. Try leaving one out.");
  const body = html`
    ${heading("Find", "Characters, by what they do and are", "Every condition must hold. Each character comes with the evidence for it.")}
    <div class="grid top">
      ${card(4, "Conditions", null, keyed(JSON.stringify(conditions), conditionsForm(values, legend, largest)))}
      ${card(8, "Characters", null, results)}
    </div>
  `;
  return { title: "Find", body };
};
