// A box is x0, y0, x1, y1 as fractions of a page.

export const boxOf = (text) => text.split(",").map(Number);

export function turned([x0, y0, x1, y1], clockwise) {
  const quarters = ((clockwise % 360) + 360) % 360 / 90;
  return quarters ? turned([1 - y1, x0, 1 - y0, x1], 90 * (quarters - 1)) : [x0, y0, x1, y1];
}

export function place(element, [x0, y0, x1, y1]) {
  const sides = { left: x0, top: y0, width: x1 - x0, height: y1 - y0 };
  for (const [side, share] of Object.entries(sides)) element.style[side] = `${100 * share}%`;
  return element;
}

export const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
