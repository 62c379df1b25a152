// A button on each listing that copies its code.
/* global onReady, iconButton, word */

{
  const CONFIRMATION_MS = 1500;

  /** @param {Element} code */
  async function copy(code) {
    if (navigator.clipboard) return navigator.clipboard.writeText(code.textContent ?? "");
    // A book served over plain HTTP has no clipboard object.
    getSelection()?.selectAllChildren(code);
    document.execCommand("copy");
  }

  /** @param {Element} code */
  function copyButton(code) {
    /** @param {string} name */
    const show = (name) => {
      button.className = `icon ${name}`;
      button.ariaLabel = button.title = word(name);
    };
    const button = iconButton("copy", async () => {
      await copy(code);
      show("copied");
      setTimeout(show, CONFIRMATION_MS, "copy");
    });
    return button;
  }

  onReady(() => {
    for (const code of document.querySelectorAll(".code code"))
      code.closest(".code")?.querySelector(".tools")?.append(copyButton(code));
  });
}
