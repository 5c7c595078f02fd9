import { BLANK, type Example } from "./example.js";
import type { Vocabulary } from "./base-model.js";

export const MAX_TOKENS = 104;
const MAX_NAME_TOKENS = 8;
/** Far more than `MAX_TOKENS` can hold, so the rest of a speech need not be tokenised. */
const MAX_LINE_CHARACTERS = 2000;

/** The tokens that are added to a vocabulary take the ids after its own, in this order. */
export const ADDED_TOKENS = ["[SU]", "[/SU]", "[OB]", "[/OB]", "[BLANK]"] as const;

/** `[CLS] [SU] subject [/SU] line [OB] object [/OB] reply [SEP]` */
export interface Sequence {
  ids: number[];
  /** Where `[SU]` and `[OB]` are. */
  markers: [number, number];
  /** The line and the reply, as they are in `ids`. */
  lines: [number[], number[]];
}

/** Cuts the middle out, because speakers address each other at the start and the end of a speech. */
function shortened(ids: number[], length: number): number[] {
  if (ids.length <= length) return ids;
  const tail = Math.floor(length / 3);
  return [...ids.slice(0, length - tail), ...ids.slice(ids.length - tail)];
}

/** Turns examples into token ids. It keeps each line that it has read, since most are in two bigrams. */
export class Sequencer {
  private readonly read = new Map<string, number[]>();

  constructor(private readonly vocabulary: Vocabulary) {}

  /** `showName` is asked once for each speaker slot. */
  sequenceOf({ subject, object, line, reply }: Example, showName = () => false): Sequence {
    const slot = (name: string) => (showName() ? this.idsOf(name).slice(0, MAX_NAME_TOKENS) : [this.added("[BLANK]")]);
    const opening = [this.vocabulary.start, this.added("[SU]"), ...slot(subject), this.added("[/SU]")];
    const middle = [this.added("[OB]"), ...slot(object), this.added("[/OB]")];
    const room = MAX_TOKENS - opening.length - middle.length - 1;
    const [lineIds, replyIds] = [this.idsOf(line), this.idsOf(reply)];
    const first = shortened(lineIds, Math.max(room >> 1, room - replyIds.length));
    const second = shortened(replyIds, room - first.length);
    return {
      ids: [...opening, ...first, ...middle, ...second, this.vocabulary.end],
      markers: [1, opening.length + first.length],
      lines: [first, second],
    };
  }

  private added(token: (typeof ADDED_TOKENS)[number]): number {
    return this.vocabulary.size + ADDED_TOKENS.indexOf(token);
  }

  private idsOf(text: string): number[] {
    let ids = this.read.get(text);
    if (!ids) {
      const half = MAX_LINE_CHARACTERS / 2;
      const kept = text.length > MAX_LINE_CHARACTERS ? `${text.slice(0, half)} ${text.slice(-half)}` : text;
      ids = kept
        .split(BLANK)
        .flatMap((part) => [this.added("[BLANK]"), ...this.vocabulary.encode(part)])
        .slice(1);
      this.read.set(text, ids);
    }
    return ids;
  }
}
