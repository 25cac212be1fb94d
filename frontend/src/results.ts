// Makes the form of a round's results quicker. It knows no rules: the server
// says how each result is understood.
import { keepDrafts } from "./results/drafts";
import { moveByKeys } from "./results/keys";
import { Row } from "./results/row";

const form = document.querySelector<HTMLFormElement>("form[data-reading]");
if (form) {
  const rows = [...form.querySelectorAll<HTMLElement>("[data-match]")].map((item) => new Row(item, form.dataset.reading ?? ""));
  for (const hint of form.querySelectorAll<HTMLElement>("[data-with-script]")) hint.hidden = false;
  keepDrafts(form, rows);
  moveByKeys(form, rows);
  countUnsaved(form, rows);
  // The bar with the button would cover the answers to a conflict.
  form.querySelector("[aria-invalid][autofocus] ~ fieldset")?.parentElement?.scrollIntoView({ block: "center" });
}

/** Says how many rows are not saved, and asks before they are left behind. */
function countUnsaved(form: HTMLFormElement, rows: Row[]): void {
  const status = form.querySelector<HTMLElement>(".unsaved");
  const count = () => rows.filter((row) => row.changed).length;
  const show = () => {
    if (status) status.textContent = count() > 0 ? `${status.dataset.says ?? ""} ${String(count())}` : "";
  };
  show();
  form.addEventListener("input", show);

  let sent = false;
  form.addEventListener("submit", () => (sent = true));
  addEventListener("beforeunload", (event) => {
    // Either answer to a question is about these very rows.
    if (count() > 0 && !sent && !document.querySelector(".question")) event.preventDefault();
  });
}
