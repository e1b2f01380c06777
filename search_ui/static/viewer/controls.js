// Works the viewer by mouse, fingers, keys and buttons.

import { selectWords, wordAt } from "./text_layer.js";

const STEP = 1.5;
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit", r: "turn", f: "full", n: "next", N: "previous" };

export function control(viewer) {
  const frame = viewer.stage.closest(".viewer");
  const tools = {
    in: () => viewer.zoomTo(viewer.zoom * STEP),
    out: () => viewer.zoomTo(viewer.zoom / STEP),
    fit: () => viewer.fit(),
    turn: () => viewer.turn(),
    full: fullScreen(frame),
  };
  frame.querySelector(".tools").hidden = false;
  for (const [name, use] of Object.entries(tools)) {
    frame.querySelector(`[data-tool=${name}]`)?.addEventListener("click", use);
  }
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-page]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    viewer.goTo(Number(link.dataset.page));
    frame.scrollIntoView({ block: "nearest" });
  });
  byKeys(viewer, frame);
  byMouse(viewer);
  byFingers(viewer);
}

// An iPhone has no full screen for pages, so the viewer also fills the window by its class.
function fullScreen(frame) {
  const fill = (isFull) => {
    frame.classList.toggle("is-full", isFull);
    frame.querySelector("[data-tool=full]").ariaPressed = isFull;
    if (isFull) frame.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement === frame) document.exitFullscreen();
  };
  frame.addEventListener("fullscreenchange", () => document.fullscreenElement || fill(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && fill(false));
  return () => fill(!frame.classList.contains("is-full"));
}

function byKeys(viewer, frame) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.target.closest("input, select, textarea, .grid, .preview, .leaflet-container");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const pans = event.target === viewer.stage && viewer.zoom > 1;
    const tool = frame.querySelector(`[data-tool=${KEYS[event.key]}]`);
    if (way && !event.shiftKey && !pans) viewer.goTo(viewer.number + way);
    else if (tool) tool.click();
    else return;
    event.preventDefault();
  });
}

function byMouse(viewer) {
  const { stage } = viewer;
  stage.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && !(viewer.isMap && event.deltaY)) return;
    event.preventDefault();
    // A pinch on a touchpad comes in small steps, and a wheel's notch in one large one.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    const change = Math.sign(pixels) * Math.min(Math.abs(pixels) / 100, 0.3);
    viewer.zoomTo(viewer.zoom * Math.exp(-change), viewer.grip(event.clientX, event.clientY));
  }, { passive: false });

  stage.addEventListener("mousedown", (down) => {
    if (down.button || down.target === stage || down.target.closest(".is-text")) return;
    down.preventDefault();
    stage.focus({ preventScroll: true });
    getSelection().removeAllRanges();
    const word = legibleWordAt(down);
    if (down.detail === 2 && word) selectWords(word, word);
    else if (down.detail === 2) viewer.zoomTo(viewer.zoom * 2, viewer.grip(down.clientX, down.clientY));
    let last = down;
    const move = (event) => {
      if (!word) stage.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
      else if (wordAt(event)) selectWords(word, wordAt(event));
      last = event;
    };
    stage.classList.toggle("is-dragged", !word);
    addEventListener("mousemove", move);
    addEventListener("mouseup", () => {
      removeEventListener("mousemove", move);
      stage.classList.remove("is-dragged");
    }, { once: true });
  });
}

// On a map that is far away, a drag should move it, wherever it starts.
function legibleWordAt(event) {
  const word = wordAt(event);
  const { width = 0, height = 0 } = word?.getBoundingClientRect() ?? {};
  return Math.min(width, height) >= 4 ? word : null;
}

function byFingers(viewer) {
  const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  const middle = ([a, b]) => [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
  let pinch;
  viewer.stage.addEventListener("touchstart", ({ touches }) => {
    pinch = touches.length === 2 && { perPixel: viewer.zoom / spread(touches), grip: viewer.grip(...middle(touches)) };
  }, { passive: true });
  viewer.stage.addEventListener("touchmove", (event) => {
    if (!pinch || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [x, y] = middle(event.touches);
    viewer.zoomTo(pinch.perPixel * spread(event.touches), { ...pinch.grip, x, y });
  }, { passive: false });
}
