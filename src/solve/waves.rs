//! Filling a table whose blocks depend on each other as boxes do, on several threads.

use super::lanes::Lanes;
use crate::base::error::Result;
use crate::base::work::Work;

/// A block to fill, with its number.
pub(super) type Block<'a> = (usize, &'a mut [Lanes]);

/// Fills a group of blocks, given the finished ones by number.
pub(super) type Fill<'a> = dyn Fn(&mut [Block<'_>], &[&[Lanes]]) -> Result<()> + Sync + 'a;

/// Fills `table` in blocks of `block_rows`, up to `group` at a time. A block may read those with fewer open tiles,
/// so all blocks with equally many, by `tiles_of`, make one wave and are filled at once.
pub(super) fn fill_in_waves(
    table: &mut [Lanes],
    block_rows: usize,
    group: usize,
    tiles_of: &dyn Fn(usize) -> usize,
    in_parallel: bool,
    work: &mut Work<'_>,
    fill: &Fill<'_>,
) -> Result<()> {
    let count = table.len() / block_rows;
    let mut waves: Vec<Vec<Block<'_>>> = (0..=tiles_of(count - 1)).map(|_| Vec::new()).collect();
    for (number, rows) in table.chunks_mut(block_rows).enumerate() {
        waves[tiles_of(number)].push((number, rows));
    }
    let (mut finished, mut done): (Vec<&[Lanes]>, _) = (vec![&[]; count], 0);
    for mut wave in waves {
        let (from, to) = (done as f64 / count as f64, (done + wave.len()) as f64 / count as f64);
        work.stage(from, to, |work| {
            work.for_each(in_parallel, &mut wave.chunks_mut(group), &|job| fill(job, &finished))
        })?;
        done += wave.len();
        wave.into_iter().for_each(|(number, rows)| finished[number] = rows);
    }
    Ok(())
}
