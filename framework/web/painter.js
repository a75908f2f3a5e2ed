import { FONT_FAMILY } from './axes.js';

/** @import { Camera } from './camera.js' */
/** @import { Film } from './film.js' */
/** @import { Mark, Theme } from './types.js' */

const ROBOT_COLOUR = 2;
const SELECTED_COLOUR = 4;
const MOST_TRAIL_POINTS = 6000;

export const TRAILS = { name: 'trails', colour: ROBOT_COLOUR };

/** Paints one frame of a film on a canvas. */
export class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Film} film
   * @param {Theme} theme
   */
  constructor(context, film, theme) {
    this.context = context;
    this.film = film;
    this.theme = theme;
    this.frame = 0;
    this.scale = 1;
    this.origin = [0, 0];
    this.marks = film.stage.marks
      .filter((mark) => [...mark.numbers, mark.opacity].every((number) => film.has(number)))
      .map((mark) => ({ mark, numbers: mark.numbers.map((q) => film.reader(q)), opacity: film.reader(mark.opacity) }));
  }

  /** What the legend lists. */
  get layers() {
    const named = this.marks.filter(({ mark }) => mark.layer !== '').reverse();
    const colours = new Map(named.map(({ mark }) => [mark.layer, mark.colour]));
    const layers = [...colours].map(([name, colour]) => ({ name, colour }));
    return this.film.stage.robots ? [TRAILS, ...layers] : layers;
  }

  /**
   * @param {Camera} camera
   * @param {{frame: number, selected: number, hidden: Set<string>}} state
   */
  paint(camera, { frame, selected, hidden }) {
    const { context } = this;
    this.frame = frame;
    this.scale = camera.scale;
    this.origin = camera.origin;
    context.globalAlpha = 1;
    context.fillStyle = this.theme.paper;
    context.fillRect(0, 0, camera.width, camera.height);
    context.lineCap = context.lineJoin = 'round';
    context.font = `12px ${FONT_FAMILY}`;

    for (const { mark, numbers, opacity } of this.marks) {
      context.fillStyle = context.strokeStyle = this.theme.palette[mark.colour];
      context.lineWidth = mark.anchor === 'world' ? 2 : 1.5;
      const count = mark.anchor === 'world' ? 1 : this.film.clip.robots;
      for (let robot = 0; robot < count && !hidden.has(mark.layer); robot++) {
        context.globalAlpha = Math.min(Math.max(opacity(frame, robot), 0), 1) || 0;
        const values = numbers.map((read) => read(frame, robot));
        const readCell = numbers[numbers.length - 1];
        for (let cell = 1; cell < mark.cells; cell++) {
          values.push(readCell(frame, cell));
        }
        this.paintMark(mark, values, robot);
      }
    }
    if (!hidden.has(TRAILS.name)) {
      this.paintTrails(selected);
    }
    this.paintRobots(selected);
    this.paintScaleBar(camera);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  pixel(x, y) {
    return [this.origin[0] + x * this.scale, this.origin[1] - y * this.scale];
  }

  /**
   * @param {number} robot
   * @param {number} [ahead]
   * @param {number} [left]
   */
  pixelOn(robot, ahead = 0, left = 0) {
    const heading = this.film.heading(this.frame, robot);
    const x = this.film.x(this.frame, robot) + ahead * Math.cos(heading) - left * Math.sin(heading);
    const y = this.film.y(this.frame, robot) + ahead * Math.sin(heading) + left * Math.cos(heading);
    return this.pixel(x, y);
  }

  /**
   * @param {Mark} mark
   * @param {number[]} numbers
   * @param {number} robot
   */
  paintMark(mark, numbers, robot) {
    const { context } = this;
    const point = (/** @type {number} */ index) =>
      mark.anchor === 'on_robot'
        ? this.pixelOn(robot, numbers[index], numbers[index + 1])
        : this.pixel(numbers[index], numbers[index + 1]);
    context.beginPath();
    if (mark.shape === 'circle') {
      context.arc(...point(0), Math.abs(numbers[2]) * this.scale, 0, 2 * Math.PI);
    } else if (mark.shape === 'label') {
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.fillText(mark.text, ...point(0));
    } else if (mark.shape === 'grid') {
      this.paintGrid(numbers);
    } else if (mark.shape !== 'link') {
      for (let index = 0; index < numbers.length; index += 2) {
        context.lineTo(...point(index));
      }
      context.closePath();
    } else if (numbers[0] >= 0) {
      context.moveTo(...this.pixelOn(robot));
      context.lineTo(...this.pixelOn(Math.round(numbers[0])));
    }
    context[mark.filled ? 'fill' : 'stroke']();
  }

  /** @param {number[]} numbers */
  paintGrid([left, bottom, right, top, columns, ...cells]) {
    const opacity = this.context.globalAlpha;
    const width = (right - left) / columns;
    const height = ((top - bottom) * columns) / cells.length;
    cells.forEach((value, cell) => {
      if (value > 0) {
        this.context.globalAlpha = opacity * Math.min(value, 1);
        const corner = this.pixel(left + width * (cell % columns), bottom + height * (Math.floor(cell / columns) + 1));
        this.context.fillRect(...corner, width * this.scale, height * this.scale);
      }
    });
  }

  /** @param {number} selected Its trail is whole; in a swarm the others are short. */
  paintTrails(selected) {
    const { context, film } = this;
    const length = Math.min(Math.floor(MOST_TRAIL_POINTS / film.clip.robots), 30);
    context.lineWidth = 1.5;
    for (let robot = 0; robot < film.clip.robots; robot++) {
      const first = robot === selected ? 0 : Math.max(this.frame - length, 0);
      if (first < this.frame) {
        context.globalAlpha = robot === selected ? 0.7 : 0.3;
        context.strokeStyle = this.colourOf(robot, selected);
        context.beginPath();
        for (let frame = first; frame <= this.frame; frame++) {
          context.lineTo(...this.pixel(film.x(frame, robot), film.y(frame, robot)));
        }
        context.stroke();
      }
    }
  }

  /**
   * @param {number} robot
   * @param {number} selected
   */
  colourOf(robot, selected) {
    return this.theme.palette[robot === selected && this.film.clip.robots > 1 ? SELECTED_COLOUR : ROBOT_COLOUR];
  }

  /** @param {number} selected */
  paintRobots(selected) {
    const { context, film } = this;
    context.globalAlpha = 1;
    for (let robot = 0; robot < film.clip.robots; robot++) {
      const radius = Math.abs(film.radius(this.frame, robot));
      const pixels = Math.max(radius * this.scale, 1.5);
      const centre = this.pixelOn(robot);
      context.fillStyle = this.colourOf(robot, selected);
      context.beginPath();
      context.arc(...centre, pixels, 0, 2 * Math.PI);
      context.fill();
      if (robot === selected && film.clip.robots > 1) {
        // A ring as well as a colour, for those who cannot tell the colours apart.
        context.strokeStyle = this.theme.ink;
        context.lineWidth = 2;
        context.beginPath();
        context.arc(...centre, pixels + 4, 0, 2 * Math.PI);
        context.stroke();
      }
      if (pixels > 3) {
        context.strokeStyle = this.theme.paper;
        context.lineWidth = Math.min(pixels / 4, 3);
        context.beginPath();
        context.moveTo(...centre);
        context.lineTo(...this.pixelOn(robot, 0.85 * radius));
        context.stroke();
      }
    }
  }

  /** @param {Camera} camera */
  paintScaleBar(camera) {
    const { context } = this;
    const length = d3.tickStep(0, camera.width / this.scale, 9);
    const text = `${d3.format('~g')(length)} ${this.film.stage.unit}`;
    const [x, y] = [22, camera.height - 26];
    const bar = length * this.scale;
    context.globalAlpha = 0.8;
    context.fillStyle = this.theme.paper;
    context.fillRect(x - 4, y - 9, bar + context.measureText(text).width + 14, 18);
    context.globalAlpha = 1;
    context.fillStyle = this.theme.muted;
    context.fillRect(x, y - 1.5, bar, 3);
    context.textAlign = 'left';
    context.textBaseline = 'middle';
    context.fillText(text, x + bar + 6, y);
  }
}
