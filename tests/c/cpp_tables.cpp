// Exact shares at tables of up to eight seats, against those of an independent implementation.
#include <algorithm>
#include <string>
#include <vector>

#include "expect.hpp"

struct Table {
    std::string rules, format;
    std::vector<std::string> seats;
    std::vector<double> shares;
};

static const Table tables[] = {
    {R"({})", R"({"kind": "rounds", "players": 4, "limit": 45, "shut_wins": false})",
     {"hard", "greedy", "medium", "easy"},
     {0.38439103092810173, 0.2596299116081266, 0.3386225764403084, 0.017356481023463544}},
    {R"({})", R"({"kind": "rounds", "players": 4, "limit": 45})",
     {"hard", "hard", "hard", "hard"},
     {0.2781725196612347, 0.258130166678241, 0.2400256651684545, 0.22367164849207014}},
    {R"({})", R"({"kind": "rounds", "players": 4, "limit": 45, "rotate": true})",
     {"hard", "hard", "hard", "hard"},
     {0.2536200116625608, 0.2574677085733963, 0.25169920252145495, 0.23721307724258844}},
    {R"({})", R"({"kind": "rounds", "players": 4, "limit": 45, "shut_wins": false, "knockout": true})",
     {"hard", "greedy", "medium", "easy"},
     {0.3997484513277353, 0.2469124385163902, 0.344470867335719, 0.008868242820155203}},
    {R"({})", R"({"kind": "rounds", "players": 4, "limit": 45, "knockout": true})",
     {"hard", "hard", "hard", "hard"},
     {0.2800572470310844, 0.25872501218139465, 0.23938072423510634, 0.22183701655241447}},
    {R"({"tiles": 10})", R"({"kind": "rounds", "players": 4, "count": 10})",
     {"greedy", "hard", "hard", "medium"},
     {0.20429857403731605, 0.2966512686889993, 0.28309887347407214, 0.21595128379961243}},
    {R"({"tiles": 12})", R"({"kind": "rounds", "players": 8, "limit": 200, "shut_wins": false})",
     {"hard", "greedy", "greedy", "greedy", "greedy", "greedy", "greedy", "greedy"},
     {0.134231734458375, 0.1236811807916607, 0.1236811807916607, 0.1236811807916607, 0.1236811807916607,
      0.1236811807916607, 0.1236811807916607, 0.1236811807916607}},
    {R"({"scoring": "count", "one_die": "low_total"})",
     R"({"kind": "rounds", "players": 2, "limit": 500, "shut_wins": false})",
     {"hard", "medium"},
     {0.728452422406396, 0.2715475775936109}},
    {R"({"tiles": [7]})", R"({"kind": "rounds", "players": 3, "count": 50})",
     {"hard", "hard", "hard"},
     {0.39560439560431304, 0.3296703296703347, 0.27472527472535274}},
};

int main() {
    for (const Table &table : tables) {
        const stb::Rules rules = stb::Rules::from_json(table.rules);
        std::vector<stb::Strategy> seats;
        for (const std::string &level : table.seats) seats.push_back(stb::Bot(stb::parse<stb::Level>(level), rules));
        const auto found = stb::evaluate_match(seats, rules, stb::Format::from_json(table.format)).shares;
        EXPECT(std::equal(found.begin(), found.end(), table.shares.begin(), table.shares.end(), near));
    }
}
