// Shows the button that opens the browser's print dialog, and fits long names into their boxes.
import { shrinkToFit } from "./text/shrink";

for (const button of document.querySelectorAll<HTMLElement>("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    print();
  });
}

// The sheets have the same size on the screen as on paper, so what fits here fits there.
function fit(): void {
  shrinkToFit(".sheet .shrinks, .sheet .scroller");
}
fit();
document.fonts.addEventListener("loadingdone", fit);
addEventListener("beforeprint", fit);
