import type { Changes } from "../../schemas/api.js";
import { ApiError, nextChange } from "./api.js";

const RETRY_MS = 2000;
const LONGEST_REST_MS = 2000;
const LULL_MS = 1500;
/** It reaches the tables in steps: its text, its personas, then its pairs. */
const DRAWS_OF_ONE_DOCUMENT = 3;

const indicator = document.querySelector<HTMLElement>("#live")!;
const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function indicate(state: "Live" | "Offline" | "Locked"): void {
  if (indicator.textContent !== state) indicator.textContent = indicator.dataset.state = state;
}

let poll = new AbortController();
let seen: Changes | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

// A browser keeps only six connections to a host, so a hidden tab gives up its own.
addEventListener("visibilitychange", () => poll.abort());

async function untilVisible(): Promise<void> {
  while (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
}

let drawnAt = -Infinity;
let drawsInARow = 0;

/** During a backfill the tables never stop changing, and the engine needs the machine more than this page does. */
async function paced(draw: () => Promise<void>): Promise<void> {
  const began = performance.now();
  drawsInARow = began - drawnAt < LULL_MS ? drawsInARow + 1 : 1;
  await draw();
  if (drawsInARow > DRAWS_OF_ONE_DOCUMENT) await sleep(Math.min(performance.now() - began, LONGEST_REST_MS));
  drawnAt = performance.now();
}

/** Has the view drawn again soon, whether the tables change or not. */
export function retrySoon(): void {
  clearTimeout(retry);
  retry = setTimeout(() => {
    seen = undefined;
    poll.abort();
  }, RETRY_MS);
}

/** Draws the view, and draws it again whenever the tables change. During an outage the last good view stays. */
export async function followChanges(draw: () => Promise<void>, showsMetrics: () => boolean): Promise<never> {
  for (let isFirst = true; ; isFirst = false) {
    if (!isFirst) await untilVisible();
    poll = new AbortController();
    try {
      const changes = (await nextChange(seen?.everything, poll.signal)) ?? seen;
      indicate("Live");
      // Silence is news to an operator, so the view of metrics is drawn again even when a poll brings nothing.
      const matters = changes?.archive !== seen?.archive || showsMetrics();
      seen = changes;
      if (!matters) continue;
      await paced(draw);
    } catch (error) {
      if (isFirst) await draw();
      if (poll.signal.aborted) continue;
      indicate(error instanceof ApiError && error.status === 401 ? "Locked" : "Offline");
      seen = undefined;
      await sleep(RETRY_MS);
    }
  }
}
