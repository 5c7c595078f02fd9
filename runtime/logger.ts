import pino, { type Logger } from "pino";

/** JSON Lines on standard error, or plain lines when a person is reading them on a terminal. */
export async function openLogger(level: string): Promise<Logger> {
  const options = { level, formatters: { level: (name: string) => ({ level: name }) } };
  if (!process.stderr.isTTY) return pino({ ...options, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const { build } = await import("pino-pretty");
  return pino(options, build({ destination: process.stderr, singleLine: true, ignore: "pid,hostname", sync: true }));
}
