import { morph } from "../live/morph";
import { refreshed } from "../live/refresh";
import { borrow } from "./borrow";

/**
 * Opens the explanation of a place beneath its row, so that the page stays
 * where it is. If that fails, the link is followed after all.
 */
export function openPlaces(): void {
  document.addEventListener(refreshed, () => {
    for (const why of document.querySelectorAll<HTMLElement>("tr[data-keep][id$='-why']")) renew(why);
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a.place");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const row = link.closest("tr");
    if (!row) return;
    event.preventDefault();
    toggle(link, row).catch(() => {
      location.assign(link.href);
    });
  });
}

async function toggle(link: HTMLAnchorElement, row: HTMLElement): Promise<void> {
  const id = `${row.id}-why`;
  let why = document.getElementById(id);
  if (why) {
    why.hidden = !why.hidden;
  } else {
    why = await borrow(link.href, id);
    if (document.getElementById(id)) return; // a second click was quicker
    why.dataset.keep = "";
    row.after(why);
  }
  link.setAttribute("aria-expanded", String(!why.hidden));
}

/** Keeps an open explanation true, and beneath its row, when the table has moved. */
function renew(why: HTMLElement): void {
  const row = document.getElementById(why.id.replace(/-why$/, ""));
  const link = row?.querySelector<HTMLAnchorElement>("a.place");
  if (!row || !link || why.hidden) {
    why.remove();
    return;
  }
  if (row.nextSibling !== why) row.after(why);
  link.setAttribute("aria-expanded", "true");
  borrow(link.href, why.id).then(
    (fresh) => {
      fresh.dataset.keep = "";
      morph(why, fresh);
    },
    () => undefined, // offline: the page says so
  );
}
