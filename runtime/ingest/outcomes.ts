import type { Kind } from "../../schemas/records.js";
import { figure } from "../figure.js";
import type { Item } from "./items.js";

/** What became of a document, a cast or a file. One that is `taken` is durable in the log. */
export interface IngestOutcome {
  status: "taken" | "unchanged" | "skipped" | "refused";
  place: string;
  what?: Kind | "cast";
  /** The cause and remedy of a refusal, the reason for a skip, or a note on how a document was read. */
  remark?: string;
}

export const NO_CHARACTER = "no character was found in it";

export const withRemark = (outcome: IngestOutcome, remark: string | undefined): IngestOutcome =>
  remark ? { ...outcome, remark: outcome.remark ? `${outcome.remark}; ${remark}` : remark } : outcome;

/** What could not be read keeps its own cause, whatever became of its bytes. */
export function outcomeOf(item: Item, status: IngestOutcome["status"], remark?: string): IngestOutcome {
  const { place } = item;
  if (item.type === "refused" || item.type === "skipped") return { status: item.type, place, remark: item.cause };
  if (item.type === "cast") return { status, place, what: "cast", remark };
  return withRemark({ status, place, what: item.kind, remark }, status === "taken" ? item.note : undefined);
}

const NOUNS = { script: ["script", "scripts"], summary: ["summary", "summaries"], cast: ["cast", "casts"] } as const;

/** The line that tells the user of an outcome, if there is anything to tell. A file's name cannot steer the terminal. */
export function remarkOn({ status, place, remark }: IngestOutcome): string | undefined {
  return (
    remark &&
    `${status === "taken" || status === "unchanged" ? "" : `${status} `}${place}: ${remark}`.replace(
      /\p{Cc}/gu,
      "\uFFFD",
    )
  );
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
