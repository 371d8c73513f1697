// What the C++ tests share. A failed expectation ends the program with its line.
#ifndef EXPECT_HPP
#define EXPECT_HPP

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <shutthebox.hpp>
#include <string>

namespace stb = shutthebox;

inline void expect(bool holds, const char *claim, const char *file, int line) {
    if (holds) return;
    std::cerr << file << ':' << line << ": expected " << claim << '\n';
    std::exit(EXIT_FAILURE);
}

inline bool near(double value, double expected) { return std::abs(value - expected) <= 1e-9 * std::abs(expected); }

template <class Call>
bool refuses(shutbox_status status, const std::string &words, Call call) {
    try {
        call();
    } catch (const stb::Error &error) {
        if (error.status() == status && std::string(error.what()).find(words) != std::string::npos) return true;
        std::cerr << error.code() << ": " << error.what() << '\n';
    }
    return false;
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
// The call throws an Error with this status, whose message has these words.
#define REFUSES(status, words, ...) \
    expect(refuses(status, words, [&] { (void)(__VA_ARGS__); }), #status " from " #__VA_ARGS__, __FILE__, __LINE__)

#endif
