// After a change, the next step is a new preview. The server would refuse the import too.

const planForm = document.getElementById("plan");
const importButton = planForm.querySelector("button[name=import]");
const answers = () => new URLSearchParams(new FormData(planForm)).toString();
const previewed = planForm.querySelector("[aria-invalid]") ? null : answers();

function showNextStep() {
  const isStale = answers() !== previewed;
  importButton.hidden = isStale;
  document.getElementById("again").classList.toggle("primary", isStale);
  document.getElementById("stale").textContent = isStale ? gettext("Preview your changes before you import.") : "";
}

if (importButton) {
  planForm.addEventListener("input", showNextStep);
  showNextStep();
}
