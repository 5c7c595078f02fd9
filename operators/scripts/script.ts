import type { Turn } from "../../schemas/records.js";

/** A stretch of a script's prose: a speech, or else an action line, a direction or narration. */
export interface Passage {
  text: string;
  /** As spelled in the turns. Whose speech it is, or within whose speech the direction stands. Otherwise null. */
  speaker: string | null;
  type: "speech" | "action" | "narration";
  scene: number;
  /** Where the passage begins in the document's text, or -1 when its format has no such place. */
  start: number;
}

export interface Script {
  turns: Turn[];
  /** In the order of the script. */
  passages: Passage[];
}
