#!/usr/bin/env node
import { Command } from "commander";
import { packageManifest } from "../package-files.js";
import demo from "./commands/demo.js";
import evaluate from "./commands/evaluate.js";
import exportState from "./commands/export.js";
import extract from "./commands/extract.js";
import fit from "./commands/fit.js";
import ingest from "./commands/ingest.js";
import parse from "./commands/parse.js";
import rebuild from "./commands/rebuild.js";
import remove from "./commands/remove.js";
import replay from "./commands/replay.js";
import run from "./commands/run.js";
import status from "./commands/status.js";
import tail from "./commands/tail.js";
import correct from "./editorial/correct.js";
import corrections from "./editorial/corrections.js";
import find from "./editorial/find.js";
import like from "./editorial/like.js";
import news from "./editorial/news.js";
import review from "./editorial/review.js";
import search from "./editorial/search.js";
import show from "./editorial/show.js";
import { describeFailure } from "./failure.js";

const GROUPS = {
  "Run:": [demo, ingest, run, remove],
  "Ask:": [search, find, like, show, news],
  "Correct:": [review, correct, corrections],
  "Read:": [status, exportState, tail],
  "Repair:": [replay, rebuild],
  "Use one stage, with no data folder:": [extract, parse, fit, evaluate],
};

const { version, description } = packageManifest();
const program = new Command("dramatis").description(`${description}.`).version(version);
for (const [heading, commands] of Object.entries(GROUPS)) {
  for (const each of commands) program.addCommand(each.helpGroup(heading));
}

function crash(error: unknown): never {
  console.error(`dramatis: ${describeFailure(error)}`);
  process.exit(1);
}

process.on("uncaughtException", crash);
// A reader such as `head` has all that it wants.
process.stdout.on("error", (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? process.exit() : crash(error)));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`dramatis: ${describeFailure(error)}`);
  process.exitCode = 1;
}
