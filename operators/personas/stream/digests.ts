import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { total } from "../../lists.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import { digestOf } from "../encoder/digest.js";
import { bagsOf } from "../sampler/document-bags.js";
import type { DocumentDigest } from "../story/stories.js";
import type { Sample } from "./sample.js";

export const sampledPlaces = ({ sampled }: DocumentDigest): number[] =>
  [...sampled.keys()].filter((place) => sampled[place]! > 0);

const signatureOf = ({ fingerprint, series, parts }: ResolvedDocument) =>
  [fingerprint, series !== null, ...parts.map(({ character }) => character.age)].join();

/** Reads each document once, so that a new episode costs little in a long series. It also offers it to the sample. */
export class Digests {
  /** As extracted, whether or not the model makes use of them. */
  readonly totals: { appearances: number; tuples: number };
  private readonly table: Table<DocumentDigest>;

  constructor(
    private readonly encoder: CharacterEncoder,
    private readonly sample: Sample,
    store: StateStore,
  ) {
    this.table = store.table("digests");
    this.totals = store.singleton("totals", () => ({ appearances: 0, tuples: 0 }));
  }

  get isEmpty(): boolean {
    return this.table.size === 0;
  }

  of(document: ResolvedDocument): DocumentDigest {
    const former = this.table.get(document.key);
    const signature = signatureOf(document);
    if (former?.signature === signature) return former;
    const extraction = document.read();
    const { places, ...bags } = bagsOf(document, extraction);
    const sampled = document.parts.map(() => 0);
    places.forEach((place, index) => (sampled[place] = bags.bags[index]!.tuples.length));
    const { characters } = extraction;
    const sizes = { sampled, appearances: characters.length, tuples: total(characters, ({ tuples }) => tuples.length) };
    const digest = { signature, ...sizes, ...digestOf(document, extraction, this.encoder) };
    this.sample.put(document.key, bags);
    this.tally(former, -1);
    this.tally(digest, 1);
    this.table.set(document.key, digest);
    return digest;
  }

  delete(key: string): void {
    this.tally(this.table.get(key), -1);
    this.table.delete(key);
    this.sample.delete(key);
  }

  private tally(digest: DocumentDigest | undefined, step: 1 | -1): void {
    this.totals.appearances += step * (digest?.appearances ?? 0);
    this.totals.tuples += step * (digest?.tuples ?? 0);
  }
}
