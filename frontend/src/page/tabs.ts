/** Brings the current tab or round into view where their row is wider than the screen. */
export function centreCurrentTabs(): void {
  for (const tab of document.querySelectorAll<HTMLElement>("nav > [aria-current]")) {
    const row = tab.parentElement;
    if (row) row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
  }
}
