/** Entering a move square by square, by picking among the routes that the server sent. No DOM. */

import { jumped } from "./geometry.js";

/** @import { Pieces, Route } from "./notation.js" */

/** @param {Route} route */
export const endOf = (route) => route[route.length - 1];

/** @param {Route[]} routes @param {Route} path */
export const following = (routes, path) =>
  routes.filter((route) => path.every((square, index) => route[index] === square));

/** Whether the routes are all one move: the same ends, and the same pieces taken. @param {Pieces} pieces @param {Route[]} routes */
export function areOneMove(pieces, routes) {
  const moves = routes.map((route) => [route[0], endOf(route), ...jumped(pieces, route).sort()].join());
  return new Set(moves).size === 1;
}

/**
 * Where the piece can go next, and where its longer captures end.
 * @param {Route[]} routes @param {Route} path the squares entered so far
 */
export function targets(routes, path) {
  const open = path.length ? following(routes, path) : [];
  return { next: new Set(open.map((route) => route[path.length])), ends: new Set(open.map(endOf)) };
}

/**
 * What picking `square` does to a path.
 * @param {Pieces} pieces @param {Route[]} routes @param {Route} path @param {string} square
 * @returns {{kind: "move" | "hop", route: Route} | {kind: "ambiguous" | "unfinished" | "illegal"}}
 */
export function extend(pieces, routes, path, square) {
  const longer = [...path, square];
  const [hopped] = following(routes, longer);
  if (hopped) return { kind: hopped.length === longer.length ? "move" : "hop", route: longer };
  const ending = following(routes, path).filter((route) => endOf(route) === square);
  if (!ending.length) return { kind: path.length > 1 ? "unfinished" : "illegal" };
  return areOneMove(pieces, ending) ? { kind: "move", route: ending[0] } : { kind: "ambiguous" };
}
