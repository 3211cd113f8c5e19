// The page as a whole: which puzzle is open, and keeping the screen in step with its game.

import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { Fleet } from "./fleet.js";
import { Game } from "./game.js";
import { BLANK, WATER, piecesOf, readPuzzle } from "./puzzle.js";
import { recall } from "./storage.js";
import { survey } from "./survey.js";
import { byId, capitalised, clockTime, element } from "./words.js";
import { Zoom } from "./zoom.js";

export class App {
  zoom = new Zoom();
  // Games stay, so that undo survives a visit to another puzzle, and progress does where storage is unavailable.
  games = new Map();

  constructor(data) {
    this.data = data;
    const options = data.puzzles.map((puzzle, index) =>
      element("option", {}, this.#listing(index, recall(puzzle.id)?.solved)),
    );
    for (const option of options) byId("chooser").append(option);
    byId("pack").hidden = data.puzzles.length === 1;
  }

  get editable() {
    return this.coach.marks === null && !this.game.solved;
  }

  get hasNext() {
    return this.index + 1 < this.data.puzzles.length;
  }

  open(index) {
    if (!this.data.puzzles[index] || index === this.index) return;
    if (this.game) this.tick(false);
    this.index = index;
    const puzzle = readPuzzle(this.data.puzzles[index], this.data.letters);
    if (!this.games.has(puzzle.id)) this.games.set(puzzle.id, new Game(puzzle, (committed) => this.changed(committed)));
    this.game = this.games.get(puzzle.id);
    this.board = new Board(byId("board"), puzzle, this.data.pieces);
    this.fleet = new Fleet(byId("fleet"), puzzle);
    this.coach = new Coach(this, this.game);
    this.#introduce(puzzle);
    this.zoom.open(puzzle);
    this.changed(true);
  }

  changed(committed) {
    if (!committed) return this.draw();
    this.coach.follow();
    this.tick();
    const listing = this.#listing(this.index, this.game.solved);
    const option = byId("chooser").options[this.index];
    if (option.text !== listing) option.text = listing;
  }

  draw() {
    const { puzzle, verdict } = this.game;
    const won = this.game.solved && this.coach.marks === null;
    const marks = won
      ? this.game.marks.map((mark) => (mark === BLANK ? WATER : mark))
      : (this.coach.marks ?? this.game.marks);
    const found = survey(puzzle, marks);
    if (won && puzzle.fleet) {
      found.finished = verdict.ships;
      for (const ship of verdict.ships) {
        piecesOf(ship, ship[1] - ship[0] === puzzle.width).forEach((piece, index) =>
          found.shapes.set(ship[index], piece),
        );
      }
    }
    this.board.draw(marks, found, this.coach.cues);
    this.fleet.draw(found.finished);
    byId("window").classList.toggle("won", won);
    byId("window").classList.toggle("borrowed", this.coach.marks !== null);
    byId("undo").ariaDisabled = String(!this.game.canUndo);
    byId("redo").ariaDisabled = String(!this.game.canRedo);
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

  #listing(index, solved) {
    return `${index + 1}. ${this.data.puzzles[index].name}${solved === true ? " \u2713" : ""}`;
  }

  #introduce({ name, height, width, grade, status, rules }) {
    byId("name").textContent = name;
    const standing = { multiple: "Several solutions", undecided: "Not proved unique" }[status];
    const facts = [`${height} \u00d7 ${width}`, grade && capitalised(grade), standing];
    byId("facts").textContent = facts.filter(Boolean).join(" \u00b7 ");
    byId("rules").replaceChildren(...rules.map((rule) => element("li", {}, rule)));
    byId("chooser").selectedIndex = this.index;
    byId("previous").ariaDisabled = String(this.index === 0);
    byId("next").ariaDisabled = String(!this.hasNext);
  }
}
