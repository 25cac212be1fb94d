// Saves the organiser the button that asks for a new preview.
import { send } from "./page/send";

/** A control with data-send sends its form as soon as it changes. */
document.addEventListener("change", ({ target }) => {
  if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && "send" in target.dataset) {
    if (target.form) send(target.form);
  }
});

/**
 * While a form with data-live is filled in, each element with data-part follows
 * it. They are inert until they have caught up, so that nobody publishes a draw
 * that the options no longer describe.
 */
function follow(form: HTMLFormElement): void {
  const parts = () => [...document.querySelectorAll<HTMLElement>("[data-part]")];
  let latest = new AbortController();
  form.querySelector("button")?.setAttribute("hidden", "");
  form.addEventListener("input", () => {
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    for (const part of parts()) part.setAttribute("inert", "");
    const address = new URL(form.action);
    for (const [name, value] of new FormData(form)) {
      if (typeof value === "string" && value !== "") address.searchParams.append(name, value);
    }
    fetch(address, { signal })
      .then(async (answer) => {
        const page = new DOMParser().parseFromString(await answer.text(), "text/html");
        for (const part of parts()) {
          const fresh = page.getElementById(part.id);
          if (!fresh) throw new Error("another page has answered");
          part.replaceWith(fresh);
        }
        history.replaceState(null, "", address);
      })
      .catch(() => {
        if (!signal.aborted) form.submit();
      });
  });
}

for (const form of document.querySelectorAll<HTMLFormElement>("form[data-live]")) follow(form);
