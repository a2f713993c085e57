// The pair protocol: a query, or a file of them with the answers that are expected or were given.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/evidence/claim.hpp"
#include "core/evidence/move_query.hpp"
#include "core/evidence/query.hpp"
#include "core/faults/catalogue.hpp"
#include "core/narrow/pair/ray.hpp"
#include "core/narrow/pair/sweep.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

struct PairMotion {
  Motion a;
  Motion b;
};

// A line's `expect`. Every part is optional.
struct ExpectedAnswer {
  std::optional<bool> colliding;  // a ray's `hit`
  std::optional<Vec2> normal;
  std::optional<double> depth;
  std::optional<double> distance;
  std::optional<std::optional<double>> toi;  // the inner one is empty for "they never meet"
  std::optional<bool> blocked;
  std::optional<double> fraction;
  std::optional<Vec2> point;
  std::optional<Vec2> moved;
};

struct PairCase {
  std::string id;    // for display; may be empty
  std::string note;  // what the case is about, or the finding's message
  Shape a;
  Shape b;
  std::optional<PairMotion> motion;
  std::optional<ExpectedAnswer> expect;
  std::optional<Claim> got;          // the answer of the program under `check`
  std::optional<Fault> fault;        // what explains that answer
  std::optional<Ray> ray;            // A is then the segment that it covers
  QueryForm form = QueryForm::pair;  // of the question that `got` answers
  std::optional<MoveQuery> move;     // B is then its first obstacle
};

// In world coordinates, with no id and no answers.
PairCase pair_case_of(const Query& query);
PairCase move_case_of(MoveQuery query);
// The reverse of pair_case_of. A sweep keeps A's translation as B sees it, and no rotation.
Query query_of(const PairCase& pair);

// Whether the first line is a pair query, as opposed to a scene or a capture.
bool looks_like_pair_file(std::string_view text);

// Throws InputError, naming the file, the line and the cause.
std::vector<PairCase> read_pair_file(std::string_view text, const std::string& file);

// One line of a pair file, with its newline.
std::string write_pair_case(const PairCase& pair);

// Two bodies, A and B, with no gravity and no response. A move has one more for each further obstacle.
Scene scene_of_pair(const PairCase& pair);

}  // namespace sat
