// One page in the viewer. It keeps its place all the time, and its picture only while it is near.

import { make, place, turned } from "./boxes.js";
import { textLayer } from "./text_layer.js";
import { Tiles } from "./tiles.js";

const PICTURE_WIDTHS = [1400, 2100];
const PICTURE_PIXELS = 8e6;
const BLUR = 1.2; // how far the whole picture is stretched before tiles take over

export class Leaf {
  element = make("div", { className: "leaf", role: "group" });
  page = null;
  turn = 0;
  #sheet;
  #picture;
  #tiles;

  constructor(number, viewer, shape) {
    Object.assign(this, { number, viewer });
    this.element.dataset.number = number;
    this.element.ariaLabel = gettext("Page %(page)s", { page: String(number) });
    this.element.style.aspectRatio = shape;
  }

  // Width and height as it is shown.
  get size() {
    return this.turn % 180 ? this.page.pixels.toReversed() : this.page.pixels;
  }

  get isFilled() {
    return Boolean(this.page);
  }

  fill(page, outlines) {
    this.page = page;
    this.element.classList.toggle("is-text", !page.pixels);
    if (!page.pixels) {
      this.element.style.aspectRatio = "auto";
      this.element.replaceChildren(make("pre"));
    } else {
      this.#sheet = make("div", { className: "sheet" });
      this.#tiles = new Tiles(`${this.viewer.iiif}/${this.number}`);
      this.#sheet.append(this.#tiles.element, ...outlines.map((box) => boxElement("figure-box", box)));
      this.#sheet.append(textLayer(page.lines, page.pixels));
      this.element.replaceChildren(this.#sheet);
      this.turnTo(this.viewer.turns.get(this.number) ?? page.turn);
    }
    this.element.style.height = "";
    this.markMatches(page);
  }

  empty() {
    if (!this.page) return;
    if (!this.page.pixels) this.element.style.height = `${this.element.offsetHeight}px`;
    this.#tiles?.clear();
    this.element.replaceChildren();
    this.page = this.#sheet = this.#picture = this.#tiles = null;
  }

  fail(words) {
    this.element.querySelector(".problem")?.remove();
    this.element.append(make("p", { className: "problem", textContent: words }));
  }

  turnTo(degrees) {
    this.turn = degrees % 360;
    this.element.dataset.turn = this.turn;
    this.element.style.aspectRatio = this.size.join(" / ");
  }

  // Each match becomes a list of elements in `matches`.
  markMatches({ matches, pieces }) {
    if (pieces) {
      const runs = pieces.map(([text, isMarked]) => (isMarked ? make("mark", { textContent: text }) : text));
      const text = make("pre");
      for (const run of runs) text.append(run);
      this.element.replaceChildren(text);
      this.matches = [...text.children].map((mark) => [mark]);
    } else {
      this.matches?.flat().forEach((box) => box.remove());
      this.matches = matches.map((boxes) => boxes.map((box) => this.mark("word-box", box)));
    }
  }

  mark(className, box) {
    return this.#sheet.appendChild(boxElement(className, box));
  }

  // Fetches what is needed to show the part of it that lies in `view`, a rectangle on the screen.
  draw(view) {
    if (!this.#sheet) return;
    const own = this.element.getBoundingClientRect();
    const across = (this.turn % 180 ? own.height : own.width) * devicePixelRatio;
    this.#picture ??= this.#wholePicture(across);
    const isInView = own.bottom > view.top && own.top < view.bottom;
    if (!isInView || across <= BLUR * this.#picture.dataset.width) return this.#tiles.clear();
    const [x, y] = [(side) => (side - own.left) / own.width, (side) => (side - own.top) / own.height];
    this.#tiles.show(turned([x(view.left), y(view.top), x(view.right), y(view.bottom)], -this.turn), across);
  }

  scaleText() {
    const layer = this.#sheet?.querySelector(".text-layer");
    if (layer) layer.style.scale = this.element.getBoundingClientRect().width / this.size[0];
  }

  #wholePicture(across) {
    const [wide, high] = this.page.pixels;
    const enough = PICTURE_WIDTHS.find((one) => across <= BLUR * one) ?? PICTURE_WIDTHS[0];
    const width = Math.min(enough, Math.ceil(Math.sqrt((PICTURE_PIXELS * wide) / high)));
    const picture = make("img", { alt: "", draggable: false, fetchPriority: "high" });
    picture.dataset.width = width;
    picture.onload = () => picture.classList.add("is-loaded");
    picture.onerror = () => this.fail(gettext("This page cannot be shown. Its file may be damaged, or no longer in the folder."));
    picture.src = `${this.viewer.address}/pages/${this.number}.jpg?width=${width}`;
    this.#sheet.prepend(picture);
    return picture;
  }
}

const boxElement = (className, box) => place(make("div", { className }), box);
