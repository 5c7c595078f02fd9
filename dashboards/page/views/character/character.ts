import { html, nothing } from "lit-html";
import type { RowOf } from "../../../queries/catalogue.js";
import { traitChart } from "../../charts/traits.js";
import { editorsMark } from "../../editing/dialog.js";
import { hideButton, mergeButton, splitButton } from "../../editing/forms.js";
import { card, heading, stack } from "../../parts/layout.js";
import { Legend } from "../../parts/legend.js";
import { pageOf } from "../../parts/lists.js";
import { Story, stretchesOf } from "../../parts/story.js";
import { dotted, listed, plural } from "../../parts/wording.js";
import { all, first, one, sourceOver, unlessMissing } from "../../server/queries.js";
import { appearanceValues, here, to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { Screen, View } from "../../shell/screen.js";
import { appearanceCard, appearanceToShow, bestEvidenceCard, wordsCard } from "./evidence.js";
import { closestFirst, peopleCard, personaCard, similarCard, traitsCard } from "./portrait.js";

type Character = RowOf<"character">;
type Appearance = RowOf<"timeline">;

const PEOPLE_SHOWN = 5;
const ALIASES_SHOWN = 4;

function storyCard(
  who: Character,
  story: Story,
  appearances: Appearance[],
  chosen: Appearance | undefined,
  legend: Legend,
) {
  const placed = appearances.filter(({ document }) => story.placeOf(document) !== undefined);
  if (new Set(placed.map(({ document }) => document)).size < 2) return nothing;
  const shift = (each: Character["shifts"][number]) =>
    html`<p class="shift">
      From <a href=${here(appearanceValues(each))}>${story.nameOf(each.document)}</a>: ${legend.chip(each.from)} →
      ${legend.chip(each === who.shifts.at(-1) ? who.persona : each.to)}
    </p>`;
  return card(
    12,
    story.seasons.length > 1 ? "Through the seasons" : "Through the story",
    `Their persona, and where they lean on each trait. Choose a point to read the clues in that ${story.unit}.`,
    [
      traitChart(story, placed, stretchesOf(who, story), chosen?.document, legend),
      who.shifts.length > 0
        ? who.shifts.map(shift)
        : html`<p class="shift muted">No shift of persona has been found.</p>`,
    ],
  );
}

function ledeOf({ displayName, aliases, appearances, mentions }: Character, story: Story): string {
  const isNew = (alias: string) => !displayName.toLowerCase().includes(alias.toLowerCase());
  const others = aliases.filter(isNew).slice(0, ALIASES_SHOWN);
  const talkedAbout = appearances > 0 ? `talked about in ${mentions} more` : "Only talked about";
  return dotted(
    story.series !== null && appearances > 0 && `In ${plural(appearances, story.unit)}`,
    mentions > 0 && (story.series !== null || appearances === 0) && talkedAbout,
    others.length > 0 && `Also called ${listed(others)}`,
  );
}

async function mergedScreen({ scope, displayName }: Character, into: string): Promise<Screen> {
  const other = await unlessMissing(one("character", { scope, character: into }));
  const link = html`<a href=${to.character({ scope, character: into })}>${other?.displayName ?? into}</a>`;
  return { title: displayName, body: heading("Character", displayName, html`This is another name for ${link}.`) };
}

export const characterView: View<"scope" | "character"> = async ({ scope, character, kind, document, name }) => {
  const [who, story, names, timeline, words, similar, pairs] = await Promise.all([
    unlessMissing(one("character", { scope, character })),
    Story.load(scope),
    Legend.load(),
    all("timeline", { scope, character }),
    all("character-words", { scope, character }),
    first(6, "similar-characters", { scope, character }),
    all("pairs", { series: scope, character }),
  ]);
  if (!who) return missingScreen("character", character);
  if (who.mergedInto !== null) return mergedScreen(who, who.mergedInto);
  const legend = names.tellingApart([
    who.persona,
    ...who.shifts.map(({ from }) => from),
    ...who.mixture.map(({ persona }) => persona),
  ]);
  const people = await pageOf(sourceOver(closestFirst(pairs)), PEOPLE_SHOWN, "people");
  const chosen = appearanceToShow(who, timeline, { kind, document, name });
  const clues = chosen
    ? await first(80, "evidence", { kind: chosen.kind, document: chosen.document, name: chosen.name })
    : [];

  const documents = [...new Set(timeline.map((each) => each.document))];
  const controls = [
    editorsMark(who.corrections, ["merge", "split"], scope),
    mergeButton(who),
    documents.length > 1 ? splitButton(who, documents, story) : nothing,
    hideButton(who, story.address),
  ];
  const body = html`
    ${heading(html`Character in ${story.link()}`, who.displayName, ledeOf(who, story), controls)}
    <div class="grid">
      ${personaCard(who, story, legend)} ${traitsCard(who)} ${peopleCard(who, people)}
      ${storyCard(
        who,
        story,
        timeline.filter(({ present }) => present),
        chosen,
        legend,
      )}
      ${stack(7, bestEvidenceCard(who, story), appearanceCard(story, timeline, chosen, clues))}
      ${stack(5, similarCard(who, similar, legend), wordsCard(words))}
    </div>
  `;
  return { title: who.displayName, body };
};
