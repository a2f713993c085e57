// Which shapes a mistake applies to: all of them, B, the circle, the player.
#pragma once

#include "core/faults/entries/entry.hpp"

namespace sat::faults {

struct Subject {
  std::string name;  // takes a singular verb: "each shape", "B"
  std::function<bool(const Observation&, Side)> includes;
  double freedom = 0;
  std::optional<Vec2> size;  // if it is one recorded body
};

Subject each_shape();
Subject only(Side side);
// Those that these wrong answers could be about, the likeliest first.
std::vector<Subject> subjects_in(const Training& training);

// The program takes each shape of the subject to be as `change` leaves it. `how` completes "NAME is ...".
Variant misreading(const Subject& subject, const std::string& how, double freedom,
                   std::function<void(PlacedShape&)> change);
// The same variant for a test with < and for one with <=.
void add_with_either_comparison(std::vector<Variant>& variants, const Variant& variant);

// "8 right and 8 down of" for a recording, and "(8, 8) away from" where nothing says which way is up.
std::string displacement_text(Vec2 displacement, const Training& training);

inline bool is_recorded(const Training& training) { return training.wrong[0]->recorded.has_value(); }

// From the centre of A's bounds to that of B's.
Vec2 center_line(const Query& query);

}  // namespace sat::faults
