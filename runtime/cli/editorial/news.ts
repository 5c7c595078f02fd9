import { type Command, Option } from "commander";
import type { EpisodeNews } from "../../../schemas/editorial/news.js";
import { linesOf } from "../../editorial/wording.js";
import { jsonLines } from "../../json-lines.js";
import { settingsOf } from "../command.js";
import { print } from "../output.js";
import { stopOnSignal } from "../signals.js";
import { asking, listCommand, type ListFlags, printList, withStores } from "./archive-command.js";

type NewsFlags = ListFlags & { follow?: boolean };

const lines = ({ series, work, summary }: EpisodeNews) => [`${series}, ${work}`, `  ${summary}`];

async function follow(series: string | undefined, { json }: NewsFlags, parsed: Command): Promise<void> {
  const [{ withLog }, { followNews }, { scopeNamed }] = await Promise.all([
    import("../../log/open.js"),
    import("../../editorial/news/follow.js"),
    import("../../editorial/lookups/works.js"),
  ]);
  const scope = series && (await withStores(parsed, ({ tables }) => scopeNamed(tables, series)));
  await withLog(
    settingsOf(parsed),
    async (log) => {
      for await (const event of followNews(log, (each) => !scope || each === scope, stopOnSignal())) {
        if (event.type === "caught-up") console.error("Waiting for news.");
        else await print(json ? jsonLines([event]) : linesOf([`${event.scope}: ${event.sentence}`]));
      }
    },
    { readOnly: true },
  );
}

export default listCommand("news", "say who is new, whose persona shifted and which relationships turned", 5)
  .argument("[series-or-episode]", "by default, the series whose episode arrived last")
  .addOption(new Option("--follow", "print each event from now on, as the engine finds it").conflicts("limit"))
  .action(async (series: string | undefined, flags: NewsFlags, parsed: Command) => {
    if (flags.follow) return follow(series, flags, parsed);
    const { items } = await asking(parsed, "news", { series, limit: flags.limit });
    await printList({ items, next: null }, flags, { lines, none: "It has no episodes." });
  });
