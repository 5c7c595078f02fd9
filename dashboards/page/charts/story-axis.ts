import * as Plot from "@observablehq/plot";
import type { Story } from "../parts/story.js";
import { episodeOf, titleOf } from "../parts/wording.js";

// Along a story, the episode at place `i` runs from `i` to `i + 1`.

export interface Span {
  start: number;
  end: number;
  text: string;
}

const LETTER_WIDTH = 7;

/** The runs of episodes that have one name, by season if there are several. */
function spansOf({ episodes, seasons }: Story): Span[] {
  const spans: Span[] = [];
  for (const [place, work] of episodes.entries()) {
    const bySeason = work.season === null ? "" : `S${work.season}`;
    const text = seasons.length > 1 ? bySeason : (episodeOf(work) ?? titleOf(work));
    if (spans.at(-1)?.text === text) spans.at(-1)!.end++;
    else spans.push({ start: place, end: place + 1, text });
  }
  return spans;
}

/** As many of the story's seasons or episodes as can be named in this width, and the lines between its seasons. */
export function storyTicks(story: Story, width: number): { labels: Span[]; boundaries: number[] } {
  const spans = spansOf(story);
  const pixels = width / story.episodes.length;
  const labels: Span[] = [];
  const gap = spans.length > 12 ? 16 : 2;
  let taken = -Infinity;
  for (const span of spans) {
    const room = Math.max(12, Math.floor(((span.end - span.start) * pixels) / LETTER_WIDTH) - 1);
    const text = span.text.length > room ? `${span.text.slice(0, room - 1)}…` : span.text;
    const [middle, reach] = [((span.start + span.end) / 2) * pixels, (text.length * LETTER_WIDTH) / 2 + gap];
    if (middle - reach < taken) continue;
    labels.push({ ...span, text });
    taken = middle + reach;
  }
  return { labels, boundaries: story.seasons.length > 1 ? spans.slice(1).map(({ start }) => start) : [] };
}

export function storyAxis(story: Story, width: number) {
  const { labels, boundaries } = storyTicks(story, width);
  return {
    x: { domain: [0, story.episodes.length], axis: null } satisfies Plot.ScaleOptions,
    marks: [
      Plot.ruleX(boundaries, { stroke: "var(--line)" }),
      Plot.text(labels, {
        x: ({ start, end }: Span) => (start + end) / 2,
        text: "text",
        frameAnchor: "bottom",
        dy: 19,
      }),
    ],
  };
}

/** In episodes, and as a share of the story. */
const LONG_ABSENCE = { least: 5, share: 0.08 };

/** Numbers the runs of points between long absences, across which a line would show what is not known. */
export function inRuns<Point extends { x: number }>(points: Point[], story: Story): Array<Point & { run: number }> {
  const longest = Math.max(LONG_ABSENCE.least, LONG_ABSENCE.share * story.episodes.length);
  let run = 0;
  return points.map((point, index) => {
    if (point.x - (points[index - 1] ?? point).x > longest) run++;
    return { ...point, run };
  });
}
