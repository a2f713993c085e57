// Single lines of the pair protocol, for the two ends of the conversation.
#pragma once

#include "scenes/formats/pairs/pair_file.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/json/output.hpp"

namespace sat {

// More turning than this in one sweep is refused: the work grows with it.
inline constexpr double max_sweep_rotation = 1e4;

// Reads the shapes and the motion. It knows the keys of a pair file, and warns of any other.
PairCase read_query(json::Object& line);

// A query, without its newline.
std::string query_line(const Shape& a, const Shape& b, std::int64_t id);

// An answer without its id.
json::Tree json_of(const PairAnswer& answer);
json::Tree json_of(const Claim& claim);
// What a query with a motion adds to its answer.
void add_impact(json::Tree& answer, const std::optional<Impact>& impact);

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
AnswerLine read_answer_line(std::string_view line);

// The normal and depth of an answer or an example. Whatever in them is not a number becomes NaN.
void read_claimed_numbers(json::Object& object, Claim& claim);

}  // namespace sat
