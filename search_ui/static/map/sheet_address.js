// The sheets on the map stand in the address, each as `sheet=DOCUMENT:PAGE:OPACITY`.

export const USUAL_OPACITY = 80;

export function chosenSheets() {
  return new URLSearchParams(location.search).getAll("sheet").map((text) => {
    const [id, page, opacity] = text.split(":");
    return { id, page: Number(page ?? 1), opacity: /^\d+$/.test(opacity) ? Number(opacity) : USUAL_OPACITY };
  });
}

function withSheets(address, values) {
  const url = new URL(address, location);
  url.searchParams.delete("sheet");
  for (const value of values) url.searchParams.append("sheet", value);
  return url.pathname + url.search + url.hash;
}

// The page's own links and forms were written for the address that it came with.
export function keepSheets(sheets) {
  const values = sheets.map(({ id, page, opacity }) => `${id}:${page}:${opacity}`);
  const leadsHere = (address) => new URL(address, location).pathname === location.pathname;
  history.replaceState(history.state, "", withSheets(location.href, values));
  for (const link of document.querySelectorAll('a[href^="/"]:not(.top a), a[href^="?"]')) {
    if (leadsHere(link.href)) link.href = withSheets(link.href, values);
  }
  for (const input of document.querySelectorAll('input[name="next"]')) {
    if (leadsHere(input.value)) input.value = withSheets(input.value, values);
  }
  for (const form of document.querySelectorAll('form:not([method="post"])')) {
    if (!leadsHere(form.getAttribute("action") ?? "")) continue;
    for (const old of form.querySelectorAll('[name="sheet"]')) old.remove();
    form.append(...values.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name: "sheet", value })));
  }
}
