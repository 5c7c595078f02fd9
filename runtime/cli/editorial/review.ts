import type { Command } from "commander";
import type { Decision, Suggestion } from "../../../schemas/editorial/review.js";
import type { Stores } from "../../editorial/stores.js";
import { linesOf } from "../../editorial/wording.js";
import { print } from "../output.js";
import { asking, listCommand, type ListFlags, printList, withStores } from "./archive-command.js";

type ReviewFlags = ListFlags &
  Partial<Record<Decision["decision"], string[]>> & { series?: string; dismissed?: boolean };

const DECISIONS = ["restore", "accept", "dismiss"] as const;

const lines = ({ id, scopeTitle, question, reason }: Suggestion) => [
  `${id}  ${scopeTitle}: ${question}`,
  `${" ".repeat(id.length)}  ${reason}`,
];

async function review(flags: ReviewFlags, parsed: Command): Promise<void> {
  const decisions = DECISIONS.flatMap((decision) => (flags[decision] ?? []).map((id) => ({ id, decision })));
  const which = { series: flags.series, limit: flags.limit };
  if (decisions.length > 0) {
    const { decide } = await import("../../editorial/review/review.js");
    const done: string[] = [];
    async function decideAll(stores: Stores): Promise<void> {
      for (const decision of decisions) done.push(await decide(stores, decision));
    }
    await withStores(parsed, decideAll, { writes: true }).finally(() => print(linesOf(done)));
  } else if (flags.dismissed) {
    const dismissals = await asking(parsed, "dismissals", which);
    await printList(dismissals, flags, {
      lines: ({ id, question }) => [`${id}  ${question}`],
      none: "Nothing has been dismissed.",
    });
  } else await printList(await asking(parsed, "review", which), flags, { lines, none: "There is nothing to review." });
}

export default listCommand("review", "list likely duplicates, doubtful characters and unsure answers", 20)
  .option("--series <name>", "only this series or work")
  .option("--accept <ids...>", "publish these suggestions as corrections")
  .option("--dismiss <ids...>", "never suggest these again")
  .option("--dismissed", "list what has been dismissed")
  .option("--restore <ids...>", "take these dismissals back")
  .action(review);
