// The files of a drop, each with its path. One that cannot be read is listed without its content.

export async function droppedFiles(transfer) {
  // The items can only be asked while the event lasts.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const tops = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return (await Promise.all(tops.map(filesIn))).flat();
}

async function filesIn(entry) {
  if (entry instanceof File) return [{ name: entry.name, file: entry }];
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ name, file: await new Promise((...settle) => entry.file(...settle)) }];
    return (await Promise.all((await entriesOf(entry)).map(filesIn))).flat();
  } catch {
    return [{ name, file: null }];
  }
}

async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const some = await new Promise((...settle) => reader.readEntries(...settle));
    if (!some.length) return entries;
    entries.push(...some);
  }
}
