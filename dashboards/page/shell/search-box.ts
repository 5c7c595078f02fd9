import { currentAddress, to } from "./address.js";

/** The box in the header shows the search that the address holds, and the `/` key goes to it. */
export function startSearchBox(main: HTMLElement): void {
  const box = document.querySelector<HTMLInputElement>("header [role=search] input")!;
  function followAddress(): void {
    const { view, values } = currentAddress();
    if (document.activeElement !== box) box.value = (view === "search" && values.text) || "";
  }

  box.form!.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (!text) return;
    location.assign(to.search(text));
    main.focus({ preventScroll: true });
  });

  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest("input, textarea, select, dialog");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
    event.preventDefault();
    box.focus();
    box.select();
  });

  addEventListener("hashchange", followAddress);
  followAddress();
}
