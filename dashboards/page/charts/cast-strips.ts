import { html, svg } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import type { Legend } from "../parts/legend.js";
import { type Story, type Stretch, stretchesOf } from "../parts/story.js";
import { to } from "../shell/address.js";
import { fitted } from "./chart.js";
import { storyTicks } from "./story-axis.js";

type Part = RowOf<"cast-presence">;

const HEIGHT = 18;

/** The unbroken runs of episodes that someone is in, each within one stretch. */
function runsOf({ documents }: Part, stretches: Stretch[], story: Story): Stretch[] {
  const places = documents.flatMap((document) => story.placeOf(document) ?? []).toSorted((a, b) => a - b);
  const runs: Stretch[] = [];
  for (const place of places) {
    const { persona } = stretches.find(({ end }) => place < end)!;
    const last = runs.at(-1);
    if (last?.end === place && last.persona === persona) last.end++;
    else runs.push({ persona, start: place, end: place + 1 });
  }
  return runs;
}

function strip(part: Part, stretches: Stretch[], story: Story, legend: Legend) {
  const runs = runsOf(part, stretches, story).map((run) => ({ ...run, fill: legend.colour(run.persona) }));
  const [firstSeen, lastSeen] = [runs[0]?.start ?? 0, runs.at(-1)?.end ?? 0];
  const career = stretches.map(({ persona, start, end }) => ({
    start: Math.max(start, firstSeen),
    end: Math.min(end, lastSeen),
    fill: legend.colour(persona),
  }));
  const description = `${part.displayName} is in ${part.documents.length} of ${story.episodes.length}`;
  return fitted(description, [runs, story.episodes.length, story.seasons], (width) => {
    const pixels = width / story.episodes.length;
    const bar = ({ start, end, fill }: (typeof career)[number]) =>
      svg`<rect x=${start * pixels} width=${Math.max(0, end - start) * pixels} height=${HEIGHT} fill=${fill} />`;
    return html`<svg width=${width} height=${HEIGHT} class="strip">
      <g opacity="0.2">${career.map(bar)}</g>
      <g opacity="0.75">${runs.map(bar)}</g>
      ${storyTicks(story, width).boundaries.map((place) => svg`<rect x=${place * pixels - 1} width="2" height=${HEIGHT} fill="var(--card)" />`)}
    </svg>`;
  });
}

const axis = (story: Story) =>
  fitted("The story", story, (width) => {
    const middle = (start: number, end: number) => (width * (start + end)) / 2 / story.episodes.length;
    return html`<svg width=${width} height="16" text-anchor="middle" fill="currentColor">
      ${storyTicks(story, width).labels.map(({ start, end, text }) => svg`<text x=${middle(start, end)} y="12">${text}</text>`)}
    </svg>`;
  });

/** Each row names its own colours, so there is no key to look them up in. */
export function castStrips(parts: Part[], story: Story, legend: Legend) {
  const row = (part: Part) => {
    const stretches = stretchesOf(part, story);
    return html`<li>
      <a href=${to.character(part)}>${part.displayName}</a>
      ${strip(part, stretches, story, legend)}
      <span class="chips">${stretches.map(({ persona }, index) => [index > 0 ? "→" : "", legend.chip(persona)])}</span>
    </li>`;
  };
  return html`<ul class="strips">
    <li aria-hidden="true">${axis(story)}</li>
    ${parts.map(row)}
  </ul>`;
}
