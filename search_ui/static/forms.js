// Small comforts. Every page works without them.

if (matchMedia("(max-width: 760px)").matches) {
  for (const panel of document.querySelectorAll("[data-closed-on-phones]")) panel.open = false;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}
document.addEventListener("click", (event) => closeMenus(event.target.closest(".menu")));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  if (event.key === "/" && !event.target.closest("input, select")) {
    event.preventDefault();
    document.querySelector(".query input").select();
  }
});

for (const link of document.querySelectorAll("[data-copy]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    copy(link.href).then(
      () => (link.textContent = link.dataset.copy),
      () => location.assign(link.href),
    );
  });
}

// The clipboard's own interface exists only over HTTPS and on localhost.
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  const isDone = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isDone) throw new Error("The browser refuses to copy.");
}

for (const link of document.querySelectorAll("[data-copy-text]")) {
  const label = link.textContent;
  link.setAttribute("aria-live", "polite");
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    try {
      const response = await fetch(link.href);
      if (!response.ok) throw new Error(response.statusText);
      await copy(await response.text());
      link.textContent = "Copied";
      setTimeout(() => (link.textContent = label), 3000);
    } catch {
      location.assign(link.href);
    }
  });
}

const live = document.querySelector("[data-refresh]");
async function refresh() {
  // Replacing what has the focus would lose a keyboard user's place.
  if (!document.hidden && !live.contains(document.activeElement)) {
    const response = await fetch(location.href).catch(() => null);
    if (response?.ok) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      const parts = fresh.getElementById(live.id);
      if (parts.innerHTML !== live.innerHTML) live.replaceChildren(...parts.childNodes);
    }
  }
  setTimeout(refresh, 3000);
}
if (live) setTimeout(refresh, 3000);
