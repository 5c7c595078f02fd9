import type { Command } from "commander";
import { conditionsShape, type Hit } from "../../../schemas/editorial/find.js";
import { personaPhrase } from "../../editorial/wording.js";
import { asking, listCommand, type ListFlags, printList } from "./archive-command.js";

const CONDITIONS = Object.entries(conditionsShape.shape);

function lines(hit: Hit): string[] {
  const evidence = hit.evidence.map(({ claim, quotation }) => {
    const place = quotation?.work === hit.scopeTitle ? "" : ` (${quotation?.work})`;
    return `  ${claim}${quotation ? `: “${quotation.text.replaceAll("\n", " / ")}”${place}` : ""}`;
  });
  return [`${hit.name}, ${hit.scopeTitle}: ${personaPhrase(hit)}`, ...evidence];
}

const WORDS_HINT = " Words must be the text's own: try several, as in --does betray,deceive,frame.";

const find = listCommand("find", "list the characters who meet every condition, each with its evidence", 20)
  .addHelpText("after", "\nA condition that is given twice must be met twice. Commas separate alternatives.")
  .action(async (flags: ListFlags & Record<string, string[] | undefined>, parsed: Command) => {
    const given = CONDITIONS.flatMap(([name]) =>
      flags[name] ? [[name, flags[name].length === 1 ? flags[name][0] : flags[name]]] : [],
    );
    const hits = await asking(parsed, "find", { ...Object.fromEntries(given), limit: flags.limit });
    await printList(hits, flags, {
      lines,
      none: `No character meets every condition.${flags.does || flags.undergoes || flags.is ? WORDS_HINT : ""}`,
    });
  });

for (const [name, { description }] of CONDITIONS) {
  find.option(`--${name} <value>`, description!, (value, earlier: string[] = []) => [...earlier, value]);
}

export default find;
