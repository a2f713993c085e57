// SDL takes every key from the browser. This leaves the browser its own, and brings up a tablet's keyboard.
function isBrowsers(event, embedded) {
  const key = event.key?.toLowerCase();
  if (document.querySelector("dialog[open]") || ["f5", "f6", "f11", "f12"].includes(key)) return true;
  // Focus must be able to move on through a teacher's page.
  if (embedded && key === "tab") return true;
  if (event.shiftKey && key === "insert") return true;
  // AltGr comes as Ctrl with Alt.
  if (!(event.ctrlKey || event.metaKey) || (event.altKey && !event.metaKey)) return false;
  return ["v", "r", "l", "t", "n", "w", "+", "=", "-", "0"].includes(key) || (event.code === "KeyV" && key > "z") ||
    (event.shiftKey && ["i", "j"].includes(key));
}

// Call it before SDL starts, so that these listeners come first.
export function offerKeyboard(call, embedded) {
  for (const type of ["keydown", "keypress"]) {
    addEventListener(type, (event) => {
      if (isBrowsers(event, embedded)) return event.stopImmediatePropagation();
      // A Mac does not tell of a key that comes up while Cmd is down.
      if (type === "keydown" && event.metaKey && !["Meta", "Shift", "Alt", "Control"].includes(event.key)) {
        setTimeout(() => dispatchEvent(new KeyboardEvent("keyup", event)));
      }
    });
  }

  // A key that SDL has taken never gets this far. An on-screen keyboard's, or an input method's, does.
  const field = document.getElementById("keyboard");
  field.addEventListener("beforeinput", (event) => {
    if (event.isComposing) return;
    event.preventDefault();
    if (event.inputType === "insertText") call("type", event.data);
    if (event.inputType === "deleteContentBackward") call("press_backspace");
  });
  field.addEventListener("compositionend", (event) => {
    call("type", event.data);
    field.value = " ";
  });

  // SDL also keeps a press from moving the focus, which an embedded page needs for its keys.
  const canvas = document.getElementById("canvas");
  canvas.addEventListener("pointerdown", () => document.hasFocus() || canvas.focus());
  canvas.addEventListener("pointerup", () => {
    const follow = () => {
      field.value = " "; // something for Backspace to delete
      (call("is_typing") ? field : canvas).focus();
    };
    // Safari shows its keyboard only during the event, and a tap takes a few frames to reach a field.
    follow();
    setTimeout(() => document.querySelector("dialog[open]") || follow(), 250);
  });
}
