import { html } from "lit-html";
import { messageOf } from "../../../schemas/errors.js";
import { ApiError, rememberToken } from "../api.js";
import { heading, type Screen } from "../parts.js";

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

export const missingScreen = (cause: string): Screen => ({
  title: "Not found",
  body: html`${heading("Not found", "Nothing is at this address", `${sentence(cause)} It may have been removed, or not read yet.`)}
    <p><a href="#/">Back to the archive</a></p>`,
});

function unlock(event: SubmitEvent): void {
  event.preventDefault();
  rememberToken((event.target as HTMLFormElement).querySelector("input")!.value.trim());
  location.reload();
}

const lockedScreen: Screen = {
  title: "Token needed",
  body: html`${heading("Locked", "This archive needs a token", "Enter the server's DRAMATIS_TOKEN. If you just did, it was not the right one.")}
    <form class="actions" @submit=${unlock}>
      <input
        type="password"
        aria-label="Token"
        autocomplete="current-password"
        pattern="\\s*[!-~]+\\s*"
        required
      /><button>Open</button>
    </form>`,
};

export function failureScreen(error: unknown): Screen {
  const status = error instanceof ApiError ? error.status : undefined;
  if (status === 401) return lockedScreen;
  if (status === 400 || status === 404) return missingScreen(messageOf(error));
  return {
    title: "Not available",
    body: html`<div role="alert">
        ${heading("Not available", "This view could not be loaded", sentence(messageOf(error)))}
      </div>
      <p class="actions"><button @click=${() => location.reload()}>Try again</button></p>`,
  };
}
