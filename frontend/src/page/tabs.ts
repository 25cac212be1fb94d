/** Brings the current tab into view where the tabs are wider than the screen. */
export function centreCurrentTab(): void {
  const tab = document.querySelector<HTMLElement>(".tabs [aria-current]");
  const tabs = tab?.parentElement;
  if (tab && tabs) tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
}
