// A document's pages, one under the other, at one zoom. It sends "turned" when another is in view.

import { clamp, make } from "./boxes.js";
import { Leaf } from "./leaf.js";

const REACH = 50; // pages on each side that have a place, since a browser limits an element's height
const LOADING_MS = 120;
const LEAST_ZOOM = 0.15;
const MAP_PIXELS = 20e6;
const [TINY, LEGIBLE] = [5, 16]; // heights of a word on the screen

export class Viewer extends EventTarget {
  leaves = new Map();
  turns = new Map();
  zoom = 1;
  query = location.search; // decides what is marked on a page
  #column = make("div", { className: "leaves" });
  #loading = new WeakMap();
  #timer;
  #placedAt;

  constructor(stage) {
    super();
    const { first, outlines } = JSON.parse(stage.querySelector("script").textContent);
    const { address, iiif, count } = stage.dataset;
    Object.assign(this, { stage, address, iiif, count: Number(count), number: first.number });
    this.outlines = Map.groupBy(outlines, ([page]) => page);
    this.shape = first.pixels ? (first.turn % 180 ? first.pixels.toReversed() : first.pixels).join(" / ") : "1 / 1";
    stage.replaceChildren(this.#column);
    this.#placeAround(this.number);
    this.#fill(this.leaf, first);
    const [wide, high] = first.pixels ? this.leaf.size : [0, 0];
    this.isMap = this.count === 1 && wide * high > MAP_PIXELS && high < 1.5 * wide;
    if (this.isMap) this.fit();
    this.goTo(this.number);
    stage.addEventListener("scroll", () => this.#scrolled());
    this.#followResizing();
  }

  get leaf() {
    return this.leaves.get(this.number);
  }

  goTo(number) {
    number = clamp(number, 1, this.count);
    this.#placeAround(number);
    const { top } = this.leaves.get(number).element.getBoundingClientRect();
    this.#scrollBy(0, top - this.#view.top - 8);
    this.#turnTo(number);
    return this.loaded(this.leaf);
  }

  // Brings an element of a page into view, and enlarges it if it is too small to read.
  reveal(element) {
    const { width, height } = element.getBoundingClientRect();
    const thickness = Math.min(width, height);
    this.#turnTo(Number(element.closest(".leaf").dataset.number));
    if (thickness > 0 && thickness < TINY) this.zoomTo((this.zoom * LEGIBLE) / thickness);
    const [own, view] = [element.getBoundingClientRect(), this.#view];
    const isInView = (start, end) => own[start] >= view[start] && own[end] <= view[end];
    const offCentre = (start, length) => own[start] - view[start] - Math.max(view[length] - own[length], 16) / 2;
    this.#scrollBy(isInView("left", "right") ? 0 : offCentre("left", "width"), isInView("top", "bottom") ? 0 : offCentre("top", "height"));
  }

  // Marks one box of this class, on any page.
  async point(className, number, box) {
    const leaf = await (number === this.number ? this.loaded(this.leaf) : this.goTo(number));
    this.stage.querySelector(`.${className}`)?.remove();
    if (leaf.page?.pixels) this.reveal(leaf.mark(className, box));
  }

  zoomTo(zoom, grip = this.grip()) {
    const ownPixels = this.leaf.page?.pixels ? this.leaf.size[0] / this.stage.clientWidth : 1;
    this.#setZoom(clamp(zoom, Math.min(LEAST_ZOOM, this.zoom), Math.max(8, 2 * ownPixels, this.zoom)));
    this.#hold(grip);
  }

  // The whole page, or its width if it is whole already.
  fit() {
    const { height } = this.leaf.element.getBoundingClientRect();
    const whole = Math.min(1, (this.zoom * (this.stage.clientHeight - 16)) / height);
    this.#setZoom(Math.abs(this.zoom / whole - 1) < 0.01 ? 1 : whole);
    this.goTo(this.number);
  }

  turn() {
    if (!this.leaf.page?.pixels) return;
    this.leaf.turnTo(this.leaf.turn + 90);
    this.turns.set(this.number, this.leaf.turn);
    this.leaf.scaleText();
    this.goTo(this.number);
  }

  // A spot of a page and where it is on the screen, so that it can be kept there.
  grip(x = this.#view.x + this.#view.width / 2, y = this.#view.y + this.#view.height / 2) {
    const leaves = [...this.#column.children];
    const element = leaves.find((one) => one.getBoundingClientRect().bottom >= y) ?? leaves.at(-1);
    return gripOn(element, x, y);
  }

  async loaded(leaf) {
    if (!leaf.isFilled && !this.#loading.has(leaf)) {
      this.#loading.set(leaf, this.#load(leaf).finally(() => this.#loading.delete(leaf)));
    }
    await this.#loading.get(leaf);
    return leaf;
  }

  // Marks what another query finds.
  async lookFor(query) {
    this.query = query;
    const filled = [...this.leaves.values()].filter((leaf) => leaf.isFilled);
    await Promise.all(filled.map(async (leaf) => {
      const page = await this.#fetch(leaf.number);
      if (page && leaf.isFilled) leaf.markMatches(page);
    }));
  }

  async #fetch(number) {
    const query = this.query;
    const response = await fetch(`${this.address}/pages/${number}.json${query}`).catch(() => null);
    const page = response?.ok ? await response.json().catch(() => null) : null;
    return query === this.query ? page : this.#fetch(number);
  }

  async #load(leaf) {
    const page = await this.#fetch(leaf.number);
    if (!page) return leaf.fail(gettext("This page could not be loaded. Reload, or sign in again."));
    this.#keepingPlace(() => this.#fill(leaf, page));
  }

  #fill(leaf, page) {
    leaf.fill(page, (this.outlines.get(leaf.number) ?? []).map(([, box]) => box));
    leaf.scaleText();
  }

  get #view() {
    const { left, top } = this.stage.getBoundingClientRect();
    const { clientLeft, clientTop, clientWidth, clientHeight } = this.stage;
    return new DOMRect(left + clientLeft, top + clientTop, clientWidth, clientHeight);
  }

  #setZoom(zoom) {
    this.zoom = zoom;
    this.#column.style.setProperty("--zoom", zoom);
    for (const leaf of this.leaves.values()) leaf.scaleText();
  }

  #placeAround(number) {
    const [first, last] = [Math.max(1, number - REACH), Math.min(this.count, number + REACH)];
    for (const [own, leaf] of this.leaves) {
      if (own >= first && own <= last) continue;
      leaf.empty();
      leaf.element.remove();
      this.leaves.delete(own);
    }
    for (let own = first; own <= last; own++) {
      if (this.leaves.has(own)) continue;
      const leaf = new Leaf(own, this, this.shape);
      this.leaves.set(own, leaf);
      if (own === first) this.#column.prepend(leaf.element);
      else this.leaves.get(own - 1).element.after(leaf.element);
    }
  }

  #keepingPlace(change) {
    const { left, top } = this.leaf.element.getBoundingClientRect();
    const grip = gripOn(this.leaf.element, left, top);
    change();
    this.#hold(grip);
  }

  #hold({ element, across, down, x, y }) {
    const own = element.getBoundingClientRect();
    this.#scrollBy(own.left + across * own.width - x, own.top + down * own.height - y);
  }

  #scrollBy(x, y) {
    // Even a scroll by nothing would stop a finger's swing.
    if (Math.abs(x) >= 1 || Math.abs(y) >= 1) {
      this.stage.scrollBy(x, y);
      this.#placedAt = this.stage.scrollTop;
    }
    this.#drawSoon();
  }

  #turnTo(number) {
    if (number === this.number) return;
    this.number = number;
    this.dispatchEvent(new Event("turned"));
  }

  #scrolled() {
    this.#drawSoon();
    if (this.stage.scrollTop === this.#placedAt) return;
    this.#placedAt = undefined;
    const view = this.#view;
    const shown = ({ element }) => {
      const { top, bottom, height } = element.getBoundingClientRect();
      return (Math.min(bottom, view.bottom) - Math.max(top, view.top)) / Math.min(height, view.height);
    };
    const most = [...this.leaves.values()].reduce((best, one) => (shown(one) > shown(best) + 0.01 ? one : best), this.leaf);
    this.#turnTo(most.number);
  }

  #drawSoon() {
    this.#timer ??= setTimeout(() => this.#draw(), this.#timer === undefined ? 0 : LOADING_MS);
  }

  #draw() {
    const isAtAnEnd = [-1, 1].some((way) => !this.leaves.has(clamp(this.number + (way * REACH) / 2, 1, this.count)));
    if (isAtAnEnd) this.#keepingPlace(() => this.#placeAround(this.number));
    this.#timer = null;
    const view = this.#view;
    for (const leaf of this.leaves.values()) {
      const { top, bottom } = leaf.element.getBoundingClientRect();
      const screens = Math.max(top - view.bottom, view.top - bottom) / view.height;
      const isSelected = () => getSelection().containsNode(leaf.element, true);
      if (screens < 1 && !leaf.isFilled) this.loaded(leaf);
      else if (screens < 1) leaf.draw(view);
      else if (screens > 4 && leaf.isFilled && leaf !== this.leaf && !isSelected()) leaf.empty();
    }
  }

  // The pages grow with the stage, so the scroll position must follow.
  #followResizing() {
    let spot;
    const note = () => {
      const { x, y } = this.#view;
      spot = { width: this.stage.clientWidth, grip: gripOn(this.leaf.element, x, y) };
    };
    this.stage.addEventListener("scroll", () => spot?.width === this.stage.clientWidth && note());
    new ResizeObserver(() => {
      this.#setZoom(this.zoom);
      if (spot && spot.width !== this.stage.clientWidth) this.#hold({ ...spot.grip, x: this.#view.x, y: this.#view.y });
      this.#drawSoon();
      note();
    }).observe(this.stage);
  }
}

function gripOn(element, x, y) {
  const own = element.getBoundingClientRect();
  return { element, x, y, across: (x - own.left) / own.width, down: (y - own.top) / own.height };
}
