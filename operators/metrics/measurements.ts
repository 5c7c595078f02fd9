import { type Message, topics } from "../../schemas/topics.js";

/** One metric message for each named value. */
export const measurements = (role: string, time: number, values: Record<string, number>): Message[] =>
  Object.entries(values).map(([name, value]) => topics.metrics.message({ time, role, name, value }));
