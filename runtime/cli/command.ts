import { Command, Option } from "commander";
import type { z } from "zod";
import { commonSettings } from "../settings/engine.js";
import { flagOf, loadSettings } from "../settings/load.js";
import type { Settings } from "../settings/schema.js";

type Shapes = Record<string, z.ZodType>;

function optionFor(name: string, shape: z.ZodType): Option {
  const inner = "unwrap" in shape ? (shape as z.ZodOptional<z.ZodType>).unwrap() : shape;
  const fallback = shape.safeParse(undefined).data;
  const note = fallback === undefined || fallback === false ? "" : ` (default: ${String(fallback)})`;
  return new Option(`${flagOf(name)} ${inner.meta()?.toggle ? "[true|false]" : "<value>"}`, shape.description + note);
}

/**
 * A command with a flag for each of these settings. Its file is loaded for every `--help`, so its action should
 * import what it needs only when it runs.
 */
export function command(name: string, description: string, ...settings: Shapes[]): Command {
  const result = new Command(name).description(description).option("--config <file>", "a JSON file of settings");
  for (const shapes of [commonSettings, ...settings] as Shapes[]) {
    // A secret has no flag, because other users of the machine can read a command line.
    const flagged = Object.entries(shapes).filter(([, shape]) => !shape.meta()?.secret);
    for (const [setting, shape] of flagged) result.addOption(optionFor(setting, shape));
  }
  return result;
}

export const settingsOf = (parsed: Command): Settings => loadSettings(parsed.opts());
