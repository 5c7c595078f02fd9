import { launchChromium, visit } from "../../test/support/browser.js";
import type { Row } from "../row.js";
import { medianSeconds } from "../timing.js";
import { ARCHIVE, inArchive } from "./archive.js";
import { searchOf, withServer } from "./server.js";
import { largestSubjects } from "./subjects.js";

const VISITS = 3;

/** From opening a view's address in a blank tab until its charts are drawn. */
export async function measureViews(data: string): Promise<Row[]> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const devtools = await browser.newBrowserCDPSession();
  const browserCpuSeconds = async () =>
    (await devtools.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const measured = new Map<string, { seconds: number; browserSeconds: number }>();
  const accounts = await withServer(data, [], async ({ url, account }) => {
    const largest = (await largestSubjects(url, 1))[0]!;
    const addresses = {
      archive: "overview",
      series: `overview?${searchOf(largest.series)}`,
      personas: "personas",
      ...Object.fromEntries(
        (["persona", "character", "work", "pair", "search"] as const).map((view) => [
          view,
          `${view}?${searchOf(largest[view])}`,
        ]),
      ),
      relations: "relations",
      find: "find?does=betray&trait=villainous",
      review: "review",
      corrections: "corrections",
      catalogue: `catalogue?${searchOf({ of: largest.series.series })}`,
      pipeline: "pipeline?last=30+days",
      try: "try",
    };
    await visit(page, url);
    for (const [view, address] of Object.entries(addresses)) {
      await account(view, async () => {
        const before = await browserCpuSeconds();
        const seconds = await medianSeconds(VISITS, () => visit(page, `${url}/#/${address}`));
        if (await page.locator(".kicker", { hasText: /^Not (found|available)$/ }).count()) {
          throw new Error(`${address} could not be drawn: ${await page.innerText("main")}`);
        }
        measured.set(view, { seconds, browserSeconds: (await browserCpuSeconds()) - before });
      });
    }
  }).finally(() => browser.close());
  return accounts.flatMap(({ name, cpuSeconds }) => {
    const { seconds, browserSeconds } = measured.get(name)!;
    const row = { feature: `the ${name} view`, through: "Chromium", input: ARCHIVE };
    return [
      { ...row, value: Math.round(1000 * seconds), unit: "ms" },
      { ...row, value: Math.round((1000 * cpuSeconds) / VISITS), unit: "CPU ms of the server" },
      { ...row, value: Math.round((1000 * browserSeconds) / VISITS), unit: "CPU ms of the browser" },
    ];
  });
}

export default (): Promise<Row[]> => inArchive(measureViews);
