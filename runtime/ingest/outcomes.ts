import { figure } from "../figure.js";
import type { IngestOutcome } from "./publish.js";

const NOUNS = { script: ["script", "scripts"], summary: ["summary", "summaries"], cast: ["cast", "casts"] } as const;

/** The line that tells the user of an outcome, if there is anything to tell. A file's name cannot steer the terminal. */
export function remarkOn({ status, place, remark }: IngestOutcome): string | undefined {
  return remark && `${status === "taken" ? "" : `${status} `}${place}: ${remark}`.replace(/\p{Cc}/gu, "\uFFFD");
}

export class OutcomeCounts {
  readonly counts = { taken: 0, unchanged: 0, skipped: 0, refused: 0 };
  private readonly taken = new Map<keyof typeof NOUNS, number>();

  add({ status, what }: IngestOutcome): void {
    this.counts[status]++;
    if (status === "taken" && what) this.taken.set(what, (this.taken.get(what) ?? 0) + 1);
  }

  toString(): string {
    const kinds = [...this.taken].map(([what, number]) => `${figure(number)} ${NOUNS[what][number === 1 ? 0 : 1]}`);
    return Object.entries(this.counts)
      .map(([status, number]) => `${figure(number)} ${status}`)
      .map((part, index) => (index === 0 && kinds.length > 0 ? `${part} (${kinds.join(", ")})` : part))
      .join(", ");
  }
}
