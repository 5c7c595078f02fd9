import { html, render } from "lit-html";
import type { Score } from "../../../schemas/api.js";
import { messageOf } from "../../../schemas/errors.js";
import { score } from "../api.js";
import { Legend } from "../legend.js";
import { card, empty, heading, rows, type View, wordsByRole } from "../parts.js";
import { percent } from "../wording.js";

const EXAMPLE = `Ida Brandt, a retired detective, investigates a fire at the docks. She questions the watchman, follows a \
courier and discovers that Victor Sloane owns the warehouse. Sloane, a ruthless smuggler, bribes the mayor, threatens \
Ida and orders his men to kill her. He kidnaps her niece Nell. Nell, a shy student, loves a young sailor. She \
escapes, hides on a barge and warns Ida. Ida confronts Sloane and arrests him.`;

function characterRow({ character, persona, probability, tuples }: Score["characters"][number], legend: Legend) {
  const words = (role: string) => [...new Set(tuples.filter((tuple) => tuple.role === role).map(({ word }) => word))];
  return html`
    <div class="named">
      <b>${character}</b><span class="muted small">${persona === null ? "" : `${percent(probability)} sure`}</span>
    </div>
    ${legend.chip(persona)}
    <div class="wide">${wordsByRole(words)}</div>
  `;
}

async function submit(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const result = document.querySelector<HTMLElement>("#result")!;
  render(empty("Reading…"), result);
  try {
    const [{ characters }, legend] = await Promise.all([
      score(document.querySelector("textarea")!.value),
      Legend.load(),
    ]);
    render(
      rows(characters, (each) => characterRow(each, legend), "No character was found in that text."),
      result,
    );
  } catch (error) {
    render(html`<p class="problem">That could not be read: ${messageOf(error)}</p>`, result);
  }
}

function tryExample(): void {
  const box = document.querySelector("textarea")!;
  box.value = EXAMPLE;
  box.form!.requestSubmit();
}

const form = html`
  <form @submit=${submit}>
    <textarea
      aria-label="A plot summary"
      rows="12"
      required
      placeholder="A few sentences on who does what to whom, in English."
    ></textarea>
    <p class="actions">
      <button>Find the personas</button><button type="button" class="quiet" @click=${tryExample}>Use an example</button>
    </p>
  </form>
`;

export const tryView: View = async () => ({
  title: "Try a summary",
  body: html`
    ${heading("Try it", "Whose story is this?", "Paste a plot summary to see its characters' personas. Nothing is stored, and the model does not learn from it.")}
    <div class="grid">
      ${card(6, "Your summary", null, form)}
      ${card(6, "Its characters", null, html`<div id="result" aria-live="polite" data-waiting="They will appear here."></div>`)}
    </div>
  `,
});
