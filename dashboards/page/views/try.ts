import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Score } from "../../../schemas/api.js";
import { limits } from "../../../schemas/limits.js";
import { card, empty, heading, problem } from "../parts/layout.js";
import { Legend } from "../parts/legend.js";
import { rows } from "../parts/lists.js";
import { lightVerbsLast, wordsByRole } from "../parts/quotations.js";
import { strongestPoles } from "../parts/traits.js";
import { dotted, explanationOf, number, percent, plural } from "../parts/wording.js";
import { score } from "../server/queries.js";
import { redraw, type View } from "../shell/screen.js";

type Scored = Score["characters"][number];

const EXAMPLE = `Ida Brandt, a retired detective, investigates a fire at the docks. She questions the watchman, follows a \
courier and discovers that Victor Sloane owns the warehouse. Sloane, a ruthless smuggler, bribes the mayor, threatens \
Ida and orders his men to kill her. He kidnaps her niece Nell. Nell, a shy student, loves a young sailor. She \
escapes, hides on a barge and warns Ida. Ida confronts Sloane and arrests him.`;

const WORDS_SHOWN = 8;

// These outlive the view, so that they are still there when the reader comes back from a persona.
let text = "";
let result: unknown = empty("They will appear here.");
let latestRequest = 0;

function characterRow({ displayName, turns, persona, probability, traits, tuples }: Scored, legend: Legend) {
  const words = (role: string) =>
    [
      ...new Set(
        lightVerbsLast(tuples)
          .filter((tuple) => tuple.role === role)
          .map(({ word }) => word),
      ),
    ].slice(0, WORDS_SHOWN);
  const detail = dotted(
    persona !== null && `${percent(probability)} sure`,
    turns > 0 && plural(turns, "turn"),
    strongestPoles(traits, 3).join(", "),
  );
  return html`
    <div class="named"><b>${displayName}</b><span class="muted small">${detail}</span></div>
    ${legend.chip(persona)}
    <div class="wide">${wordsByRole(words)}</div>
  `;
}

function answerOf({ kind, characters }: Score, legend: Legend) {
  const size = ({ turns, tuples }: Scored) => turns + tuples.length;
  const cast = characters.filter(({ present }) => present).toSorted((a, b) => size(b) - size(a));
  const absent = characters.filter(({ present }) => !present).map(({ displayName }) => displayName);
  return html`<p class="note">Read as a ${kind === "script" ? "script" : "plot summary"}.</p>
    ${rows(cast, (each) => characterRow(each, legend), "No character was found in that text.")}
    ${absent.length > 0 ? html`<p class="shift muted">Only talked about: ${absent.join(", ")}.</p>` : nothing}`;
}

async function resultOf(given: string): Promise<unknown> {
  const most = limits.scoredCharacters;
  if (!given.trim()) return problem("There is no text. Paste a plot summary or a script.");
  if (given.length > most) {
    return problem(
      `That is ${number(given.length)} characters, and the limit is ${number(most)}. Paste one episode or one film.`,
    );
  }
  return Promise.all([score(given), Legend.load()]).then(
    (answers) => answerOf(...answers),
    (error: unknown) => problem(`That could not be read. ${explanationOf(error)}`),
  );
}

async function submit(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const thisRequest = ++latestRequest;
  result = empty("Reading…");
  redraw();
  const answer = await resultOf(text);
  if (thisRequest !== latestRequest) return;
  result = answer;
  redraw();
}

const form = () => html`
  <form @submit=${submit}>
    <textarea
      aria-label="A plot summary or a script"
      rows="14"
      placeholder="A few sentences on who does what to whom, or a whole episode, in English."
      .value=${live(text)}
      @input=${({ target }: Event) => (text = (target as HTMLTextAreaElement).value)}
    ></textarea>
    <p class="actions">
      <button>Find the personas</button><button class="quiet" @click=${() => (text = EXAMPLE)}>Use an example</button>
    </p>
  </form>
`;

export const tryView: View = async () => ({
  title: "Try a text",
  body: html`
    ${heading("Try it", "Whose story is this?", "Paste a plot summary or a script to see its characters' personas. Nothing is stored, and the model does not learn from it.")}
    <div class="grid top">
      ${card(6, "Your text", null, form())}
      ${card(6, "Its characters", null, html`<div id="result" aria-live="polite">${result}</div>`)}
    </div>
  `,
});
