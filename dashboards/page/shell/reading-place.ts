// The browser would restore a place before the view that it belongs to has been fetched and drawn.
history.scrollRestoration = "manual";

let shown: { entry: string; subject: string } | undefined;

/** A name for this entry of the tab's history. One address may be in it twice, read to different depths. */
function currentEntry(): string {
  if (history.state === null) history.replaceState(`place ${performance.timeOrigin + performance.now()}`, "");
  return history.state as string;
}

function rememberPlace(): void {
  if (shown) sessionStorage.setItem(shown.entry, String(scrollY));
}

addEventListener("pagehide", rememberPlace);

/** A menu that led here keeps the focus, so that the arrow keys can go on through it. */
function moveFocus(main: HTMLElement, from: Element | null): void {
  if (from?.closest("header form")) return;
  const name = from?.getAttribute("name");
  ((name && main.querySelector<HTMLElement>(`[name="${name}"]`)) || main).focus({ preventScroll: true });
}

/**
 * Back and Forward return to the reader's place. A new subject opens at the top, and a choice within one, such as a
 * page of a list, leaves the reader where they are.
 */
export function keepingPlace(main: HTMLElement, subject: string, paint: () => void): void {
  const [before, focused, entry] = [shown, document.activeElement, currentEntry()];
  if (entry !== before?.entry) rememberPlace();
  paint();
  shown = { entry, subject };
  const isNewSubject = before !== undefined && subject !== before.subject;
  if (isNewSubject || focused?.isConnected === false) moveFocus(main, focused);
  if (entry === before?.entry) return;
  const place = sessionStorage.getItem(entry) ?? (isNewSubject ? 0 : null);
  // By then the charts have taken their height.
  if (place !== null) queueMicrotask(() => scrollTo(0, Number(place)));
}
