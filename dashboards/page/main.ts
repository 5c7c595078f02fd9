import { routes } from "./routes.js";
import { followChanges, retrySoon } from "./server/live.js";
import { hasStatus, isLockedOut, isUnreachable } from "./server/request.js";
import { type Address, currentAddress } from "./shell/address.js";
import { brokenAddressScreen, failureScreen } from "./shell/failures.js";
import { indicate, main, show, showLock, showStale } from "./shell/frame.js";
import type { Screen } from "./shell/screen.js";
import { startSearchBox } from "./shell/search-box.js";

function screenOf({ view, values }: Address): Promise<Screen> | Screen {
  const route = routes.get(view);
  return route?.needs.every((name) => values[name]) ? route.view(values) : brokenAddressScreen();
}

const subjectOf = ({ view, values }: Address) =>
  JSON.stringify([view, routes.get(view)?.about.map((name) => values[name] ?? "")]);

let latestDraw = 0;

async function draw(): Promise<void> {
  const thisDraw = ++latestDraw;
  const address = currentAddress();
  const present = (screen: Screen) => show(screen, address.view, subjectOf(address));
  try {
    const screen = await screenOf(address);
    if (thisDraw === latestDraw) present(screen);
  } catch (error) {
    if (thisDraw !== latestDraw) return;
    if (isLockedOut(error)) return showLock();
    // An engine that is stopping may fail a request before it stops answering.
    if (!isUnreachable(error) && !hasStatus(error, 500)) return present(failureScreen(error));
    retrySoon();
    if (main.ariaBusy === "true") present(failureScreen(error));
    else showStale(error);
  }
}

addEventListener("hashchange", () => {
  main.ariaBusy = "true";
  void draw();
});
addEventListener("redraw", () => void draw());
startSearchBox(main);

void followChanges({
  draw,
  showsMetrics: () => currentAddress().view === "pipeline",
  onAnswer: () => indicate("Live"),
  onFailure(error) {
    if (isLockedOut(error)) return showLock();
    indicate("Offline");
    showStale(error);
  },
});
