//! Reading the three files of figures in tests/.

use serde_json::Value;
use shutthebox::Rules;

/// The entries of a section that hold the figure `field`, each with its rules.
pub fn figures(section: &str, field: &str) -> Vec<(Rules, Value)> {
    let files = [
        include_str!("../figures.json"),
        include_str!("../variant-figures.json"),
        include_str!("../table-figures.json"),
    ];
    let files = files.map(|text| text.parse::<Value>().unwrap());
    let entries = files.iter().filter_map(|all| all[section].as_array()).flatten().filter(|it| it.get(field).is_some());
    let found: Vec<_> = entries.map(|entry| (super::rules(&entry["rules"].to_string()), entry.clone())).collect();
    assert!(!found.is_empty(), "{section} has no {field}");
    found
}

/// Compares with a figure as printed: a fraction, or a decimal that is true to its last digit, give or take one.
#[track_caller]
pub fn assert_as_printed(found: f64, printed: &str) {
    let (expected, tolerance) = match printed.split_once('/') {
        Some((above, below)) => {
            let value = above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap();
            (value, 1e-14 * value)
        }
        None => (printed.parse().unwrap(), 0.1f64.powi(printed.split_once('.').unwrap().1.len() as i32)),
    };
    super::assert_close(found, expected, tolerance, &printed);
}

/// What random play scores on average under the classic rules.
pub fn easy_score() -> f64 {
    let is_wanted = |(rules, entry): &(Rules, Value)| *rules == Rules::default() && entry["bot"] == "easy";
    figures("bots", "expected_score").into_iter().find(is_wanted).unwrap().1["expected_score"].as_f64().unwrap()
}
