// Copies the files that the user chooses or drops into the program's own folder, and downloads what it saves there.
const folder = "/files";
const mostBytes = 1024 * 2 ** 20;
const mostFiles = 20000;
// Most of a game's folder, and none of its collision shapes.
const media = /\.(png|jpe?g|gif|webp|bmp|tga|psd|kra|aseprite|ase|blend|glb|fbx|wav|ogg|mp3|flac|mp4|ogv|webm|ttf|otf|zip|exe|dll|so|pck|import)$/i;
const isHidden = (name) => name.startsWith(".") || name === "node_modules";

async function listDropped(entry, found) {
  if (entry.isFile) {
    found.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
    return;
  }
  const reader = entry.createReader();
  for (let batch; found.length <= mostFiles && (batch = await new Promise(reader.readEntries.bind(reader))).length > 0;) {
    for (const child of batch) if (!isHidden(child.name) && !media.test(child.name)) await listDropped(child, found);
  }
}

export function offerFiles(FS, call) {
  FS.mkdirTree(folder);
  FS.chdir(folder);

  // `listing` gives pairs of a path and a File.
  async function take(listing) {
    try {
      const files = await listing;
      if (files.length > mostFiles || files.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) {
        throw new Error(`a page takes at most ${mostFiles} files and ${mostBytes / 2 ** 20} MiB at once. Choose a smaller ` +
          "folder, or use the desktop program");
      }
      if (files.length === 0) throw new Error("there is no level, scene or capture among them");
      for (const [path, file] of files) {
        const bytes = new Uint8Array(await file.arrayBuffer());
        FS.mkdirTree(`${folder}/${path.slice(0, path.lastIndexOf("/") + 1)}`);
        FS.writeFile(`${folder}/${path}`, bytes, { canOwn: true });
      }
      call("take_files", JSON.stringify(files.map(([path]) => path)));
    } catch (error) {
      call("warn", `The files could not be taken: ${error.message ?? "a file and a folder have the same name"}.`);
    }
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    // These can be had only during the event.
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file")
      .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    if (items.length === 0) return void call("drop_text", event.dataTransfer.getData("text/plain"));
    take((async () => {
      const found = [];
      for (const [entry, file] of items) {
        if (entry?.isDirectory) await listDropped(entry, found);
        else found.push([file.name, file]);
      }
      return found;
    })());
  });

  return {
    ask(wholeFolder) {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory: wholeFolder });
      input.onchange = () => take([...input.files].map((file) => [file.webkitRelativePath || file.name, file])
        .filter(([path]) => !wholeFolder || !(media.test(path) || path.split("/").slice(1).some(isHidden))));
      input.click();
    },
    saved(path) {
      const whole = FS.lookupPath(path).path;
      if (!whole.startsWith(`${folder}/`)) return;
      const href = URL.createObjectURL(new Blob([FS.readFile(whole)], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: whole.slice(whole.lastIndexOf("/") + 1) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
  };
}
