import { html, nothing } from "lit-html";
import { markedPoles, poleOf } from "../../../../schemas/trait-poles.js";
import type { TraitName } from "../../../../schemas/traits.js";
import type { RowOf } from "../../../queries/catalogue.js";
import { menu } from "../../parts/choices.js";
import { card } from "../../parts/layout.js";
import { rows } from "../../parts/lists.js";
import { lightVerbsLast, marked, quotation, wordsByRole } from "../../parts/quotations.js";
import type { Story } from "../../parts/story.js";
import { capitalised, dotted, ROLE_NAMES } from "../../parts/wording.js";
import { type AppearanceKey, appearanceValues, here } from "../../shell/address.js";

type Character = RowOf<"character">;
type Appearance = RowOf<"timeline">;
type Clue = RowOf<"evidence">;

const QUOTATIONS = 5;

/** The one that the address asks for, or else the one that bears out their persona best. */
export function appearanceToShow(who: Character, timeline: Appearance[], asked: Partial<AppearanceKey>) {
  const isAsked = ({ kind, document, name }: Appearance) =>
    document === asked.document && kind === (asked.kind ?? kind) && name === (asked.name ?? name);
  const support = ({ persona, probability, tuples, present }: Appearance) =>
    Math.log1p(tuples) * (present && persona !== null && persona === who.persona ? 1 + 100 * probability : 1);
  return timeline.find(isAsked) ?? timeline.toSorted((a, b) => support(b) - support(a))[0];
}

/** The best line for each trait, strongest trait first, and then the second best. */
export function bestEvidenceCard({ traits, traitEvidence }: Character, story: Story) {
  const ranked = markedPoles(traits)
    .flatMap((pole) =>
      traitEvidence
        .filter(({ trait }) => poleOf(trait as TraitName, traits[trait] ?? 0) === pole)
        .map((each, rank) => ({ ...each, pole, rank })),
    )
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ text }, index, all) => all.findIndex((each) => each.text === text) === index)
    .slice(0, QUOTATIONS);
  if (ranked.length === 0) return nothing;
  const row = (each: (typeof ranked)[number]) =>
    quotation(each.text, html`<b>${capitalised(each.pole)}</b> · ${story.cite(each)}`);
  return card(
    7,
    "The best evidence",
    "The lines and sentences that bear out their strongest traits.",
    rows(ranked, row, ""),
  );
}

/** One quotation for each word and each sentence, so that a few show the range. */
const varied = (clues: Clue[]) =>
  clues.filter(
    (each, index) =>
      clues.findIndex(({ word, sentence }) => word === each.word || sentence === each.sentence) === index,
  );

const clueRow = (clue: Clue) =>
  quotation(
    marked(clue),
    html`${ROLE_NAMES[clue.role]}: <b>${clue.word}</b>${clue.atOdds ? " · unusual for the persona" : nothing}`,
  );

export function appearanceCard(story: Story, timeline: Appearance[], chosen: Appearance | undefined, clues: Clue[]) {
  if (!chosen) return nothing;
  const labelOf = ({ kind, document, name, present }: Appearance) => {
    const sameId = timeline.filter((each) => each.document === document);
    const hasOther = (key: "kind" | "name", value: string) => sameId.some((each) => each[key] !== value);
    return dotted(
      story.nameOf(document),
      hasOther("kind", kind) ? kind : hasOther("name", name) && `as ${name}`,
      !present && "talked about",
    );
  };
  const choices = timeline.map((each) => ({
    name: labelOf(each),
    href: here(appearanceValues(each)),
    chosen: each === chosen,
  }));
  const fitting = varied(lightVerbsLast(clues.filter(({ atOdds }) => !atOdds))).slice(0, QUOTATIONS);
  const odd = varied(clues.filter(({ atOdds }) => atOdds)).slice(0, 1);
  const note = html`What the ${chosen.kind} of ${story.cite(chosen)} says that they do, undergo and are.`;
  return card(7, "Clues in the text", note, [
    menu(capitalised(story.unit), choices),
    rows([...fitting, ...odd], clueRow, "It says nothing of what they do."),
  ]);
}

export const wordsCard = (words: RowOf<"character-words">[]) =>
  words.length === 0
    ? nothing
    : card(
        5,
        "What sets them apart",
        "Clues that come up more for them than for the rest of the cast.",
        wordsByRole((role) => words.filter((each) => each.role === role).map(({ word }) => word)),
      );
