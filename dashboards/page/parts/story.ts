import { html, type TemplateResult } from "lit-html";
import { all } from "../server/queries.js";
import { to } from "../shell/address.js";
import { numberedTitle, titleOf, type Work } from "./wording.js";

type Cited = { kind: string; document: string };

/** The works that share a cast, in story order. */
export class Story {
  /** A script and a summary of one id are one episode. */
  readonly episodes: Work[];
  readonly seasons: number[];
  private readonly places: Map<string, number>;

  constructor(readonly works: Work[]) {
    const titledLast = works.toSorted((a, b) => Number(a.title !== null) - Number(b.title !== null));
    const byId = new Map(titledLast.map((work) => [work.document, work]));
    this.episodes = [...new Set(works.map(({ document }) => byId.get(document)!))];
    this.places = new Map(this.episodes.map(({ document }, index) => [document, index]));
    this.seasons = [...new Set(works.flatMap(({ season }) => season ?? []))];
  }

  static async load(scope: string): Promise<Story> {
    return new Story(await all("story", { scope }));
  }

  get series(): string | null {
    return this.works[0]?.series ?? null;
  }

  /** The series, or else the one work. */
  get title(): string {
    return this.series ?? (this.episodes[0] ? titleOf(this.episodes[0]) : "an unlisted work");
  }

  get address(): string {
    return this.series === null && this.episodes[0] ? to.work(this.episodes[0]) : to.series(this.series ?? "");
  }

  /** What its works are called: a franchise has no episodes. */
  get unit(): string {
    return this.works.some(({ episode }) => episode !== null) ? "episode" : "work";
  }

  link(): TemplateResult {
    return html`<a href=${this.address}>${this.title}</a>`;
  }

  /** From 0. Undefined for a work that a record still cites after its removal. */
  placeOf(document: string): number | undefined {
    return this.places.get(document);
  }

  nameOf(document: string): string {
    const episode = this.episodes[this.placeOf(document) ?? -1];
    return episode ? numberedTitle(episode) : "an unlisted work";
  }

  cite(work: Cited): TemplateResult {
    return html`<a href=${to.work(work)}>${this.nameOf(work.document)}</a>`;
  }
}

export interface Stretch {
  persona: number | null;
  /** Places in the story. The end is the next stretch's start. */
  start: number;
  end: number;
}

/** A character's personas from shift to shift. The last is the one that they have now. */
export function stretchesOf(
  who: { persona: number | null; shifts: Array<{ document: string; from: number }> },
  story: Story,
): Stretch[] {
  const shifts = who.shifts.filter(({ document }) => story.placeOf(document) !== undefined);
  const bounds = [0, ...shifts.map(({ document }) => story.placeOf(document)!), story.episodes.length];
  return [...shifts.map(({ from }) => from), who.persona].map((persona, index) => ({
    persona,
    start: bounds[index]!,
    end: bounds[index + 1]!,
  }));
}
