// A borehole's page: shows a layer on the scan. Without a scan, each is a plain link.

import { boxOf } from "./boxes.js";
import { control } from "./controls.js";
import { Viewer } from "./viewer.js";

const stage = document.querySelector(".stage");
const viewer = stage && new Viewer(stage);
const links = new Map([...document.querySelectorAll("[data-show]")].map((link) => [link.dataset.show, link]));

function mark(name) {
  for (const one of document.querySelectorAll("[data-show], [data-band]")) {
    one.ariaCurrent = (one.dataset.show ?? one.dataset.band) === name ? "true" : null;
  }
}

const pointAt = ({ dataset }) => viewer.point("word-box", Number(dataset.sheet), boxOf(dataset.box));

function show(event, name) {
  const link = links.get(name);
  if (!link?.dataset.box || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  pointAt(link);
  mark(name);
  history.replaceState(null, "", link.href);
  if (matchMedia("(min-width: 1001px)").matches) link.closest("li, dd").scrollIntoView({ block: "nearest" });
}

for (const one of document.querySelectorAll("[data-show], [data-band]")) {
  one.addEventListener("click", (event) => show(event, one.dataset.show ?? one.dataset.band));
}
mark(new URLSearchParams(location.search).get("show"));

if (viewer) {
  control(viewer);
  viewer.addEventListener("turned", () => {
    for (const link of document.querySelectorAll(".sheets a")) {
      link.ariaCurrent = Number(link.dataset.page) === viewer.number ? "page" : null;
    }
  });
  const shown = document.querySelector("[data-box][aria-current]");
  if (shown) pointAt(shown);
}

const wording = document.querySelector(".text mark");
if (wording) wording.closest(".text").scrollTop = wording.offsetTop - 40;
