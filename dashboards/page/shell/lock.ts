import { html } from "lit-html";
import { heading } from "../parts/layout.js";
import { explanationOf } from "../parts/wording.js";
import { nextChange } from "../server/live.js";
import { isLockedOut, rememberToken } from "../server/request.js";
import type { Screen } from "./screen.js";

const REFUSAL = "That is not this server's token. Enter it exactly, with no quotes around it.";

export function lockScreen(onOpen: () => void): Screen {
  async function tryToken(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const box = form.querySelector("input")!;
    rememberToken(box.value.trim());
    try {
      await nextChange();
      onOpen();
    } catch (error) {
      form.querySelector(".problem")!.textContent = isLockedOut(error) ? REFUSAL : explanationOf(error);
      box.focus();
      box.select();
    }
  }

  const lede = "Enter the DRAMATIS_TOKEN that the server is running with. It is kept for this tab.";
  const body = html`
    ${heading("Locked", "This archive needs a token", lede)}
    <form class="narrow" @submit=${tryToken}>
      <p class="actions">
        <input type="password" aria-label="Token" autocomplete="current-password" required /><button>Open</button>
      </p>
      <p class="problem" role="alert"></p>
    </form>
  `;
  return { title: "Token needed", body };
}
