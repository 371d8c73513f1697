//! Lists of games that are sorted without a branch.

/// Games, by their place in the runner. It never grows, and holds no game twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    games: Vec<u32>,
    len: usize,
}

impl Queue {
    pub fn new(most: usize) -> Self {
        Self { games: vec![0; most + 1], len: 0 }
    }

    /// The end of the queue, for a loop that adds many games.
    #[inline(always)]
    pub fn tail(&mut self) -> Tail<'_> {
        Tail { games: &mut self.games, len: self.len, kept: &mut self.len }
    }

    #[inline(always)]
    pub fn push_if(&mut self, game: usize, wanted: bool) {
        self.tail().push_if(game, wanted);
    }

    #[inline(always)]
    pub fn push(&mut self, game: usize) {
        self.push_if(game, true);
    }

    /// As [`push`](Self::push), from a path of a hot loop that should not take up its registers.
    #[cold]
    #[inline(never)]
    pub fn push_rarely(&mut self, game: usize) {
        self.push(game);
    }

    /// Hands the games that pass `test` over to `other`, which is emptied first.
    #[inline(always)]
    pub fn split_off(&mut self, other: &mut Self, test: impl Fn(usize) -> bool) {
        other.clear();
        let (games, mut passed, mut kept) = (&mut self.games[..self.len], other.tail(), 0);
        for at in 0..games.len() {
            let (game, passes) = (games[at], test(games[at] as usize));
            passed.push_if(game as usize, passes);
            games[kept] = game;
            kept += usize::from(!passes);
        }
        self.len = kept;
    }

    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(usize) -> K) {
        self.games[..self.len].sort_by_cached_key(|&game| key(game as usize));
    }

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.as_slice().iter().map(|&game| game as usize)
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.games[..self.len]
    }

    /// Yields every game, and leaves none.
    #[inline(always)]
    pub fn drain(&mut self) -> impl DoubleEndedIterator<Item = usize> {
        self.games[..std::mem::take(&mut self.len)].iter().map(|&game| game as usize)
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub const fn clear(&mut self) {
        self.len = 0;
    }
}

/// The length of a queue in a register, until it is dropped.
pub(crate) struct Tail<'a> {
    games: &'a mut [u32],
    len: usize,
    kept: &'a mut usize,
}

impl Tail<'_> {
    /// The game is written either way and kept if `wanted`, since a branch would be as random as the dice.
    #[inline(always)]
    pub fn push_if(&mut self, game: usize, wanted: bool) {
        self.games[self.len] = game as u32;
        self.len += usize::from(wanted);
    }
}

impl Drop for Tail<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.kept = self.len;
    }
}
