// Small comforts of the pages that list documents, figures, tables or boreholes.

// Each click turns a picture by a quarter.
for (const button of document.querySelectorAll("[data-turn-picture]")) {
  const { dataset } = button.parentElement;
  button.hidden = false;
  button.addEventListener("click", () => (dataset.turn = (Number(dataset.turn ?? 0) + 90) % 360));
}

// Only by now has a phone closed its panels, which moves the fields below them.
document.addEventListener("DOMContentLoaded", () => {
  const field = document.querySelector("[aria-invalid=true]");
  field?.focus({ preventScroll: true });
  document.getElementById(field?.getAttribute("aria-describedby"))?.scrollIntoView({ block: "center" });
});
