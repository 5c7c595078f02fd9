import { html, nothing } from "lit-html";
import { MARKED, markedPoles } from "../../../schemas/trait-poles.js";
import { OPPOSITE_TRAIT, type TraitName, TRAITS } from "../../../schemas/traits.js";

export type Traits = Partial<Record<TraitName, number>>;

export const strongestPoles = (traits: Traits, count: number): string[] => markedPoles(traits).slice(0, count);

/** The poles that two characters share, by how far the weaker of them leans. */
export function sharedPoles(one: Traits, other: Traits): string[] {
  const shared = TRAITS.map((trait) => {
    const [a, b] = [one[trait] ?? 0, other[trait] ?? 0];
    return [trait, a * b > 0 ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0];
  });
  return strongestPoles(Object.fromEntries(shared), 2);
}

/** A value from -1 to 1 between the names of its two ends. */
export function scale(low: string, high: string, value: number | undefined) {
  const side = value === undefined || Math.abs(value) < MARKED ? 0 : Math.sign(value);
  const reading = value === undefined ? "too little evidence" : value.toFixed(2);
  return html`<li class="scale" role="img" aria-label="From ${low}, -1, to ${high}, 1: ${reading}" title=${reading}>
    <span class=${side < 0 ? "leans" : nothing}>${low}</span>
    ${value === undefined ? html`<span class="unknown">unclear</span>` : html`<span class="track" style="--value: ${value}"></span>`}
    <span class=${side > 0 ? "leans" : nothing}>${high}</span>
  </li>`;
}

export const traitScales = (traits: Traits) =>
  html`<ul class="scales">
    ${TRAITS.map((trait) => scale(OPPOSITE_TRAIT[trait], trait, traits[trait]))}
  </ul>`;
