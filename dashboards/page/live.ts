import type { Changes } from "../../schemas/api.js";
import { ApiError, nextChange } from "./api.js";

const RETRY_MS = 2000;

const indicator = document.querySelector<HTMLElement>("#live")!;
const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function indicate(state: "Live" | "Offline" | "Locked"): void {
  if (indicator.textContent !== state) indicator.textContent = indicator.dataset.state = state;
}

/** A browser keeps only six connections to a host, so a hidden tab gives up its own. */
async function whileVisible(): Promise<AbortSignal> {
  while (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
  return visibility.signal;
}

let visibility = new AbortController();
addEventListener("visibilitychange", () => {
  visibility.abort();
  visibility = new AbortController();
});

/** Draws the view, and draws it again whenever the tables change. During an outage the last good view stays. */
export async function followChanges(draw: () => Promise<boolean>, showsMetrics: () => boolean): Promise<never> {
  let seen: Changes | undefined;
  let everDrawn = false;
  for (;;) {
    const signal = everDrawn ? await whileVisible() : new AbortController().signal;
    try {
      const changes = (await nextChange(seen?.everything, signal)) ?? seen!;
      indicate("Live");
      // Silence is news to an operator, so the view of metrics is drawn again even when a poll brings nothing.
      const matters = changes.archive !== seen?.archive || showsMetrics();
      seen = changes;
      if (!matters) continue;
      const began = performance.now();
      if (!(await draw())) seen = void (await sleep(RETRY_MS));
      // During a backfill the tables never stop changing, and the engine needs the machine more than this page does.
      else if (everDrawn) await sleep(Math.min(performance.now() - began, 1000));
    } catch (error) {
      if (signal.aborted) continue;
      indicate(error instanceof ApiError && error.status === 401 ? "Locked" : "Offline");
      if (!everDrawn) await draw();
      seen = undefined;
      await sleep(RETRY_MS);
    } finally {
      everDrawn = true;
    }
  }
}
