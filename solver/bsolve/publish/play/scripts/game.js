// One player's go at one puzzle: the marks, their history and the clock.

import { judge } from "./judge.js";
import { BLANK, WATER } from "./puzzle.js";
import { freshRecord, recallProgress, remember, rememberProgress } from "./storage.js";
import { survey } from "./survey.js";

/** A move is any number of `paint` calls and then `commit`. `onChange(committed)` follows every change of marks. */
export class Game {
  #before = new Map();
  #past = [];
  #future = [];
  #runningSince = null;

  constructor(puzzle, onChange) {
    this.puzzle = puzzle;
    this.onChange = onChange;
    this.load();
  }

  get solved() {
    return this.verdict.valid === true;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Whether no ship cell can be added, so that the verdict is final and not only "not yet". */
  get full() {
    const { shut, shapes } = survey(this.puzzle, this.marks);
    return shapes.size === this.puzzle.fleetCells || this.marks.every((mark, cell) => mark !== BLANK || shut.has(cell));
  }

  load() {
    ({ marks: this.marks, record: this.record, past: this.#past, future: this.#future } = recallProgress(this.puzzle));
    this.#before.clear();
    this.#runningSince = null;
    this.verdict = judge(this.puzzle, this.marks);
  }

  save() {
    const { puzzle, marks, record, solved } = this;
    this.saveClock();
    this.saved = rememberProgress(puzzle, { marks, record, solved, past: this.#past, future: this.#future });
  }

  /** Add to the record of the help that the player has had. Once the puzzle is solved, a look costs nothing. */
  noteHelp(help) {
    if (this.solved) return;
    Object.assign(this.record, help);
    this.save();
  }

  /** The clock is stored apart, so that an idle tab's ticking never writes over another tab's marks. */
  saveClock() {
    if (!remember(`${this.puzzle.id}:clock`, { time: Math.round(this.record.time) })) this.saved = false;
  }

  /** Bring the time up to date, and say whether the clock runs from here on. */
  tick(running) {
    const now = performance.now();
    if (this.#runningSince !== null) this.record.time += now - this.#runningSince;
    this.#runningSince = running && !this.solved ? now : null;
  }

  /** `changes` pairs cells with marks. Given cells stay as they are, and so does a solved board. */
  paint(changes) {
    if (this.solved) return;
    this.#write(changes);
    this.onChange(false);
  }

  commit() {
    this.#remember(null);
  }

  rollBack() {
    for (const [cell, mark] of this.#before) this.marks[cell] = mark;
    this.#before.clear();
    this.onChange(false);
  }

  play(changes) {
    if (!this.solved) this.#write(changes);
    this.commit();
  }

  fillWithWater(sum) {
    const blanks = this.puzzle.sums[sum].cells.filter((cell) => this.marks[cell] === BLANK);
    this.play(blanks.map((cell) => [cell, WATER]));
  }

  /** Put a whole board in place as one move. Undoing the move also brings back the record that it replaced. */
  replace(marks, record = null) {
    this.#write(marks.entries());
    this.#remember(record);
  }

  /** Clearing a solved board begins a new go, with the clock at zero. */
  clear() {
    this.replace(this.puzzle.start, this.solved ? freshRecord() : null);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #write(changes) {
    for (const [cell, mark] of changes) {
      if (this.puzzle.given[cell] !== null || this.marks[cell] === mark) continue;
      if (!this.#before.has(cell)) this.#before.set(cell, this.marks[cell]);
      this.marks[cell] = mark;
    }
  }

  #remember(record) {
    if (this.#before.size === 0) return;
    this.#future = [];
    this.#settle(this.#past, record);
  }

  #travel(from, to) {
    if (this.#before.size > 0 || from.length === 0) return;
    const { marks, record } = from.pop();
    this.#write(marks);
    this.#settle(to, record);
  }

  #settle(history, record) {
    this.tick(false);
    history.push({ marks: this.#before, record: record && this.record });
    this.#before = new Map();
    this.record = record ?? this.record;
    this.verdict = judge(this.puzzle, this.marks);
    this.save();
    this.onChange(true);
  }
}
