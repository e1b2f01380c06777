// The address holds the page and the query, so that it can be shared and reloaded.

export function remember(values) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

// The element with this id, as the server draws it for the present address.
export async function partOfPage(id) {
  const response = await fetch(location.href, { headers: { "Outcrop-Part": id } }).catch(() => null);
  const text = response?.ok ? await response.text() : "";
  return new DOMParser().parseFromString(text, "text/html").getElementById(id);
}
