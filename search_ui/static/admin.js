// Follows a change of the index until it ends, and copies a new token.

const PROGRESS_MS = 1000;

async function followProgress(card) {
  try {
    const response = await fetch(card.dataset.progress);
    // A session that has ended is answered with the page for signing in.
    const progress = response.redirected ? {} : await response.json();
    if (!progress.is_running) return location.replace(location.pathname);
    if (progress.documents_left) {
      const words = gettext("Documents to go: %(count)s", { count: progress.documents_left });
      card.querySelector("[role=status]").textContent = words;
    }
  } catch {
    // The server is away, and may be back at the next turn.
  }
  setTimeout(followProgress, PROGRESS_MS, card);
}

for (const card of document.querySelectorAll("[data-progress]")) {
  setTimeout(followProgress, PROGRESS_MS, card);
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const field = document.getElementById(button.dataset.copies);
  button.hidden = false;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", () =>
    copy(field.value).then(
      () => sayBriefly(button, gettext("Copied")),
      () => field.select(),
    ),
  );
}
