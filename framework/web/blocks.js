import { label, shape } from './axes.js';

/** @import { Blocks, Drawn, Surface } from './types.js' */
/** @typedef {{corners: number[][], normal: number[], colour: number}} Face */

const BLOCKS_HEIGHT = 340;

/**
 * The faces that no other block covers, round the middle of them all.
 * @param {Blocks} chart
 * @returns {Face[]}
 */
function exposedFaces(chart) {
  const sides = chart.hexagonal ? 6 : 4;
  const keyOf = (/** @type {number[]} */ point) => point.map((value) => Math.round(value * 2.3)).join();
  const taken = new Set(chart.blocks.map((block) => keyOf(block.slice(0, 3))));
  const middle = [0, 1, 2].map((axis) => d3.mean(chart.blocks, (block) => block[axis]) ?? 0);
  const reach = 0.5 / Math.cos(Math.PI / sides);
  const rim = d3.range(sides + 1).map((corner) => {
    const angle = ((2 * corner - 1) * Math.PI) / sides;
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  const walls = d3.range(sides).map((side) => ({
    normal: [Math.cos((2 * side * Math.PI) / sides), Math.sin((2 * side * Math.PI) / sides), 0],
    corners: [
      [...rim[side], -0.5],
      [...rim[side + 1], -0.5],
      [...rim[side + 1], 0.5],
      [...rim[side], 0.5],
    ],
  }));
  const lids = [-1, 1].map((up) => ({ normal: [0, 0, up], corners: rim.map((corner) => [...corner, up / 2]) }));
  return chart.blocks.flatMap((block) =>
    [...walls, ...lids]
      .filter(({ normal }) => !taken.has(keyOf(normal.map((step, axis) => block[axis] + step))))
      .map(({ normal, corners }) => ({
        normal,
        colour: block[3],
        corners: corners.map((corner) => corner.map((value, axis) => value + block[axis] - middle[axis])),
      })),
  );
}

/**
 * To the right, up, and towards the reader.
 * @param {number[]} point
 * @param {{turn: number, tilt: number}} view
 */
function seenFrom([x, y, z], { turn, tilt }) {
  const away = x * Math.sin(turn) + y * Math.cos(turn);
  return [
    x * Math.cos(turn) - y * Math.sin(turn),
    z * Math.cos(tilt) + away * Math.sin(tilt),
    z * Math.sin(tilt) - away * Math.cos(tilt),
  ];
}

/**
 * @param {Surface} surface
 * @param {Blocks} chart
 * @returns {Drawn}
 */
export function drawBlocks(surface, chart) {
  const faces = exposedFaces(chart);
  const radius = d3.max(faces, (face) => Math.hypot(...face.corners[0])) ?? 1;
  const scale = Math.min(surface.width, BLOCKS_HEIGHT) / (2 * radius + 1);
  const group = shape(surface.svg, 'g', { transform: `translate(${surface.width / 2} ${BLOCKS_HEIGHT / 2})` });
  const view = { turn: 0.6, tilt: 0.45 };

  const paint = () => {
    const shown = faces
      .map((face) => ({ face, normal: seenFrom(face.normal, view) }))
      .filter(({ normal }) => normal[2] > 0)
      .map(({ face, normal }) => ({
        corners: face.corners.map((corner) => seenFrom(corner, view)),
        fill: d3.rgb(surface.theme.palette[face.colour]).darker(0.7 - 0.7 * normal[1] + 0.3 * normal[0]),
      }));
    const depthOf = (/** @type {number[][]} */ corners) => d3.mean(corners, (corner) => corner[2]) ?? 0;
    shown.sort((one, other) => depthOf(one.corners) - depthOf(other.corners));
    group
      .selectAll('polygon')
      .data(shown)
      .join('polygon')
      .attr('points', ({ corners }) => corners.map(([x, y]) => [x * scale, -y * scale]).join(' '))
      .attr('fill', ({ fill }) => fill.toString())
      .attr('stroke', ({ fill }) => fill.darker(0.5).toString());
  };
  const turnBy = (/** @type {number} */ right, /** @type {number} */ down) => {
    view.turn += right / 100;
    view.tilt = Math.max(-1.5, Math.min(1.5, view.tilt + down / 100));
    paint();
  };

  /** @type {Record<string, number[]>} */
  const arrows = { ArrowLeft: [-15, 0], ArrowRight: [15, 0], ArrowUp: [0, -15], ArrowDown: [0, 15] };
  const node = /** @type {SVGElement} */ (surface.svg.attr('tabindex', 0).style('cursor', 'grab').node());
  node.addEventListener('pointermove', (event) => event.buttons > 0 && turnBy(event.movementX, event.movementY));
  node.addEventListener('keydown', (event) => {
    if (event.key in arrows) {
      event.preventDefault();
      event.stopPropagation();
      turnBy(arrows[event.key][0], arrows[event.key][1]);
    }
  });
  paint();
  label(surface, 'Drag it, or use the arrow keys.', 0, BLOCKS_HEIGHT + 8, 'start');
  return { height: BLOCKS_HEIGHT + 18 };
}

/** @param {Blocks} chart */
export function blocksTable(chart) {
  return [['x', 'y', 'z', 'colour'], ...chart.blocks];
}
