// How a document's ground is drawn: its footprint, and the circle within which its site lies.

export const AREA = { color: "#17607a", weight: 2, dashArray: "6 4", fillOpacity: 0.06, className: "area", interactive: false };
const FOOTPRINT = { color: "#a8481f", weight: 1.5, fillOpacity: 0.06, className: "footprint", interactive: false };
const REACH = { ...FOOTPRINT, dashArray: "1 5", fillOpacity: 0.03, className: "reach" };
const CLOSEST = 15;
let canvas;

// A list of samples has thousands of positions, which are too many for SVG.
function dotOf(map, place, style) {
  if (!canvas) {
    map.createPane("dots").style.pointerEvents = "none";
    canvas = L.canvas({ pane: "dots" });
  }
  return L.circleMarker(place, { ...style, radius: 3, weight: 1, fillOpacity: 0.6, renderer: canvas });
}

export function shapeOf(map, geometry, style) {
  return L.geoJSON(geometry, { ...style, pointToLayer: (_, place) => dotOf(map, place, style) });
}

// The site is its longitude, its latitude and its precision in km.
export function groundOf(map, geometry, site) {
  const ground = L.featureGroup([shapeOf(map, geometry, FOOTPRINT)]);
  const [lon, lat, km] = site || [];
  // An area shows by itself how far it reaches.
  if (km && !geometry.type.endsWith("Polygon")) ground.addLayer(L.circle([lat, lon], { ...REACH, radius: 1000 * km }));
  return ground;
}

export function fit(map, bounds, closest = CLOSEST) {
  map.invalidateSize({ animate: false });
  // The buttons on the left must hide no pin.
  const margins = { paddingTopLeft: [58, 20], paddingBottomRight: [20, 24] };
  if (bounds.isValid()) map.fitBounds(bounds, { ...margins, maxZoom: closest, animate: false });
}
