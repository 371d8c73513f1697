// What a new user tries first.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";

import * as stb from "shutthebox";
import { Action, Format, Game, Position, Rules } from "shutthebox";

const same = assert.deepEqual;

function rolledEight() {
  const game = new Game();
  same(game.roll([3, 5]), { faces: [3, 5], total: 8, blocked: false });
  return game;
}

test("tiles are shut one by one, together, or as an action or a choice", () => {
  const [hint, advice] = [rolledEight().hint(), new stb.Advisor().explain(rolledEight())];
  const eights = [8, [8], Action.shut(8), hint[0], advice[0], stb.toData(hint[0]), structuredClone(hint[0])];
  const after = (act) => {
    const game = rolledEight();
    return (act(game) ?? game).open;
  };
  for (const eight of eights) {
    const acts = [(it) => it.shut(eight), (it) => it.position.shut(eight)];
    if (eight !== 8)
      acts.push(
        (it) => it.apply(eight),
        (it) => it.position.apply(eight),
      );
    for (const act of acts) same(after(act), [1, 2, 3, 4, 5, 6, 7, 9]);
  }
  for (const act of [(it) => it.shut(3, 5), (it) => it.position.shut(5, 3)]) same(after(act), [1, 2, 4, 6, 7, 8, 9]);
  assert.ok(stb.play(new Game(), (position) => position.hint()[0]).isOver);
});

test("what could mean two things, or nothing, is refused", () => {
  const game = rolledEight();
  for (const given of [[], [[3], 5], [3, [5]], ["8"], [8.5]]) assert.throws(() => game.shut(...given), TypeError);
  assert.throws(() => game.apply(stb.evaluate("easy").mistakes[0]), stb.InvalidArgumentError);
  const fresh = new Game();
  assert.throws(() => fresh.shut(fresh.hint()[0]), /is to roll/);
  for (const given of [[1], [3, 4]]) assert.throws(() => fresh.roll(...given), /roll\(\[3, 4\]\)/);
  same([game.history.length, fresh.history.length], [1, 0]);
});

test("a position applies its own actions, and a roll needs its faces", () => {
  const start = new Position();
  const [roll] = start.actions();
  same(start.apply(roll, [3, 5]), start.roll([3, 5]));
  assert.throws(() => start.apply(roll), /give the faces/);
  assert.throws(() => start.apply(roll, [3]), { reason: "wrong_number_of_dice" });
  assert.throws(() => start.roll([3, 5]).apply([8], [3, 5]), /faces go with a roll/);
});

test("positions are equal if the rules cannot tell their rolls apart", () => {
  const areEqual = (rules, ...rolls) => rolls.map((it) => new Position(rules).roll(it)).reduce((a, b) => a.equals(b));
  const found = [areEqual("classic", [2, 6], [3, 5]), areEqual("jackpot", [2, 6], [6, 2])];
  same(
    [...found, areEqual("jackpot", [2, 6], [3, 5]), areEqual("classic", [2, 6], [2, 5])],
    [true, true, false, false],
  );
});

test("boxes, positions, games and hints print", () => {
  same([new Rules({ tiles: 4 }).render([1, 2, 4]), new Rules({ tiles: 2 }).render()], ["[1][2] . [4]", "[1][2]"]);
  same(String(rolledEight().position), "[1][2][3][4][5][6][7][8][9]\nRolled 3+5 = 8");
  const game = stb.play(new Game("classic", Format.rounds(2, { shutWins: false }), { seed: 987654321 }), "hard");
  assert.equal(`${game}`, game.render());
  assert.ok(game.render().startsWith(game.position.render()));
  assert.match(game.render(), new RegExp(`\nTotal +${game.scores.join(" +")}$`));
  assert.doesNotMatch(game.render(), /987654321/);
  const hint = rolledEight().hint();
  const rows = hint.map(({ action, value, loss, best }) =>
    [`${action}: ${value.toFixed(4)}`, best ? "best" : `loses ${loss.toFixed(4)}`].join(", "),
  );
  for (const choices of [hint, new stb.Advisor().explain(rolledEight())]) same(choices.map(String), rows);
  assert.equal(inspect(hint[1]), rows[1]);
});

test("rules print as their sentences", () => {
  assert.match(`${new Rules({ points: { 9: 20 } })}`, /^Tiles: 1-9\.\n[^]*tile 9 counts 20\.$/);
});

test("an argument in the wrong place is named by its class", () => {
  for (const [given, message] of [
    [new Game(), /^rules must be .*, not Game$/],
    [Format.rounds(), /^rules must be .*, not Format$/],
    [Object.create(Object.create(Object.create(null))), /^rules must be .*, not object$/],
  ]) {
    assert.throws(() => new stb.Advisor(given), { name: "TypeError", message });
  }
  assert.throws(() => Game.fromJson(Buffer.from("{}")), { name: "TypeError", message: /a string, not Buffer$/ });
});
