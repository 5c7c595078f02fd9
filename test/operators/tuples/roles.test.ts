import { describe, expect, test } from "vitest";
import { wordAt } from "../../../operators/parser/sentence.js";
import { predicateRoles } from "../../../operators/tuples/roles.js";
import { treeOf } from "../../../operators/tuples/tree.js";

const tags: Record<string, string> = { V: "VERB", J: "ADJ", NNP: "PROPN", N: "NOUN", W: "PRON" };

/** Each word is `text/fineTag/head/relation`, or `text=lemma/…`, with heads counted from 1. */
function roles(tree: string): string[] {
  const sentence = tree.split(/\s+/).map((entry) => {
    const [spelling, fineTag, head, relation] = entry.split("/") as [string, string, string, string];
    const [text, lemma = text] = spelling.split("=") as [string, string?];
    const tag = Object.entries(tags).find(([prefix]) => fineTag.startsWith(prefix))?.[1] ?? "X";
    return {
      ...wordAt(text, 0),
      lemma,
      tag,
      fineTag,
      head: Number(head) - 1,
      relation,
      person: Number(tag === "PROPN"),
    };
  });
  const found: string[] = [];
  predicateRoles(treeOf(sentence), (argument, role, word) => {
    if (argument.tag === "PROPN") found.push(`${argument.text} ${role} ${word}`);
  });
  return found.sort();
}

describe("predicateRoles", () => {
  test.each<[string, string, string[]]>([
    [
      "objects and prepositional arguments are patients",
      "Ana/NNP/2/nsubj send/VBZ/0/root Bo/NNP/2/obj to/IN/5/case Cy/NNP/2/obl",
      ["Ana agent send", "Bo patient send", "Cy patient send"],
    ],
    [
      "conjoined subjects do each conjoined verb",
      "Ana/NNP/4/nsubj and/CC/3/cc Bo/NNP/1/conj flee/VBP/0/root and/CC/6/cc hide/VBP/4/conj",
      ["Ana agent flee", "Ana agent hide", "Bo agent flee", "Bo agent hide"],
    ],
    [
      "conjoined verbs share an object",
      "Ana/NNP/2/nsubj catch/VBZ/0/root and/CC/4/cc jail/VBZ/2/conj Bo/NNP/4/obj",
      ["Ana agent catch", "Ana agent jail", "Bo patient catch", "Bo patient jail"],
    ],
    [
      "a passive turns the roles round, also for its conjunct",
      `Bo/NNP/3/nsubj:pass is/X/3/aux:pass seized=seize/VBN/0/root and/CC/5/cc robbed=rob/VBN/3/conj
        by/IN/7/case Ana/NNP/5/obl:agent`,
      ["Ana agent rob", "Bo patient rob", "Bo patient seize"],
    ],
    [
      "an active verb after a passive is the subject's act",
      "Bo/NNP/3/nsubj:pass is/X/3/aux:pass shot=shoot/VBN/0/root and/CC/5/cc die/VBZ/3/conj",
      ["Bo agent die", "Bo patient shoot"],
    ],
    [
      "the object of a control verb does the second verb",
      "Ana/NNP/2/nsubj force/VBZ/0/root Bo/NNP/2/obj to/TO/5/mark leave/VB/2/xcomp",
      ["Ana agent force", "Bo agent leave", "Bo patient force"],
    ],
    [
      "whoever promises does the second verb",
      "Ana/NNP/2/nsubj promise/VBZ/0/root Bo/NNP/2/iobj to/TO/5/mark stay/VB/2/xcomp",
      ["Ana agent promise", "Ana agent stay", "Bo patient promise"],
    ],
    [
      "a relative pronoun stands for its noun",
      "Ana/NNP/0/root who/WP/3/nsubj love/VBZ/1/acl:relcl Bo/NNP/3/obj",
      ["Ana agent love", "Bo patient love"],
    ],
    [
      "a relative clause with no object takes its noun for one",
      "Ana/NNP/0/root Bo/NNP/3/nsubj love/VBZ/1/acl:relcl",
      ["Ana patient love", "Bo agent love"],
    ],
    [
      "participles belong to the main subject",
      "Wounded=wound/VBN/3/advcl Ana/NNP/3/nsubj flee/VBZ/0/root crying=cry/VBG/3/advcl",
      ["Ana agent cry", "Ana agent flee", "Ana patient wound"],
    ],
    [
      "a phrasal verb keeps its particle",
      "Ana/NNP/2/nsubj give/VBZ/0/root up/RP/2/compound:prt",
      ["Ana agent give up"],
    ],
    [
      "a copula gives attributes",
      "Ana/NNP/4/nsubj is/X/4/cop brave/JJ/4/amod pilot/NN/0/root",
      ["Ana attribute brave", "Ana attribute pilot"],
    ],
    [
      "being in love is loving",
      "Ana/NNP/4/nsubj is/X/4/cop in/IN/4/case love/NN/0/root with/IN/6/case Bo/NNP/4/nmod",
      ["Ana agent love", "Bo patient love"],
    ],
    [
      "whoever follows for does the infinitive",
      "Ana/NNP/2/nsubj wait/VBZ/0/root for/IN/4/case Bo/NNP/2/obl to/TO/6/mark leave/VB/2/advcl",
      ["Ana agent wait", "Bo agent leave", "Bo patient wait"],
    ],
    [
      "an act that is not intended is none",
      "Ana/NNP/2/nsubj have/VBZ/0/root no/DT/4/det intention/NN/2/obj of/IN/6/mark leave/VBG/4/acl",
      ["Ana agent have"],
    ],
    ["a denied act is none", "Ana/NNP/4/nsubj does/X/4/aux not/RB/4/advmod kill/VB/0/root Bo/NNP/4/obj", []],
    ["a denied description is none", "Ana/NNP/4/nsubj is/X/4/cop not/RB/4/advmod cruel/JJ/0/root", []],
    [
      "a refused act is none",
      "Ana/NNP/2/nsubj refuse/VBZ/0/root to/TO/4/mark kill/VB/2/xcomp Bo/NNP/4/obj",
      ["Ana agent refuse"],
    ],
    [
      "a denial stops at but",
      "Ana/NNP/3/nsubj never/RB/3/advmod fight/VBZ/0/root but/CC/5/cc flee/VBZ/3/conj",
      ["Ana agent flee"],
    ],
    ["not only is no denial", "Ana/NNP/4/nsubj not/RB/4/advmod only/RB/4/advmod lie/VBZ/0/root", ["Ana agent lie"]],
  ])("%s", (_, tree, expected) => {
    expect(roles(tree)).toEqual(expected);
  });
});
