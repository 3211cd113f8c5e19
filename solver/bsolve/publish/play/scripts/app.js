// The page as a whole: which puzzle is open, and keeping the screen in step with its game.

import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { Fleet } from "./fleet.js";
import { Game } from "./game.js";
import { rulesOf } from "./help.js";
import { Pack } from "./pack.js";
import { BLANK, WATER, placesOf, readPuzzle } from "./puzzle.js";
import { piecesOn } from "./ships.js";
import { survey } from "./survey.js";
import { announce, byId, capitalised, clockTime } from "./words.js";
import { Zoom } from "./zoom.js";

// A longer heading is set in smaller type.
const LONGEST_HEADLINE = 28;

export class App {
  zoom = new Zoom(() => this.coach.controlsChanged());
  // Games stay, so that undo survives a visit to another puzzle, and progress does where storage is unavailable.
  games = new Map();
  #listedSolved = false;

  constructor(data) {
    this.data = data;
    this.pack = new Pack(this);
  }

  get editable() {
    return !this.coach.view.marks && !this.game.solved;
  }

  /** Until the first move, the opening note has the rules under it. */
  get firstVisit() {
    return !this.game.canUndo && this.game.marks.join("") === this.game.puzzle.start.join("");
  }

  get hasNext() {
    return this.index + 1 < this.data.puzzles.length;
  }

  open(index) {
    if (index === this.index) return;
    if (this.game) this.tick(false);
    this.index = index;
    const puzzle = readPuzzle(this.data.puzzles[index], this.data.letters);
    if (!this.games.has(puzzle.id)) this.games.set(puzzle.id, new Game(puzzle, (committed) => this.changed(committed)));
    this.game = this.games.get(puzzle.id);
    this.board = new Board(byId("board"), puzzle, this.data.pieces);
    this.fleet = new Fleet(byId("fleet"), puzzle);
    this.coach = new Coach(this, this.game);
    this.#introduce(puzzle);
    this.pack.draw();
    this.zoom.open(puzzle);
    this.changed(true);
  }

  changed(committed) {
    if (!committed) return this.draw();
    this.coach.follow();
    this.tick();
    if (this.#listedSolved !== this.game.solved) this.pack.draw();
    this.#listedSolved = this.game.solved;
  }

  draw() {
    const { puzzle, verdict } = this.game;
    const { view } = this.coach;
    const won = this.game.solved && !view.marks;
    const marks = won
      ? this.game.marks.map((mark) => (mark === BLANK ? WATER : mark))
      : (view.marks ?? this.game.marks);
    const found = survey(puzzle, marks);
    if (won && puzzle.fleet) {
      found.finished = verdict.ships;
      for (const ship of verdict.ships) {
        piecesOn(placesOf(puzzle, ship)).forEach((piece, index) => found.shapes.set(ship[index], piece));
      }
    }
    this.board.draw(marks, found, view);
    this.fleet.draw(found.finished);
    byId("window").classList.toggle("won", won);
    byId("window").classList.toggle("borrowed", Boolean(view.marks));
    byId("pens").hidden = !this.editable;
    byId("lock").hidden = this.editable;
    byId("lock").textContent = won ? "Solved, so the board is locked" : "Locked while it shows the reasoning";
    byId("undo").ariaDisabled = String(!this.game.canUndo);
    byId("redo").ariaDisabled = String(!this.game.canRedo);
  }

  /** A press on a locked board draws the eye to the reason. */
  refuse() {
    announce(byId("lock").textContent);
    byId("lock").animate({ backgroundColor: ["var(--cue-wash)", "transparent"] }, 1200);
  }

  /** The clock runs only while the page is in view. */
  tick(running = !document.hidden) {
    const before = this.game.record.time;
    this.game.tick(running);
    if (this.game.record.time !== before) this.game.saveClock();
    const time = clockTime(this.game.record.time);
    if (byId("clock").textContent !== time) byId("clock").textContent = time;
    byId("unsaved").hidden = this.game.saved !== false;
  }

  #introduce(puzzle) {
    const { heading: name, height, width, grade, status } = puzzle;
    byId("name").textContent = name;
    for (const heading of [byId("title"), byId("name")]) {
      heading.classList.toggle("long", heading.textContent.length > LONGEST_HEADLINE);
    }
    const standing = { multiple: "Several solutions", undecided: "Not proved unique" }[status];
    const facts = [`${height} \u00d7 ${width}`, grade && capitalised(grade), standing];
    byId("facts").textContent = facts.filter(Boolean).join(" \u00b7 ");
    byId("rules").replaceChildren(rulesOf(puzzle));
  }
}
