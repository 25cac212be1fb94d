import { refresh } from "../live/refresh";

/** Goes from slide to slide, by fetching the page under the next one's address. */
export function rotate(): void {
  const slide = () => document.querySelector<HTMLElement>(".slide");
  if (!slide()) return;
  const seconds = Number(slide()?.dataset.seconds);
  const tall = matchMedia("(orientation: portrait) and (min-height: 1000px)");

  function turnTo(number: string | undefined): void {
    const address = new URL(location.href);
    if (number) address.searchParams.set("slide", number);
    if (tall.matches) address.searchParams.set("tall", "1");
    else address.searchParams.delete("tall");
    history.replaceState(null, "", address);
    refresh().catch(() => undefined); // the stream says that the page is out of touch
  }

  setInterval(() => {
    if (!document.hidden) turnTo(slide()?.dataset.next);
  }, seconds * 1000);
  if (tall.matches !== new URL(location.href).searchParams.has("tall")) turnTo(undefined);
}
