"""Write a strategy, see exactly how good it is and where it goes wrong, then match it against a bot."""

import shutthebox as stb

# Shut the highest tile that the roll allows, and roll one die once the open tiles add up to 6 or less.
highest = stb.Strategy(
    tiles=lambda open, roll, moves: max(moves, key=max),
    dice=lambda open, options: min(options) if sum(open) <= 6 else max(options),
)

result = stb.evaluate(highest)
print(f"Expected score: {result.expected_score:.4f}")
print(f"Best play:      {result.expected_score - result.regret:.4f}")
for mistake in result.mistakes[:3]:
    print(f"With {mistake.position.open} open, {mistake.best} is {mistake.loss:.2f} better than {mistake.action}")

match = stb.evaluate_match([highest, "hard"], format="rounds")
print(f"Equity against hard: {match.equity:.2%}")
