import { refreshed } from "../live/refresh";
import { withStorage } from "../page/storage";

/**
 * Keeps what is typed on a court's card while another card is saved. A field's
 * data-draft names its match and revision, so a draft lapses once the match has a result.
 */
export function keepCardDrafts(): void {
  const restore = () => {
    withStorage((storage) => {
      for (const field of document.querySelectorAll<HTMLInputElement>(".floor input[data-draft]")) {
        const draft = storage.getItem(field.dataset.draft ?? "");
        if (!draft || field.value !== field.defaultValue) continue;
        field.value = draft;
        field.closest("details")?.setAttribute("open", "");
      }
    });
  };
  restore();
  document.addEventListener(refreshed, restore);
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    withStorage((storage) => {
      if (target.dataset.draft) storage.setItem(target.dataset.draft, target.value);
    });
  });
}
