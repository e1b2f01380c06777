// A pin for every match, which leads to its page.

import { Footprints } from "./footprints.js";
import { AREA, fit, shapeOf } from "./ground.js";

const SURVEYED_KM = 1;
const UNKNOWN_KM = 10;
const FARTHEST_KM = 300;
const CLOSEST_TO_HOLES = 17;

// Leaflet takes strings as HTML, and titles come from files.
function textNode(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...properties });
}

// A match whose site lies outside the searched area has its pin where its footprint reaches in.
function pinOf([id, lon, lat, name], km, inArea, noun) {
  const look = inArea ? "reaching" : km === null || km > SURVEYED_KM ? "rough" : "";
  const icon = L.divIcon({ className: `pin ${look}`, iconSize: [16, 16] });
  const pin = L.marker(inArea?.toReversed() ?? [lat, lon], { icon, id, km, name: name ?? noun });
  return pin.on("add", () => (pin.getElement().ariaLabel = pin.options.name));
}

function boundsOf(pins) {
  const bounds = L.latLngBounds([]);
  for (const pin of pins) {
    const { km = 0 } = pin.options;
    bounds.extend(pin.getLatLng().toBounds(2000 * Math.min(km ?? UNKNOWN_KM, FARTHEST_KM)));
  }
  return bounds;
}

async function cardOf({ id, name }, { field, search }) {
  if (field) return textNode("a", name, { href: `/documents/${id.replace(":", `/${field}/`)}` });
  const query = new URL(search, location).search;
  const response = await fetch(`/hits/${id}${query}`).catch(() => null);
  if (!response?.ok || response.redirected) return textNode("a", name, { href: `/documents/${id}${query}` });
  return new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".pin-card");
}

function offerCards(map, clusters) {
  let latest;
  clusters.on("click keypress", async ({ layer, originalEvent: { key } }) => {
    if (key && key !== "Enter" && key !== " ") return;
    latest = layer;
    const card = await cardOf(layer.options, map.getContainer().dataset);
    if (latest !== layer) return;
    const { x, y } = map.getSize();
    const room = { maxWidth: Math.min(320, x - 110), maxHeight: y - 70, autoPanPaddingTopLeft: [50, 5] };
    const popup = L.popup(room).setLatLng(layer.getLatLng()).setContent(card).openOn(map);
    popup.getElement().querySelector(".leaflet-popup-close-button").ariaLabel = gettext("Close");
    popup.getElement().querySelector(".leaflet-popup-content a").focus({ preventScroll: true });
  });
}

// Pointing at a hit or at its pin brings out both, and its footprint.
function linkToList(clusters, pins, footprints) {
  const rows = new Map([...document.querySelectorAll("[data-hit]")].map((row) => [row.dataset.hit, row]));
  function point(id) {
    for (const one of document.querySelectorAll(".pointed")) one.classList.remove("pointed");
    rows.get(id)?.classList.add("pointed");
    if (pins.has(id)) clusters.getVisibleParent(pins.get(id))?.getElement().classList.add("pointed");
    footprints?.stress(id);
  }
  for (const [id, row] of rows) {
    for (const type of ["mouseenter", "focusin"]) row.addEventListener(type, () => point(id));
    for (const type of ["mouseleave", "focusout"]) row.addEventListener(type, () => point(null));
  }
  clusters.on("mouseout", () => point(null));
  clusters.on("mouseover", ({ layer }) => {
    point(layer.options.id);
    if (!layer.getTooltip()) layer.bindTooltip(() => textNode("span", layer.options.name)).openTooltip();
  });
}

export async function showMatches(map, status) {
  const element = map.getContainer();
  const { field, areas, points: address } = element.dataset;
  const searched = shapeOf(map, JSON.parse(areas), AREA).addTo(map).getBounds();
  fit(map, searched, map.getMaxZoom());

  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return void (status.textContent = gettext("The map cannot be loaded just now."));
  const { points, precision_km: precisions, in_area: inArea } = await response.json();
  const noun = field ? gettext("Unnamed borehole") : gettext("Document");
  const pins = new Map(points.map((one, index) => [one[0], pinOf(one, precisions?.[index], inArea?.[one[0]], noun)]));
  if (!searched.isValid() && !element.classList.contains("drawing")) {
    fit(map, boundsOf(pins.values()), field ? CLOSEST_TO_HOLES : undefined);
  }

  const clusters = L.markerClusterGroup({
    maxClusterRadius: 45,
    showCoverageOnHover: false,
    chunkedLoading: true,
    iconCreateFunction: (group) =>
      L.divIcon({ className: "cluster", html: `${group.getChildCount()}`, iconSize: [34, 34] }),
  }).addTo(map);
  linkToList(clusters, pins, field ? null : new Footprints(map, pins));
  offerCards(map, clusters);
  clusters.addLayers([...pins.values()]);
  status.dataset.count = gettext("%(count)s of the matches on the map.", { count: points.length });
  status.textContent ||= status.dataset.count;
}
