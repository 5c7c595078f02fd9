import type { Character } from "../../schemas/records.js";

const conjunction = new Intl.ListFormat("en-GB");

/** Such as "Ines, Dov and Pip". */
export const listed = (items: readonly string[]): string => conjunction.format(items);

export const quoted = (text: string): string => JSON.stringify(text);

export const percent = (probability: number): string => `${Math.round(100 * probability)}%`;

export const counted = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;

/** For a terminal, which would obey the control characters in a user's text. */
const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, " ");

export const linesOf = (lines: readonly string[]): string => lines.map((line) => `${oneLine(line)}\n`).join("");

/** Such as "Commander (62%)". */
export function personaPhrase(who: Pick<Character, "persona" | "personaName" | "probability" | "corrections">): string {
  if (who.persona === null) return "no clear persona";
  const basis = who.corrections.includes("persona") ? "by an editor" : percent(who.probability);
  return `${who.personaName ?? `persona ${who.persona}`} (${basis})`;
}

const LONGEST_EXCERPT = 240;

/** A sentence or an exchange in quotation marks, on one line and cut at a word if it is long. */
export function excerpt(text: string): string {
  const line = text.replace(/\s*\n\s*/g, " / ");
  return `“${line.length > LONGEST_EXCERPT ? line.slice(0, LONGEST_EXCERPT).replace(/\s*\S{0,30}$/, "…") : line}”`;
}
