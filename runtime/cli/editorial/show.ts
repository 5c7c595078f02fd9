import { type Command, Option } from "commander";
import { print } from "../output.js";
import { archiveCommand, withStores } from "./archive-command.js";

interface ShowFlags {
  json?: boolean;
  jsonld?: boolean;
  limit?: string;
}

async function show(words: string[], { json, jsonld, limit }: ShowFlags, parsed: Command): Promise<void> {
  const [{ checked }, { catalogueParameters }, { catalogueRecord }, { catalogueJsonLd }, { catalogueText }] =
    await Promise.all([
      import("../../../schemas/document.js"),
      import("../../editorial/questions.js"),
      import("../../editorial/catalogue/record.js"),
      import("../../editorial/catalogue/json-ld.js"),
      import("../../editorial/catalogue/text.js"),
    ]);
  const parameters = checked(catalogueParameters, { of: words.join(" "), limit });
  const record = await withStores(parsed, ({ tables }) => catalogueRecord(tables, parameters));
  await print(json || jsonld ? `${JSON.stringify(json ? record : catalogueJsonLd(record))}\n` : catalogueText(record));
}

export default archiveCommand("show", "print the catalogue record of a work or a series")
  .argument("<title-or-id...>", 'a series, or a work\'s id or title, such as "Batman (1989)"')
  .option("--limit <number>", "how many of the largest parts to list (default: 40)")
  .option("--json", "print JSON")
  .addOption(new Option("--jsonld", "print schema.org JSON-LD").conflicts("json"))
  .action(show);
