// Holds the user's script, and answers the pair protocol with it: for the page, or for `satscope check` run here.
// The script shares this global scope, so nothing of ours is named in it.
(() => {
  const post = postMessage.bind(globalThis);
  let address;

  // The page times whatever lies between these two messages.
  function timed(what, work) {
    post({ busyWith: what });
    const result = work();
    post({ busyWith: null });
    return result;
  }

  function answer(line) {
    return timed(line, () => {
      try {
        return globalThis.answerForSatscope(line);
      } catch (error) {
        const place = String(error?.stack).split(`${address}:`)[1];
        return JSON.stringify({ id: JSON.parse(line).id, error: `${error}${place ? `, at line ${parseInt(place)}` : ""}` });
      }
    });
  }

  async function check({ flags, wasm, hung }, create) {
    const printed = [];
    const page = {
      answer: (line) => (hung.includes(line) ? null : answer(line)),
      progress: (share) => post({ share }),
      fail: (failure) => post({ failure: `${failure[0].toUpperCase()}${failure.slice(1)}.` }),
    };
    const program = await create({
      page,
      print: (line) => printed.push(line),
      printErr: () => {},
      instantiateWasm: (imports, done) => void done(new WebAssembly.Instance(wasm, imports)),
    });
    const badInput = 2;
    if (program.callMain(["check", "--json", "--save", "/examples", ...flags, "--", "script"]) === badInput) return;
    post({ report: printed.join("\n"), examples: program.FS.readFile("/examples", { encoding: "utf8" }) });
  }

  addEventListener("message", ({ data }) => {
    if (data.line) return post({ answer: answer(data.line) });
    if (data.glue) importScripts(data.glue);
    const create = globalThis.createSatscope;
    // From an address of its own, so that errors carry its line numbers.
    address = URL.createObjectURL(new Blob([data.script], { type: "text/javascript" }));
    timed("", () => importScripts(address));
    if (data.glue) check(data, create).catch((error) => post({ failure: `The check stopped: ${error}` }));
  });
})();
