const step = 0.95;
const leastScale = 0.25;

/**
 * Lowers the --scale of each box from 1 until nothing spills out of it. The style sheet
 * bounds the box, and multiplies its font's size by that scale. All boxes take each step
 * together, since every measuring after a change lays the page out again.
 */
export function shrinkToFit(selector: string): void {
  let boxes = [...document.querySelectorAll<HTMLElement>(selector)];
  for (let scale = 1; scale > leastScale && boxes.length > 0; scale *= step) {
    for (const box of boxes) box.style.setProperty("--scale", String(scale));
    boxes = boxes.filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  }
}
