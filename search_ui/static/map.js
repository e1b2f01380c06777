// Creates the page's map, of one document's ground or of all matches. Its parts are in map/.

(async () => {
  const element = document.getElementById("map");
  if (!element) return;
  const { tiles, attribution, maxZoom } = JSON.parse(element.dataset.map);
  // At whole zoom levels alone, an area might fill less than half of the map.
  const zooming = { maxZoom: 19, zoomSnap: 0.25, wheelPxPerZoomLevel: 40, zoomControl: false };
  const map = L.map(element, { ...zooming, worldCopyJump: true }).setView([25, 10], 1);
  const credit = Object.assign(document.createElement("span"), { textContent: attribution }).innerHTML;
  map.attributionControl.setPrefix(false);
  const base = L.tileLayer(tiles, { attribution: credit, maxNativeZoom: maxZoom, maxZoom: 22 });
  // Tiles overlap a little, or seams would show between whole zoom levels.
  base.on("tileloadstart", ({ tile }) => Object.assign(tile.style, { width: "257px", height: "257px" })).addTo(map);
  L.control.zoom({ zoomInTitle: gettext("Zoom in"), zoomOutTitle: gettext("Zoom out") }).addTo(map);
  L.control.scale({ imperial: false }).addTo(map);
  new ResizeObserver(() => map.invalidateSize({ animate: false })).observe(element);

  // Other scripts add layers of their own, whether they run before or after this one.
  element.leafletMap = map;
  document.dispatchEvent(new CustomEvent("map-ready", { detail: map }));

  const { footprint, site } = element.dataset;
  import("./map/window.js").then(({ offerWholeWindow }) => offerWholeWindow(map));
  if (footprint) {
    const { fit, groundOf } = await import("./map/ground.js");
    fit(map, groundOf(map, JSON.parse(footprint), site && JSON.parse(site)).addTo(map).getBounds());
  } else {
    const status = document.getElementById("map-status");
    const [drawing, matches] = await Promise.all([import("./map/drawing.js"), import("./map/matches.js")]);
    drawing.offerDrawing(map, status);
    matches.showMatches(map, status);
  }
})();
