// Shut the Box for C++17: a thin layer over shutthebox.h, which documents each call, under the names of Python.
//
// - Every class owns its handle, and can be copied and moved. One that was moved from throws when it is used.
// - A refused call throws shutthebox::Error and changes nothing.
// - Without exceptions, a refused call prints its cause and aborts. Ask first, with refusal_of and refusal_of_json.
// - to_json() writes a value or a whole result as docs/data.md describes, and to_json(list) a vector of them.
// - What a callback throws never enters the library: the call stops, and throws that very exception.
// - Tiles are the numbers painted on them, or 12 more in a back row. They come back rising.
// - Threads may share an object through its const members. Any callback that the object holds must then be thread-safe.
// - handle() lends the C handle, for mixing the two interfaces.
#ifndef SHUTTHEBOX_HPP
#define SHUTTHEBOX_HPP

#include "shutthebox/advisor.hpp"
#include "shutthebox/evaluation.hpp"
#include "shutthebox/game.hpp"
#include "shutthebox/records.hpp"
#include "shutthebox/review.hpp"
#include "shutthebox/simulation.hpp"
#include "shutthebox/solvers.hpp"
#include "shutthebox/standard.hpp"
#include "shutthebox/strategy.hpp"

#endif
