// The page viewer: opens at the hit, zooms, and turns pages with the arrow keys.

for (const current of document.querySelectorAll(":is(.thumbnails, .matches) [aria-current]")) {
  const list = current.closest(".thumbnails, .matches");
  list.scrollTo(current.offsetLeft - list.clientWidth / 2, current.offsetTop - 12);
}

document.addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (direction && event.target === document.body && !event.altKey && !event.metaKey) {
    document.querySelector(`.toolbar [rel=${direction}]`)?.click();
  }
});

// Without a scan, the marks are in the text.
document.querySelector(".text[open] mark")?.scrollIntoView({ block: "center" });

const stage = document.querySelector(".stage");
if (stage) {
  const sheet = stage.querySelector(".sheet");
  const image = sheet.querySelector("img");
  const centre = (x, y) =>
    stage.scrollTo(
      x * sheet.clientWidth - stage.clientWidth / 2,
      y * sheet.clientHeight - stage.clientHeight / 2,
    );
  const hit = sheet.querySelector(".word-box") ?? sheet.querySelector(".figure-box");
  if (hit) centre(hit.x.baseVal.value, hit.y.baseVal.value + Math.min(hit.height.baseVal.value, 0.4) / 2);

  // A table or a borehole log asks for this when a cell or a layer is chosen.
  stage.addEventListener("show", ({ detail: [x0, y0, x1, y1] }) => centre((x0 + x1) / 2, (y0 + y1) / 2));

  let zoom = 1;
  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const x = (stage.scrollLeft + stage.clientWidth / 2) / Math.max(sheet.clientWidth, stage.clientWidth);
      const y = (stage.scrollTop + stage.clientHeight / 2) / sheet.clientHeight;
      zoom = Math.min(Math.max(zoom * button.dataset.zoom, 0.29), 12);
      sheet.style.width = `${100 * zoom}%`;
      centre(x, y);
      const address = new URL(image.src);
      const needed = Math.ceil((sheet.clientWidth * devicePixelRatio) / 1400) * 1400;
      if (needed > Number(address.searchParams.get("width"))) {
        address.searchParams.set("width", needed);
        image.src = address;
      }
    });
  }
}
