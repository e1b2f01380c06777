// A document's page: the viewer, and all around it that follows the page in view.

import { partOfPage, remember } from "./address.js";
import { control } from "./controls.js";
import { find } from "./find.js";
import { enliven } from "./tables.js";
import { thumbnails } from "./thumbnails.js";
import { Viewer } from "./viewer.js";

const SETTLING_MS = 250;
const viewer = new Viewer(document.querySelector(".stage"));
const paging = document.querySelector(".paging");
const panel = () => document.getElementById("panel");

async function followWithPanel() {
  const isBeingFilledIn = document.activeElement.closest("#panel form");
  if (isBeingFilledIn || Number(panel().dataset.number) === viewer.number) return;
  const fresh = await partOfPage("panel");
  if (Number(fresh?.dataset.number) !== viewer.number) return;
  for (const { id } of panel().querySelectorAll("details[id][open]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  panel().replaceWith(fresh);
  enliven(fresh, viewer);
}

function showNumber() {
  const citation = document.getElementById("citation");
  if (citation) citation.search = `page=${viewer.number}`;
  if (viewer.count === 1) return;
  paging.elements.page.value = viewer.number;
  for (const [rel, number] of Object.entries({ prev: viewer.number - 1, next: viewer.number + 1 })) {
    const link = paging.querySelector(`[rel=${rel}]`);
    link.dataset.page = number;
    link.search = `page=${number}`;
    link.ariaDisabled = number < 1 || number > viewer.count;
  }
}

let settling;
viewer.addEventListener("turned", () => {
  showNumber();
  clearTimeout(settling);
  // Browsers limit how often the address may change.
  settling = setTimeout(() => {
    remember({ page: viewer.number });
    followWithPanel();
  }, SETTLING_MS);
});
paging.addEventListener("submit", (event) => {
  event.preventDefault();
  viewer.goTo(paging.elements.page.valueAsNumber);
});

control(viewer);
showNumber();
const strip = document.querySelector(".thumbnails");
if (strip) thumbnails(viewer, strip);
const figure = viewer.leaf.element.querySelector(".figure-box");
if (figure && new URLSearchParams(location.search).has("page")) viewer.reveal(figure);
find(viewer, document.querySelector(".find"));
enliven(panel(), viewer);
