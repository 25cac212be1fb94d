import { borrow } from "./borrow";

const pause = 150; // milliseconds without a key, before a search is sent

/** Lets a form with data-live="ID" fill that element as it is typed in. */
export function searchWhileTyping(): void {
  const form = document.querySelector<HTMLFormElement>("form[data-live]");
  const id = form?.dataset.live ?? "";
  if (!form || !document.getElementById(id)) return;
  let latest = new AbortController();
  form.addEventListener("input", (event) => {
    if (!(event.target instanceof HTMLInputElement)) return;
    const address = `${form.action}?${new URLSearchParams({ [event.target.name]: event.target.value }).toString()}`;
    latest.abort();
    const { signal } = (latest = new AbortController());
    setTimeout(() => {
      borrow(address, id, signal).then(
        (fresh) => {
          document.getElementById(id)?.replaceChildren(...fresh.childNodes);
          history.replaceState(null, "", address);
        },
        () => undefined, // overtaken, or offline: the button still works
      );
    }, pause);
  });
}
