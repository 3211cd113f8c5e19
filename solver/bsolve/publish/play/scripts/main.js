// Start the page, and connect its controls.

import { App } from "./app.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPinch } from "./pinch.js";
import { listenToPointer } from "./pointer.js";
import { recall, remember, storageKey } from "./storage.js";
import { announce, byId } from "./words.js";

function connectButtons(app) {
  const coaching = { check: "check", hint: "hint", solve: "offerSolution", clear: "clear" };
  for (const [id, action] of Object.entries(coaching)) byId(id).onclick = () => app.coach[action]();
  byId("pens").onchange = () => app.coach.controlsChanged();
  byId("ask").onclick = () => byId("help").showModal();
  byId("close-help").onclick = () => byId("help").close();
  byId("undo").onclick = () => {
    announce(app.game.canUndo ? "Move undone." : "Nothing to undo.");
    app.game.undo();
  };
  byId("redo").onclick = () => {
    announce(app.game.canRedo ? "Move redone." : "Nothing to redo.");
    app.game.redo();
  };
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
    if (!key?.endsWith(":clock")) app.pack.draw();
  });
  // A page that comes back from the browser's history has missed those events.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    for (const game of app.games.values()) if (game.saved !== false) catchUp(game);
    app.pack.draw();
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
  app.pack.followAddress();
  connectButtons(app);
  connectClock(app);
  connectOtherTabs(app);
  listenToPointer(app);
  listenToPinch(app.zoom);
  listenToKeyboard(app);
}

start();
