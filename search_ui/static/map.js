// The map: all matches with their footprints, and drawing an area to search in.

const element = document.getElementById("map");
const FOOTPRINT = { color: "#a8481f", weight: 1.5, fillOpacity: 0.08, interactive: false };
const AREA = { color: "#17607a", weight: 2, dashArray: "6 4", fillOpacity: 0.06, interactive: false };
const REACH = { color: "#a8481f", weight: 1, dashArray: "2 4", fillOpacity: 0.04, interactive: false };
const SURVEYED_KM = 1;

// Leaflet takes strings as HTML, and titles come from files.
function textNode(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...properties });
}

function shapeLayer(geometry, style) {
  const dot = (_, place) => L.circleMarker(place, { ...style, radius: 4, fillOpacity: 0.7 });
  return L.geoJSON(geometry, { style, pointToLayer: dot, interactive: false });
}

function reachOf(lon, lat, km) {
  return L.circle([lat, lon], { ...REACH, radius: 1000 * km });
}

// A rough site is hollow, and has its circle for as long as it stands outside a cluster.
function pinOf(map, [id, lon, lat, name], noun, km) {
  const isRough = km === null || km > SURVEYED_KM;
  const icon = L.divIcon({ className: isRough ? "pin rough" : "pin", iconSize: [16, 16] });
  const pin = L.marker([lat, lon], { icon, id, name, title: name ?? noun });
  if (!isRough || !km) return pin;
  let circle;
  return pin.on({ add: () => (circle ??= reachOf(lon, lat, km)).addTo(map), remove: () => circle?.remove() });
}

function createMap() {
  const { tiles, attribution, maxZoom } = JSON.parse(element.dataset.map);
  // The holes of one site stand metres apart, so their map zooms in beyond its tiles.
  const closest = element.dataset.field ? 19 : maxZoom;
  const map = L.map(element, { maxZoom: closest, worldCopyJump: true }).setView([25, 10], 1);
  map.attributionControl.setPrefix(false);
  const credit = textNode("span", attribution).innerHTML;
  L.tileLayer(tiles, { attribution: credit, maxNativeZoom: maxZoom, maxZoom: closest }).addTo(map);
  // Other scripts add layers of their own, whether they run before or after this one.
  element.leafletMap = map;
  document.dispatchEvent(new CustomEvent("map-ready", { detail: map }));
  return map;
}

function fit(map, layer) {
  const [bounds, maxZoom] = [layer.getBounds(), element.dataset.field ? 17 : 9];
  if (bounds.isValid()) map.fitBounds(bounds, { padding: [24, 24], maxZoom, animate: false });
}

const features = new Map();
function featureOf(id) {
  if (!features.has(id)) {
    features.set(id, fetch(`/api/documents/${id}/footprint`).then((response) => response.json()));
  }
  return features.get(id);
}

async function showMatches(map, status) {
  const areas = shapeLayer(JSON.parse(element.dataset.areas), AREA).addTo(map);
  fit(map, areas);
  const outline = L.layerGroup().addTo(map);
  const trace = async (id) => {
    const feature = await featureOf(id);
    outline.clearLayers();
    if (feature.geometry) outline.addLayer(shapeLayer(feature, FOOTPRINT));
    const { title = "Removed", sureness } = feature.properties ?? {};
    return sureness ? `${title} (${sureness})` : title;
  };
  for (const hit of document.querySelectorAll("[data-hit]")) {
    for (const type of ["mouseenter", "focusin"]) hit.addEventListener(type, () => trace(hit.dataset.hit));
  }

  const response = await fetch(element.dataset.points);
  if (!response.ok) return void (status.textContent = "The map cannot be loaded just now.");
  const { points, precision_km: precisions } = await response.json();
  const clusters = L.markerClusterGroup({
    maxClusterRadius: 45,
    showCoverageOnHover: false,
    iconCreateFunction: (group) =>
      L.divIcon({ className: "cluster", html: `${group.getChildCount()}`, iconSize: [34, 34] }),
  });
  const { field } = element.dataset;
  const noun = field ? "Unnamed borehole" : "Document";
  const pins = points.map((point, index) => pinOf(map, point, noun, precisions?.[index]));
  clusters.addLayers(pins).addTo(map);
  const nameOf = ({ id, name }) => (field ? (name ?? noun) : trace(id));
  clusters.on("mouseover", async ({ layer }) => {
    layer.getElement().removeAttribute("title");
    layer.bindTooltip(textNode("span", await nameOf(layer.options))).openTooltip();
  });
  clusters.on("click keypress", async ({ layer }) => {
    const query = new URLSearchParams(location.search).get("q") ?? "";
    const { id } = layer.options;
    const path = field ? id.replace(":", `/${field}/`) : `${id}?${new URLSearchParams({ q: query })}`;
    const link = textNode("a", await nameOf(layer.options), { href: `/documents/${path}` });
    L.popup().setLatLng(layer.getLatLng()).setContent(link).openOn(map);
    link.focus();
  });
  if (!areas.getLayers().length && !element.classList.contains("drawing")) fit(map, clusters);
  status.textContent ||= `${points.length.toLocaleString("en")} of the matches on the map.`;
}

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

function offerDrawing(map, status) {
  const buttons = document.querySelectorAll("[data-draw]");
  const sketch = L.polygon([], AREA).addTo(map);
  const HINTS = {
    box: "Drag across the map. Escape cancels.",
    polygon: "Click each corner, then the first one again. Escape cancels.",
  };
  let tool = null;
  let corners = [];

  function choose(next) {
    [tool, corners] = [next, []];
    sketch.setLatLngs([]);
    for (const button of buttons) button.ariaPressed = button.dataset.draw === tool;
    element.classList.toggle("drawing", Boolean(tool));
    for (const handler of [map.dragging, map.doubleClickZoom]) tool ? handler.disable() : handler.enable();
    status.textContent = HINTS[tool] ?? "";
  }
  const near = (a, b) => map.latLngToLayerPoint(a).distanceTo(map.latLngToLayerPoint(b)) < 10;

  for (const button of buttons) {
    button.addEventListener("click", () => choose(tool === button.dataset.draw ? null : button.dataset.draw));
  }
  document.addEventListener("keydown", (event) => event.key === "Escape" && tool && choose(null));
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

if (element?.dataset.footprint) {
  const map = createMap();
  const footprint = JSON.parse(element.dataset.footprint);
  const shown = L.featureGroup([shapeLayer(footprint, FOOTPRINT)]).addTo(map);
  // An area shows by itself how far it reaches.
  if (element.dataset.site && !footprint.type.endsWith("Polygon")) {
    shown.addLayer(reachOf(...JSON.parse(element.dataset.site)));
  }
  fit(map, shown);
} else if (element) {
  const [map, status] = [createMap(), document.getElementById("map-status")];
  offerDrawing(map, status);
  showMatches(map, status);
}
