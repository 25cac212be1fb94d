import { withStorage } from "../page/storage";
import type { Row } from "./row";

/**
 * Keeps what is typed in the tab's own storage until it is saved or given up.
 * So it outlives a reload, a refusal, a session that has ended, or Wi-Fi that drops.
 * A draft holds the revision that it was typed against, and conflicts as usual.
 */
export function keepDrafts(form: HTMLFormElement, rows: Row[]): void {
  const key = (row: Row) => `${new URL(form.action).pathname}#${row.match}`;
  const answered = form.hasAttribute("data-answered") || document.querySelector(".confirmation") !== null;
  withStorage((storage) => {
    for (const row of rows) {
      const draft = storage.getItem(key(row));
      if (answered) storage.removeItem(key(row));
      else if (draft) row.draft = JSON.parse(draft) as string[];
    }
  });
  const keep = () => {
    withStorage((storage) => {
      for (const row of rows) {
        if (row.changed) storage.setItem(key(row), JSON.stringify(row.draft));
        else storage.removeItem(key(row));
      }
    });
  };
  if (answered) keep(); // the rows that have come back unsaved
  document.querySelector(".question a")?.addEventListener("click", () => {
    withStorage((storage) => {
      for (const row of rows) storage.removeItem(key(row));
    });
  });
  form.addEventListener("input", keep);
  form.addEventListener("submit", keep);
}
