
// The version of this header. `shutbox_version` gives that of the library.
#define SHUTBOX_VERSION "@VERSION@"
#define SHUTBOX_VERSION_MAJOR @MAJOR@
#define SHUTBOX_VERSION_MINOR @MINOR@
#define SHUTBOX_VERSION_PATCH @PATCH@

// The `shutbox_tiles` that hold tile `n` alone, for `n` from 1 to 24. Join sets with `|`.
#define SHUTBOX_TILE(n) (UINT32_C(1) << (n))

// The `shutbox_tiles` that hold tiles 1 to `n`.
#define SHUTBOX_TILES_UP_TO(n) ((UINT32_C(2) << (n)) - 2)

// Whether `tiles` hold tile `n`.
#define SHUTBOX_HAS_TILE(tiles, n) (((tiles) & SHUTBOX_TILE(n)) != 0)
