// Drawing a box or a polygon on the map, to search in it.

import { AREA } from "./ground.js";

function searchIn(name, value) {
  const parameters = new URLSearchParams(location.search);
  for (const old of ["bbox", "area", "near", "radius", "offset"]) parameters.delete(old);
  parameters.set(name, value);
  location.search = parameters;
}

function searchInBox(bounds) {
  const [west, east] = [bounds.getWest(), bounds.getEast()];
  const shift = 360 * Math.round(west / 360);
  const sides = east - west >= 360 ? [-180, 180] : [west - shift, east - shift];
  const box = [sides[0], bounds.getSouth(), sides[1], bounds.getNorth()];
  searchIn("bbox", box.map((degrees) => +degrees.toFixed(5)).join(","));
}

export function offerDrawing(map, status) {
  const element = map.getContainer();
  const buttons = document.querySelectorAll("[data-draw]");
  const sketch = L.polygon([], AREA);
  const HINTS = {
    box: gettext("Drag across the map. Escape cancels."),
    polygon: gettext("Click each corner, then the first one again. Escape cancels."),
  };
  let tool = null;
  let corners = [];

  function choose(next) {
    [tool, corners] = [next, []];
    sketch.setLatLngs([]).addTo(map.closePopup());
    for (const button of buttons) button.ariaPressed = button.dataset.draw === tool;
    element.classList.toggle("drawing", Boolean(tool));
    for (const handler of [map.dragging, map.doubleClickZoom]) tool ? handler.disable() : handler.enable();
    status.textContent = HINTS[tool] ?? status.dataset.count ?? "";
  }
  const near = (a, b) => map.latLngToLayerPoint(a).distanceTo(map.latLngToLayerPoint(b)) < 10;

  for (const button of buttons) {
    button.addEventListener("click", () => choose(tool === button.dataset.draw ? null : button.dataset.draw));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !tool) return;
    event.preventDefault();
    choose(null);
  });
  document.getElementById("search-view").addEventListener("click", () => searchInBox(map.getBounds()));

  element.addEventListener("pointerdown", (event) => {
    if (!tool || event.target.closest(".leaflet-control")) return;
    const place = map.mouseEventToLatLng(event);
    if (corners.length > 2 && (near(place, corners[0]) || near(place, corners.at(-1)))) {
      const shift = 360 * Math.round(corners[0].lng / 360);
      const ring = [...corners, corners[0]].map((c) => `${(c.lng - shift).toFixed(5)} ${c.lat.toFixed(5)}`);
      searchIn("area", `POLYGON((${ring.join(",")}))`);
    }
    corners = tool === "box" ? [place] : [...corners, place];
  });
  element.addEventListener("pointermove", (event) => {
    if (!corners.length) return;
    const [first, last] = [corners[0], map.mouseEventToLatLng(event)];
    const box = [first, [first.lat, last.lng], last, [last.lat, first.lng]];
    sketch.setLatLngs(tool === "box" ? box : [...corners, last]);
  });
  document.addEventListener("pointerup", (event) => {
    if (tool !== "box" || !corners.length) return;
    const last = map.mouseEventToLatLng(event);
    near(last, corners[0]) ? choose("box") : searchInBox(L.latLngBounds(corners[0], last));
  });
}
