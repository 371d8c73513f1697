// The browser's side of the board in a notebook. `_widget.py` sends it behind board.js, as one module, so every name
// stays inside `render`.

export default {
  render({ model, el }) {
    /** Milliseconds to see what happened, and to take a move back, before a rival goes on. */
    const [PAUSE, PAUSE_ON_TAKING_THE_DICE] = [850, 1600];
    /** Milliseconds between two pings, where the board has to poll. */
    const POLL = 1000;
    /** Milliseconds without an answer, after which the kernel counts as silent. */
    const PATIENCE = 3000;
    const WITHOUT_KERNEL = {
      seats: [],
      hint: null,
      canUndo: false,
      canHint: false,
      next: "",
      message: "The kernel does not answer. If it is not just busy, run this board's cell again.",
    };
    const board = document.createElement("shutthebox-board");
    board.style.cssText = "max-width: 600px; padding: 4px 0; color: var(--jp-content-font-color1, inherit)";
    // JupyterLab would take the keys for its own commands.
    board.dataset.lmSuppressShortcuts = "true";
    let rivalTimer, silenceTimer;
    let isSilent = false;

    function send(kind, detail) {
      silenceTimer ??= setTimeout(() => setSilent(true), PATIENCE);
      model.send({ kind, detail, moment: model.get("_view").moment });
    }

    /** The kernel answers every request, so no ping is needed while another request waits. */
    function ping() {
      if (silenceTimer === undefined) send("ping");
    }

    function hear() {
      clearTimeout(silenceTimer);
      silenceTimer = undefined;
      if (isSilent) setSilent(false);
    }

    function setSilent(value) {
      isSilent = value;
      board.style.filter = isSilent ? "grayscale(1)" : "";
      draw();
    }

    function draw() {
      const { properties, rivalIsDue, moves } = model.get("_view");
      Object.assign(board, properties, isSilent && WITHOUT_KERNEL);
      if (model.get("_moves_seen") < moves) {
        model.set("_moves_seen", moves);
        model.save_changes();
      }
      clearTimeout(rivalTimer);
      if (!rivalIsDue || isSilent) return;
      const last = board.history.at(-1);
      const goesOn = last?.player === board.position.player && last.kind !== "turn_end";
      rivalTimer = setTimeout(() => send("step"), goesOn ? PAUSE : PAUSE_ON_TAKING_THE_DICE);
    }

    for (const kind of ["action", "pick", "undo", "hint", "next"]) board.on(kind, (detail) => send(kind, detail));
    // Jupyter tells when it loses the kernel. In other hosts, the board asks when the pointer comes over it.
    const listeners = { "change:_view": draw, "msg:custom": hear, comm_live_update: ping, "comm:close": ping };
    for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
    board.onpointerenter = ping;
    // Polling would keep a Jupyter kernel from ever being idle.
    const poller = model.get("_view").polls ? setInterval(() => document.hidden || ping(), POLL) : undefined;

    draw();
    el.append(board);
    ping();
    return () => {
      clearTimeout(rivalTimer);
      clearTimeout(silenceTimer);
      clearInterval(poller);
      for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
    };
  },
};
