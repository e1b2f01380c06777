// A button with which the map fills the window, together with the tools around it.

// What the map covers must not take the focus.
function othersThan(element) {
  if (element === document.body) return [];
  const siblings = [...element.parentElement.children].filter((one) => one !== element && !one.inert);
  return [...siblings, ...othersThan(element.parentElement)];
}

export function offerWholeWindow(map) {
  const element = map.getContainer();
  const frame = element.closest("[data-map-frame]") ?? element;
  const bar = L.DomUtil.create("div", "leaflet-bar");
  const button = Object.assign(L.DomUtil.create("button", "enlarge", bar), { type: "button" });
  let isLarge = false;
  let covered = [];
  let gainedZoom = 0;

  function label() {
    button.title = button.ariaLabel = isLarge ? gettext("Make the map small") : gettext("Fill the window with the map");
  }

  function toggle() {
    const [centre, zoom, before] = [map.getCenter(), map.getZoom(), map.getSize()];
    isLarge = !isLarge;
    frame.classList.toggle("fills-window", isLarge);
    // A popover lies above everything, whatever its ancestors are.
    frame.popover = isLarge ? "manual" : null;
    if (isLarge) {
      frame.showPopover();
      covered = othersThan(frame);
    }
    for (const one of covered) one.inert = isLarge;
    const after = map.invalidateSize({ animate: false }).getSize();
    if (isLarge) gainedZoom = Math.max(0, Math.floor(4 * Math.log2(Math.min(after.x / before.x, after.y / before.y))) / 4);
    map.setView(centre, zoom + (isLarge ? gainedZoom : -gainedZoom), { animate: false });
    label();
    button.focus();
  }

  label();
  L.DomEvent.disableClickPropagation(bar);
  button.addEventListener("click", toggle);
  // On the window, so that drawing has had its turn to use the key.
  window.addEventListener("keydown", (event) => event.key === "Escape" && isLarge && !event.defaultPrevented && toggle());
  Object.assign(L.control({ position: "topleft" }), { onAdd: () => bar }).addTo(map);
}
