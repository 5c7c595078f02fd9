import { readFileSync } from "node:fs";
import { join } from "node:path";
import { matchLabels, type PairLabel } from "../../operators/relations/evaluation/pair-labels.js";
import { best } from "../../operators/lists.js";
import { readTable } from "../../operators/scripts/tables/table.js";
import { readSplit } from "../../runtime/relations/evaluate.js";
import { corpora, type Row } from "../row.js";
import { trialRows } from "./trial.js";

const TABLE = {
  headings: { title: ["title"], subject: ["character1"], object: ["character2"], label: ["coarsecategory"] },
  required: ["title", "subject", "object", "label"] as const,
};

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/&rsquo;|'/g, "")
    .replace("labours", "labors")
    .replace("part_ii", "part 2")
    .replace(/^the |^a |^king /, "")
    .split(/[^a-z\d]+/)
    .join(" ");

/**
 * Massey, Xia, Bamman and Smith's crowd labels: familial, professional or social. Each goes to the direction in which it
 * was given. Under Inv−, a group that held both directions would hold opposite vectors, and could only score zero.
 */
function crowdLabels(plays: string[]): PairLabel[] {
  const rows = [...readTable(readFileSync(join(corpora, "plays/relations.tsv"), "utf8"), TABLE)];
  return rows.flatMap(({ title, subject, object, label }) => {
    const named = plays.filter((play) => ` ${wordsOf(play)} `.includes(` ${wordsOf(title!)} `));
    const [series] = best(named, 1, (play) => -play.length);
    if (!series || !subject || !object || !label || label === "NR") return [];
    return [{ series, subject, object, label }];
  });
}

export default async function plays(): Promise<Row[]> {
  const split = await readSplit(join(corpora, "plays/shakespeare"), { scope: "episode" }, 5);
  const labels = matchLabels(crowdLabels([...new Set(split.pairs.map(({ series }) => series))]), split.pairs);
  return [
    ...(await trialRows("Shakespeare", split, { backend: "native", relationLoss: "inverse" }, labels)),
    ...(await trialRows("Shakespeare", split, { backend: "native", relationLoss: "em" }, labels)),
  ];
}
