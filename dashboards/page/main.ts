import { html, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { addressOf, currentAddress } from "./address.js";
import { isUnreachable } from "./api.js";
import { followChanges, retrySoon } from "./live.js";
import type { Screen, View } from "./parts.js";
import { characterView } from "./views/character.js";
import { failureScreen, missingScreen } from "./views/failures.js";
import { overview } from "./views/overview.js";
import { pairView } from "./views/pair.js";
import { personasView, personaView } from "./views/personas.js";
import { pipelineView } from "./views/pipeline.js";
import { relationsView } from "./views/relations.js";
import { searchView } from "./views/search.js";
import { tryView } from "./views/try.js";
import { workView } from "./views/work.js";

const views = new Map<string, View>([
  ["overview", overview],
  ["personas", personasView],
  ["persona", personaView],
  ["character", characterView],
  ["work", workView],
  ["relations", relationsView],
  ["pair", pairView],
  ["pipeline", pipelineView],
  ["search", searchView],
  ["try", tryView],
]);

const main = document.querySelector("main")!;
const searchBox = document.querySelector<HTMLInputElement>("[role=search] input")!;
let latestDraw = 0;
let shownTitle: string | undefined;

function show({ title, body }: Screen, view: string): void {
  render(keyed(view, body), main);
  main.ariaBusy = "false";
  document.title = `${title} · dramatis`;
  for (const link of document.querySelectorAll<HTMLElement>("nav a")) {
    link.ariaCurrent = link.dataset.views!.split(" ").includes(view) ? "page" : null;
  }
  // Paging, or a choice within a view, keeps the reader's place.
  if (shownTitle !== undefined && shownTitle !== view + title) {
    scrollTo(0, 0);
    if (document.activeElement !== searchBox) main.focus({ preventScroll: true });
  }
  shownTitle = view + title;
}

async function draw(): Promise<void> {
  const thisDraw = ++latestDraw;
  const { view, values } = currentAddress();
  try {
    const screen = (await views.get(view)?.(values)) ?? missingScreen("there is no such view");
    if (thisDraw === latestDraw) show(screen, view);
  } catch (error) {
    if (thisDraw !== latestDraw) return;
    if (isUnreachable(error)) retrySoon();
    // A reader keeps the view that they have while the indicator says that the server is away.
    if (!isUnreachable(error) || main.ariaBusy === "true") show(failureScreen(error), view);
  }
}

function navigate(): void {
  main.ariaBusy = "true";
  if (document.activeElement !== searchBox) searchBox.value = currentAddress().values.text ?? "";
  void draw();
}

searchBox.form!.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = searchBox.value.trim();
  if (!text) return;
  location.assign(addressOf("search", { text }));
  main.focus({ preventScroll: true });
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
  event.preventDefault();
  searchBox.focus();
});

addEventListener("hashchange", navigate);
render(html`<p class="empty">Loading…</p>`, main);
searchBox.value = currentAddress().values.text ?? "";
void followChanges(draw, () => currentAddress().view === "pipeline");
