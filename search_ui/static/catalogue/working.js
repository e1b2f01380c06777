// Shows the preview or the report as soon as it is there.

const STILL_WORKING = 202;

async function lookAgain(pause) {
  const response = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (response && response.status !== STILL_WORKING) location.reload();
  else setTimeout(lookAgain, pause, Math.min(pause * 1.3, 3000));
}
lookAgain(300);
