// Lists the texts within some elements that cannot be read whole. This is one expression: see names_test.go.
async (selector, smallest) => {
  await document.fonts.ready;
  await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
  const slack = 1; // pixel
  const pen = document.createElement("canvas").getContext("2d");

  function rectsOf(node, start, end) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 0);
  }

  // The boxes of a word's ink, one for each line. Thai marks reach beyond the box of the font.
  function inkOf(node, word, style) {
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const measured = pen.measureText(word[0]);
    return rectsOf(node, word.index, word.index + word[0].length).map(({ left, right, top }) => {
      const baseline = top + measured.fontBoundingBoxAscent;
      return { left, right, top: baseline - measured.actualBoundingBoxAscent, bottom: baseline + measured.actualBoundingBoxDescent };
    });
  }

  const beyond = (ink, box) => Math.max(box.left - ink.left, ink.right - box.right, box.top - ink.top, ink.bottom - box.bottom) > slack;
  const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > slack;

  // A text must stay within whatever clips, and within what is drawn as a frame.
  function frames(element, root) {
    const isFrame = element === root || element.matches("td, th, .slip, .band > div, .ladder-third") || getComputedStyle(element).overflow !== "visible";
    return [...(isFrame ? [element] : []), ...(element === root ? [] : frames(element.parentElement, root))];
  }

  const faults = [];
  for (const root of document.querySelectorAll(selector)) {
    const seen = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const parent = node.parentElement;
      if (!node.data.trim() || !parent.checkVisibility() || parent.closest(".visually-hidden")) continue;
      const style = getComputedStyle(parent);
      const boxes = frames(parent, root).map((frame) => frame.getBoundingClientRect());
      const isName = parent.closest(".name, .scoreboard-names, .score-side, .band") !== null;
      if (isName && parseFloat(style.fontSize) < smallest) faults.push(`only ${style.fontSize}: ${node.data}`);
      for (const word of node.data.matchAll(/\S+/g)) {
        const inks = inkOf(node, word, style);
        if (inks.some((ink) => boxes.some((box) => beyond(ink, box)))) faults.push(`cut: ${node.data}`);
        if (isName && new Set(inks.map((ink) => ink.top)).size > 1 && word[0].length <= 24 && !word[0].includes("-")) faults.push(`broken: ${word[0]}`);
        const under = seen.find((other) => other.node !== node && inks.some((ink) => overlap(ink, other.ink)));
        if (under) faults.push(`overlaps: ${node.data} and ${under.node.data}`);
        seen.push(...inks.map((ink) => ({ node, ink })));
      }
    }
  }
  return [...new Set(faults)];
}
