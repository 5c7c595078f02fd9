import { documentKey, scopeOf } from "../../../schemas/keys.js";
import type { Cast, Extraction } from "../../../schemas/records.js";
import {
  type DocumentNames,
  namesOf,
  resolveCharacters,
  type SeriesCharacter,
} from "../../characters/series/resolve-characters.js";
import { timelineOrder } from "../../timeline.js";
import { nameBlanker } from "../pairs/blank-names.js";
import { type Episode, type Meeting, meetingsOf, type PairDialogue, pairsOf } from "../pairs/pairs.js";

/** A script by its `documentKey`, or a series' cast. Null is a removal. */
export type Change = { key: string; script: Extraction | null } | { series: string; cast: Cast | null };

interface StoredScript extends Episode, Pick<Extraction, "season" | "episode" | "released"> {
  names: DocumentNames;
  speakers: string[];
  /** Its meetings, and the names under which they were worked out. */
  read?: { naming: string; meetings: Meeting[] };
}

function meetingsUnder(script: StoredScript, characters: Map<string, SeriesCharacter>, cast?: Cast): Meeting[] {
  const speaking = script.speakers.map((speaker) => characters.get(speaker));
  const members = cast?.members.filter((member) => speaking.some((each) => each?.name === member.name)) ?? [];
  const blanked = [...script.speakers, ...members.flatMap(({ name, aliases }) => [name, ...aliases])];
  const naming = JSON.stringify([speaking.map((each) => each?.name), blanked]);
  if (script.read?.naming !== naming) {
    const meetings = meetingsOf(script, (speaker) => characters.get(speaker)?.name, nameBlanker(blanked));
    script.read = { naming, meetings };
  }
  return script.read.meetings;
}

/** The current dialogue of every series, by pair of characters. */
export class DialogueArchive {
  private readonly seriesOfScript = new Map<string, string>();
  private readonly scripts = new Map<string, Map<string, StoredScript>>();
  private readonly casts = new Map<string, Cast>();
  private readonly pairsBySeries = new Map<string, PairDialogue[]>();
  private readonly changed = new Set<string>();

  constructor(private readonly minBigrams: number) {}

  apply(change: Change): void {
    if ("key" in change) return this.replaceScript(change.key, change.script);
    if (change.cast) this.casts.set(change.series, change.cast);
    else this.casts.delete(change.series);
    this.changed.add(change.series);
  }

  /** Whether `pairs` reflects every change. */
  get isCurrent(): boolean {
    return this.changed.size === 0;
  }

  /** Works out the pairs of one changed series, so that the caller can let other work run between series. */
  regroup(): void {
    const [series] = this.changed;
    if (series === undefined) return;
    this.changed.delete(series);
    const scripts = [...(this.scripts.get(series)?.values() ?? [])].sort(timelineOrder);
    const cast = this.casts.get(series);
    const names = scripts.map((script) => script.names);
    const characters = resolveCharacters(names, cast ?? null);
    const meetings = scripts.flatMap((each) => meetingsUnder(each, characters.get(documentKey(each.names))!, cast));
    this.pairsBySeries.set(series, pairsOf(meetings, this.minBigrams));
    if (scripts.length === 0) for (const index of [this.scripts, this.pairsBySeries]) index.delete(series);
  }

  pairs(): PairDialogue[] {
    return [...this.pairsBySeries.keys()].sort().flatMap((series) => this.pairsBySeries.get(series)!);
  }

  private replaceScript(key: string, extraction: Extraction | null): void {
    const former = this.seriesOfScript.get(key);
    if (former !== undefined) {
      this.scripts.get(former)!.delete(key);
      this.seriesOfScript.delete(key);
      this.changed.add(former);
    }
    if (!extraction) return;
    const { document, revision, season, episode, released, turns } = extraction;
    const series = scopeOf(extraction);
    const speakers = [...new Set(turns.map(({ speaker }) => speaker))];
    const script = {
      series,
      document,
      revision,
      season,
      episode,
      released,
      turns,
      speakers,
      names: namesOf(extraction),
    };
    this.scripts.set(series, (this.scripts.get(series) ?? new Map<string, StoredScript>()).set(key, script));
    this.seriesOfScript.set(key, series);
    this.changed.add(series);
  }
}
