// Two answers side by side, row by row.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/evidence/judge.hpp"
#include "render/palette.hpp"

namespace sat::ui::inspector {

struct AnswerRow {
  const char* name = "";
  std::string left;
  std::string right;
  bool wrong = false;  // on the right
};
void draw_answer_rows(const char* left_title, const char* right_title, std::span<const AnswerRow> rows,
                      const render::Palette& palette);

// A dash for none.
std::string table_number(std::optional<double> value);
std::string table_normal(std::optional<Vec2> normal);
std::string table_point(std::optional<Vec2> point);

// For a pair.
struct AnswerColumn {
  const char* title = "";
  Claim claim;
  std::optional<double> distance;
};
void draw_answer_table(const AnswerColumn& left, const AnswerColumn& right, Mistake mistake,
                       const render::Palette& palette);

}  // namespace sat::ui::inspector
