// Finds words in the document, and steps from match to match across its pages.

import { partOfPage, remember } from "./address.js";

export function find(viewer, form) {
  const [box, counter] = [form.elements.q, form.querySelector("output")];
  let asked = box.value;
  let at = null; // the page and the place on it of the present match
  let work = Promise.resolve();
  // Keys may come faster than pages do.
  const inTurn = (job) => (work = work.then(job, job));
  const pages = () => JSON.parse(document.getElementById("matches").dataset.pages);

  function tell() {
    const numbers = pages();
    form.querySelector(".steps").hidden = !numbers.length;
    if (!at) counter.textContent = asked && !numbers.length ? gettext("No match") : "";
    else if (!at.count) counter.textContent = gettext("Somewhere on p. %(page)s", { page: String(at.number) });
    else counter.textContent = gettext("%(match)s of %(count)s on p. %(page)s", { match: at.index + 1, count: at.count, page: String(at.number) });
  }

  async function show(number, index) {
    const leaf = await (number === viewer.number ? viewer.loaded(viewer.leaf) : viewer.goTo(number));
    const matches = leaf.isFilled ? leaf.matches : [];
    at = { number, index: index < 0 ? matches.length - 1 : index, count: matches.length };
    for (const old of viewer.stage.querySelectorAll(".is-current")) old.classList.remove("is-current");
    for (const element of matches[at.index] ?? []) element.classList.add("is-current");
    if (matches[at.index]) viewer.reveal(matches[at.index][0]);
    tell();
  }

  // After someone has scrolled away, the next match is the one nearest to where they are.
  function step(way) {
    const [numbers, here] = [pages(), viewer.number];
    if (!numbers.length) return tell();
    const isHere = at?.number === here;
    if (isHere && at.index + way >= 0 && at.index + way < at.count) return show(here, at.index + way);
    const ahead = way > 0 ? numbers : numbers.toReversed();
    const next = ahead.find((number) => way * (number - here) >= (isHere ? 1 : 0)) ?? ahead[0];
    return show(next, way > 0 ? 0 : -1);
  }

  async function lookFor(words) {
    remember({ q: words, at: null });
    const [found] = await Promise.all([partOfPage("matches"), viewer.lookFor(location.search)]);
    if (!found) return location.reload();
    document.getElementById("matches").replaceWith(found);
    viewer.dispatchEvent(new Event("marked"));
    [asked, at] = [words, null];
    return step(1);
  }

  const go = (way) => inTurn(() => (box.value === asked && pages().length ? step(way) : lookFor(box.value)));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    go(event.shiftKey ? -1 : 1);
  });
  box.addEventListener("input", () => box.value || go(1));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(1);
  });
  form.querySelector("[data-tool=next]").addEventListener("click", () => go(1));
  form.querySelector("[data-tool=previous]").addEventListener("click", () => go(-1));
  document.addEventListener("click", (event) => {
    if (event.defaultPrevented && event.target.closest("#matches [data-page]")) inTurn(() => show(viewer.number, 0));
  });

  tell();
  if (pages().includes(viewer.number)) inTurn(() => show(viewer.number, 0));
}
