import { keepCardDrafts } from "./courts/drafts";

keepCardDrafts();

// A server may be far from its hall, and only the browser knows where that is.
const hallOffset = document.getElementById("other-clock")?.dataset.offset;
if (hallOffset !== undefined && Number(hallOffset) !== -new Date().getTimezoneOffset()) {
  document.documentElement.dataset.otherClock = "";
}

for (const button of document.querySelectorAll<HTMLElement>("[data-zone-into]")) {
  const field = document.getElementById(button.dataset.zoneInto ?? "");
  if (!(field instanceof HTMLInputElement)) continue;
  button.hidden = false;
  button.addEventListener("click", () => {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  });
}
