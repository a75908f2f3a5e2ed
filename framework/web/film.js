/** @import { Chart, Clip, Quantity, Report, Stage, Wire } from './types.js' */

/** @typedef {(frame: number, robot: number) => number} Reader */

const NOT_FINITE = 65535;

/** @param {string} base64 */
export function decodeBlob(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return bytes.buffer;
}

/** A clip with its stage and its numbers at hand. */
export class Film {
  /**
   * @param {Report} report
   * @param {number} index
   * @param {ArrayBuffer} blob
   */
  constructor(report, index, blob) {
    /** @type {Clip} */
    this.clip = report.clips[index];
    /** @type {Stage} */
    this.stage = report.stages[this.clip.stage];
    this.blob = blob;
    this.secondsPerFrame = this.stage.dt * this.clip.stride;
    const robots = this.stage.robots ?? { x: NaN, y: NaN, heading: 0, radius: 0 };
    this.x = this.reader(robots.x);
    this.y = this.reader(robots.y);
    this.heading = this.reader(robots.heading);
    this.radius = this.reader(robots.radius);
  }

  /** @param {Quantity} quantity Whether it was recorded; a large swarm keeps only its poses. */
  has(quantity) {
    return !Array.isArray(quantity) || quantity[0] in this.clip.channels;
  }

  /**
   * @param {Quantity} quantity
   * @returns {Reader}
   */
  reader(quantity) {
    if (!Array.isArray(quantity)) {
      return () => quantity;
    }
    const [row, scale, offset, element] = quantity;
    if (!this.has(quantity)) {
      return () => NaN;
    }
    const { start, frames, robots, exact, low, step } = this.clip.channels[row];
    const values = new (exact ? Float32Array : Uint16Array)(this.blob, start, frames * robots);
    return (frame, robot) => {
      const place = element ?? robot;
      const stored = place < robots ? values[(frames > 1 ? frame : 0) * robots + place] : NaN;
      return !exact && stored === NOT_FINITE ? NaN : offset + scale * (low + step * stored);
    };
  }

  /** @param {number} frame The last may come sooner than the stride says. */
  stepAt(frame) {
    return Math.min(frame * this.clip.stride, Math.max(this.clip.steps - 1, 0));
  }

  /** @param {number} frame The time after its step. */
  timeAt(frame) {
    return (this.stepAt(frame) + 1) * this.stage.dt;
  }

  /**
   * What a robot sensed and did.
   * @param {number} robot
   * @returns {Chart[]}
   */
  chartsOf(robot) {
    const frames = d3.range(this.clip.frames);
    const times = frames.map((frame) => Number(this.timeAt(frame).toPrecision(8)));
    const history = (/** @type {Wire} */ wire) => {
      const read = this.reader(wire.value);
      return frames.map((frame) => read(frame, robot));
    };
    const [inputs, outputs] = [this.stage.inputs, this.stage.outputs].map((wires) =>
      wires.filter((wire) => this.has(wire.value)),
    );
    const whose = this.clip.robots > 1 ? ` of robot ${robot}` : '';
    /** @type {Chart[]} */
    const charts = [];
    if (inputs.length > 0) {
      charts.push({
        kind: 'heat',
        title: `Inputs${whose}`,
        valueLabel: 'input',
        rows: inputs.map((wire) => wire.name),
        columns: times.map(String),
        values: inputs.flatMap(history),
        span: { label: 'time (s)', end: times[times.length - 1] },
      });
    }
    if (outputs.length > 0) {
      const lines = outputs.map((wire) => ({ name: wire.name, x: times, y: history(wire), low: [], high: [] }));
      charts.push({
        kind: 'series',
        title: `Outputs${whose}`,
        xLabel: 'time (s)',
        yLabel: 'output',
        lines,
        domain: [-1, 1],
      });
    }
    return charts;
  }
}
