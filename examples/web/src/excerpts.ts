/** Parts of a game, as games of their own. */

import { Game, type GameEvent, type Position } from "shutthebox";

/** The game that starts at `start` and has the rolls and moves of `events`. */
export function excerpt(start: Position, events: readonly GameEvent[]): Game {
  const game = Game.fromPosition(start, { seed: 0 });
  for (const event of events) {
    if (event.kind === "roll") game.roll({ faces: event.faces });
    if (event.kind === "shut") game.shut(event.tiles);
  }
  return game;
}

/** The game from where the turn of its last event began. */
export function lastTurnOf({ start, history }: Game): Game {
  const last = history.at(-1);
  const first = history.findIndex(({ player, round }) => player === last?.player && round === last.round);
  return excerpt(excerpt(start, history.slice(0, first)).position, history.slice(first));
}
