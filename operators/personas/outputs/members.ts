import { keyOf } from "../../../schemas/keys.js";
import type { Assignment, Exemplar, Profile } from "../../../schemas/records.js";
import type { StateStore } from "../../stream/state-store.js";

const EXEMPLARS = 5;
/** Spare ones take the place of exemplars that leave. */
const CANDIDATES = 25;

interface Candidate extends Exemplar {
  scope: string;
  seriesCharacter: string;
  /** The size of the part. */
  size: number;
}

const keyOfCandidate = ({ kind, document, character }: Candidate) => keyOf(kind, document, character);

/** Many are certain, and of those the best known come first. */
const exemplarOrder = (one: Candidate, other: Candidate) =>
  other.probability - one.probability ||
  other.size - one.size ||
  (keyOfCandidate(one) < keyOfCandidate(other) ? -1 : 1);

/** How many published assignments each persona has, and the best of them. */
export class Members {
  private readonly byPersona: Map<number, { size: number; candidates: Candidate[] }>;

  constructor(store: StateStore) {
    this.byPersona = store.singleton("members", () => new Map());
  }

  count(assignments: readonly Assignment[], step: 1 | -1): void {
    for (const { persona, document, kind, character } of assignments) {
      if (persona === null) continue;
      const members = this.of(persona);
      members.size += step;
      if (step > 0) continue;
      const place = members.candidates.findIndex(
        (each) => each.character === character && each.document === document && each.kind === kind,
      );
      if (place >= 0) members.candidates.splice(place, 1);
    }
  }

  /** A series' regular counts once. */
  consider({
    persona,
    document,
    kind,
    title,
    character,
    probability,
    scope,
    seriesCharacter,
    tuples,
    words,
  }: Assignment): void {
    if (persona === null) return;
    const { candidates } = this.of(persona);
    if (probability < (candidates[CANDIDATES - 1]?.probability ?? 0)) return;
    const candidate = { document, kind, title, character, probability, scope, seriesCharacter, size: tuples + words };
    const twin = candidates.findIndex((each) => each.seriesCharacter === seriesCharacter && each.scope === scope);
    const place = twin >= 0 ? twin : Math.min(candidates.length, CANDIDATES - 1);
    if (candidates[place] && exemplarOrder(candidates[place], candidate) < 0) return;
    candidates[place] = candidate;
    candidates.sort(exemplarOrder);
  }

  summary(persona: number): Pick<Profile, "size" | "exemplars"> {
    const { size, candidates } = this.of(persona);
    const exemplars = candidates.slice(0, EXEMPLARS).map(({ document, kind, title, character, probability }) => {
      return { document, kind, title, character, probability };
    });
    return { size, exemplars };
  }

  private of(persona: number) {
    return this.byPersona.get(persona) ?? this.byPersona.set(persona, { size: 0, candidates: [] }).get(persona)!;
  }
}
