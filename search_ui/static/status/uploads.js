// Sends each document in a request of its own, with its sidecars, so that one failure stops no other.

import { droppedFiles } from "./dropped.js";
import { refresh } from "./live.js";

const AT_ONCE = 3;
const form = document.querySelector("form.drop");
const [sending, unsent, news] = ["sending", "unsent", "upload-news"].map((id) => document.getElementById(id));

let queue = [];
let failures = [];
let planning = 0;
let totals = null;
const inFlight = new Map();

const sizeOf = (files) => files.reduce((sum, one) => sum + (one.file?.size ?? 1), 0);
const isBusy = () => planning > 0 || inFlight.size > 0;

async function offer(finding) {
  const own = (totals ??= { files: 0, filesDone: 0, bytes: 0, bytesDone: 0, isStopped: false });
  own.isStopped = false;
  planning++;
  showProgress();
  const files = await finding;
  const { families = [], problem } = await planFor(files);
  if (problem) fail(files, problem);
  for (const positions of families) {
    const family = positions.map((position) => files[position]);
    if (own.isStopped) fail(family, gettext("You stopped the upload."));
    else queue.push(family);
    own.files += family.length;
    own.bytes += sizeOf(family);
  }
  planning--;
  goOn();
}

async function planFor(files) {
  const body = JSON.stringify(files.map((one) => [one.name, sizeOf([one])]));
  const response = await fetch(form.dataset.plan, { method: "POST", body }).catch(() => null);
  const plan = await response?.json().catch(() => null);
  return plan?.families || plan?.problem ? plan : { problem: explained(response?.status) };
}

function goOn() {
  while (queue.length && inFlight.size < AT_ONCE) send(queue.shift());
  if (isBusy()) return showProgress();
  sending.hidden = true;
  totals = null;
  news.textContent = gettext("The upload has ended.");
  refresh();
}

function send(family) {
  if (family.some((one) => !one.file)) return fail(family, explained(0));
  const request = new XMLHttpRequest();
  const body = new FormData();
  const progress = { family, share: 0, isStopped: false };
  for (const one of family) body.append("file", one.file, one.name);
  request.upload.onprogress = (event) => {
    progress.share = event.total ? event.loaded / event.total : 0;
    showProgress();
  };
  request.onloadend = () => {
    inFlight.delete(request);
    if (request.status === 204) totals.filesDone += family.length;
    else fail(family, progress.isStopped ? gettext("You stopped the upload.") : explained(request.status));
    totals.bytesDone += sizeOf(family);
    goOn();
  };
  inFlight.set(request, progress);
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/json");
  request.send(body);
}

function explained(status) {
  if (status === 401) return gettext("You are signed out. Sign in from another tab, and send it again.");
  if (status === 413) return gettext("It is too large for the server. Copy it into the folder yourself.");
  if (status) return gettext("The server did not take it. See the notices on this page.");
  return gettext("The connection was lost, or your browser cannot read the file.");
}

function showProgress() {
  const bar = sending.querySelector("progress");
  const running = [...inFlight.values()];
  sending.hidden = false;
  news.textContent = "";
  sending.querySelector("#sent").textContent = totals.files
    ? gettext("Files sent: %(done)s of %(total)s", { done: totals.filesDone, total: totals.files })
    : gettext("Looking through the files…");
  sending.querySelector(".path").textContent = running[0]?.family.at(-1).name ?? "";
  if (!totals.bytes) return bar.removeAttribute("value");
  bar.value = running.reduce((sum, one) => sum + one.share * sizeOf(one.family), totals.bytesDone) / totals.bytes;
}

function fail(files, reason) {
  for (const one of files) {
    const row = document.createElement("li");
    row.append(one.name, Object.assign(document.createElement("small"), { textContent: reason }));
    unsent.querySelector("ul").append(row);
    failures.push(one);
  }
  unsent.querySelector("h3").textContent = ngettext("%(num)s file was not sent", "%(num)s files were not sent", failures.length);
  unsent.hidden = !failures.length;
}

unsent.querySelector("button").addEventListener("click", () => {
  const again = failures;
  failures = [];
  unsent.querySelector("ul").replaceChildren();
  unsent.hidden = true;
  offer(again);
});

sending.querySelector("button").addEventListener("click", () => {
  totals.isStopped = true;
  fail(queue.flat(), gettext("You stopped the upload."));
  queue = [];
  for (const [request, progress] of [...inFlight]) {
    progress.isStopped = true;
    request.abort();
  }
});

form.addEventListener("change", ({ target }) => {
  const files = [...target.files].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  target.value = "";
  if (files.length) offer(files);
});

// The whole page takes a drop, or the browser would leave it to show the file.
const isForUs = (event) => event.dataTransfer.types.includes("Files") && !event.target.closest?.(".mending [type=file]");
document.addEventListener("dragover", (event) => {
  if (!isForUs(event)) return;
  event.preventDefault();
  form.classList.add("is-over");
});
document.addEventListener("dragleave", () => form.classList.remove("is-over"));
document.addEventListener("drop", (event) => {
  form.classList.remove("is-over");
  if (!isForUs(event)) return;
  event.preventDefault();
  document.getElementById("upload").scrollIntoView({ block: "nearest" });
  offer(droppedFiles(event.dataTransfer));
});

addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());
