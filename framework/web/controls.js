import { button, element, menu, slider } from './dom.js';

/** @import { Player } from './player.js' */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const ZOOM_STEP = 1.5;

/** The buttons, sliders and keys of a player. */
export class Controls {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.play = button('Play', 'Play or pause (space)', () => player.setPlaying(!player.playing));
    this.play.className = 'primary';
    this.scrub = slider('Time', (frame) => player.seek(frame));
    this.clock = element('output', { class: 'clock', 'aria-live': 'off' });
    this.speed = menu(
      'Speed',
      SPEEDS.map((speed) => `${speed}×`),
      (index) => (player.speed = SPEEDS[index]),
    );
    this.video = button('Save video', 'Play from the start and save it as a video', () => player.toggleVideo());
    this.clipSlider = slider('Generation or setting', (index) => player.showClip(index));
    this.clipName = element('output', { class: 'clip-name' });
    this.robot = element('input', { type: 'number', min: 0, 'aria-label': 'Selected robot' });
    this.robot.addEventListener('change', () => player.select(this.robot.valueAsNumber || 0));
    this.robotField = element('label', {}, 'Robot ', this.robot);
    this.pose = element('output', { class: 'pose', 'aria-live': 'off' });
    this.layers = element('span', { class: 'layers' });

    this.clipRow = element('div', { class: 'row' }, 'Show', this.clipSlider, this.clipName);
    const zoom = element(
      'span',
      { class: 'group' },
      button('−', 'Zoom out (-)', () => player.viewport.zoomBy(1 / ZOOM_STEP)),
      button('+', 'Zoom in (+)', () => player.viewport.zoomBy(ZOOM_STEP)),
    );
    this.node = element(
      'div',
      { class: 'controls' },
      element('div', { class: 'row' }, this.play, this.scrub, this.clock),
      element('div', { class: 'row wrap' }, this.speed, zoom, this.video, this.layers),
      element('div', { class: 'row wrap' }, this.robotField, this.pose),
      element(
        'p',
        { class: 'hint keys' },
        'Keys: space plays, ← → step, [ ] change the clip, + − zoom, n selects the next robot.',
      ),
    );
    document.addEventListener('keydown', (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { player } = this;
    /** @type {Record<string, () => void>} */
    const actions = {
      ' ': () => player.setPlaying(!player.playing),
      ArrowLeft: () => player.seek(player.frame - (event.shiftKey ? 10 : 1)),
      ArrowRight: () => player.seek(player.frame + (event.shiftKey ? 10 : 1)),
      '[': () => player.showClip(player.clipIndex - 1),
      ']': () => player.showClip(player.clipIndex + 1),
      '+': () => player.viewport.zoomBy(ZOOM_STEP),
      '=': () => player.viewport.zoomBy(ZOOM_STEP),
      '-': () => player.viewport.zoomBy(1 / ZOOM_STEP),
      n: () => player.select((player.selected + 1) % (player.film?.clip.robots ?? 1)),
    };
    // A control that has the focus keeps its own keys.
    const target = /** @type {Element} */ (event.target);
    const owners = event.key === ' ' ? 'button, select, summary, [type=checkbox]' : 'select, [type=number]';
    const isTaken = target.matches(owners) || (event.key.startsWith('Arrow') && target.matches('input, .scroll, pre'));
    if (player.film && event.key in actions && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      actions[event.key]();
    }
  }

  /** @param {{name: string, colour: string}[]} layers */
  showLayers(layers) {
    const { player } = this;
    const toggles = layers.map(({ name, colour }) => {
      const box = element('input', { type: 'checkbox' });
      box.checked = !player.hidden.has(name);
      box.style.accentColor = colour;
      box.addEventListener('change', () => {
        player.hidden[box.checked ? 'delete' : 'add'](name);
        player.paint();
      });
      return element('label', {}, box, name);
    });
    this.layers.replaceChildren(...toggles);
  }

  update() {
    const { film, frame, selected, playing, stopVideo } = this.player;
    if (!film) {
      return;
    }
    const fixed = d3.format('.4f');
    this.play.textContent = playing ? 'Pause' : 'Play';
    this.video.textContent = stopVideo ? 'Recording…' : 'Save video';
    this.speed.selectedIndex = SPEEDS.indexOf(this.player.speed);
    this.scrub.max = String(film.clip.frames - 1);
    this.scrub.value = String(frame);
    this.clock.textContent = `${film.timeAt(frame).toFixed(1)} s`;
    const place = `x ${fixed(film.x(frame, selected))}  y ${fixed(film.y(frame, selected))} ${film.stage.unit}`;
    this.pose.textContent = `step ${film.stepAt(frame)}  ${film.stage.robots ? place : ''}`;
  }
}
