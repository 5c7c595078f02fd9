import { join } from "node:path";
import { accuracy } from "../../models/parser/accuracy.js";
import { readTreebank } from "../../models/parser/treebanks.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { corpora, type Row } from "../row.js";
import { SPACY, spacyTrees } from "./spacy.js";

/** The parser has learnt from none of these files, and from no text of the last one's genres. */
const TREEBANKS = ["gum-commercial/dev", "ewt/dev", "gum-noncommercial/dev"];

/** Both parsers are given each sentence's words and nothing else. */
export default function accuracyRows(): Row[] {
  const parser = loadParser();
  return TREEBANKS.flatMap((input) => {
    const gold = readTreebank(join(corpora, "treebanks", `${input}.conllu.gz`)).flat();
    const words = gold.map((sentence) => sentence.map(({ text }) => text));
    const { roleF1, tags, uas, las } = accuracy(gold, parser.parseWords(words));
    const peer = { name: SPACY, value: accuracy(gold, spacyTrees(words)).roleF1 };
    const common = { through: "library", input, unit: "%" };
    return [
      { feature: "role F1", ...common, value: roleF1, peer },
      { feature: "universal tags", ...common, value: tags },
      { feature: "heads (UAS)", ...common, value: uas },
      { feature: "heads and relations (LAS)", ...common, value: las },
    ];
  });
}
