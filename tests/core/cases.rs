//! The cases that every language runs. tests/cases/README.md describes their lines.

use std::fs;
use std::ops::ControlFlow::Break;
use std::path::{Path, PathBuf};

use serde::de::DeserializeSeed;
use shutthebox::data::Refusal;
use shutthebox::{
    Action, Advisor, Bot, Choice, EvaluationOptions, Event, EventKind, Faces, Format, FormatKind, Game, MatchSolver,
    Objective, Policy, Position, Records, Result, Rules, Solver, Strategy, Tiles, Work, evaluate, evaluate_match,
    evaluate_match_from, evaluate_with, review, simulate, simulate_from, simulate_match, simulate_match_from, to_data,
};

fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

fn joined(numbers: impl IntoIterator<Item: ToString>) -> String {
    let words: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    if words.is_empty() { "-".to_owned() } else { words.join("+") }
}

fn as_bits(figures: impl IntoIterator<Item = f64>) -> String {
    figures.into_iter().map(|it| format!("{:016x}", it.to_bits())).collect::<Vec<_>>().join(":")
}

fn one_line(drawing: &str) -> String {
    format!("|{}|", drawing.replace('\n', "|"))
}

fn int(word: &str) -> i64 {
    word.parse().unwrap()
}

fn unescaped(word: &str) -> String {
    let mut parts = word.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}

fn event_word(event: &Event) -> String {
    match event.kind {
        EventKind::Roll { roll, supplied, .. } => {
            format!("{}{}", if supplied { 'R' } else { 'r' }, joined(roll.faces.iter()))
        }
        EventKind::Shut { tiles, .. } => format!("s{}", joined(tiles.iter())),
        EventKind::TurnEnd { score, .. } => format!("e{score}"),
        _ => panic!("the cases have no word for {event:?}"),
    }
}

fn choice_word(choice: &Choice) -> String {
    let action = match choice.action {
        Action::Roll(dice) => format!("r{dice}"),
        other => format!("s{}", joined(other.tiles().iter())),
    };
    format!("{action}:{:016x}:{:016x}:{}", choice.value.to_bits(), choice.loss.to_bits(), u8::from(choice.best))
}

/// A level, which a skill and the bot's own seed may follow, as in `expert@0.5:1`.
fn named_bot(word: &str, rules: Rules, format: Format) -> Result<Bot> {
    match (word.split_once(':'), word.split_once('@')) {
        (Some((bot, seed)), _) => Ok(named_bot(bot, rules, format)?.seeded(seed.parse().unwrap())),
        (None, Some((level, skill))) => named_bot(level, rules, format)?.with_skill(skill.parse().unwrap()),
        (None, None) => Bot::new(word.parse()?, rules, format),
    }
}

struct Weighing(f64);

impl Strategy for Weighing {
    fn policy(&self, position: &Position) -> Result<Policy> {
        Policy::mixed(position.actions().into_iter().map(|action| (action, self.0)))
    }
}

struct Runner {
    rules: Rules,
    format: Format,
    game: Game,
    records: Records,
    bots: Vec<Bot>,
    text: String,
    position: Option<Position>,
    reason: String,
}

impl Runner {
    fn answer(&mut self, words: &[&str]) -> Result<String> {
        let game = &self.game;
        Ok(match *words {
            ["meta", key] => game.meta().get(key).unwrap().to_owned(),
            ["history"] => game.history().iter().map(event_word).collect::<Vec<_>>().join(" "),
            ["state"] => {
                let lists = [joined(game.open().iter()), joined(game.scores()), joined(game.winners())].join(" ");
                let turn = format!("{} {} {}", game.phase(), game.player(), game.round());
                format!("{} {} {turn} {lists} {}", game.seed(), game.index(), u8::from(game.can_undo()))
            }
            ["describe"] => self.rules.describe().replace('\n', " / "),
            ["render", "game"] => one_line(&game.render()),
            ["render", "position"] => one_line(&game.position().render()),
            ["render", "box"] => one_line(&game.rules().render(game.open())?),
            ["keep", seed, start, games] => self.keep([seed, start, games].map(|word| word.parse().unwrap()))?,
            ["out"] => joined((0..).zip(game.knocked_out()).filter_map(|(seat, is_out)| is_out.then_some(seat))),
            ["exact"] => u8::from(Advisor::new(self.rules, self.format)?.is_exact()).to_string(),
            ["shares", ref how @ ..] => as_bits(self.shares(how)?),
            ["hint", ref goal @ ..] => self.hint(goal)?.iter().map(choice_word).collect::<Vec<_>>().join(" "),
            ["evaluate" | "simulate", ..] => as_bits(self.analyse(words)?),
            ["sum", ref runs @ ..] => as_bits(self.sum(&runs[..4], &runs[4..])?),
            ["judge", most, ref goal @ ..] => self.judge(most.parse().unwrap(), goal)?,
            ["record", seat] => u8::from(self.records.add(game, int(seat))?).to_string(),
            ["best"] => match self.records.best(&self.rules, self.format.kind()) {
                Some(best) => format!("{} {}", best.score, joined(best.open.iter())),
                None => "-".to_owned(),
            },
            ["data", ref what @ ..] => self.data(what)?,
            ["reason"] => self.reason.clone(),
            ["save", what] => {
                self.text = match what {
                    "game" => game.to_json(),
                    "rules" => self.rules.to_json(),
                    "position" => self.position.as_ref().unwrap_or(game.position()).to_json(),
                    _ => self.records.to_json(),
                };
                self.text.clone()
            }
            _ => self.act(words).map(|()| String::new())?,
        })
    }

    fn data(&self, what: &[&str]) -> Result<String> {
        let (Self { rules, format, game, bots, .. }, work) = (self, &mut Work::new());
        let seats: Vec<&dyn Strategy> = bots.iter().map(|bot| bot as _).collect();
        let is_solo = format.players() == 1;
        Ok(match *what {
            ["position"] => to_data(game.position()),
            ["format"] => to_data(format),
            ["actions"] => to_data(&game.actions()),
            ["history"] => to_data(game.history()),
            ["hint", ref goal @ ..] => to_data(&self.hint(goal)?),
            ["evaluate"] if is_solo => to_data(&evaluate(seats[0], *rules, work)?),
            ["evaluate"] => to_data(&evaluate_match(&seats, *rules, *format, work)?),
            ["simulate", seed, start, games] => {
                let [seed, start, games] = [seed, start, games].map(|word| word.parse::<u64>().unwrap());
                match is_solo {
                    true => to_data(&simulate(seats[0], *rules, seed, start..start + games, work)?),
                    false => to_data(&simulate_match(&seats, *rules, *format, seed, start..start + games, work)?),
                }
            }
            ["from", "evaluate"] if is_solo => {
                let options = EvaluationOptions::default().position(*game.position());
                to_data(&evaluate_with(seats[0], *rules, &options, work)?)
            }
            ["from", "evaluate"] => to_data(&evaluate_match_from(&seats, game, work)?),
            ["from", "simulate", seed, start, games] => {
                let [seed, start, games] = [seed, start, games].map(|word| word.parse::<u64>().unwrap());
                match is_solo {
                    true => to_data(&simulate_from(seats[0], game, seed, start..start + games, work)?),
                    false => to_data(&simulate_match_from(&seats, game, seed, start..start + games, work)?),
                }
            }
            ["explain"] => to_data(&Advisor::new(*rules, *format)?.explain(game)?),
            ["review", "advisor"] => to_data(&review(game, &Advisor::shared(*rules, *format)?)?),
            ["review", "score"] => to_data(&review(game, &Solver::new(*rules)?)?),
            ["review", "match"] => to_data(&review(game, &MatchSolver::new(*rules, *format)?)?),
            _ => panic!("unknown data: {what:?}"),
        })
    }

    fn hint(&self, goal: &[&str]) -> Result<Vec<Choice>> {
        let objective = match *goal {
            ["match"] => return MatchSolver::new(self.rules, self.format)?.hint(&self.game),
            ["advisor"] => return self.game.hint(),
            ["target", target] => Objective::Target(target.parse().unwrap()),
            _ => goal[0].parse()?,
        };
        Solver::with(self.rules, objective, &mut Work::new())?.hint(&self.game)
    }

    fn judge(&self, mistakes: usize, goal: &[&str]) -> Result<String> {
        let objective = Objective::from_options(Some(goal[0]), goal.get(1).map(|it| it.parse().unwrap()), None)?;
        let options = EvaluationOptions::default().objective(objective).mistakes(mistakes).reach(true);
        let found = evaluate_with(&self.bots[0], self.rules, &options, &mut Work::new())?;
        let figures = [found.value, found.regret, found.expected_rolls, found.reach.unwrap()[1]];
        Ok(as_bits(figures.into_iter().chain(found.mistakes.iter().map(|it| it.loss))))
    }

    fn shares(&self, how: &[&str]) -> Result<Vec<f64>> {
        let (Self { rules, format, bots, .. }, work) = (self, &mut Work::new());
        let seats: Vec<&dyn Strategy> = bots.iter().map(|bot| bot as _).collect();
        match *how {
            ["solved"] => MatchSolver::new(*rules, *format)?.shares(&self.game),
            ["advised"] => Advisor::new(*rules, *format)?.shares(&self.game),
            ["evaluated"] => evaluate_match(&seats, *rules, *format, work).map(|found| found.shares().to_vec()),
            _ => {
                let [seed, start, games] = [0, 1, 2].map(|at| how[at].parse::<u64>().unwrap());
                simulate_match(&seats, *rules, *format, seed, start..start + games, work).map(|found| found.shares())
            }
        }
    }

    fn analyse(&self, words: &[&str]) -> Result<[f64; 2]> {
        let (Self { rules, format, bots, .. }, work) = (self, &mut Work::new());
        let seats: Vec<&dyn Strategy> = bots.iter().map(|bot| bot as _).collect();
        let numbers: Vec<u64> = words[1..].iter().map(|word| word.parse().unwrap()).collect();
        match (&numbers[..], format.players()) {
            (&[seed, start, games], 1) => simulate(seats[0], *rules, seed, start..start + games, work)
                .map(|found| [found.mean(), found.standard_error()]),
            (&[seed, start, games], _) => simulate_match(&seats, *rules, *format, seed, start..start + games, work)
                .map(|found| [found.equity(), found.standard_error()]),
            (_, 1) => evaluate(seats[0], *rules, work).map(|found| [found.expected_score, found.regret]),
            _ => evaluate_match(&seats, *rules, *format, work).map(|found| [found.win, found.draw]),
        }
    }

    fn keep(&self, [seed, start, games]: [u64; 3]) -> Result<String> {
        let (position, work) = (Position::start(self.rules, self.format), &mut Work::new());
        let seats: Vec<&dyn Strategy> = self.bots.iter().map(|bot| bot as _).collect();
        let each = match self.format.players() {
            1 => shutthebox::simulate_each(seats[0], &position, seed, start..start + games, work)?.1,
            _ => shutthebox::simulate_match_each(&seats, &position, seed, start..start + games, work)?.1,
        };
        Ok(format!("{} {}", joined(each.scores), joined(each.winners.into_iter().map(u8::from))))
    }

    /// Each run is a bot, a seed, a start and a number of games.
    fn sum(&self, first: &[&str], second: &[&str]) -> Result<[f64; 2]> {
        let (rules, format) = (self.rules, self.format);
        let read = |run: &[&str]| {
            let [seed, start, games] = [1, 2, 3].map(|at| run[at].parse::<u64>().unwrap());
            named_bot(run[0], rules, format).map(|bot| (bot, seed, start..start + games))
        };
        if format.players() == 1 {
            let play = |(bot, seed, games): (Bot, _, _)| simulate(&bot, rules, seed, games, &mut Work::new());
            let mut sum = play(read(first)?)?;
            sum.add(&play(read(second)?)?).map(|()| [sum.mean(), sum.standard_error()])
        } else {
            let play = |(bot, seed, games): (Bot, _, _)| {
                let seats = vec![&bot as &dyn Strategy; format.players().into()];
                simulate_match(&seats, rules, format, seed, games, &mut Work::new())
            };
            let mut sum = play(read(first)?)?;
            sum.add(&play(read(second)?)?).map(|()| [sum.equity(), sum.standard_error()])
        }
    }

    fn act(&mut self, words: &[&str]) -> Result<()> {
        let Self { rules, format, game, records, bots, text, position, .. } = self;
        let numbers = || words[1..].iter().map(|word| int(word));
        match *words {
            ["preset", name] => *rules = Rules::preset(name.parse()?),
            ["format", "rounds", count, seats, wins] => *format = Format::rounds(int(count), int(seats), wins == "1")?,
            ["format", kind] => *format = kind.parse::<FormatKind>()?.into(),
            ["option", name, value] => {
                let place = Format::OPTIONS.iter().position(|row| row.name == name).unwrap();
                let value = Format::OPTIONS[place].deserialize(value.parse::<serde_json::Value>().unwrap()).unwrap();
                *format = format.to_builder().set(place, value).build()?;
            }
            ["bots", ref levels @ ..] => {
                *bots = levels.iter().map(|level| named_bot(level, *rules, *format)).collect::<Result<_>>()?;
            }
            ["new", seed, index] => {
                *game = Game::with_index(*rules, *format, seed.parse().unwrap(), index.parse().unwrap())?;
                *position = None;
            }
            ["restart", seed, index] => {
                *game = Game::from_position(*game.position(), seed.parse().unwrap(), index.parse().unwrap())?;
                *position = None;
            }
            ["play", most] => {
                for _ in 0..int(most) {
                    if !game.is_over() {
                        bots[usize::from(game.player())].play(game)?;
                    }
                }
            }
            ["roll", dice] => _ = game.roll_dice(int(dice))?,
            ["faces", ..] => _ = game.roll_faces(Faces::new(numbers())?)?,
            ["shut", ..] => game.shut(Tiles::new(numbers())?)?,
            ["cancel"] => _ = Solver::with(*rules, Objective::Score, &mut Work::new().progress(|_| Break(())))?,
            ["weigh", share] => _ = evaluate(&Weighing(share.parse().unwrap()), *rules, &mut Work::new())?,
            ["undo"] => game.undo()?,
            ["note", key, value] => game.meta_mut().set(key, &unescaped(value))?,
            ["merge"] => records.merge(&Records::from_json(text)?)?,
            ["text", word] => *text = unescaped(word),
            ["file", name] => *text = fs::read_to_string(in_tests("fixtures").join(name)).unwrap(),
            ["pad", size] => text.push_str(&" ".repeat(size.parse::<usize>().unwrap() - text.len())),
            ["load", "game"] => {
                *game = Game::from_json(text)?;
                (*rules, *format, *position) = (*game.rules(), game.format(), None);
            }
            ["apply"] => _ = game.apply(Action::from_json(text)?)?,
            ["load", "position"] => *position = Some(Position::from_json(text)?),
            ["load", "format"] => *format = Format::from_json(text)?,
            ["load", "rules"] => *rules = Rules::from_json(text)?,
            ["load", "records"] => *records = Records::from_json(text)?,
            _ => panic!("unknown command: {words:?}"),
        }
        Ok(())
    }
}

fn run(path: &Path) {
    let (rules, format) = (Rules::default(), Format::SOLO);
    let game = Game::new(rules, format, 0);
    let (records, text, reason) = (Records::new(), String::new(), "- {}".to_owned());
    let mut runner = Runner { rules, format, game, records, bots: Vec::new(), text, position: None, reason };
    let lines = fs::read_to_string(path).unwrap();
    for (at, line) in lines.lines().enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        let (command, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let found = runner.answer(&command.split(' ').collect::<Vec<_>>());
        let fits = match (&found, expected.strip_prefix("! ").and_then(|it| it.split_once(' '))) {
            (Err(error), Some((code, words))) => error.code().name() == code && error.message().contains(words),
            (Ok(answer), None) => answer == expected,
            _ => false,
        };
        assert!(fits, "{}:{}: expected {expected}, found {found:?}", path.display(), at + 1);
        if let Err(error) = &found {
            let Refusal { reason, details, .. } = error.into();
            runner.reason = format!("{} {}", reason.map_or("-", |it| it.name()), to_data(&details));
        }
    }
}

#[test]
fn every_case_gets_its_answer() {
    let paths = fs::read_dir(in_tests("cases")).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "txt")).collect();
    assert!(!cases.is_empty());
    cases.iter().for_each(|path| run(path));
}

#[test]
fn stored_files_still_open() {
    run(&in_tests("fixtures/contents.txt"));
}
