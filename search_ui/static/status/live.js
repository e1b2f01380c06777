// Keeps the Status page current, and leaves alone whatever someone is typing, choosing or selecting.

const PAUSE_MS = 2000;
const PATIENCE_MS = 30000;
const address = document.querySelector("[data-live]").dataset.live;
let timer;
let latest = 0;

export async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  const started = performance.now();
  if (!document.hidden) {
    const { parts, trouble } = await fetchParts();
    if (turn !== latest) return;
    if (trouble) sayUnknown(trouble);
    else for (const part of parts) update(document.getElementById(part.id), part);
  }
  // A large archive takes longer to count, and is asked less often.
  timer = setTimeout(refresh, Math.min(PAUSE_MS + 3 * (performance.now() - started), PATIENCE_MS));
}

async function fetchParts() {
  try {
    const response = await fetch(address, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.type === "opaqueredirect") return { trouble: gettext("You are signed out") };
    if (response.ok) return { parts: [...new DOMParser().parseFromString(await response.text(), "text/html").body.children] };
  } catch {
    // The server may be back at the next turn.
  }
  return { trouble: gettext("Outcrop does not answer") };
}

function sayUnknown(words) {
  document.getElementById("activity").dataset.activity = "unknown";
  document.getElementById("content").textContent = words;
}

const isFilledIn = (field) => field.value !== field.defaultValue || field.hasAttribute("aria-invalid");
const holdsInput = (element) => [...element.querySelectorAll("input")].some(isFilledIn);
const isSelected = (element) => !getSelection().isCollapsed && element.contains(getSelection().anchorNode);
const isInUse = (element) =>
  element.contains(document.activeElement) || holdsInput(element) || isSelected(element) ||
  [element, ...element.querySelectorAll(".rows")].some((one) => one.scrollTop);

// What is in use stays in the document, since even moving it would take away its focus.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!isInUse(old)) return old.replaceWith(fresh);
  if (old.matches("form, a")) return;
  Object.assign(old.dataset, fresh.dataset);
  const twins = new Map();
  for (const [child, twin] of [...old.childNodes].map((one) => [one, keptTwin(one, fresh)])) {
    if (twin) twins.set(twin, child);
    else if (!(child instanceof Element && holdsInput(child))) child.remove();
  }
  let previous = null;
  for (const node of [...fresh.childNodes]) {
    const kept = twins.get(node);
    if (!kept && previous) previous.after(node);
    else if (!kept) old.prepend(node);
    previous = kept ?? node;
  }
  // Last, since this measures the page, and half a page would lose its scroll position.
  for (const [twin, kept] of twins) update(kept, twin);
}

// Of a child that is in use: the one with its id, or else the one at its place among its kind.
function keptTwin(child, fresh) {
  if (!(child instanceof Element && isInUse(child))) return null;
  const alike = (parent) => [...parent.children].filter((one) => one.tagName === child.tagName && one.id === child.id);
  return alike(fresh)[alike(child.parentElement).indexOf(child)];
}

document.addEventListener("visibilitychange", refresh);
timer = setTimeout(refresh, PAUSE_MS);
