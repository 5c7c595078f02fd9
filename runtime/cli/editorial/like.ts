import type { Command } from "commander";
import type { RowOf } from "../../../dashboards/queries/catalogue.js";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { PROBABLE } from "../../../schemas/kinds.js";
import type { Similar, SimilarCharacter } from "../../editorial/similar.js";
import { linesOf, listed } from "../../editorial/wording.js";
import { listCommand, type ListFlags, printList, withStores } from "./archive-command.js";

type LikeFlags = ListFlags & { series?: string };

const characterLines = ({ similarity, displayName, scopeTitle, personaName }: SimilarCharacter) => [
  `${similarity.toFixed(2)}  ${displayName}, ${scopeTitle}${personaName ? `: ${personaName}` : ""}`,
];

function pairLines({ likeness, subjectName, objectName, scopeTitle, kinds }: RowOf<"similar-pairs">): string[] {
  const probable = kinds.filter(({ probability }) => probability >= PROBABLE).map(({ kind }) => pairPhraseOf(kind));
  return [
    `${likeness.toFixed(2)}  ${subjectName} and ${objectName}, ${scopeTitle}${probable[0] ? `: ${probable.join("; ")}` : ""}`,
  ];
}

function printSimilar<Item extends object>(
  { to, items }: Similar<Item>,
  flags: LikeFlags,
  lines: (item: Item) => string[],
) {
  process.stderr.write(linesOf([`Like ${listed(to.characters.map(({ name }) => name))} of ${to.scopeTitle}:`]));
  return printList({ items, next: null }, flags, { lines, none: "There is too little to compare." });
}

async function like(name: string, other: string | undefined, flags: LikeFlags, parsed: Command): Promise<void> {
  const { similarCharacters, similarPairs } = await import("../../editorial/similar.js");
  if (other === undefined) {
    return printSimilar(
      await withStores(parsed, ({ tables }) => similarCharacters(tables, name, flags)),
      flags,
      characterLines,
    );
  }
  return printSimilar(
    await withStores(parsed, ({ tables }) => similarPairs(tables, [name, other], flags)),
    flags,
    pairLines,
  );
}

export default listCommand("like", "list the characters like one, or the pairs elsewhere like two", 20)
  .argument("<name>", "a character")
  .argument("[other]", "the other of a pair")
  .option("--series <name>", "their series or work; by default, where their parts are largest")
  .action(like);
