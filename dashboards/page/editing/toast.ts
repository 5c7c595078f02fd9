import { html, nothing, render } from "lit-html";
import { explanationOf, sentence } from "../parts/wording.js";
import { redraw } from "../shell/screen.js";

const SHOWN_MS = 20_000;

const toast = document.querySelector<HTMLElement>("#toast")!;
let timer: ReturnType<typeof setTimeout> | undefined;

const clear = () => render(nothing, toast);

/** Says what was done, and offers to take it back. The editors' lists have it at once, before the tables do. */
export function announce(text: string, undo?: () => Promise<unknown>): void {
  const takeBack = async () => {
    await undo!();
    announce("Undone");
  };
  render(
    html`<span>${sentence(text)}</span>${undo ? actionButton("Undo", takeBack) : nothing}
      <button class="quiet" aria-label="Close the message" @click=${clear}>×</button>`,
    toast,
  );
  redraw();
  clearTimeout(timer);
  timer = setTimeout(clear, SHOWN_MS);
}

/** It takes no second click while it works, and says so if it fails. */
export function actionButton(text: string, action: () => Promise<unknown>, look = "quiet") {
  async function run({ currentTarget }: Event): Promise<void> {
    const button = currentTarget as HTMLButtonElement;
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    await action().catch((error: unknown) => announce(`That did not work. ${explanationOf(error)}`));
    button.ariaBusy = null;
  }
  return html`<button type="button" class=${look} @click=${run}>${text}</button>`;
}
