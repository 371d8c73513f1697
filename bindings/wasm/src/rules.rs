//! Names, rules and formats.

use shutthebox::{Format, FormatKind, Level, MoveRule, OneDie, Rules, Scoring, Throw};
use wasm_bindgen::prelude::*;

use crate::host::Result;
use crate::wire::{Reader, Write, each, pack};

/// The place of a name in the list of its kind.
#[wasm_bindgen(js_name = findName)]
pub fn find_name(kind: &str, name: &str) -> Result<u32> {
    Ok(match kind {
        "scoring" => name.parse::<Scoring>()? as u32,
        "oneDie" => name.parse::<OneDie>()? as u32,
        "moves" => name.parse::<MoveRule>()? as u32,
        _ => name.parse::<Level>()? as u32,
    })
}

impl Reader<'_> {
    pub fn rules(&mut self) -> shutthebox::Result<Rules> {
        let rules = Rules::builder();
        let rules = if self.flag() { rules.tiles(self.ints()) } else { rules.tile_count(self.int()) };
        rules
            .scoring(self.variant(Scoring::ALL)?)
            .one_die(self.variant(OneDie::ALL)?)
            .one_die_forced(self.flag())
            .dice(self.int())
            .sides(self.int())
            .moves(self.variant(MoveRule::ALL)?)
            .max_tiles(self.ints().pop())
            .losing_totals(self.ints())
            .build()
    }

    pub fn format(&mut self) -> shutthebox::Result<Format> {
        Format::new(self.variant(FormatKind::ALL)?, self.int(), self.int(), self.flag())
    }
}

impl Write for Rules {
    fn write(&self, out: &mut Vec<f64>) {
        let (tiles, max_tiles): (Vec<_>, _) = (self.tiles().iter().collect(), self.max_tiles());
        out.extend(pack(&[&true, &tiles, &(self.scoring() as u8), &(self.one_die() as u8), &self.one_die_forced()]));
        out.extend(pack(&[
            &self.dice(),
            &self.sides(),
            &(self.moves() as u8),
            &max_tiles.as_slice(),
            &self.losing_totals(),
        ]));
    }
}

impl Write for Format {
    fn write(&self, out: &mut Vec<f64>) {
        out.extend([self.kind() as u8, self.count(), self.players(), self.shut_wins().into()].map(f64::from));
    }
}

#[wasm_bindgen(js_name = rulesNew)]
pub fn rules_new(options: &[f64]) -> Result {
    Ok(pack(&[&Reader(options).rules()?]))
}

#[wasm_bindgen(js_name = rulesPreset)]
pub fn rules_preset(name: &str) -> Result {
    Ok(pack(&[&Rules::preset(name.parse()?)]))
}

#[wasm_bindgen(js_name = rulesFromJson)]
pub fn rules_from_json(text: &str) -> Result {
    Ok(pack(&[&Rules::from_json(text)?]))
}

#[wasm_bindgen(js_name = rulesToJson)]
pub fn rules_to_json(rules: &[f64]) -> Result<String> {
    Ok(Reader(rules).rules()?.to_json())
}

#[wasm_bindgen(js_name = rulesLegalMoves)]
pub fn rules_legal_moves(rules: &[f64], open: &[f64], roll: &[f64]) -> Result {
    Ok(pack(&[&&*Reader(rules).rules()?.legal_moves(Reader(open).tiles()?, Reader(roll).throw()?)?]))
}

/// The score and the index of a box, and its dice options.
#[wasm_bindgen(js_name = rulesBox)]
pub fn rules_box(rules: &[f64], open: &[f64]) -> Result {
    let (rules, open) = (Reader(rules).rules()?, Reader(open).tiles()?);
    Ok(pack(&[&rules.score(open)?, &(rules.index(open)? as u32), &rules.dice_options(open)?]))
}

/// All that the rules see of a roll: its sorted faces or, if they see the total alone, none.
#[wasm_bindgen(js_name = rulesSeenFaces)]
pub fn rules_seen_faces(rules: &[f64], faces: &[f64]) -> Result {
    let seen = Reader(rules).rules()?.throw_of(Reader(faces).faces()?);
    Ok(pack(&[&if let Throw::Faces(sorted) = seen { Some(sorted) } else { None }]))
}

#[wasm_bindgen(js_name = rulesRolls)]
pub fn rules_rolls(rules: &[f64], dice: f64) -> Result {
    let outcomes = Reader(rules).rules()?.rolls(dice as i64)?;
    Ok(each(&outcomes, |it| pack(&[&Some(it.faces), &it.total, &it.ways, &it.probability])).0)
}

#[wasm_bindgen(js_name = formatNamed)]
pub fn format_named(name: &str) -> Result {
    Ok(pack(&[&Format::from(name.parse::<FormatKind>()?)]))
}

#[wasm_bindgen(js_name = formatDescribe)]
pub fn format_describe(format: &[f64]) -> Result<String> {
    Ok(Reader(format).format()?.to_string())
}

#[wasm_bindgen(js_name = formatNew)]
pub fn format_new(options: &[f64]) -> Result {
    Ok(pack(&[&Reader(options).format()?]))
}
