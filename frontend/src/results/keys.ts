import { send } from "../page/send";
import type { Row } from "./row";

/**
 * The arrows move between the matches. Enter moves to the next that is empty,
 * and after the last it saves; with Ctrl, or on a phone, it saves at once.
 */
export function moveByKeys(form: HTMLFormElement, rows: Row[]): void {
  const onPhone = matchMedia("(pointer: coarse)").matches;
  rows.forEach((row, at) => {
    row.score.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
      event.preventDefault();
      if (event.key !== "Enter") {
        enter(rows[event.key === "ArrowDown" ? at + 1 : at - 1]);
        return;
      }
      const next = rows.slice(at + 1).find((other) => other.empty);
      if (next && !onPhone && !event.ctrlKey && !event.metaKey) enter(next);
      else if (rows.some((other) => other.changed)) send(form);
    });
  });
}

function enter(row: Row | undefined): void {
  row?.score.focus();
  row?.score.select();
  row?.score.scrollIntoView({ block: "nearest" });
}
