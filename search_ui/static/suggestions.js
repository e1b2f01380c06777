// Suggestions below the search box, as a combobox. The box works without them.

const KINDS = { word: "", title: gettext("Document"), author: gettext("Author"), site: gettext("Site") };
const PAUSE_MS = 120;

function offerSuggestions(input) {
  const list = Object.assign(document.createElement("ul"), { id: "suggestions", role: "listbox", hidden: true });
  const status = Object.assign(document.createElement("span"), { className: "unseen", role: "status" });
  list.ariaLabel = gettext("Suggestions");
  input.form.append(list, status);
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  let entries = [];
  let active = -1;
  let timer, pending;

  function activate(index) {
    active = index;
    for (const [place, option] of [...list.children].entries()) option.ariaSelected = place === index;
    if (index < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  function show(found) {
    entries = found;
    list.replaceChildren(...found.map(optionOf));
    list.hidden = !found.length;
    input.ariaExpanded = !list.hidden;
    status.textContent = found.length ? ngettext("%(num)s suggestion", "%(num)s suggestions", found.length) : "";
    activate(-1);
  }

  function optionOf(entry, index) {
    const option = Object.assign(document.createElement("li"), { id: `suggestion-${index}`, role: "option" });
    option.append(Object.assign(document.createElement("span"), { textContent: entry.text }));
    option.append(Object.assign(document.createElement("small"), { textContent: KINDS[entry.kind] }));
    option.addEventListener("click", () => choose(entry));
    return option;
  }

  // An answer that is still on its way must not open the list again.
  function cancel() {
    clearTimeout(timer);
    pending?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  async function load() {
    const { signal } = (pending = new AbortController());
    try {
      const response = await fetch(`${input.dataset.suggest}?${new URLSearchParams({ q: input.value })}`, { signal });
      show(response.ok ? (await response.json()).suggestions : []);
    } catch {
      if (!signal.aborted) show([]);
    }
  }

  function choose({ parameter, value }) {
    close();
    if (parameter === "document") return location.assign(`/documents/${encodeURIComponent(value)}`);
    const state = new URLSearchParams(new FormData(input.form));
    state.delete("q");
    if (parameter === "near") for (const old of ["bbox", "area"]) state.delete(old);
    state.set(parameter, value);
    location.assign(`${input.form.action}?${state}`);
  }

  input.addEventListener("input", () => {
    cancel();
    activate(-1);
    timer = setTimeout(load, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.hidden) {
      cancel();
      load();
    } else if (step) {
      // The typed text has a place in the round too.
      activate(((active + step + entries.length + 2) % (entries.length + 1)) - 1);
    } else if (event.key === "Enter" && active >= 0) choose(entries[active]);
    else if (event.key === "Escape" && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  // The box keeps the focus, or its list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}

for (const input of document.querySelectorAll("[data-suggest]")) offerSuggestions(input);
