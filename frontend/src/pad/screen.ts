import { patch } from "./dom";
import { atRisk } from "./kept";
import { language, say } from "./words";

export interface Pad {
  draw: () => Element;
  /** Whether a match is being scored. */
  busy: () => boolean;
  /** Whether the page, once left, might not open again. */
  cutOff?: () => boolean;
}

/** A second tap within so many milliseconds is taken for a slip. */
const guard = 500;

let shown: Pad | undefined;
let guardedSince = -Infinity;

/** Draws the pad anew from its state. That happens by itself after every click or key. */
export function redraw(): void {
  const root = document.getElementById("pad");
  if (!root || !shown) return;
  const before = root.querySelector("main");
  patch(root, shown.draw());
  // A screen that the desk brings about must not catch a tap that was meant for the one before.
  if (before && !before.isConnected) guardedSince = Math.max(guardedSince, performance.now());
  document.documentElement.lang = language.get();
  document.title = say("umpire.title") + " · Drawhall";
}

export function mount(pad: Pad): void {
  shown = pad;
  redraw();
  guardButtons();
  for (const type of ["click", "input", "storage", "visibilitychange"]) addEventListener(type, redraw);
  // A clock shows the time since a tap, so it is right again after the phone has slept.
  setInterval(() => {
    if (document.querySelector(".clock")) redraw();
  }, 250);
  const warn = (event: Event) => {
    if (pad.busy() && (atRisk() || pad.cutOff?.())) event.preventDefault();
  };
  // A browser asks "Leave this page?" only of somebody who has touched it.
  addEventListener("click", () => (onbeforeunload = warn), { once: true });
}

/** One guard serves all buttons, since a tap often puts another button under the thumb. */
function guardButtons(): void {
  const watch = (event: MouseEvent) => {
    const button = (event.target as Element).closest("button");
    if (!button) return;
    if (event.timeStamp - guardedSince < guard) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    guardedSince = event.timeStamp;
    if (!matchMedia("(prefers-reduced-motion)").matches) button.animate({ filter: ["brightness(0.7)", "none"] }, guard);
    if ("vibrate" in navigator) navigator.vibrate(15);
  };
  addEventListener("click", watch, { capture: true });
}
