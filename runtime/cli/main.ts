#!/usr/bin/env node
import { readdirSync } from "node:fs";
import { Command } from "commander";
import { InputError } from "../../schemas/errors.js";

const program = new Command("dramatis").description("Keeps a media archive's understanding of its characters current.");
for (const file of readdirSync(new URL("commands", import.meta.url)).filter((name) => name.endsWith(".js"))) {
  program.addCommand((await import(`./commands/${file}`)).default);
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof InputError ? `dramatis: ${error.message}` : error);
  process.exitCode = 1;
}
