import { FONT_SIZE, label } from './axes.js';

/** @import { Drawn, Listing, Surface } from './types.js' */

const LINE_HEIGHT = 17;
const LETTER_WIDTH = 0.61 * FONT_SIZE;

/**
 * Breaks a line at spaces where it can, and indents what follows.
 * @param {string} line
 * @param {number} letters
 */
function wrapped(line, letters) {
  const INDENT = '        ';
  const parts = [];
  let rest = line;
  while (rest.length > letters) {
    const space = rest.lastIndexOf(' ', letters);
    const end = space > 2 * INDENT.length ? space : letters;
    parts.push(rest.slice(0, end));
    rest = INDENT + rest.slice(end).trimStart();
  }
  return [...parts, rest];
}

/**
 * @param {Surface} surface
 * @param {Listing} listing
 * @returns {Drawn}
 */
export function drawListing(surface, listing) {
  const letters = Math.max(24, Math.floor(surface.width / LETTER_WIDTH));
  const lines = listingTable(listing).flatMap(([line]) => wrapped(line, letters));
  lines.forEach((line, index) => {
    const text = label(surface, line, 0, (index + 0.5) * LINE_HEIGHT, 'start');
    text.attr('font-family', 'monospace').style('white-space', 'pre');
  });
  return { height: lines.length * LINE_HEIGHT + 4 };
}

/** @param {Listing} listing */
export function listingTable(listing) {
  const lines = listing.text.trimEnd().split('\n');
  return lines.map((line) => [line]);
}
