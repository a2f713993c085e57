// Single lines of the pair protocol, for the two ends of the conversation.
#pragma once

#include "scenes/formats/pairs/pair_file.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::mover {
struct Result;
}

namespace sat {

// More turning than this in one sweep is refused: the work grows with it.
inline constexpr double max_sweep_rotation = 1e4;

// Reads the shapes, and the motion, the ray or the move. It knows the keys of a pair file, and warns of any
// other.
PairCase read_query(json::Object& line);

// The reverse: adds those keys to `line`. A box also gets "min" and "max".
void add_query(json::Tree& line, const PairCase& pair);

// A query without its id.
json::Tree json_of(const Query& query);
// A query, without its newline.
std::string query_line(const Query& query, std::int64_t id);
std::string query_line(const PairCase& pair, std::int64_t id);

// An answer without its id.
json::Tree json_of(const PairAnswer& answer);
json::Tree json_of(const std::optional<RayCast>& cast);
json::Tree json_of(const Claim& claim, QueryForm form = QueryForm::pair);
// With `up`, it also tells the floor, the wall and the ceiling.
json::Tree json_of(const mover::Result& result, const MoveQuery& query);
// Null if it was not found.
void add_way_out(json::Tree& answer, std::optional<Vec2> way_out);
// What a query with a motion adds to its answer.
void add_impact(json::Tree& answer, const std::optional<Impact>& impact, bool blocked);

// The one key that an answer owes.
std::string_view verdict_key(QueryForm form);

// What a line from another program turned out to be.
struct AnswerLine {
  enum class Kind : std::uint8_t { noise, answer, skip, error, malformed };
  Kind kind = Kind::noise;
  std::optional<double> id;
  Claim claim;
  bool null_depth = false;  // JavaScript's way to write NaN, and other languages' way to write nothing
  std::string problem;      // the program's error, or what is malformed
};

// Never throws. It reads NaN and infinity as C, Python and JavaScript print them.
AnswerLine read_answer_line(std::string_view line, QueryForm form = QueryForm::pair);

// An answer, or an example's `got`. Whatever should be a number and is not becomes NaN. A miss has no
// numbers.
Claim read_claim(json::Object& object, QueryForm form);

}  // namespace sat
