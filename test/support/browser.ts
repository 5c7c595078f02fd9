import { execFileSync } from "node:child_process";
import { type Browser, chromium, firefox, type Page } from "playwright-core";

const NO_BACKGROUND_TRAFFIC = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

const onPath = (program: string) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** The Chromium on the PATH, which `.ci/install-browser` installs. */
export const launchChromium = (): Promise<Browser> =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", ...NO_BACKGROUND_TRAFFIC],
  });

/** This channel drives an unpatched Firefox over WebDriver BiDi. From 1.65, Playwright needs a command that ESR 153 lacks. */
export const launchFirefox = (): Promise<Browser> =>
  firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") });

/** Waits until the view and its charts are drawn. */
export const drawn = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => document.querySelector("main[aria-busy=false]:not(:has(fitted-chart:empty))") !== null);

/** Loads a view from nothing, as a shared address does. */
export async function visit(page: Page, address: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
  await drawn(page);
}
