import { placed } from "../live/page";
import { refreshed } from "../live/refresh";
import { shrinkToFit } from "../text/shrink";

/** Keeps everything on a board as large as it can be with none of it cut. */
export function keepFitted(): void {
  // A refresh takes the sizes away, and then places every part: one fitting does for them all.
  let due = false;
  function fitSoon(): void {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      fit();
    });
  }
  document.addEventListener(refreshed, fitSoon);
  document.addEventListener(placed, fitSoon);
  document.fonts.addEventListener("loadingdone", fitSoon);
  addEventListener("resize", fitSoon);
  fit();
}

/** Each step takes the room that those before it have left. */
function fit(): void {
  shrinkToFit(".board-heading > h1, .board-subtitle, .board-foot > *");
  measureScoreboards();
  shrinkToFit(".slide");
  shrinkToFit(".scoreboard-head > h2, .scoreboard-setting, .scoreboard-names, .up-next li");
}

/** Gives each scoreboard its unit, since televisions have no container units. */
function measureScoreboards(): void {
  const boards = [...document.querySelectorAll<HTMLElement>(".scoreboard")];
  const sizes = boards.map((board) => ({ board, width: board.clientWidth, height: board.clientHeight }));
  for (const { board, width, height } of sizes) {
    const upright = width <= 0.9 * height;
    const span = upright ? Math.min(0.62 * height, 1.15 * width) : Math.min(height, 0.52 * width);
    board.toggleAttribute("data-upright", upright);
    board.style.setProperty("--u", `${String(span / 100)}px`);
  }
}
