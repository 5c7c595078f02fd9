import { isDeepStrictEqual } from "node:util";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { groupBy, sharedLength } from "../../lists.js";
import { type CastEvidence, type Evidence, pooled } from "../encoder/evidence.js";
import { REACH } from "./episodes.js";
import type { PersonaClassifier } from "./persona-classifier.js";
import { type Entry, type Story, stretchAt } from "./stories.js";
import { type Bookmark, readTimeline, type Step, type Stretch, stretchesAt } from "./stretches.js";

/** With less than this in all, in words of speech or in a summary's tuples, nothing is said of a character. */
const LEAST = { speech: 60, plot: 3 };
/** A change further back than this many steps has the whole timeline read again. */
const BOOKMARKS = 8;
/** A step barely moves a stretch longer than this, so it has only a few of the earlier steps looked at again, in turn. */
const LONG_STRETCH = 32;
const REVISITED = 8;

/** The whole cast's evidence up to and including each work. */
export interface Casts {
  byWork: ReadonlyMap<string, CastEvidence>;
  /** The works for which it is not what it was. */
  revised: ReadonlySet<string>;
}

function evidenceOf({ document, digest, byTuples, place }: Entry, classifier: PersonaClassifier): Evidence {
  const { evidence } = digest.parts[place]!;
  const shares = byTuples[place];
  return shares?.length ? { topics: classifier.topicsOf(shares, document.kind), ...evidence } : evidence;
}

function hasEnough(steps: Step[], hasNames: boolean): boolean {
  const reaches = (source: keyof Evidence, least: number, sum = 0) =>
    steps.some(({ evidence }) => (sum += evidence[source]?.size ?? 0) >= least);
  return (hasNames ? reaches("speech", LEAST.speech) : reaches("topics", 1)) || reaches("plot", LEAST.plot);
}

const saysTheSame = (one: Stretch, other: Stretch) =>
  one.first === other.first && one.persona === other.persona && one.isClear === other.isClear;

/** A character's story, read again only from where it has changed. */
export class Timeline implements Story {
  entries: Entry[] = [];
  steps: Step[] = [];
  stretches: Stretch[] = [];
  /** The entries of each step. */
  private sources: Entry[][] = [];
  /** After each of the last steps. */
  private bookmarks: Bookmark[] = [];

  constructor(
    public character: SeriesCharacter,
    readonly corrected: number | undefined,
    readonly classifier: PersonaClassifier,
  ) {}

  /** Gives the entries whose answers may have moved, or undefined if nothing has changed. */
  update(entries: Entry[], { byWork: casts, revised }: Casts): Entry[] | undefined {
    const former = { entries: new Set<Entry>(), steps: this.steps, stretches: this.stretches };
    const kept = sharedLength(
      this.entries,
      entries,
      (one, other) => one === other && (revised.size === 0 || this.hasCast(one, casts)),
    );
    if (kept === entries.length && kept === this.entries.length) return undefined;
    for (const entry of this.entries.slice(kept)) former.entries.add(entry);
    this.steps = this.stepsOf(entries, kept, casts);
    this.entries = entries;

    const unchanged = sharedLength(former.steps, this.steps);
    const moved = Math.max(former.steps.length, this.steps.length) - unchanged;
    if (moved > 0) this.readFrom(unchanged, former.steps.length);
    const isDue = (entry: Entry) => {
      if (entry.step === undefined || moved === 0) return false;
      const stretch = stretchAt(this, entry);
      const before = stretch && former.stretches[this.stretches.indexOf(stretch)];
      if (!before || !saysTheSame(before, stretch) || entry.step >= unchanged - REACH) return true;
      if (before === stretch) return false;
      // One that has just been closed has no later step to bring the rest of it round.
      if (stretch !== this.stretches.at(-1)) return true;
      const length = stretch.end - stretch.first;
      return length <= LONG_STRETCH || (this.steps.length - 1 - entry.step) % Math.ceil(length / REVISITED) < moved;
    };
    return entries.filter((entry, index) => (index >= kept && !former.entries.has(entry)) || isDue(entry));
  }

  private hasCast({ step, document }: Entry, casts: ReadonlyMap<string, CastEvidence>): boolean {
    return step === undefined || this.steps[step]!.cast === casts.get(document.work);
  }

  /** A script and the summary that retells it are one step. A step that says the same as before is the same object. */
  private stepsOf(entries: Entry[], kept: number, casts: ReadonlyMap<string, CastEvidence>): Step[] {
    // The last work that is kept may have gained or lost a document.
    const lastKept = entries.slice(0, kept).findLast(({ step }) => step !== undefined);
    const first = lastKept?.step ?? 0;
    const open = entries.filter(({ part, step }, index) => part.present && (index >= kept || step! >= first));
    const sources = [...groupBy(open, ({ document }) => document.work).values()];
    const steps = sources.map((own, index): Step => {
      for (const entry of own) entry.step = first + index;
      const [former, formerOwn] = [this.steps[first + index], this.sources[first + index]];
      const cast = casts.get(own[0]!.document.work)!;
      const mayStand = former?.cast === cast && formerOwn!.length === own.length;
      if (mayStand && sharedLength(formerOwn!, own) === own.length) return former;
      const evidence = own.map((entry) => evidenceOf(entry, this.classifier)).reduce((sum, each) => pooled(sum, each));
      const diction = own.map(({ digest, place }) => digest.parts[place]!.diction).find(Boolean);
      const step = { evidence, diction, cast };
      return mayStand && isDeepStrictEqual(former, step) ? former : step;
    });
    this.sources = [...this.sources.slice(0, first), ...sources];
    return [...this.steps.slice(0, first), ...steps];
  }

  private readFrom(unchanged: number, formerLength: number): void {
    const { steps, classifier } = this;
    if (!hasEnough(steps, classifier.hasNames)) {
      [this.stretches, this.bookmarks] = [[], []];
      return;
    }
    const bookmarks = this.bookmarks.slice(0, Math.max(0, this.bookmarks.length - (formerLength - unchanged)));
    for (const bookmark of readTimeline(steps, classifier, bookmarks.at(-1))) {
      if (bookmarks.push(bookmark) > BOOKMARKS) bookmarks.shift();
    }
    this.stretches = stretchesAt(bookmarks.at(-1)!);
    // A short timeline is soon read again, and most are short.
    this.bookmarks = steps.length > 2 * BOOKMARKS ? bookmarks : [];
  }
}
