// Only `weft serve` adds this to a page. It reloads the page when a newer build is ready, and the
// browser keeps the scroll position.
(async () => {
  const address = document.currentScript?.dataset.wait ?? "";
  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

  for (;;) {
    // A browser opens few connections to one server, so tabs out of sight leave theirs free.
    if (document.hidden) await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
    try {
      if ((await fetch(address, { cache: "no-store" })).status === 200) return location.reload();
    } catch {
      await pause(1000);
    }
  }
})();
