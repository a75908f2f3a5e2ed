import { FONT_FAMILY, FONT_SIZE, shape } from './axes.js';
import { blocksTable, drawBlocks } from './blocks.js';
import { boxesTable, drawBoxes } from './boxes.js';
import { button, element } from './dom.js';
import { download, toCsv } from './download.js';
import { drawGraph, graphTable } from './graph.js';
import { drawHeatMap, heatMapTable } from './heat.js';
import { drawListing, listingTable } from './listing.js';
import { drawPaths, pathsTable } from './paths.js';
import { drawSeries, seriesTable } from './series.js';
import { paperTheme, screenTheme } from './theme.js';

/** @import { Chart, Drawn, Node2d, Surface, Theme } from './types.js' */

/** At 9 cm, the width of a column in a paper, the text is then 7 points. */
const PAPER_WIDTH = 440;

/** @type {Record<Chart['kind'], {draw: (surface: Surface, chart: any) => Drawn, table: (chart: any) => any[][]}>} */
const KINDS = {
  series: { draw: drawSeries, table: seriesTable },
  heat: { draw: drawHeatMap, table: heatMapTable },
  graph: { draw: drawGraph, table: graphTable },
  paths: { draw: drawPaths, table: pathsTable },
  listing: { draw: drawListing, table: listingTable },
  blocks: { draw: drawBlocks, table: blocksTable },
  boxes: { draw: drawBoxes, table: boxesTable },
};

/**
 * @param {Chart} chart
 * @param {number} width
 * @param {Theme} theme
 */
function render(chart, width, theme) {
  const svg = /** @type {Node2d} */ (/** @type {unknown} */ (d3.create('svg')));
  const drawn = KINDS[chart.kind].draw({ svg, width, theme }, chart);
  svg.attr('width', width).attr('height', drawn.height).attr('viewBox', `0 0 ${width} ${drawn.height}`);
  svg.attr('font-family', FONT_FAMILY).attr('font-size', FONT_SIZE).attr('role', 'img').attr('aria-label', chart.title);
  return { svg, drawn };
}

/** A chart with its title and downloads. It is drawn again when its width or the theme changes. */
export class Card {
  /** @param {Chart} chart */
  constructor(chart) {
    this.chart = chart;
    this.width = 0;
    this.time = NaN;
    /** @type {{line: Node2d, x: (time: number) => number | undefined} | null} */
    this.cursor = null;
    this.body = element('div', { class: 'plot' });
    const caption = element(
      'figcaption',
      {},
      element('h3', {}, chart.title),
      button('SVG', `Download ${chart.title} as SVG`, () => this.saveSvg()),
      button('CSV', `Download the data of ${chart.title} as CSV`, () => this.saveCsv()),
    );
    this.node = element('figure', { class: 'card' }, caption, this.body);
  }

  /** @param {boolean} [force] */
  draw(force = false) {
    const width = Math.floor(this.body.clientWidth);
    if (width === 0 || (width === this.width && !force)) {
      return;
    }
    this.width = width;
    const theme = screenTheme();
    const { svg, drawn } = render(this.chart, width, theme);
    this.body.replaceChildren(svg.node());
    const line = shape(svg, 'line', { y1: drawn.top ?? 0, y2: drawn.bottom ?? 0, 'stroke-width': 1.5 });
    this.cursor = drawn.x ? { line, x: drawn.x } : null;
    this.markTime(this.time);
  }

  /** @param {number} time Where to draw an upright line on the x axis. */
  markTime(time) {
    this.time = time;
    if (this.cursor && Number.isFinite(time)) {
      const x = this.cursor.x(time) ?? 0;
      this.cursor.line.attr('x1', x).attr('x2', x).attr('stroke', 'currentColor');
    }
  }

  saveSvg() {
    const { svg } = render(this.chart, PAPER_WIDTH, paperTheme());
    download(this.chart.title, 'svg', [new XMLSerializer().serializeToString(svg.node())]);
  }

  saveCsv() {
    download(this.chart.title, 'csv', [toCsv(KINDS[this.chart.kind].table(this.chart))]);
  }
}

/** A grid of cards. */
export class Deck {
  /** @param {string} [style] */
  constructor(style = 'deck') {
    /** @type {Card[]} */
    this.cards = [];
    this.node = element('div', { class: style });
    // Drawing changes the height, which an observer may not do while it is being called.
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.node);
  }

  /** @param {Chart[]} charts */
  show(charts) {
    const isSame = (/** @type {Card} */ card, /** @type {number} */ index) => card.chart.title === charts[index].title;
    if (charts.length === this.cards.length && this.cards.every(isSame)) {
      // Keeping the cards keeps the focus and the scroll position during live updates.
      this.cards.forEach((card, index) => (card.chart = charts[index]));
    } else {
      this.cards = charts.map((chart) => new Card(chart));
      this.node.replaceChildren(...this.cards.map((card) => card.node));
    }
    this.draw(true);
  }

  /** @param {boolean} [force] */
  draw(force = false) {
    this.cards.forEach((card) => card.draw(force));
  }
}
