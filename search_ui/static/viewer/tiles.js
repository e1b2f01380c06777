// The part of a page that is in view, in tiles of the IIIF Image API.

import { clamp, make, place } from "./boxes.js";

export class Tiles {
  element = make("div", { className: "tile-layer" });
  #tiles = new Map();
  #wanted = new Set();
  #information;
  #view;

  constructor(address) {
    this.address = address;
  }

  // `across` is how many of the screen's pixels the whole page spans.
  async show(box, across) {
    this.#view = [box, across];
    this.#information ??= fetch(`${this.address}/info.json`)
      .then((response) => response.json())
      .catch(() => (this.#information = null));
    const information = await this.#information;
    if (information?.tiles && this.#view) this.#cover(information, ...this.#view);
  }

  clear() {
    this.#view = null;
    this.#wanted.clear();
    this.#dropUnwanted();
  }

  #cover({ width, height, tiles: [{ width: size, scaleFactors }] }, [x0, y0, x1, y1], across) {
    const factor = scaleFactors.findLast((one) => width / one >= 0.85 * across) ?? 1;
    const step = size * factor;
    const first = (share, length) => Math.floor((clamp(share, 0, 1) * length) / step) * step;
    this.#wanted.clear();
    for (let y = first(y0, height); y < Math.min(y1, 1) * height; y += step) {
      for (let x = first(x0, width); x < Math.min(x1, 1) * width; x += step) {
        const [w, h] = [Math.min(step, width - x), Math.min(step, height - y)];
        const name = `${x},${y},${w},${h}/${Math.ceil(w / factor)},${Math.ceil(h / factor)}`;
        this.#wanted.add(name);
        if (!this.#tiles.has(name)) this.#add(name, factor, [x / width, y / height, (x + w) / width, (y + h) / height]);
      }
    }
    this.#dropUnwanted();
  }

  #add(name, factor, box) {
    const tile = make("img", { alt: "", draggable: false, src: `${this.address}/${name}/0/default.jpg` });
    tile.style.zIndex = 20 - Math.log2(factor);
    tile.onload = () => this.#dropUnwanted();
    tile.onerror = () => this.#drop(name);
    this.#tiles.set(name, tile);
    this.element.append(place(tile, box));
  }

  // Tiles of another size stay until the wanted ones have come.
  #dropUnwanted() {
    const isCovered = [...this.#wanted].every((name) => this.#tiles.get(name)?.complete ?? true);
    for (const [name, tile] of this.#tiles) {
      if (!this.#wanted.has(name) && (isCovered || !tile.complete)) this.#drop(name);
    }
  }

  #drop(name) {
    const tile = this.#tiles.get(name);
    this.#tiles.delete(name);
    tile?.removeAttribute("src"); // ends its request
    tile?.remove();
  }
}
