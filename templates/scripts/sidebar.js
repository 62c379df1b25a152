// The contents beside the page follow the reader.
/* global onReady, closestTo, elementAt */

onReady(() => {
  const sidebar = document.getElementById("weft-sidebar");
  if (!sidebar) return;
  const sections = [...sidebar.querySelectorAll("a")]
    .map((link) => ({ link, heading: elementAt(link.getAttribute("href")) }))
    .filter(({ heading }) => heading);

  function markSection() {
    const current = sections.findLast(
      ({ heading }) => heading && heading.getBoundingClientRect().top < innerHeight / 3,
    );
    for (const { link } of sections) link.ariaCurrent = link === current?.link ? "location" : null;
  }

  const showChapter = () => {
    const chapter = sidebar.querySelector("[aria-current=page]");
    if (chapter instanceof HTMLElement) sidebar.scrollTop = chapter.offsetTop - innerHeight / 3;
  };

  markSection();
  showChapter();
  addEventListener("scroll", markSection, { passive: true });
  sidebar.addEventListener("toggle", showChapter);
  sidebar.addEventListener("click", (event) => {
    if (closestTo(event.target, "a")) sidebar.togglePopover(false);
  });
});
