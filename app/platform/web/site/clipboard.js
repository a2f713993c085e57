// A page reads the clipboard only as the user pastes, and may be refused the right to write it. Where either
// stands in the way, a box of text does the job.
export function offerClipboard(call) {
  const dialog = document.getElementById("transfer");
  const box = document.getElementById("transfer-text");
  let pasted = null;

  function showBox(prompt, text) {
    document.getElementById("transfer-prompt").textContent = prompt;
    box.value = text;
    box.readOnly = text !== "";
    if (!dialog.open) dialog.showModal();
    box.select();
  }

  document.getElementById("transfer-close").onclick = () => dialog.close();
  addEventListener("paste", (event) => {
    event.preventDefault();
    dialog.close();
    pasted = event.clipboardData.getData("text/plain");
    call("press_paste");
  });

  return {
    askForPaste() {
      if (pasted === null) showBox("Paste your shapes, or a link, into this box.", "");
      return pasted !== null;
    },
    takePasted() {
      const text = pasted;
      pasted = null;
      return text;
    },
    copy(text) {
      const byHand = () => showBox("This browser does not let the page copy. Copy the text from here.", text);
      if (navigator.clipboard) navigator.clipboard.writeText(text).catch(byHand);
      else byHand();
    },
  };
}
