// The browser's side of the board in a notebook. `_widget.py` sends it behind board.js, as one module.

export default {
  render({ model, el }) {
    /** Time to see what happened, and to take a move back, before a rival goes on. */
    const [PAUSE, PAUSE_ON_TAKING_THE_DICE] = [850, 1600];
    const board = document.createElement("shutthebox-board");
    board.style.cssText = "max-width: 600px; padding: 4px 0; color: var(--jp-content-font-color1, inherit)";
    // JupyterLab would take the keys for its own commands.
    board.dataset.lmSuppressShortcuts = "true";
    let timer;

    const send = (kind, detail) => model.send({ kind, detail, moment: model.get("_view").moment });
    for (const kind of ["action", "pick", "undo", "hint", "next"]) board.on(kind, (detail) => send(kind, detail));

    function draw() {
      const { properties, rivalIsDue } = model.get("_view");
      Object.assign(board, properties);
      clearTimeout(timer);
      if (!rivalIsDue) return;
      const last = board.history.at(-1);
      const goesOn = last?.player === board.position.player && last.kind !== "turn_end";
      timer = setTimeout(() => send("step"), goesOn ? PAUSE : PAUSE_ON_TAKING_THE_DICE);
    }

    model.on("change:_view", draw);
    draw();
    el.append(board);
    return () => {
      clearTimeout(timer);
      model.off("change:_view", draw);
    };
  },
};
