"""Print what the Python package makes of the seeds in consumer/answers.js."""

import json

import shutthebox as stb

saves = [
    stb.play(stb.Game(preset, kind, seed=seed, index=3), level).to_json()
    for preset in ("classic", "jackpot", "digits", "unlucky_seven")
    for kind in stb.FORMATS
    for level in ("easy", "hard")
    for seed in (0, 257, 2**53 - 1, 2**64 - 1)
]
histogram = sorted(stb.simulate("easy", "classic", games=2000, seed=5).histogram.items())
print(json.dumps({"saves": saves, "histogram": histogram, "values": list(stb.Solver().values())}))
