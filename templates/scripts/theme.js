// The switch between light and dark. Until it is used, the page follows the system.
/* global onReady, iconButton */

{
  const STORAGE_KEY = "weft-theme";
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  function toggle() {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
    root.dataset.theme = isDark ? "light" : "dark";
    document.dispatchEvent(new Event("themechange"));
    try {
      localStorage.setItem(STORAGE_KEY, root.dataset.theme);
    } catch {
      // The reader blocks storage, so the choice lasts for this page only.
    }
  }

  try {
    const chosen = localStorage.getItem(STORAGE_KEY);
    if (chosen) root.dataset.theme = chosen;
  } catch {
    // Storage is blocked, so nothing was chosen.
  }

  onReady(() => document.querySelector(".controls")?.append(iconButton("theme", toggle)));
}
