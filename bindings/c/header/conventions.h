// shutthebox: the dice game Shut the Box, with matches, bots and exact solvers. For C99 or later, and C++.
// Generated from the Rust source by `make header`; do not edit.
//
// Every function keeps these conventions.
//
// Statuses   All but `_free` return a `shutbox_status`, which is `SHUTBOX_OK` or says why the call was refused. A
//            refused call changes no handle and writes no output, except the `count` of a buffer that is too short.
//            `shutbox_last_error` gives the message of the calling thread's last refused call, and its `_reason` and
//            `_details` give the cause as data; success leaves them as they are. The library prints nothing, and no
//            panic leaves it. Only running out of memory ends the process.
// Handles    They are opaque. What a call writes to a `T **` is yours, to be freed once with the `_free` of its type;
//            what it writes to a `const T **` is lent. A handle copies what it is made from, so the order of freeing
//            does not matter.
// Buffers    Lists and text go into (items, capacity, count), measured in items. `*count` becomes the number needed,
//            and the items are written only if all of them fit; if not, the status is `SHUTBOX_BUFFER_TOO_SMALL`. So a
//            NULL buffer with capacity 0 asks for the size, and succeeds only if that is 0.
// Text       It is UTF-8 and ends with a NUL, which `capacity` and `*count` include.
// JSON       It is text, in the forms of docs/data.md. Each value and whole result has a `_to_json`.
// NULL       Every pointer is checked, and NULL is `SHUTBOX_NULL_POINTER`. It is allowed only for a `format`, `work` or
//            `seed` that is an option of the call (NULL is the default), `user`, a buffer or list of length 0, the
//            argument of `_free`, and where a function says so. Other pointers must be valid, and no output may overlap
//            another argument.
// Enums      They travel as `int32_t`, and a number that is not one of the constants is `SHUTBOX_INVALID_ARGUMENT`.
// Structs    They never change under one soname. A release adds functions instead, and constants at the end of an enum.
// Callbacks  They run on the thread that made the call, and their answers are checked. They must return: no exception
//            or `longjmp` may leave one. They may call the library, but not change or free a handle that is in use.
// Threads    Any thread may use or free any handle. Each type says whether threads may share one.
