// Tables of what answers each roll, and their C form.
#ifndef SHUTTHEBOX_ANSWERS_HPP
#define SHUTTHEBOX_ANSWERS_HPP

#include <cstdint>
#include <initializer_list>
#include <map>
#include <utility>
#include <vector>

#include "values.hpp"

namespace shutthebox {

/// One way to answer a roll: a number such as 8, for any open tiles that add up to it, or a list such as {3, 5}.
struct Answer {
    std::int64_t total = 0;
    Tiles tiles;

    Answer(std::int64_t sum) : total(sum) {}
    Answer(Tiles exactly) : tiles(std::move(exactly)) {
        // C would take an answer without tiles for a roll that blocks.
        if (tiles.empty()) detail::refuse(Error(SHUTBOX_INVALID_RULES, "an answer needs at least one tile"));
    }
    Answer(std::initializer_list<int> exactly) : Answer(Tiles(exactly)) {}

    friend bool operator==(const Answer &one, const Answer &other) {
        return one.total == other.total && one.tiles == other.tiles;
    }
    friend bool operator!=(const Answer &one, const Answer &other) { return !(one == other); }
};

/// The answers of some rolls, as in {{{3, 3}, {6, {1}, {2}}}, {{6, 6}, {}}}. A roll that has none blocks.
using Answers = std::map<Faces, std::vector<Answer>>;

namespace detail {

inline std::vector<shutbox_answer> to_answers(const Answers &table) {
    std::vector<shutbox_answer> entries;
    for (const auto &[faces, answers] : table) {
        const shutbox_faces roll = to_faces(faces);
        if (answers.empty()) entries.push_back({roll, 0, 0});
        for (const Answer &answer : answers) entries.push_back({roll, answer.total, to_bits(answer.tiles)});
    }
    return entries;
}

inline Answers from_answers(const std::vector<shutbox_answer> &entries) {
    Answers table;
    for (const shutbox_answer &entry : entries) {
        std::vector<Answer> &answers = table[from_faces(entry.roll)];
        if (entry.total != 0) answers.emplace_back(entry.total);
        if (entry.tiles != 0) answers.emplace_back(from_bits(entry.tiles));
    }
    return table;
}

}  // namespace detail
}  // namespace shutthebox

#endif
