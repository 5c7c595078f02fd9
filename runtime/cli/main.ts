#!/usr/bin/env node
import { readdirSync } from "node:fs";
import { Command } from "commander";
import { describeFailure } from "./failure.js";

const program = new Command("dramatis").description("Keeps a media archive's understanding of its characters current.");
for (const file of readdirSync(new URL("commands", import.meta.url)).filter((name) => name.endsWith(".js"))) {
  program.addCommand((await import(`./commands/${file}`)).default);
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code === "EPIPE") process.exit();
  console.error(`dramatis: ${describeFailure(error)}`);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`dramatis: ${describeFailure(error)}`);
  process.exitCode = 1;
}
