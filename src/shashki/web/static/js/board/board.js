/** A board to play on. It knows no rules: it is given the legal routes, and picks among them. */

import { element, svg } from "../dom.js";
import { _ } from "../i18n.js";
import { fadeTaken, slide, stopMotion } from "./animate.js";
import { drawArrow } from "./arrows.js";
import { areOneMove, endOf, extend, following, targets } from "./entry.js";
import { afterRoute, diagonalDistance, duringRoute, jumped, squareAt } from "./geometry.js";
import { listenToKeyboard } from "./keyboard.js";
import { colorOf, SQUARES, squareText } from "./notation.js";
import { listenToPointer } from "./pointer.js";
import { buildSquares, markSquare } from "./squares.js";

/** @import { Arrow } from "./arrows.js" */
/** @import { Color, Pieces, Route, Variant } from "./notation.js" */

/**
 * @typedef {object} View
 * @property {Pieces} pieces
 * @property {Route[]} [routes] what may be played; with none, the board only shows
 * @property {Route | null} [lastMove]
 * @property {Color | null} [premover] the side that may name its next move while it waits
 */

/**
 * @typedef {object} Refusal
 * @property {Route} route what the player tried
 * @property {"must_capture" | "unfinished" | "ambiguous" | "illegal"} reason as far as the routes tell
 */

/**
 * @typedef {object} Options
 * @property {Variant} [variant]
 * @property {Color} [orientation]
 * @property {string} [label]
 * @property {(route: Route) => void} [onMove] the board already shows the move, and offers no routes
 * @property {(refusal: Refusal) => void} [onRefuse]
 * @property {(square: string) => void} [onWrongSide] a piece of the side that is not to move was touched
 * @property {(path: Route) => void} [onPath] a piece was picked up or put down, or a capture went a hop further
 * @property {(square: string) => void} [onSquare] makes it an editor: taps go here, and drags to `onDrop`
 * @property {(from: string, to: string | null) => void} [onDrop]
 */

export class Board {
  #options;
  #grid;
  #overlay = svg("svg", { class: "board-arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });
  /** @type {Map<string, HTMLElement>} */ #cells = new Map();
  /** @type {Required<View>} */ #view = { pieces: {}, routes: [], lastMove: null, premover: null };
  /** @type {Route} the squares entered so far */ #path = [];
  /** @type {Route} */ #premove = [];
  /** @type {Arrow[]} */ #arrows = [];
  /** @type {Color} */ #orientation;
  /** @type {Variant} */ #variant;
  /** Whether the press that is under way has already done its work. */
  #pressActed = false;
  #stillAt = 0;

  /** @param {HTMLElement} root @param {Options} [options] */
  constructor(root, options = {}) {
    this.#options = options;
    this.#orientation = options.orientation ?? "white";
    this.#variant = options.variant ?? "russian";
    this.#grid = element("div", {
      class: "board-grid",
      role: "grid",
      "aria-label": options.label ?? _("Board"),
    });
    root.classList.add("board");
    root.classList.toggle("board-editor", Boolean(options.onSquare));
    root.replaceChildren(this.#grid, this.#overlay);
    listenToPointer(this.#grid, {
      squareAt: (x, y) => squareAt(x, y, this.#orientation),
      press: (square) => this.#press(square),
      tap: (square) => this.#tap(square),
      drop: (from, to) => this.#drop(from, to),
      cancel: () => this.cancel(),
    });
    listenToKeyboard(this.#grid, {
      pick: (square) => {
        this.#press(square);
        this.#tap(square);
      },
      cancel: () => this.cancel(),
    });
    this.#build();
  }

  get orientation() {
    return this.#orientation;
  }

  set orientation(color) {
    if (color === this.#orientation) return;
    this.#orientation = color;
    this.#build();
  }

  get variant() {
    return this.#variant;
  }

  set variant(variant) {
    if (variant === this.#variant) return;
    this.#variant = variant;
    this.#build();
  }

  get pieces() {
    return this.#view.pieces;
  }

  /** Whether a capture is partly entered. */
  get capturing() {
    return this.#path.length > 1;
  }

  /** Shows a position at once. What the player has picked up stays so, while it still makes sense. @param {View} view */
  set({ pieces, routes = [], lastMove = null, premover = null }) {
    const before = this.#view.pieces;
    if (SQUARES.some((square) => before[square] !== pieces[square])) {
      stopMotion(this.#grid);
      this.#stillAt = 0;
      this.arrows([]);
    }
    this.#view = { pieces, routes, lastMove, premover };
    this.#grid.parentElement?.toggleAttribute("data-ready", routes.length > 0);
    if (!premover && !routes.length) this.#premove = [];
    const path = this.#path;
    const holds = this.capturing ? following(routes, path).length > 0 : this.#isMovable(path[0]);
    this.#setPath(holds ? path : []);
  }

  /**
   * Animates a move hop by hop, from what is shown.
   * @param {Route} route @param {Partial<View>} [view] what holds after it @returns {Promise<void>} when it is over
   */
  play(route, view = {}) {
    return this.#advance(route, view, 0, true);
  }

  /** Resolves when nothing is moving. @returns {Promise<void>} */
  settled() {
    const left = this.#stillAt - performance.now();
    return left > 0 ? new Promise((resolve) => setTimeout(resolve, left)) : Promise.resolve();
  }

  /** Replaces the arrows. They go when the position changes. @param {Arrow[]} arrows */
  arrows(arrows) {
    this.#arrows = arrows;
    this.#overlay.replaceChildren(...arrows.map((arrow) => drawArrow(arrow, this.#orientation)));
  }

  /** Puts back a piece that was picked up or is half way through a capture, and forgets a premove. */
  cancel() {
    this.#premove = [];
    this.#setPath([]);
  }

  /** Plays the premove if it is one of the routes now, and forgets it in any case. */
  playPremove() {
    const [from, to] = this.#premove.splice(0);
    if (!from) return;
    const step = extend(this.#view.pieces, this.#view.routes, [from], to);
    if (step.kind === "move" || step.kind === "hop") {
      this.#path = [from];
      this.#enter(to, true);
    }
    this.#draw();
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.#grid.querySelector('[tabindex="0"]'))?.focus();
  }

  #build() {
    const focused = [...this.#cells].find(([, cell]) => cell === document.activeElement)?.[0];
    this.#cells = buildSquares(this.#grid, this.#orientation, this.#variant);
    this.#grid.dataset.orientation = this.#orientation;
    this.#cells.get(focused ?? squareAt(2, 5, this.#orientation))?.setAttribute("tabindex", "0");
    if (focused) this.focus();
    this.arrows(this.#arrows);
    this.#draw();
  }

  #draw() {
    const { pieces, routes, lastMove } = this.#view;
    const path = this.#path;
    const shown = this.capturing ? duringRoute(pieces, path) : pieces;
    const taken = jumped(pieces, path);
    const { next, ends } = targets(routes, path);
    const capturers = routes.filter((route) => jumped(pieces, route).length).map((route) => route[0]);
    const ringed = this.capturing ? [endOf(path)] : capturers;
    for (const square of SQUARES) {
      markSquare(/** @type {HTMLElement} */ (this.#cells.get(square)), squareText(square, this.#variant), {
        piece: shown[square],
        movable: this.capturing ? square === endOf(path) : this.#isMovable(square),
        selected: square === endOf(path),
        mustCapture: ringed.includes(square),
        target: next.has(square) ? "next" : ends.has(square) && "end",
        taken: taken.includes(square),
        path: path.includes(square),
        last: lastMove?.includes(square) ?? false,
        premove: this.#premove.includes(square),
      });
    }
  }

  /** @param {Route} path */
  #setPath(path) {
    const changed = path.join() !== this.#path.join();
    this.#path = path;
    this.#draw();
    if (changed) this.#options.onPath?.(path);
  }

  /** Any piece of the side to move can be picked up, so that trying a wrong move teaches why. @param {string} square */
  #isMovable(square) {
    const { pieces, routes, premover } = this.#view;
    if (!pieces[square]) return false;
    const mover = routes.length ? colorOf(pieces[routes[0][0]]) : premover;
    return Boolean(this.#options.onSquare) || colorOf(pieces[square]) === mover;
  }

  /** @param {string} square @returns {SVGElement | null} */
  #press(square) {
    const [from, held] = [this.#path[0], endOf(this.#path)];
    this.#pressActed = !this.#options.onSquare && square !== held;
    if (this.#pressActed) {
      this.#premove = [];
      // A recapture lands where one of the player's own pieces stands until it is taken.
      const recaptures = from && !this.#view.routes.length && diagonalDistance(from, square) === 2;
      if (!this.capturing && this.#isMovable(square) && !recaptures) this.#setPath([square]);
      else if (from) this.#enter(square, true);
      else this.#touch(square);
    }
    const cell = this.#cells.get(square);
    const draggable = this.#options.onSquare ? this.#isMovable(square) : square === endOf(this.#path);
    return (draggable && cell?.querySelector(".piece:not(.ghost)")) || null;
  }

  /** A press with nothing in hand, on what cannot be picked up. @param {string} square */
  #touch(square) {
    const { pieces, routes } = this.#view;
    this.#draw();
    if (pieces[square] && routes.length) this.#options.onWrongSide?.(square);
  }

  /** @param {string} square */
  #tap(square) {
    if (this.#options.onSquare && SQUARES.includes(square)) this.#options.onSquare(square);
    if (this.#pressActed || this.#path.length !== 1) return;
    // A second tap puts the piece down, unless the only move there is ends where it began.
    const { pieces, routes } = this.#view;
    if (areOneMove(pieces, routes) && endOf(routes[0]) === square) this.#enter(square, true);
    else this.#setPath([]);
  }

  /** @param {string} from @param {string | null} to */
  #drop(from, to) {
    if (this.#options.onSquare) {
      if (!to || SQUARES.includes(to)) this.#options.onDrop?.(from, to);
    } else if (from === endOf(this.#path)) {
      if (to) this.#enter(to, false);
      else this.cancel();
    }
  }

  /** @param {string} square @param {boolean} slides false when the player has carried the piece there */
  #enter(square, slides) {
    const { pieces, routes } = this.#view;
    const path = this.#path;
    if (!routes.length) {
      if (SQUARES.includes(square)) this.#premove = [path[0], square];
      this.#setPath([]);
      return;
    }
    const step = extend(pieces, routes, path, square);
    if (step.kind === "move") {
      this.#path = [];
      this.#advance(step.route, {}, path.length - 1, slides || step.route.length > path.length + 1);
      this.#options.onMove?.(step.route);
    } else if (step.kind === "hop") {
      this.#setPath(step.route);
      if (slides) slide(this.#cells, this.#orientation, step.route.slice(-2));
    } else if (square === path[0]) {
      this.cancel();
    } else {
      if (step.kind === "illegal") this.#setPath([]);
      const shirks = jumped(pieces, routes[0]).length > 0 && !following(routes, path).length;
      this.#options.onRefuse?.({ route: [...path, square], reason: shirks ? "must_capture" : step.kind });
    }
  }

  /** @param {Route} route @param {Partial<View>} view @param {number} hopsDone @param {boolean} slides */
  #advance(route, view, hopsDone, slides) {
    const before = this.#view.pieces;
    this.set({ pieces: view.pieces ?? afterRoute(before, route), lastMove: route, ...view });
    const slideMs = slides ? slide(this.#cells, this.#orientation, route.slice(hopsDone)) : 0;
    this.#stillAt = performance.now() + fadeTaken(this.#cells, before, route, hopsDone, slideMs);
    return this.settled();
  }
}
