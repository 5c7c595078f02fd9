import { html } from "lit-html";
import { addressOf, to } from "../address.js";
import { all, first } from "../api.js";
import { driftChart, pairName } from "../charts/relations.js";
import { colourOf } from "../legend.js";
import { card, empty, gauge, heading, named, rows, type View } from "../parts.js";
import { dotted, numberedTitle, plural } from "../wording.js";
import { missingScreen } from "./failures.js";
import { archetypeChip, exchange } from "./relations.js";

export const pairView: View = async ({ series = "", subject = "", object = "" }) => {
  const pair = { series, subject, object };
  const [directions, episodes, similar, archetypes] = await Promise.all([
    all("pair", pair),
    all("pair-episodes", pair),
    first(8, "similar-pairs", pair),
    all("archetypes", {}),
  ]);
  if (directions.length === 0) return missingScreen("there is no such pair");
  const { archetype } = directions[0]!;
  const total = directions.reduce((sum, { bigrams }) => sum + bigrams, 0);
  const verdict = directions.some(({ drift }) => drift !== null)
    ? "Their way of talking changes over the series by more than chance would give."
    : "Their way of talking changes no more than chance would give.";
  const link = (character: string) => html`<a href=${to.character({ scope: series, character })}>${character}</a>`;
  const cited = (typical: (typeof directions)[number]["exchanges"][number]) => {
    const work = episodes.find(({ document }) => document === typical.document);
    const name = work ? numberedTitle(work) : typical.document;
    return html`<div class="wide">
      ${exchange(typical)}<a class="muted small" href=${to.work({ kind: "script", document: typical.document })}
        >${name}</a
      >
    </div>`;
  };
  const body = html`
    ${heading(
      html`Pair in <a href=${addressOf("relations", { series })}>${series}</a>`,
      html`${link(subject)} & ${link(object)}`,
      html`${plural(total, "exchange")}, of the archetype ${archetypeChip(archetypes, archetype)}`,
    )}
    <div class="grid">
      ${card(12, "Drift", `${verdict} Each dot is an episode, larger where they talk more.`, episodes.length > 1 ? driftChart(episodes, archetype) : empty("This needs two episodes that the current model has read."))}
      ${card(
        7,
        "Typical exchanges",
        "The lines that are most like them.",
        rows(
          directions.flatMap(({ exchanges }) => exchanges),
          cited,
          "None has been chosen yet.",
        ),
      )}
      ${card(
        5,
        "Pairs like this one",
        "From any series, and how alike.",
        rows(
          similar,
          (other) => [
            named(to.pair(other), pairName(other), dotted(other.series, plural(other.bigrams, "exchange"))),
            gauge(other.likeness, colourOf(other.archetype)),
          ],
          "There is no other pair yet.",
        ),
      )}
    </div>
  `;
  return { title: pairName(pair), body };
};
