import { html, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { explanationOf } from "../parts/wording.js";
import { lockScreen } from "./lock.js";
import { keepingPlace } from "./reading-place.js";
import { redraw, type Screen } from "./screen.js";

export const main = document.querySelector("main")!;
const indicator = document.querySelector<HTMLElement>("#live")!;
const notice = document.querySelector<HTMLElement>("#stale")!;

let shown: { screen: Screen; view: string } | undefined;
let isLocked = false;

function paint({ title, body }: Screen, key: string): void {
  render(keyed(key, body), main);
  main.ariaBusy = "false";
  document.title = `${title} · dramatis`;
}

function notify(text: string): void {
  if (notice.textContent !== text) notice.textContent = text;
}

export function indicate(state: "Live" | "Offline"): void {
  isLocked = false;
  if (indicator.textContent !== state) indicator.textContent = indicator.dataset.state = state;
}

/** `subject` is what the view is about, as against the choices made within it. */
export function show(screen: Screen, view: string, subject: string): void {
  if (isLocked) return void (main.ariaBusy = "false");
  shown = { screen, view };
  notify("");
  keepingPlace(main, subject, () => paint(screen, view));
  for (const link of document.querySelectorAll<HTMLElement>("header nav a")) {
    link.ariaCurrent = link.dataset.views!.split(" ").includes(view) ? "page" : null;
  }
}

/** The reader keeps the view that they have, and is told that it may be out of date. */
export function showStale(error: unknown): void {
  if (!shown || main.ariaBusy === "true") return;
  const { screen, view } = shown;
  if (screen.whenStale) paint({ ...screen, body: screen.whenStale(explanationOf(error)) }, view);
  else notify(`${explanationOf(error)} What is shown may be out of date.`);
}

export function showLock(): void {
  main.ariaBusy = "false";
  if (isLocked) return;
  isLocked = true;
  shown = undefined;
  indicator.textContent = indicator.dataset.state = "Locked";
  notify("");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const open = () => {
    indicate("Live");
    redraw();
  };
  paint(lockScreen(open), "locked");
  main.querySelector("input")!.focus();
}

render(html`<p class="empty">Loading…</p>`, main);
