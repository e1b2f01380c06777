// The strip of small pages beside the scan. It holds those around the page in view.

import { clamp, make } from "./boxes.js";

const COUNT = 120;

export function thumbnails(viewer, strip) {
  const thumbnail = (number) => {
    const link = make("a", { href: `?page=${number}`, tabIndex: -1 });
    const src = `${viewer.address}/pages/${number}.jpg?width=160&upright=1`;
    link.dataset.page = number;
    link.append(make("img", { loading: "lazy", fetchPriority: "low", src, alt: gettext("Page"), width: 80, height: 110 }), ` ${number}`);
    return link;
  };
  const linkTo = (number) => strip.querySelector(`[data-page="${clamp(number, 1, viewer.count)}"]`);

  function follow() {
    if (!linkTo(viewer.number - 10) || !linkTo(viewer.number + 10)) {
      const length = Math.min(COUNT, viewer.count);
      const first = clamp(viewer.number - COUNT / 2, 1, viewer.count - length + 1);
      strip.replaceChildren(...Array.from({ length }, (_, index) => thumbnail(first + index)));
    }
    const found = new Set(JSON.parse(document.getElementById("matches").dataset.pages));
    for (const link of strip.children) {
      const isCurrent = Number(link.dataset.page) === viewer.number;
      link.classList.toggle("found", found.has(Number(link.dataset.page)));
      // The strip is one stop for the Tab key.
      Object.assign(link, { ariaCurrent: isCurrent ? "page" : null, tabIndex: isCurrent ? 0 : -1 });
    }
    const { offsetTop, offsetHeight } = linkTo(viewer.number);
    strip.scrollTop = clamp(strip.scrollTop, offsetTop + 1.5 * offsetHeight - strip.clientHeight, offsetTop - offsetHeight / 2);
  }

  viewer.addEventListener("turned", follow);
  viewer.addEventListener("marked", follow);
  follow();
}
