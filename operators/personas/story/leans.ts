import { best } from "../../lists.js";
import { type Lean, LEAN_PERSONAS, MAX_LEAN_BITS } from "../sampler/blocks.js";
import { type Entry, type Story, stretchAt } from "./stories.js";
import type { Stretch } from "./stretches.js";

/** The topics take each tuple for independent evidence, and the encoder does not. This puts the two on one scale. */
const BITS_PER_NAT = 6;
/** For being among the likeliest at all. */
const LEAST_BITS = 8;

const leans = new WeakMap<Stretch, Lean>();

/** What the sampler is told of an appearance from its character's speech and other episodes, or from an editor. */
export function leanOf(story: Story, entry: Entry): Lean {
  if (story.corrected !== undefined) return [[story.corrected, MAX_LEAN_BITS]];
  const stretch = stretchAt(story, entry);
  if (!stretch || !story.classifier.hasNames) return [];
  if (!leans.has(stretch)) {
    const odds = story.classifier.logOdds(stretch.evidence, stretch.cast);
    const personas = best(odds.keys(), LEAN_PERSONAS, (persona) => odds[persona]!);
    const bitsOf = (persona: number) =>
      LEAST_BITS + Math.round(BITS_PER_NAT * (odds[persona]! - odds[personas.at(-1)!]!));
    leans.set(
      stretch,
      personas.map((persona) => [persona, Math.min(MAX_LEAN_BITS, bitsOf(persona))]),
    );
  }
  return leans.get(stretch)!;
}
