// A borehole's page: shows a layer on the scan. One on another page is a plain link.

const links = new Map([...document.querySelectorAll("[data-show]")].map((link) => [link.dataset.show, link]));

function mark(name) {
  for (const one of document.querySelectorAll("[data-show], [data-band]")) {
    one.ariaCurrent = (one.dataset.show ?? one.dataset.band) === name ? "true" : null;
  }
}

function show(event, name) {
  const link = links.get(name);
  if (!link?.dataset.box || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const box = link.dataset.box.split(",").map(Number);
  const [x, y, right, bottom] = box;
  for (const [side, value] of Object.entries({ x, y, width: right - x, height: bottom - y })) {
    document.querySelector(".word-box").setAttribute(side, value);
  }
  document.querySelector(".stage").dispatchEvent(new CustomEvent("show", { detail: box }));
  mark(name);
  history.replaceState(null, "", link.href);
  if (matchMedia("(min-width: 1001px)").matches) link.closest("li, dd").scrollIntoView({ block: "nearest" });
}

for (const one of document.querySelectorAll("[data-show], [data-band]")) {
  one.addEventListener("click", (event) => show(event, one.dataset.show ?? one.dataset.band));
}
mark(new URLSearchParams(location.search).get("show"));

const wording = document.querySelector(".text mark");
if (wording) wording.closest(".text").scrollTop = wording.offsetTop - 40;
