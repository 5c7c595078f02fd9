import { map } from "rxjs";
import type { Message } from "../../schemas/topics.js";
import type { Stage } from "../stream/turns.js";
import { measurements } from "./measurements.js";

/** Adds how many documents a turn brought, and how long the oldest of them has waited. */
export const measureArrivals = (role: string, now: () => number): Stage<Message, Message> =>
  map((turn) => {
    if (!turn.arrivals) return turn;
    const { documents, since } = turn.arrivals;
    const time = now();
    return { ...turn, items: [...turn.items, ...measurements(role, time, { documents, latencyMs: time - since })] };
  });
