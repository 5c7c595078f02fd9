import { html, nothing } from "lit-html";
import { LIGHT_VERBS } from "../../../schemas/light-verbs.js";
import { facts } from "./layout.js";
import { ROLE_NAMES } from "./wording.js";

type Role = keyof typeof ROLE_NAMES;

/** A sentence of a script may be a whole speech. */
const CONTEXT = 130;

export const quotation = (text: unknown, caption: unknown) =>
  html`<figure class="quotation">
    ${caption ? html`<figcaption class="muted small">${caption}</figcaption>` : nothing}
    <blockquote>${text}</blockquote>
  </figure>`;

/** A sentence with one word marked, cut to what surrounds it. */
export function marked({ sentence, start, end }: { sentence: string; start: number; end: number }) {
  const before =
    start > CONTEXT ? sentence.slice(start - CONTEXT, start).replace(/^\S*/, "…") : sentence.slice(0, start);
  const after =
    sentence.length - end > CONTEXT ? sentence.slice(end, end + CONTEXT).replace(/\S*$/, "…") : sentence.slice(end);
  return html`${before}<mark>${sentence.slice(start, end)}</mark>${after}`;
}

/** Those that say something of a person come first, in the order that they had. */
export const lightVerbsLast = <Clue extends { word: string }>(clues: Clue[]): Clue[] =>
  clues.toSorted((a, b) => Number(LIGHT_VERBS.has(a.word)) - Number(LIGHT_VERBS.has(b.word)));

/** What a persona or a character does, has done to them and is called. */
export const wordsByRole = (wordsOf: (role: Role) => string[]) =>
  facts(
    Object.fromEntries((Object.keys(ROLE_NAMES) as Role[]).map((role) => [ROLE_NAMES[role], wordsOf(role).join(", ")])),
  );
