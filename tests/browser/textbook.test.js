// The repository's own book, in all its languages, on a phone.
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const support = require("./support");

for (const name of ["book.yaml", "chapters", "figures", "data"])
  fs.cpSync(path.join(process.env.ROOT, name), name, { recursive: true });
const book = support.build(".");
const pages = support.pagesOf(book);

test("every page fits, has no dead link and is accessible", () =>
  support.visit(pages[0], { viewport: support.PHONE }, (page) =>
    support.assertNoDeadLinks(page, pages, async (url) => {
      await support.assertNoSidewaysScroll(page);
      // Axe is slow, and a translation has the markup of its original.
      const isTranslation = new URL(".", url).href !== `${support.fileUrl(book)}/`;
      if (!isTranslation || url.endsWith("/index.html")) await support.assertAccessible(page);
    }),
  ));
