// Small comforts. Every page works without them.

const NOTICE_MS = 3000;
const SENDING_MS = 4000;

if (matchMedia("(max-width: 760px)").matches) {
  for (const panel of document.querySelectorAll("[data-closed-on-phones]")) panel.open = false;
}

// On a phone the main menu is one row, which scrolls.
const mainMenu = document.querySelector(".top nav");
mainMenu.scrollLeft = (mainMenu.querySelector("[aria-current]")?.offsetLeft ?? 0) - mainMenu.clientWidth / 2;

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}
document.addEventListener("click", (event) => closeMenus(event.target.closest(".menu")));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  if (event.key === "/" && !event.target.closest("input, select, textarea")) {
    event.preventDefault();
    document.querySelector(".query input")?.select();
  }
});

// A form is sent once. No button is disabled for that, since a disabled one sends no value.
const formsInFlight = new Map();

function releaseForm(form) {
  clearTimeout(formsInFlight.get(form));
  formsInFlight.delete(form);
  form.removeAttribute("aria-busy");
}

// A field that is called "method" would hide the form's own property.
const isPosted = (form, button) =>
  (button?.getAttribute("formmethod") ?? form.getAttribute("method"))?.toLowerCase() === "post";

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !isPosted(form, event.submitter)) return;
  if (formsInFlight.has(form)) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // No event tells that the answer was a download, or that the person has stopped waiting.
  formsInFlight.set(form, setTimeout(releaseForm, SENDING_MS, form));
});
addEventListener("pageshow", () => [...formsInFlight.keys()].forEach(releaseForm));

// The second half of a double click may land on the next page, and would confirm it unseen.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button, input");
  if (event.detail > 1 && button?.type === "submit" && button.form && isPosted(button.form, button)) {
    event.preventDefault();
  }
});

// The clipboard's own interface exists only over HTTPS and on localhost, and may be refused there.
async function copy(text) {
  try {
    return await navigator.clipboard.writeText(text);
  } catch {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", fill, { capture: true });
    const isDone = document.execCommand("copy");
    removeEventListener("copy", fill, { capture: true });
    if (!isDone) throw new Error("The browser refuses to copy.");
  }
}

const ownLabels = new WeakMap();

function sayBriefly(link, words) {
  const { label = [...link.childNodes], timer } = ownLabels.get(link) ?? {};
  clearTimeout(timer);
  link.textContent = words;
  const restore = () => {
    link.replaceChildren(...label);
    ownLabels.delete(link);
  };
  ownLabels.set(link, { label, timer: setTimeout(restore, NOTICE_MS) });
}

async function copyAddress(link) {
  try {
    await copy(link.href);
    sayBriefly(link, link.dataset.copy || gettext("Link copied"));
  } catch {
    prompt(gettext("Copy this link:"), link.href);
  }
}

async function copyContent(link) {
  try {
    const response = await fetch(link.href);
    if (!response.ok) throw new Error(response.statusText);
    await copy(await response.text());
    sayBriefly(link, gettext("Copied"));
  } catch {
    location.assign(link.href);
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-copy], [data-copy-text]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  link.setAttribute("aria-live", "polite");
  if (link.hasAttribute("data-copy")) copyAddress(link);
  else copyContent(link);
});
