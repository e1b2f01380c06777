// A table beside its scan: a click or the arrow keys choose a cell, and the scan shows it.

import { boxOf } from "./boxes.js";

const PICTURE_WIDTH = 2000;
const MARGIN = 0.02;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const placeOf = (cell) => cell.dataset.place.split("-").map(Number);

export function enliven(panel, viewer) {
  for (const card of panel.querySelectorAll(".tables .card")) enlivenTable(card, viewer, Number(panel.dataset.number));
}

// The scan of a table, with a little of what is around it.
async function pictureOf(card, viewer, page) {
  const box = boxOf(card.dataset.box).map((side, index) => (index < 2 ? Math.max(side - MARGIN, 0) : Math.min(side + MARGIN, 1)));
  const scan = new Image();
  scan.src = `${viewer.address}/pages/${page}.jpg?width=${PICTURE_WIDTH}&box=${box}`;
  return { scan, box, isLoaded: await scan.decode().then(() => true, () => false) };
}

// Upright and enlarged, right under the table: on a phone the scan itself is out of sight.
async function enlarge(canvas, picture, cell, turn) {
  canvas.hidden = false;
  const { scan, box, isLoaded } = await picture;
  if (!isLoaded) return;
  const [x0, y0, x1, y1] = cell.map((side, index) => (side - box[index % 2]) / (box[2 + (index % 2)] - box[index % 2]));
  const { naturalWidth, naturalHeight } = scan;
  const size = [(x1 - x0) * naturalWidth, (y1 - y0) * naturalHeight];
  const [across, down] = turn % 180 ? size.toReversed() : size;
  const scale = Math.min((0.9 * canvas.width) / across, (0.7 * canvas.height) / down, 4);
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate((-turn * Math.PI) / 180);
  pen.scale(scale, scale);
  pen.drawImage(scan, (-(x0 + x1) / 2) * naturalWidth, (-(y0 + y1) / 2) * naturalHeight);
  Object.assign(pen, { strokeStyle: "#a8481f", lineWidth: 4 / scale });
  pen.strokeRect(-size[0] / 2, -size[1] / 2, ...size);
}

function enlivenTable(card, viewer, page) {
  const canvas = card.querySelector("canvas");
  let picture;
  const frame = card.querySelector(".grid");
  const cells = [...card.querySelectorAll("[data-place]")];
  const form = card.querySelector(".cell-form");
  const covering = new Map();
  for (const cell of cells) {
    const [row, column] = placeOf(cell);
    for (let r = row; r < row + cell.rowSpan; r++) {
      for (let c = column; c < column + cell.colSpan; c++) covering.set(`${r}-${c}`, cell);
    }
  }

  // The table is one stop for the Tab key, at the cell that was chosen last.
  const marksIn = (row) => new Set([...row.querySelectorAll("mark")].map((mark) => mark.textContent.toLowerCase())).size;
  const bestRow = [...card.querySelectorAll("tr:has(td mark)")].sort((a, b) => marksIn(b) - marksIn(a))[0];
  let chosen = bestRow?.querySelector(":has(> mark)") ?? cells[0];
  chosen.tabIndex = 0;
  frame.removeAttribute("tabindex");
  frame.querySelector("table").setAttribute("role", "grid");
  frame.style.scrollPaddingTop = `${frame.querySelector("thead")?.offsetHeight ?? 0}px`;
  if (bestRow) frame.scrollTop = bestRow.offsetTop - frame.clientHeight / 2;

  const choose = (cell) => {
    if (cell !== chosen) chosen.removeAttribute("tabindex");
    document.querySelector(".grid [aria-selected]")?.removeAttribute("aria-selected");
    chosen = cell;
    cell.tabIndex = 0;
    cell.setAttribute("aria-selected", "true");
    if (form) {
      [form.elements.row.value, form.elements.column.value] = placeOf(cell).map((n) => n + 1);
      form.elements.text.value = cell.textContent;
    }
    if (canvas && cell.dataset.box) {
      const box = boxOf(cell.dataset.box);
      viewer.point("cell-box", page, box);
      enlarge(canvas, (picture ??= pictureOf(card, viewer, page)), box, Number(card.dataset.turn));
    }
  };
  const goTo = (cell) => {
    if (!cell) return;
    choose(cell);
    cell.focus();
  };
  const edit = () => {
    form?.elements.text.focus();
    form?.elements.text.select();
  };

  frame.addEventListener("click", (event) => goTo(event.target.closest("[data-place]")));
  frame.addEventListener("dblclick", edit);
  frame.addEventListener("focusin", (event) => event.target === chosen && choose(chosen));
  frame.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    const [row, column] = placeOf(chosen);
    if (event.key in STEPS) {
      const [down, right] = STEPS[event.key];
      const next = [row + (down > 0 ? chosen.rowSpan : down), column + (right > 0 ? chosen.colSpan : right)];
      goTo(covering.get(next.join("-")));
    } else if (event.key === "Home" || event.key === "End") {
      const among = event.ctrlKey ? cells : [...chosen.parentElement.cells];
      goTo(among.at(event.key === "Home" ? 0 : -1));
    } else if (event.key === "Enter" || event.key === "F2") edit();
    else return;
    event.preventDefault();
  });
  form?.addEventListener("keydown", (event) => event.key === "Escape" && goTo(chosen));
  form?.addEventListener("change", (event) => {
    const cell = covering.get(`${form.elements.row.value - 1}-${form.elements.column.value - 1}`);
    if (cell && event.target.type === "number") choose(cell);
  });

  const nextUnsure = card.querySelector("[data-next-unsure]");
  nextUnsure?.removeAttribute("hidden");
  nextUnsure?.addEventListener("click", () => {
    const start = cells.indexOf(chosen) + chosen.hasAttribute("aria-selected");
    goTo([...cells.slice(start), ...cells].find((cell) => cell.matches(".unsure")));
  });

  // After a correction, the address names its cell.
  if (location.hash.startsWith(`#${card.id}-`)) goTo(covering.get(location.hash.slice(card.id.length + 2)));
}
