import { isEdited, morph } from "./morph";

/** The event that the document gets when the page has been fetched again. */
export const refreshed = "drawhall:refreshed";

const patience = 20_000; // milliseconds

/** Fetches the page again and brings it up to date. It rejects if the server cannot say how it stands. */
export async function refresh(): Promise<void> {
  const address = location.href;
  const abort = new AbortController();
  setTimeout(() => {
    abort.abort();
  }, patience);
  const answer = await fetch(address, { headers: { "Drawhall-Refresh": "1" }, signal: abort.signal });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  // A page that is gone gives way to the one that says so, and may come back.
  if (answer.redirected || !(answer.ok || answer.status === 404)) throw new Error(answer.statusText);
  if (address !== location.href) return; // whoever changed it fetches that

  const release = (page: Document) => page.getElementById("live")?.dataset.release;
  if (release(fresh) && release(fresh) !== loadedRelease && ![...document.forms].some(isEdited)) {
    location.reload();
    return;
  }
  const focused = document.activeElement;
  document.title = fresh.title;
  morph(document.body, fresh.body);
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  document.dispatchEvent(new Event(refreshed));
}

/** The release of the scripts and styles that are running. */
export const loadedRelease = document.getElementById("live")?.dataset.release;
