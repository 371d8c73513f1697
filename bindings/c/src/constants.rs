//! The constants of the core's enums and options. `make generate` writes them.

// generated: enums
/// Well-known rules; docs/rules.md describes them.
#[repr(C)]
pub enum shutbox_preset {
    SHUTBOX_PRESET_CLASSIC = 0,
    SHUTBOX_PRESET_FULL_HOUSE = 1,
    SHUTBOX_PRESET_DIGITS = 2,
    SHUTBOX_PRESET_TILE_COUNT = 3,
    SHUTBOX_PRESET_TWO_TILES = 4,
    SHUTBOX_PRESET_JACKPOT = 5,
    SHUTBOX_PRESET_THREE_DOWN = 6,
    SHUTBOX_PRESET_ODDS = 7,
    SHUTBOX_PRESET_EVENS = 8,
    SHUTBOX_PRESET_UNLUCKY_SEVEN = 9,
    SHUTBOX_PRESET_TWENTY = 10,
    SHUTBOX_PRESET_THREE_HUNDRED = 11,
    SHUTBOX_PRESET_TEN = 12,
    SHUTBOX_PRESET_TWO_TO_GO = 13,
    SHUTBOX_PRESET_THREE_TO_GO = 14,
    SHUTBOX_PRESET_DOUBLE_SHUTTER = 15,
    SHUTBOX_PRESET_ANY_FACES = 16,
    SHUTBOX_PRESET_ARITHMETIC = 17,
}

/// The values of the option `scoring`, which describes them.
#[repr(C)]
pub enum shutbox_scoring {
    SHUTBOX_SCORING_SUM = 0,
    SHUTBOX_SCORING_COUNT = 1,
    SHUTBOX_SCORING_DIGITS = 2,
}

/// The values of the option `one_die`, which describes them.
#[repr(C)]
pub enum shutbox_one_die {
    SHUTBOX_ONE_DIE_NEVER = 0,
    SHUTBOX_ONE_DIE_HIGH_SHUT = 1,
    SHUTBOX_ONE_DIE_LOW_TOTAL = 2,
}

/// The values of the option `moves`, which describes them.
#[repr(C)]
pub enum shutbox_move_rule {
    SHUTBOX_MOVES_SUM = 0,
    SHUTBOX_MOVES_FACE_OR_SUM = 1,
    SHUTBOX_MOVES_FACES_OR_TOTAL = 2,
}

/// The values of the option `back_row`, which describes them.
#[repr(C)]
pub enum shutbox_back_row {
    SHUTBOX_BACK_ROW_SAME = 0,
    SHUTBOX_BACK_ROW_REVERSED = 1,
}

/// A format without its options.
#[repr(C)]
pub enum shutbox_format_kind {
    SHUTBOX_FORMAT_SOLO = 0,
    SHUTBOX_FORMAT_ROUNDS = 1,
    SHUTBOX_FORMAT_DUEL = 2,
}

/// What has to happen next.
#[repr(C)]
pub enum shutbox_phase {
    SHUTBOX_PHASE_ROLL = 0,
    SHUTBOX_PHASE_SHUT = 1,
    SHUTBOX_PHASE_OVER = 2,
}

/// How well a bot plays; docs/matches.md describes the levels.
#[repr(C)]
pub enum shutbox_level {
    SHUTBOX_LEVEL_EASY = 0,
    SHUTBOX_LEVEL_GREEDY = 1,
    SHUTBOX_LEVEL_MEDIUM = 2,
    SHUTBOX_LEVEL_HARD = 3,
    SHUTBOX_LEVEL_PERFECT = 4,
    SHUTBOX_LEVEL_EXPERT = 5,
}

/// How bad a choice is; docs/advice.md gives the bounds.
#[repr(C)]
pub enum shutbox_severity {
    SHUTBOX_SEVERITY_BEST = 0,
    SHUTBOX_SEVERITY_SLIGHT = 1,
    SHUTBOX_SEVERITY_MISTAKE = 2,
    SHUTBOX_SEVERITY_BLUNDER = 3,
}

/// Each option, with the form of its value and, in brackets, its default.
#[repr(C)]
pub enum shutbox_rule {
    /// Tiles 1 to this number start open, in each row [9].
    /// Read back, it is how many tiles a row has.
    SHUTBOX_RULE_TILE_COUNT = 0,
    /// Exactly these `shutbox_tiles` start open.
    SHUTBOX_RULE_TILES = 1,
    /// What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
    /// A `shutbox_scoring` [sum].
    SHUTBOX_RULE_SCORING = 2,
    /// When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
    /// not (`low_total`).
    /// A `shutbox_one_die` [high_shut].
    SHUTBOX_RULE_ONE_DIE = 3,
    /// Whether one die, where allowed, is the only choice.
    /// 1 or 0 [0].
    SHUTBOX_RULE_ONE_DIE_FORCED = 4,
    /// How many dice there are, from 1 to 4.
    /// A number [2].
    SHUTBOX_RULE_DICE = 5,
    /// How many sides a die has: 2 or more, with dice times sides at most 24.
    /// A number [6].
    SHUTBOX_RULE_SIDES = 6,
    /// Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
    /// (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
    /// A `shutbox_move_rule` [sum].
    SHUTBOX_RULE_MOVES = 7,
    /// The most tiles in one move, if there is a limit.
    /// A number, or 0 for none [none].
    SHUTBOX_RULE_MAX_TILES = 8,
    /// The totals that block whatever is open.
    /// A set: bit n for number n [0].
    SHUTBOX_RULE_LOSING_TOTALS = 9,
    /// Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
    /// A set: bit n for number n [0].
    SHUTBOX_RULE_ONE_DIE_AFTER = 10,
    /// A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
    /// A `shutbox_back_row`, or `SHUTBOX_NO_NAME` [none].
    SHUTBOX_RULE_BACK_ROW = 11,
    /// With a back row: how many times an open front tile counts in the score, from 1 to 9.
    /// A number [1].
    SHUTBOX_RULE_FRONT_WEIGHT = 12,
    /// Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
    /// A number, or 0 for none [none].
    SHUTBOX_RULE_ONE_DIE_LIMIT = 13,
    /// The first move of a turn must include this tile. A first roll with no such move blocks.
    /// A number, or 0 for none [none].
    SHUTBOX_RULE_FIRST_TILE = 14,
    /// With one row: for each of some rolls, given by its faces, what answers it. An entry is a number, for any open
    /// tiles that add up to it, or a list, for exactly those tiles. Any other roll keeps the answers of `moves`.
    /// A table, for `_set_answers`. As a number, it is how many entries there are [none].
    SHUTBOX_RULE_ANSWERS = 15,
    /// Under `sum` scoring: for each of some tiles, what it costs in place of its number, from 1 to 10,000.
    /// A table, for `_set_points`. As a number, it is how many entries there are [none].
    SHUTBOX_RULE_POINTS = 16,
}

/// Each option, with the form of its value and, in brackets, its default.
#[repr(C)]
pub enum shutbox_format_option {
    /// How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    /// A number, or 0 for none [5].
    SHUTBOX_FORMAT_OPTION_COUNT = 0,
    /// How many seats there are, up to 8.
    /// A number [2].
    SHUTBOX_FORMAT_OPTION_PLAYERS = 1,
    /// Whether whoever shuts the box wins alone and at once.
    /// 1 or 0 [1].
    SHUTBOX_FORMAT_OPTION_SHUT_WINS = 2,
    /// The game ends after the first round that leaves any total at or above this.
    /// A number, or 0 for none [none].
    SHUTBOX_FORMAT_OPTION_LIMIT = 3,
    /// Whether seats at or above the limit drop out instead, until fewer than two are left.
    /// 1 or 0 [0].
    SHUTBOX_FORMAT_OPTION_KNOCKOUT = 4,
    /// Whether each round starts one seat later than the one before.
    /// 1 or 0 [0].
    SHUTBOX_FORMAT_OPTION_ROTATE = 5,
    /// Each seat's total at the start, from 0 up and below any limit.
    /// A table, for `_set_handicap`. As a number, it is how many entries there are [none].
    SHUTBOX_FORMAT_OPTION_HANDICAP = 6,
}

/// The enums whose values have names.
#[repr(C)]
pub enum shutbox_named {
    SHUTBOX_NAMED_PRESET = 0,
    SHUTBOX_NAMED_SCORING = 1,
    SHUTBOX_NAMED_ONE_DIE = 2,
    SHUTBOX_NAMED_MOVE_RULE = 3,
    SHUTBOX_NAMED_FORMAT_KIND = 4,
    SHUTBOX_NAMED_PHASE = 5,
    SHUTBOX_NAMED_LEVEL = 6,
    SHUTBOX_NAMED_RULE = 7,
    SHUTBOX_NAMED_FORMAT_OPTION = 8,
    SHUTBOX_NAMED_BACK_ROW = 9,
    SHUTBOX_NAMED_SEVERITY = 10,
}
// end generated
