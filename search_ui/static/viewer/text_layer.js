// A page's words, unseen over their place on the scan, so that they can be selected and copied.

import { make } from "./boxes.js";

const SIZE = 20;
const ruler = make("canvas").getContext("2d");
ruler.font = `${SIZE}px sans-serif`;

// It is as large as the scan in pixels, and is scaled as a whole, so that a zoom lays nothing out.
export function textLayer(lines, [width, height]) {
  const layer = make("div", { className: "text-layer", ariaHidden: "true" });
  Object.assign(layer.style, { width: `${width}px`, height: `${height}px`, fontSize: `${SIZE}px` });
  for (const { words, turn } of lines) {
    words.forEach(([text, [x0, y0, x1, y1]], index) => {
      const sides = [(x1 - x0) * width, (y1 - y0) * height];
      const [along, high] = turn % 180 ? sides.toReversed() : sides;
      const [x, y] = [turn === 90 || turn === 180 ? x1 : x0, turn >= 180 ? y1 : y0];
      const word = make("span", { textContent: text + (index < words.length - 1 ? " " : "\n") });
      const stretch = along / (ruler.measureText(text).width || 1);
      word.style.transform = `translate(${x * width}px, ${y * height}px) rotate(${turn}deg) scale(${stretch}, ${high / SIZE})`;
      layer.append(word);
    });
  }
  return layer;
}

export const wordAt = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest(".text-layer span");

// Left to itself, a browser selects half the page as soon as the mouse is between two lines.
export function selectWords(from, to) {
  const isBackwards = from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING;
  const [first, last] = isBackwards ? [to.firstChild, from.firstChild] : [from.firstChild, to.firstChild];
  getSelection().setBaseAndExtent(first, 0, last, last.length - 1);
}

document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (event.defaultPrevented || selection.isCollapsed || !selection.anchorNode.parentElement?.closest(".text-layer")) return;
  event.clipboardData.setData("text/plain", selection.getRangeAt(0).toString());
  event.preventDefault();
});
