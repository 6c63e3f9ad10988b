/** Checks that run in a page. Each returns a line for every fault that it finds. */
window.inspection = (() => {
  /** Glyphs may overhang their boxes by this many pixels. */
  const SLACK = 2;
  /** A longer run of letters is a name or an address, which may be broken anywhere. */
  const LONGEST_WORD = 22;

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".visually-hidden, .skip-link, svg") &&
    getComputedStyle(element).clipPath === "none";

  function* textNodes() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.data.trim() && !node.parentElement.closest("script, noscript, svg")) yield node;
    }
  }

  function rectangles(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  }

  /** What a text sticks out of: a box that clips it or that is painted, or the window. Scrolling excuses it. */
  function escapes(node) {
    const lines = rectangles(node);
    const [left, right] = [Math.min(...lines.map((l) => l.left)), Math.max(...lines.map((l) => l.right))];
    // A line's rectangle is as high as its font allows, which is more than a tight line height.
    const top = Math.min(...lines.map((line) => line.top + line.height / 4));
    const bottom = Math.max(...lines.map((line) => line.bottom - line.height / 4));
    for (let box = node.parentElement; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (/auto|scroll/.test(style.overflowX + style.overflowY) && box.tagName !== "DIALOG") return null;
      const bounds = style.overflow !== "visible" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
      if (!bounds || ["inline", "contents"].includes(style.display)) continue;
      const edge = box.getBoundingClientRect();
      // An engine's line has no end, and shows as many whole moves as fit.
      if (box.matches("[data-lines] *") && top >= edge.bottom) return null;
      const across = left < edge.left - SLACK || right > edge.right + SLACK;
      const down = box.tagName !== "DIALOG" && (top < edge.top - SLACK || bottom > edge.bottom + SLACK);
      if (across || down) return `<${box.localName} class="${box.className}">`;
      if (["absolute", "fixed"].includes(style.position)) break;
    }
    return left + scrollX < -SLACK || right + scrollX > innerWidth + SLACK ? "the window" : null;
  }

  function* brokenWords(node) {
    if (rectangles(node).length < 2 || getComputedStyle(node.parentElement).hyphens === "auto") return;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}‘’]+/gu)) {
      const tops = new Set(rectangles(node, index, index + word.length).map((box) => Math.round(box.top)));
      if (tops.size > 1 && word.length <= LONGEST_WORD) yield word;
    }
  }

  function isCutShort(select) {
    const style = getComputedStyle(select);
    const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: style.font });
    const room = select.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return [...select.options].some((option) => pen.measureText(option.text).width > room);
  }

  function* misfits() {
    const root = document.documentElement;
    if (root.scrollWidth > root.clientWidth) yield `the page scrolls sideways, to ${root.scrollWidth} px`;
    for (const node of textNodes()) {
      if (!isShown(node.parentElement) || !rectangles(node).length) continue;
      const box = escapes(node);
      if (box) yield `"${node.data.trim().slice(0, 40)}" sticks out of ${box}`;
      for (const word of brokenWords(node)) yield `"${word}" is broken across lines`;
    }
    for (const select of document.querySelectorAll("select")) {
      if (isShown(select) && isCutShort(select)) yield `an option of <select name="${select.name}"> is cut`;
    }
  }

  /** All that the page says to the eye or to a screen reader, but for what is marked as foreign. */
  function texts() {
    const isOwn = (element) => !element.closest(`body [lang], [translate="no"]`);
    const names = ["aria-label", "aria-valuetext", "title", "alt", "data-empty"];
    return [
      document.title,
      ...[...textNodes()].filter((node) => isOwn(node.parentElement)).map((node) => node.data),
      ...[...document.body.querySelectorAll(names.map((name) => `[${name}]`))]
        .filter(isOwn)
        .flatMap((element) => names.map((name) => element.getAttribute(name) ?? "")),
    ];
  }

  async function violations(options) {
    const found = await axe.run(document, { ...options, resultTypes: ["violations"] });
    return found.violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary.replace(/\s+/g, " ").slice(0, 220)}`),
    );
  }

  return { misfits: () => [...misfits()], texts, violations };
})();
