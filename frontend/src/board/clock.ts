import { placed } from "../live/page";
import { refreshed } from "../live/refresh";

const slack = 8000; // milliseconds: a page that is shared among many may be nearly this old

/** Shows the hall's time, and counts each rest down, whatever the screen's own clock says. */
export function keepTime(): void {
  const measure = () => Number(document.body.dataset.now) - Date.now();
  let ahead = measure();

  function show(): void {
    const now = Date.now() + ahead;
    const hall = new Date(now + Number(document.body.dataset.zone ?? 0) * 1000);
    for (const clock of document.querySelectorAll(".board-clock")) write(clock, hall.toISOString().slice(11, 16));
    for (const rest of document.querySelectorAll<HTMLElement>("[data-until]")) {
      const left = Math.max(Math.round((Number(rest.dataset.until) - now) / 1000), 0);
      write(rest, `${String(Math.floor(left / 60))}:${String(left % 60).padStart(2, "0")}`);
    }
  }

  document.addEventListener(refreshed, () => {
    if (Math.abs(measure() - ahead) > slack) ahead = measure();
    show();
  });
  document.addEventListener(placed, show);
  setInterval(show, 250);
  show();
}

function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
