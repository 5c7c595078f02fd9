import { html, nothing } from "lit-html";
import { heading } from "../parts/layout.js";
import { explanationOf } from "../parts/wording.js";
import { hasStatus, isUnreachable } from "../server/request.js";
import { to } from "./address.js";
import { redraw, type Screen } from "./screen.js";

/** The most that the search box takes. */
const SEARCH_LENGTH = 200;

function notFound(title: string, advice: string, name?: string): Screen {
  const search = name && html`<a class="button" href=${to.search(name.slice(0, SEARCH_LENGTH))}>Search for it</a>`;
  const body = html`${heading("Not found", title, advice)}
    <p class="actions">${search || nothing}<a class="button quiet" href="#/">Go to the archive</a></p>`;
  return { title: "Not found", body };
}

/** `name` is what the address called it. */
export const missingScreen = (thing: string, name?: string): Screen =>
  notFound(
    name ? `There is no ${thing} called “${name}”` : `There is no such ${thing}`,
    "It may have been removed, renamed or not read yet, or the link may have been cut short.",
    name,
  );

export const brokenAddressScreen = (): Screen =>
  notFound(
    "This address is incomplete",
    "Part of the link is missing or was changed. Copy all of it again, or search for what you wanted.",
  );

export function failureScreen(error: unknown): Screen {
  // The page asks only for what its address says, so a request that is refused means a bad address.
  if (hasStatus(error, 400, 414, 431)) return brokenAddressScreen();
  const advice = isUnreachable(error) ? "It will load by itself when the server is back." : "";
  return {
    title: "Not available",
    body: html`<div role="alert">
        ${heading("Not available", "This view could not be loaded", `${explanationOf(error)} ${advice}`)}
      </div>
      <p class="actions"><button @click=${redraw}>Try again</button></p>`,
  };
}
