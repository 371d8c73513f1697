// What every kind of program works out with the installed package. `stb` is the package, however it was loaded.

/** Rules from the options of tests/figures.json, which are spelt as in Python. */
export function rulesOf(stb, options) {
  const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return new stb.Rules(Object.fromEntries(Object.entries(options).map(([name, value]) => [camelCase(name), value])));
}

function use(solver, read) {
  try {
    return read(solver);
  } finally {
    solver.dispose();
  }
}

function figures(stb, { published, best_turn, target, bots, matches }) {
  const each = (rows, work) => rows.map((row) => work(rulesOf(stb, row.rules), row));
  const value = (solver) => use(solver, () => solver.value());
  const exact = (solver) => use(solver, () => Object.values(solver.exactValue()).join("/"));
  return {
    published: each(published, (rules, row) => {
      if (row.one_round_equity) return { one_round_equity: value(new stb.MatchSolver(rules, stb.Format.rounds(1))) };
      if (row.expected_score) return { expected_score: value(new stb.Solver(rules)) };
      return { shut_probability: value(new stb.Solver(rules, { objective: "shut" })) };
    }),
    best_turn: each(best_turn, (rules) => ({
      expected_score: exact(new stb.Solver(rules)),
      shut_probability: exact(new stb.Solver(rules, { objective: "shut" })),
    })),
    target: each(target, (rules, row) => ({ probability: exact(new stb.Solver(rules, { target: row.target })) })),
    bots: each(bots, (rules, row) => {
      const { expectedScore, shutProbability } = stb.evaluate(row.bot, rules);
      return { expected_score: expectedScore, shut_probability: shutProbability };
    }),
    matches: each(matches, (rules, { format, seats }) => {
      const seat = seats.indexOf("best_reply");
      if (seats[0] === "perfect") return { equity: value(new stb.MatchSolver(rules, format)) };
      if (seat < 0) return { equity: stb.evaluateMatch(seats, rules, format).equity };
      const reply = new stb.MatchSolver(rules, format, { opponent: seats[1 - seat], seat });
      return { equity: use(reply, () => reply.shares()[0]) };
    }),
  };
}

/** The same as ../seeded_games.py. */
function seeded(stb) {
  const saves = [];
  for (const preset of ["classic", "jackpot", "digits", "unlucky_seven"]) {
    for (const kind of stb.FORMATS) {
      for (const level of ["easy", "hard"]) {
        for (const seed of [0, 257, 2 ** 53 - 1, 2n ** 64n - 1n]) {
          saves.push(stb.play(new stb.Game(preset, kind, { seed, index: 3 }), level).toJson());
        }
      }
    }
  }
  const histogram = [...stb.simulate("easy", "classic", { games: 2000, seed: 5 }).histogram];
  return { saves, histogram, values: use(new stb.Solver(), (solver) => [...solver.values()]) };
}

export function answers(stb, rows) {
  return JSON.stringify({ figures: figures(stb, rows), seeded: seeded(stb) });
}
