/** Arrow keys walk the board, Enter or Space picks a square, Escape cancels. The board is one tab stop. */

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
  PageUp: [0, -7],
  PageDown: [0, 7],
};

/** @param {number} value */
const onBoard = (value) => Math.min(7, Math.max(0, value));

/** @param {HTMLElement} grid @param {{pick: (square: string) => void, cancel: () => void}} actions */
export function listenToKeyboard(grid, actions) {
  const cells = () => /** @type {HTMLElement[]} */ ([...grid.querySelectorAll(".cell")]);

  grid.addEventListener("focusin", (event) => {
    for (const cell of cells()) cell.tabIndex = cell === event.target ? 0 : -1;
  });

  // A click leaves the focus where it was, so that arrow keys go on stepping through the moves.
  grid.addEventListener("mousedown", (event) => event.preventDefault());

  grid.addEventListener("keydown", (event) => {
    const cell = /** @type {HTMLElement} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      const index = cells().indexOf(cell);
      const [dx, dy] = STEPS[event.key];
      cells()[onBoard(Math.floor(index / 8) + dy) * 8 + onBoard((index % 8) + dx)].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (cell.dataset.square) actions.pick(cell.dataset.square);
    } else if (event.key === "Escape") {
      actions.cancel();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
