// Lays georeferenced sheets over the map, each with its opacity and a way to take it off.

import { chosenSheets, keepSheets, USUAL_OPACITY } from "./sheet_address.js";

const ASKED_AT_ONCE = 200;
const CLOSEST = 22;
const list = document.getElementById("laid-sheets");
const element = document.getElementById("map");
const map = element.leafletMap ?? (await new Promise((resolve) => document.addEventListener("map-ready", ({ detail }) => resolve(detail))));
const usualMaxZoom = map.getMaxZoom();
const known = new Map();
const laid = new Map();
const keyOf = (sheet) => `${sheet.document}:${sheet.page}`;
const boundsOf = ({ bounds: [west, south, east, north] }) => L.latLngBounds([south, west], [north, east]);

async function learn(ids) {
  const missing = [...new Set(ids)].filter((id) => !known.has(id));
  while (missing.length) {
    const batch = missing.splice(0, ASKED_AT_ONCE);
    const response = await fetch(`${list.dataset.address}?${new URLSearchParams(batch.map((id) => ["id", id]))}`).catch(() => null);
    if (!response?.ok) return;
    const { sheets } = await response.json();
    for (const id of batch) known.set(id, sheets.filter((sheet) => sheet.document === id));
  }
}

// Tiles have 512 pixels, which a fine screen shows at half their size.
function layerOf(sheet) {
  const zoomOffset = L.Browser.retina ? 0 : -1;
  return L.tileLayer(sheet.tiles, {
    pane: "sheets",
    bounds: boundsOf(sheet).pad(0.01),
    tileSize: L.Browser.retina ? 256 : 512,
    zoomOffset,
    minNativeZoom: -zoomOffset,
    maxNativeZoom: sheet.max_zoom - zoomOffset,
    maxZoom: CLOSEST,
    updateWhenZooming: false,
  });
}

function show(sheet) {
  map.closePopup().fitBounds(boundsOf(sheet), { padding: [8, 8], animate: false });
  element.scrollIntoView({ block: "nearest" });
}

function lay(sheet, opacity) {
  const row = document.getElementById("laid-sheet").content.firstElementChild.cloneNode(true);
  const [name, slider, problem] = [".name", "input", ".field-problem"].map((part) => row.querySelector(part));
  const { title, page } = sheet;
  name.textContent = sheet.page_count > 1 ? gettext("p. %(page)s: %(title)s", { page, title }) : title;
  slider.ariaLabel = gettext("Opacity of %(title)s", { title: name.textContent });
  slider.value = opacity;
  const layer = layerOf(sheet).setOpacity(slider.value / 100);
  layer.on({ loading: () => (problem.hidden = true), tileerror: () => (problem.hidden = false) }).addTo(map);
  name.addEventListener("click", () => show(sheet));
  slider.addEventListener("input", () => layer.setOpacity(slider.value / 100));
  slider.addEventListener("change", remember);
  row.querySelector(".take-off").addEventListener("click", () => {
    takeOff(sheet);
    (list.querySelector(".take-off") ?? element).focus({ preventScroll: true });
  });
  laid.set(keyOf(sheet), { sheet, layer, row, slider });
  list.prepend(row);
  refresh();
}

function takeOff(sheet) {
  const { layer, row } = laid.get(keyOf(sheet));
  layer.remove();
  row.remove();
  laid.delete(keyOf(sheet));
  refresh();
  remember();
}

function remember() {
  keepSheets([...laid.values()].map(({ sheet, slider }) => ({ id: sheet.document, page: sheet.page, opacity: slider.value })));
}

function refresh() {
  list.hidden = !laid.size;
  element.classList.toggle("has-sheets", laid.size > 0);
  // A site plan holds more detail than the map would zoom to.
  map.setMaxZoom(Math.min(CLOSEST, Math.max(usualMaxZoom, ...[...laid.values()].map(({ sheet }) => sheet.max_zoom + 1))));
  for (const button of document.querySelectorAll("[data-sheet-offer] button")) {
    button.textContent = laid.has(button.value) ? gettext("Take off the map") : gettext("Lay over the map");
  }
}

function offer(place, sheets) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  const pages = Object.assign(document.createElement("select"), { ariaLabel: gettext("Page with a map") });
  const wanted = Number(new URLSearchParams(location.search).get("page"));
  for (const { page } of sheets) pages.add(new Option(gettext("Page %(page)s", { page }), page, false, page === wanted));
  const chosen = () => sheets[pages.selectedIndex];
  button.value = keyOf(chosen());
  pages.addEventListener("change", () => {
    button.value = keyOf(chosen());
    refresh();
  });
  button.addEventListener("click", () => {
    if (laid.has(button.value)) return takeOff(chosen());
    lay(chosen(), USUAL_OPACITY);
    show(chosen());
    remember();
  });
  place.replaceChildren(...(sheets.length > 1 ? [pages] : []), button);
}

async function offerAll(furtherIds = []) {
  const places = [...document.querySelectorAll("[data-sheet-offer]:empty")];
  await learn([...furtherIds, ...places.map((place) => place.dataset.sheetOffer)]);
  for (const place of places) {
    const sheets = known.get(place.dataset.sheetOffer);
    if (sheets?.length) offer(place, sheets);
  }
  refresh();
}

// Above the base map, and below footprints and pins.
map.createPane("sheets").style.zIndex = 350;
map.on("popupopen", async ({ popup }) => {
  await offerAll();
  // The popup has grown by its button, and may no longer fit. Drawing it anew takes the focus.
  if (!popup.isOpen() || !popup.getElement().querySelector("[data-sheet-offer] button")) return;
  const focused = document.activeElement;
  popup.update();
  focused.focus({ preventScroll: true });
});
const chosen = chosenSheets();
await offerAll(chosen.map(({ id }) => id));
for (const { id, page, opacity } of chosen) {
  const sheet = known.get(id)?.find((one) => one.page === page);
  if (sheet && !laid.has(keyOf(sheet))) lay(sheet, opacity);
}
