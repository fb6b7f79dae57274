// What the tests ask of a page.
window.probes = {
  frame: () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),

  async until(condition) {
    for (const start = Date.now(); !condition(); await probes.frame()) {
      if (Date.now() - start > 30_000) throw new Error(`Still false: ${condition}`);
    }
  },

  async firstHalfDrawn() {
    await probes.until(() => document.querySelector("article"));
    await probes.frame().then(probes.frame);
  },

  async coloursSettled(scheme) {
    await probes.until(() => document.documentElement.dataset.theme === scheme);
    document.getAnimations().forEach((fade) => fade.finish());
  },

  // The browser's own score, plus the share of a screen by which late figures move the text.
  async layoutShift() {
    const height = document.body.scrollHeight;
    for (const image of document.images) image.loading = "eager";
    await Promise.all([...document.images].map((image) => image.decode()));
    for (const top of [height / 2, height]) {
      scrollTo({ top, behavior: "instant" });
      await probes.frame();
    }
    const growth = Math.abs(document.body.scrollHeight - height) / innerHeight;
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, growth);
  },

  async misfits() {
    document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
    await probes.frame();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const overflowing = all("html, .header-article-items, article *:not(svg *, math *)")
      .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1);
    const faults = {
      // Only code, columns of output, tables and displayed formulas may scroll. The rings
      // that a reader drags may overhang their axes.
      "too wide": overflowing.filter((box) => !box.closest("pre, div.formula, .table-scroller, .drag-plot")),
      "scrolls unannounced": overflowing
        .filter((box) => getComputedStyle(box).overflowX === "auto")
        .filter((box) => !getComputedStyle(box.parentElement, "::after").content.includes("›")),
      "prose cut off": all(".cell_output pre, .highlight-text pre").filter(probes.cutsProse),
      "number broken": probes.brokenNumbers(),
      "copies output": all(":is(.cell_output, .highlight-text) .copy-button"),
      "cannot be copied": all(".cell_input pre:not(.copy-button + *)"),
    };
    return Object.entries(faults).flatMap(([fault, nodes]) =>
      nodes.map((node) => `${innerWidth} px, ${fault}: ${(node.outerHTML ?? node.textContent).slice(0, 160)}`));
  },

  // Prose is any line with single spaces between its words, unless it opens a matrix.
  cutsProse: (output) => [...probes.matches(output, /(?<=^(?!\[\[)(\S+ )*)\S*\w\S*(?=( \S+)*$)/gm)]
    .some((word) => [...word.getClientRects()].pop()?.right > output.getBoundingClientRect().right + 1),

  brokenNumbers: () => [...probes.matches(document.querySelector("article"), /((?<!\w)-)?\d([\d.,]|e[-+])*\d/g)]
    .filter((number) => new Set([...number.getClientRects()].map(({ top }) => top)).size > 1)
    .map((number) => number.cloneContents()),

  *matches(parent, pattern) {
    const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
      if (text.parentElement.closest("script, style, math")) continue;
      for (const { 0: found, index } of text.data.matchAll(pattern)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + found.length);
        yield range;
      }
    }
  },

  // Most of a page's elements are glyphs and tokens of code, which only slow axe down.
  // One token of each kind stays, for its colours.
  thin() {
    const seen = new Set();
    for (const drawing of document.querySelectorAll("svg[aria-hidden], svg.glyphs")) drawing.replaceChildren();
    for (const code of document.querySelectorAll(".highlight > pre:not(.printed)")) {
      const fresh = [...code.children].filter(({ className }) => !seen.has(className) && seen.add(className));
      if (!fresh.length) code.replaceChildren(code.textContent);
    }
  },

  COLOUR_RULES: ["color-contrast", "link-in-text-block"],

  structuralViolations: () => probes.violations(document, {
    rules: Object.fromEntries(probes.COLOUR_RULES.map((rule) => [rule, { enabled: false }])),
  }),

  // Contrast is slow to judge, and the same wherever text looks the same. So axe gets
  // one element for each look that is not yet known.
  async colourViolations(known) {
    const samples = new Map();
    const sample = (box, behind, inkAround) => {
      const { backgroundColor, opacity, color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(box);
      if (backgroundColor !== "rgba(0, 0, 0, 0)" || opacity < 1) behind += `${backgroundColor} ${opacity}`;
      const size = Math.max(18, parseFloat(fontSize)); // all small text has one standard
      const link = box.matches("a") && [inkAround, textDecorationLine, box.parentElement.tagName];
      const look = [behind, color, size, size > 18 && fontWeight, link].join();
      const hasText = [...box.childNodes].some((node) => node instanceof Text && node.data.trim());
      const isNew = !known.includes(look) && !samples.has(look);
      if (isNew && (hasText || box.matches("a, input")) && box.checkVisibility({ visibilityProperty: true })) samples.set(look, box);
      if (!box.matches("head, math")) for (const child of box.children) sample(child, behind, color);
    };
    sample(document.documentElement, "");
    const faults = samples.size ? await probes.violations([...samples.values()], { runOnly: probes.COLOUR_RULES }) : [];
    return { looks: [...samples.keys()], faults };
  },

  async violations(within, options) {
    // Preloading would ask for the theme's imported style sheet at a wrong address.
    const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false, ...options });
    return violations.flatMap(({ id, nodes }) => nodes
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .map((node) => `${id}: ${node.html.slice(0, 120)}: ${node.failureSummary}`));
  },

  // The selectors of a whole style sheet that match something here, but were cut.
  lostSelectors(whole) {
    const selectors = ({ cssRules = [], selectorText }) =>
      selectorText?.split(/, (?![^(]*\))/) ?? [...cssRules].flatMap(selectors);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(whole);
    const kept = new Set([...document.styleSheets].flatMap(selectors));
    const inAnyState = (selector) => selector.replace(/(?<![(\s]|^)(::[\w-]+|:(hover|active|focus[\w-]*))/g, "");
    return selectors(sheet).filter((one) => !kept.has(one) && document.querySelector(`:is(${inAnyState(one)})`));
  },
};
