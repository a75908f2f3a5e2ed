// The data that brood puts into a page. A number that was not finite arrives as null.

/** @typedef {number | [row: number, scale: number, offset: number, element?: number]} Quantity */

/**
 * @typedef {object} Mark
 * @property {'circle' | 'line' | 'polygon' | 'label' | 'link' | 'grid'} shape
 * @property {Quantity[]} numbers
 * @property {number} colour An index into the palette.
 * @property {boolean} filled
 * @property {Quantity} opacity
 * @property {number} cells Above 0, the last number stands for so many cells of a grid.
 * @property {'world' | 'each_robot' | 'on_robot'} anchor
 * @property {string} layer
 * @property {string} text
 */

/** @typedef {{name: string, value: Quantity}} Wire */

/**
 * @typedef {object} Stage
 * @property {number[] | null} view Left, bottom, right and top.
 * @property {string} unit
 * @property {number} dt Seconds in a step.
 * @property {{x: Quantity, y: Quantity, heading: Quantity, radius: Quantity} | null} robots
 * @property {Mark[]} marks
 * @property {Wire[]} inputs
 * @property {Wire[]} outputs
 */

/**
 * A row through an episode, at `start` in the blob: floats if exact, else 16-bit codes for `low + step * code`.
 * @typedef {{start: number, frames: number, robots: number, exact: boolean, low: number, step: number}} Channel
 */

/**
 * @typedef {object} Clip
 * @property {string} label
 * @property {number} stage
 * @property {number} robots
 * @property {number} frames
 * @property {number} stride Steps from one frame to the next.
 * @property {number} steps
 * @property {boolean} cutShort
 * @property {Record<string, Channel>} channels By row.
 * @property {Chart[]} charts
 */

/** @typedef {{name: string, x: number[], y: number[], low: number[], high: number[], dots?: boolean}} Line */
/** @typedef {{kind: 'series', title: string, xLabel: string, yLabel: string, lines: Line[], domain?: number[]}} Series */

/**
 * With `span`, the columns are evenly spaced along an axis instead of named.
 * @typedef {object} HeatMap
 * @property {'heat'} kind
 * @property {string} title
 * @property {string} valueLabel
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {number[]} values
 * @property {{label: string, end: number}} [span]
 */

/** @typedef {{from: number, to: number, weight: number}} Edge */
/** @typedef {{kind: 'graph', title: string, nodes: {label: string, layer: number}[], edges: Edge[]}} Graph */
/** @typedef {{kind: 'boxes', title: string, valueLabel: string, groups: {name: string, values: number[]}[]}} Boxes */

/**
 * Points are x and y in turn, as whole numbers of `unit`.
 * @typedef {object} Paths
 * @property {'paths'} kind
 * @property {string} title
 * @property {number[]} view Left, bottom, right and top.
 * @property {number} unit
 * @property {number[][]} paths
 * @property {string} marksLabel
 * @property {number[]} marks
 */

/** @typedef {{kind: 'listing', title: string, text: string}} Listing */
/** @typedef {{kind: 'blocks', title: string, hexagonal: boolean, blocks: number[][]}} Blocks Each is x, y, z and a colour. */
/** @typedef {Series | HeatMap | Graph | Paths | Listing | Blocks | Boxes} Chart */

/** @typedef {{rows: string[][], textColumns: number}} Sheet */
/** @typedef {{figure: string, boxes: Boxes, tables: Sheet[], notes: string[]}} Comparison */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} status
 * @property {string} version
 * @property {string[]} palette
 * @property {{label: string, value: string}[]} tiles
 * @property {string[]} notes
 * @property {Chart[]} curves
 * @property {Comparison[]} comparisons
 * @property {Stage[]} stages
 * @property {Clip[]} clips
 * @property {string} command
 * @property {string} config
 * @property {string} blob The channels, in base 64.
 */

/** @typedef {{ink: string, muted: string, grid: string, paper: string, palette: string[]}} Theme */
/** @typedef {import('d3').Selection<any, unknown, null, undefined>} Node2d */

/**
 * What a chart is drawn on. Drawing returns the height that it took and, for a chart over time, where a time lies.
 * @typedef {{svg: Node2d, width: number, theme: Theme}} Surface
 * @typedef {{height: number, x?: import('d3').ScaleLinear<number, number>, top?: number, bottom?: number}} Drawn
 */

export {};
