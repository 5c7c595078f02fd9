import { readFileSync } from "node:fs";
import { InputError, messageOf } from "../../schemas/errors.js";
import { parseJson } from "../parse-json.js";
import { type Settings, settingShapes, settingsSchema } from "./schema.js";

const words = (name: string) => name.split(/(?=[A-Z])/);

export const flagOf = (name: string): string => `--${words(name).join("-").toLowerCase()}`;

export const variableOf = (name: string): string => `DRAMATIS_${words(name).join("_").toUpperCase()}`;

const plain = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

const settingNames = new Map(Object.keys(settingShapes).map((name) => [plain(name), name]));

/** A setting may be spelled as its flag is, in any letter case. Null leaves it unset. */
function readConfig(file: string): Record<string, unknown> {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
    if (!text.trim()) throw new Error("it is empty");
    const config = parseJson(text);
    if (typeof config !== "object" || config === null || Array.isArray(config)) throw new Error("it is not an object");
    const settings = new Map<string, unknown>();
    for (const [key, value] of Object.entries(config)) {
      const name = settingNames.get(plain(key)) ?? key;
      if (settings.has(name)) throw new Error(`it sets "${name}" twice`);
      if (value !== null) settings.set(name, value);
    }
    return Object.fromEntries(settings);
  } catch (error) {
    throw new InputError(`${file} cannot be read as UTF-8 JSON settings: ${messageOf(error)}`);
  }
}

/** A flag wins over a variable, and a variable over the config file. A wrong value is named by where it came from. */
export function loadSettings(flags: Record<string, unknown>, variables: NodeJS.ProcessEnv = process.env): Settings {
  const file = (flags.config as string | undefined) ?? variables.DRAMATIS_CONFIG;
  const given = file ? readConfig(file) : {};
  const origins = new Map<unknown, string>(Object.keys(given).map((name) => [name, `"${name}" in ${file}`]));
  for (const name of Object.keys(settingShapes)) {
    const value = flags[name] ?? (variables[variableOf(name)] || undefined);
    if (value === undefined) continue;
    given[name] = value;
    origins.set(name, name in flags ? flagOf(name) : variableOf(name));
  }
  const { data, error } = settingsSchema.safeParse(given);
  if (data) return data;
  throw new InputError(
    error.issues.map(({ path, message }) => `${origins.get(path[0]) ?? file}: ${message}`).join("\n"),
  );
}
