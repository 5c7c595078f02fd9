import { html, nothing, render } from "lit-html";
import type { Correction } from "../../../schemas/correction.js";
import { correctionKey } from "../../../schemas/keys.js";
import { explanationOf } from "../parts/wording.js";
import { correct, corrections } from "../server/editorial.js";
import { allOf } from "../server/queries.js";
import { to } from "../shell/address.js";
import { announce } from "./toast.js";

export interface CorrectionForm {
  title: string;
  note: string;
  fields?: unknown;
  action: string;
  /** May throw an error whose message says what is still to be filled in. */
  correctionOf(form: FormData): Correction;
  /** Where to go afterwards, if the correction takes this view's subject away. */
  nextAddress?(correction: Correction): string;
}

/** One that lists documents adds to an earlier correction of the same thing. Any other replaces it, so undo restores it. */
async function publish({ correctionOf, nextAddress }: CorrectionForm, form: FormData): Promise<void> {
  const standing = (await allOf(corrections())).map(({ correction }) => correction);
  const { correction, sentence } = await correct(correctionOf(form));
  const earlier = standing.find((each) => !("documents" in each) && correctionKey(each) === correctionKey(correction));
  announce(sentence, () => correct(earlier ?? { ...correction, undo: true }));
  if (nextAddress) location.assign(nextAddress(correction));
}

/** The dialog lies outside the view, so a live update does not disturb what is being typed. */
export function ask(form: CorrectionForm): void {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const close = () => dialog.close();
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (dialog.ariaBusy === "true") return;
    dialog.ariaBusy = "true";
    await publish(form, new FormData(event.target as HTMLFormElement)).then(close, (error: unknown) => {
      dialog.querySelector(".problem")!.textContent = explanationOf(error);
    });
    dialog.ariaBusy = null;
  }
  dialog.ariaLabel = form.title;
  render(
    html`<form @submit=${submit}>
      <h2>${form.title}</h2>
      <p class="muted">${form.note}</p>
      ${form.fields}
      <p class="problem" role="alert"></p>
      <p class="actions">
        <button>${form.action}</button><button type="button" class="quiet" @click=${close}>Cancel</button>
      </p>
    </form>`,
    dialog,
  );
  addEventListener("hashchange", close, { once: true });
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

export const textOf = (form: FormData, name: string): string => String(form.get(name) ?? "").trim();

/** A box that suggests names, and takes any other. */
export const suggesting = (name: string, names: string[]) =>
  html`<input name=${name} list="suggestions" required autocomplete="off" />
    <datalist id="suggestions">${[...new Set(names)].map((each) => html`<option value=${each}></option>`)}</datalist>`;

/** Longer ones have a line each. */
const SHORT_CHOICE = 16;

export const checkboxes = (
  legend: string,
  name: string,
  choices: Array<{ value: string; text: string; checked?: boolean }>,
) =>
  html`<fieldset>
    <legend>${legend}</legend>
    <div class=${choices.some(({ text }) => text.length > SHORT_CHOICE) ? "long" : ""}>
      ${choices.map(
        ({ value, text, checked }) =>
          html`<label><input type="checkbox" name=${name} value=${value} ?checked=${checked} />${text}</label>`,
      )}
    </div>
  </fieldset>`;

/** Marks an answer that is an editor's and not a model's, and leads to where it can be undone. */
export const editorsMark = (followed: string[], types: Array<Correction["type"]>, scope?: string) =>
  types.some((type) => followed.includes(type))
    ? html`<a class="badge" href=${to.corrections(scope)}>Corrected by an editor</a>`
    : nothing;
