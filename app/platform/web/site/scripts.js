// Runs the user's JavaScript in workers, and stops one that takes too long. The C++ side is ../programs.cpp.
const liveSeconds = 1; // for an answer about the pair on the canvas
const mostHangs = 20; // `check` gives up sooner by itself, unless the script hangs at random

// A worker with the script in it. `hear` gets its messages; and {failure} or {hung: LINE} once it has been ended.
class Watched {
  constructor(task, seconds, hear) {
    this.worker = new Worker("worker.js");
    const end = (message) => {
      this.end();
      hear(message);
    };
    // In ticks and not by the clock, so that a page that was itself held up blames nobody.
    const ticksAllowed = 10;
    let busyWith = null;
    let ticks = 0;
    this.timer = setInterval(() => {
      if (busyWith === null || ++ticks <= ticksAllowed) return;
      end(busyWith === "" ? { failure: `The script was still starting after ${seconds} s, and was stopped.` } : { hung: busyWith });
    }, 1000 * seconds / ticksAllowed);
    this.worker.onmessage = ({ data }) => {
      ticks = 0;
      if ("busyWith" in data) busyWith = data.busyWith;
      else hear(data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      const line = event.filename?.startsWith("blob:") ? `Line ${event.lineno}: ` : "";
      end({ failure: line + (event.message ?? "worker.js did not load").replace(/^Uncaught |Failed to execute .*?: /g, "") });
    };
    this.worker.postMessage(task);
  }

  end() {
    clearInterval(this.timer);
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}

// `satscope check`, in a second instance of the program. Stopping the script stops that too, so after a hang it
// starts again, asks the same questions, and is told which of them got no answer.
class Check {
  news = { share: 0 };

  constructor(task, seconds) {
    this.watched = new Watched(task, seconds, (message) => this.hear(message, task, seconds));
  }

  hear(message, task, seconds) {
    if ("share" in message) {
      this.news = { share: Math.max(this.news.share, message.share) };
    } else if ("hung" in message && task.hung.length < mostHangs) {
      const next = { ...task, hung: [...task.hung, message.hung] };
      // As on the desktop, only the first hang gets all the time.
      this.watched = new Watched(next, Math.min(seconds, 1), (later) => this.hear(later, next, seconds));
    } else {
      this.watched.end();
      this.news = "hung" in message ? { failure: "The script kept hanging, on other questions each time." } : message;
    }
  }

  takeNews() {
    return this.news;
  }
}

class Live {
  watched = null;
  answer = null;

  constructor(script) {
    this.script = script;
  }

  ask(line) {
    this.watched ??= new Watched({ script: this.script }, liveSeconds, ({ answer, failure }) => {
      if (answer === undefined) this.watched = null;
      this.answer = answer ?? JSON.stringify({ error: failure ?? `no answer in ${liveSeconds} s` });
    });
    this.watched.worker.postMessage({ line });
  }

  takeNews() {
    const answer = this.answer;
    this.answer = null;
    return answer;
  }
}

export function offerScripts(wasm, glue) {
  const running = new Map();
  let lastId = 0;
  function add(run) {
    running.set(++lastId, run);
    return lastId;
  }
  return {
    startCheck: (script, seconds, flags) => add(new Check({ script, flags, wasm, glue, hung: [] }, seconds)),
    startLive: (script) => add(new Live(script)),
    askScript: (id, line) => running.get(id).ask(line),
    newsOfScript: (id) => running.get(id).takeNews(),
    endScript(id) {
      running.get(id).watched?.end();
      running.delete(id);
    },
  };
}
