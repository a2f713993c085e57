#include "ui/inspector/answer_table.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <vector>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {

void draw_answer_rows(const char* left_title, const char* right_title, std::span<const AnswerRow> rows,
                      const render::Palette& palette) {
  const UseFace small(Face::small);
  if (!ImGui::BeginTable(right_title, 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn(left_title, ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn(right_title, ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableHeadersRow();
  for (const AnswerRow& row : rows) {
    ImGui::TableNextColumn();
    ImGui::TextColored(to_imgui(palette.muted), "%s", row.name);
    ImGui::TableNextColumn();
    paragraph(row.left);
    ImGui::TableNextColumn();
    paragraph((row.wrong ? "≠ " : "") + row.right, row.wrong ? palette.error : palette.text);
  }
  ImGui::EndTable();
}

std::string table_number(std::optional<double> value) {
  return value ? fmt::format("{:.9g}", *value + 0.0) : "–";
}

std::string table_normal(std::optional<Vec2> normal) {
  return normal ? fmt::format("{:.4f}, {:.4f}", normal->x + 0.0, normal->y + 0.0) : "–";
}

std::string table_point(std::optional<Vec2> point) {
  return point ? fmt::format("{:.6g}, {:.6g}", point->x + 0.0, point->y + 0.0) : "–";
}

void draw_answer_table(const AnswerColumn& left, const AnswerColumn& right, Mistake mistake,
                       const render::Palette& palette) {
  const auto verdict = [](const Claim& claim) { return claim.colliding ? "colliding" : "apart"; };
  std::vector<AnswerRow> rows{{"Verdict", verdict(left.claim), verdict(right.claim),
                               mistake == Mistake::missed || mistake == Mistake::phantom},
                              {"Normal", table_normal(left.claim.normal), table_normal(right.claim.normal),
                               mistake == Mistake::wrong_normal},
                              {"Depth", table_number(left.claim.depth), table_number(right.claim.depth),
                               mistake == Mistake::wrong_depth}};
  if (right.distance) rows.push_back({"Distance", table_number(left.distance), table_number(right.distance)});
  draw_answer_rows(left.title, right.title, rows, palette);
}

}  // namespace sat::ui::inspector
