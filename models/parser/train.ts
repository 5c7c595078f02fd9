// Reproduces weights.gz: npx tsx models/parser/train.ts CORPORA
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { randomLcg } from "d3-random";
import type { Sentence } from "../../operators/parser/sentence.js";
import { splitSentences } from "../../operators/parser/split-sentences.js";
import { encodeModel, type Model } from "../../operators/parser/weights.js";
import { rowsOf } from "../../operators/parser/workspace.js";
import { packageFile } from "../../runtime/package-files.js";
import { DistilBert } from "./distilbert.js";
import { report, shuffled } from "./fit.js";
import { takeInventory } from "./inventory.js";
import { downloadDistilBert } from "./pretrained.js";
import { trainStudent } from "./student.js";
import { Teacher } from "./teacher.js";
import { TrainingSpace } from "./training-space.js";
import { readTreebank } from "./treebanks.js";

/** The teacher's trees, a summary on each line. Once this file is complete, only the student is trained again. */
const TAUGHT = packageFile(".cache/parser/taught-v1.jsonl");
const SUMMARIES = 1800;
const ONE_HELD_OUT_IN = 12;
const WHOLE_WORD = /^([a-z]+|[!-~]|\d\d?)$/;

const corpora = process.argv[2];
if (!corpora) throw new Error("give the folder that holds treebanks/ewt, treebanks/gum-commercial and cmu");
const linesOf = (file: string) => readFileSync(file, "utf8").trimEnd().split("\n");

const gum = readTreebank(join(corpora, "treebanks/gum-commercial/train.conllu.gz"));
const ewt = readTreebank(join(corpora, "treebanks/ewt/train.conllu.gz"));
const isHeldOut = (index: number) => index % ONE_HELD_OUT_IN === 5;
const heldOut = gum.filter((_, index) => isHeldOut(index)).flat();
const gold = [...ewt, ...gum.filter((_, index) => !isHeldOut(index))].flat();

const space = await TrainingSpace.open(900);
const pretrained = await downloadDistilBert();
const reader = new DistilBert(space, pretrained);
const words = [...pretrained.pieces].filter(([piece]) => WHOLE_WORD.test(piece));
const inventory = takeInventory(
  gold.flat(),
  words.map(([word]) => word),
);

function teach(summaries: string[]): void {
  const teacher = new Teacher(space, reader, inventory, randomLcg(1));
  teacher.learn(gold, heldOut);
  mkdirSync(dirname(TAUGHT), { recursive: true });
  writeFileSync(TAUGHT, "");
  summaries.forEach((line, index) => {
    const sentences = teacher.label(splitSentences(line.slice(line.indexOf("\t") + 1)));
    appendFileSync(TAUGHT, `${JSON.stringify(sentences)}\n`);
    if (index % 100 === 99) report(`the teacher has parsed ${index + 1} of ${summaries.length} summaries`);
  });
}

function save(model: Model): void {
  writeFileSync(packageFile("models/parser/weights.gz"), gzipSync(encodeModel(space, model), { level: 9 }));
}

if (!existsSync(TAUGHT) || linesOf(TAUGHT).length < SUMMARIES) {
  teach(shuffled(linesOf(join(corpora, "cmu/plot_summaries.txt")), randomLcg(3)).slice(0, SUMMARIES));
}
const taught = linesOf(TAUGHT)
  .slice(0, SUMMARIES)
  .flatMap((line): Sentence[] => JSON.parse(line));
const embeddings = words.map(([, id]) => space.values(rowsOf(reader.embeddings, id, 1)));
trainStudent(space, { inventory, embeddings, gold, taught, heldOut }, randomLcg(2), save);
