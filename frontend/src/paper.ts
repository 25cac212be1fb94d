import { shrinkToFit } from "./text/shrink";


// The sheets have the same size on the screen as on paper, so what fits here fits there.
function fit(): void {
  shrinkToFit(".sheet .shrinks, .sheet .scroller");
}
fit();
document.fonts.addEventListener("loadingdone", fit);
addEventListener("beforeprint", fit);
