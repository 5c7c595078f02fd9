import type { Changes } from "../../../schemas/api.js";
import { request } from "./request.js";

const RETRY_MS = 2000;
const LONGEST_REST_MS = 2000;
const LULL_MS = 1500;
/** Well within a request's patience, so that a quiet engine is told from a frozen one. */
const WAIT_SECONDS = 5;
/** It reaches the tables in steps: its text, its personas, then its pairs. */
const DRAWS_OF_ONE_DOCUMENT = 3;

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const nextChange = (after?: string, signal?: AbortSignal) =>
  request<Changes | null>("changes", { after, wait: WAIT_SECONDS }, { signal });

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

export interface Follower {
  draw(): Promise<void>;
  showsMetrics(): boolean;
  onAnswer(): void;
  onFailure(error: unknown): void;
}

/** Draws the view, and draws it again whenever the tables change or an outage ends. */
export async function followChanges({ draw, showsMetrics, onAnswer, onFailure }: Follower): Promise<never> {
  for (let isFirst = true; ; isFirst = false) {
    if (!isFirst) await untilVisible();
    poll = new AbortController();
    try {
      const changes = (await nextChange(seen?.everything, poll.signal)) ?? seen;
      onAnswer();
      // Silence is news to an operator, so the view of metrics is drawn again even when a poll brings nothing.
      const matters = changes?.archive !== seen?.archive || showsMetrics();
      seen = changes;
      if (matters) await paced(draw);
    } catch (error) {
      const wasCalledOff = poll.signal.aborted;
      if (!wasCalledOff) onFailure(error);
      if (isFirst) await draw();
      if (wasCalledOff) continue;
      seen = undefined;
      await sleep(RETRY_MS);
    }
  }
}
