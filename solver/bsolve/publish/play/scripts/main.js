// Start the page, and connect its controls.

import { App } from "./app.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { recall, remember, storageKey } from "./storage.js";
import { announce, byId } from "./words.js";

function connectButtons(app) {
  const coaching = { check: "check", hint: "hint", solve: "offerSolution", clear: "clear" };
  for (const [id, action] of Object.entries(coaching)) {
    byId(id).onclick = async () => {
      await app.coach[action]();
      byId("note").scrollIntoView({ block: "nearest" });
    };
  }
  byId("undo").onclick = () => {
    announce(app.game.canUndo ? "Move undone." : "Nothing to undo.");
    app.game.undo();
  };
  byId("redo").onclick = () => {
    announce(app.game.canRedo ? "Move redone." : "Nothing to redo.");
    app.game.redo();
  };
}

/** The address ends in the puzzle's number, so a reload or a link comes back to it. */
function connectPack(app) {
  const turnTo = (index) => {
    app.open(index);
    location.replace(`#${app.index + 1}`);
  };
  byId("previous").onclick = () => turnTo(app.index - 1);
  byId("next").onclick = () => turnTo(app.index + 1);
  byId("chooser").onchange = () => turnTo(byId("chooser").selectedIndex);
  const addressed = () => Number(location.hash.slice(1)) - 1;
  addEventListener("hashchange", () => app.open(addressed()));
  app.open(app.data.puzzles[addressed()] ? addressed() : 0);
}

function connectClock(app) {
  setInterval(() => app.tick(), 500);
  document.addEventListener("visibilitychange", () => app.tick());
  addEventListener("pagehide", () => app.tick(false));
}

/** When another tab plays on, take its progress, or this tab's next move would write over it. */
function connectOtherTabs(app) {
  const catchUp = (game) => {
    game.load();
    if (game === app.game) app.changed(true);
  };
  addEventListener("storage", ({ key }) => {
    for (const [id, game] of app.games) {
      if (key === storageKey(id)) catchUp(game);
      else if (key === storageKey(`${id}:clock`) && game.saved !== false && (document.hidden || game !== app.game))
        game.load();
    }
  });
  // A page that comes back from the browser's history has missed those events.
  addEventListener("pageshow", ({ persisted }) => {
    for (const game of app.games.values()) if (persisted && game.saved !== false) catchUp(game);
  });
}

function connectTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const show = (theme) => {
    if (theme === "dark" || theme === "light") root.dataset.theme = theme;
    byId("theme").ariaPressed = String(root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  };
  show(recall("theme")?.theme);
  system.onchange = () => show();
  byId("theme").onclick = () => {
    show(byId("theme").ariaPressed === "true" ? "light" : "dark");
    remember("theme", { theme: root.dataset.theme });
  };
}

function start() {
  const app = new App(JSON.parse(byId("data").textContent));
  connectTheme();
  connectPack(app);
  connectButtons(app);
  connectClock(app);
  connectOtherTabs(app);
  listenToPointer(app);
  listenToKeyboard(app);
}

start();
