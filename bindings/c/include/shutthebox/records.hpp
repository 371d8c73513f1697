// Records.
#ifndef SHUTTHEBOX_RECORDS_HPP
#define SHUTTHEBOX_RECORDS_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game.hpp"

namespace shutthebox {

/// The best finished turn under one set of rules in one kind of format.
struct Record {
    Rules rules;
    FormatKind format;
    /// The tiles that the turn left open.
    Tiles open;
    std::uint64_t score;

    std::string to_json() const {
        const shutbox_record plain{true, detail::number(format), detail::to_bits(open), score};
        return detail::text(shutbox_record_to_json, plain, rules.handle());
    }
};

/// One player's records.
class Records : public detail::Owner<shutbox_records, shutbox_records_clone, shutbox_records_free> {
public:
    Records() : Owner(make(shutbox_records_new)) {}
    explicit Records(Owner owner) : Owner(std::move(owner)) {}

    static Records from_json(const std::string &json) {
        return Records(load(shutbox_records_from_json, SHUTBOX_INVALID_SAVE, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_records_from_json, SHUTBOX_INVALID_SAVE, json);
    }
    std::string to_json() const { return detail::text(shutbox_records_to_json, handle()); }

    /// Takes in the turns that `seat` has finished, and tells whether any of them sets a record.
    bool add(const Game &game, int seat = 0) {
        return detail::get<bool>(shutbox_records_add, handle(), game.handle(), seat);
    }
    /// Keeps the better of each pair of records.
    void merge(const Records &other) { detail::check(shutbox_records_merge(handle(), other.handle())); }

    std::optional<Record> best(const Rules &rules = {}, const Format &format = {}) const {
        const auto it = detail::get<shutbox_record>(shutbox_records_best, handle(), rules.handle(),
                                                    detail::number(format.kind()));
        if (!it.found) return std::nullopt;
        return from_record(rules, it);
    }
    std::size_t size() const { return detail::list<shutbox_record>(shutbox_records_all, handle()).size(); }
    std::vector<Record> all() const {
        std::vector<Record> records;
        for (const auto &it : detail::list<shutbox_record>(shutbox_records_all, handle())) {
            records.push_back(from_record(Rules(Rules::make(shutbox_records_rules, handle(), records.size())), it));
        }
        return records;
    }

    friend bool operator==(const Records &one, const Records &other) { return one.to_json() == other.to_json(); }
    friend bool operator!=(const Records &one, const Records &other) { return !(one == other); }

private:
    static Record from_record(Rules rules, const shutbox_record &it) {
        return {std::move(rules), static_cast<FormatKind>(it.format), detail::from_bits(it.open), it.score};
    }
};

}  // namespace shutthebox

#endif
