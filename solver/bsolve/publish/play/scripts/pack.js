// Turning from one puzzle to another. The address ends in the puzzle's number, so links, Back and a reload find it.

import { recall } from "./storage.js";
import { byId, counted, element } from "./words.js";

export class Pack {
  constructor(app) {
    this.app = app;
    const { puzzles } = app.data;
    for (const index of puzzles.keys()) {
      byId("chooser").append(element("option"));
      byId("progress").append(element("li", {}, String(index + 1)));
    }
    byId("pack").hidden = byId("progress").hidden = puzzles.length === 1;
    byId("previous").onclick = () => this.#turnTo(app.index - 1);
    byId("next").onclick = () => this.#turnTo(app.index + 1);
    byId("chooser").onchange = () => this.#turnTo(byId("chooser").selectedIndex);
    addEventListener("hashchange", () => this.followAddress());
  }

  followAddress() {
    const { app } = this;
    const number = location.hash.match(/^#(\d+)$/)?.[1] ?? "1";
    if (app.data.puzzles[number - 1]) return app.open(number - 1);
    app.open(app.index ?? 0);
    const text = `This page has ${counted(app.data.puzzles.length, "puzzle")}. Here is puzzle ${app.index + 1}.`;
    app.coach.say({ tone: "bad", heading: `There is no puzzle ${number}`, text });
  }

  /** Show which puzzle is open, and which are solved, here or in another tab. */
  draw() {
    const { data, games, index: current, hasNext } = this.app;
    data.puzzles.forEach(({ id, heading }, index) => {
      const solved = (games.get(id) ?? recall(id))?.solved === true;
      // The tick comes first, where a narrow screen cannot cut it off.
      const listing = `${solved ? "\u2713 " : ""}${index + 1}. ${heading}`;
      const [option, pip] = [byId("chooser").children[index], byId("progress").children[index]];
      if (option.textContent !== listing) option.textContent = listing;
      pip.classList.toggle("solved", solved);
      pip.classList.toggle("open", index === current);
    });
    byId("chooser").selectedIndex = current;
    byId("previous").ariaDisabled = String(current === 0);
    byId("next").ariaDisabled = String(!hasNext);
  }

  #turnTo(index) {
    if (!this.app.data.puzzles[index]) return;
    this.app.open(index);
    location.hash = index + 1;
  }
}
