// Draws the ground of each listed hit, and of each pin that stands outside a cluster.

import { groundOf } from "./ground.js";

const MOST_DRAWN = 250;
const SETTLING_MS = 60;

export class Footprints {
  #map;
  #pins;
  #listed;
  #standing = new Set();
  #asked = new Set();
  #grounds = new Map();
  #timer;

  constructor(map, pins) {
    [this.#map, this.#pins] = [map, pins];
    const listed = [...document.querySelectorAll("[data-hit]")].map((row) => row.dataset.hit);
    this.#listed = listed.filter((id) => pins.has(id));
    map.on("layeradd layerremove", ({ type, layer }) => {
      const { id } = layer.options;
      if (pins.get(id) !== layer) return;
      type === "layeradd" ? this.#standing.add(id) : this.#standing.delete(id);
      this.#updateSoon();
    });
    this.#updateSoon();
  }

  stress(id) {
    const mark = (layer) => (layer.eachLayer ? layer.eachLayer(mark) : layer.getElement()?.classList.add("pointed"));
    if (this.#grounds.has(id)) mark(this.#grounds.get(id));
  }

  get #wanted() {
    return new Set([...this.#listed, ...this.#standing].slice(0, MOST_DRAWN));
  }

  #updateSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#update(), SETTLING_MS);
  }

  async #update() {
    const missing = [...this.#wanted].filter((id) => !this.#asked.has(id));
    if (missing.length) await this.#load(missing);
    const wanted = this.#wanted;
    for (const [id, ground] of this.#grounds) wanted.has(id) ? ground.addTo(this.#map) : ground.remove();
  }

  async #load(ids) {
    for (const id of ids) this.#asked.add(id);
    const query = new URLSearchParams(ids.map((id) => ["id", id]));
    const response = await fetch(`/api/footprints?${query}`).catch(() => null);
    if (!response?.ok) return ids.forEach((id) => this.#asked.delete(id));
    for (const { id, geometry, properties } of (await response.json()).features) {
      this.#grounds.set(id, groundOf(this.#map, geometry, [...properties.location, properties.precision_km]));
      const pin = this.#pins.get(id);
      pin.options.name = properties.title;
      pin.getElement()?.setAttribute("aria-label", properties.title);
    }
  }
}
