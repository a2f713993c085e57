#include "ui/problems/problem_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ui/widgets/widgets.hpp"

namespace sat::ui::problems {
namespace {

// "thin-wall" reads "Thin wall".
std::string title_of(const Finding& finding) {
  std::string title = finding.kind;
  std::replace(title.begin(), title.end(), '-', ' ');
  if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return finding.frame ? fmt::format("{}, frame {}", title, *finding.frame) : title;
}

}  // namespace

bool finding_row(const Finding& finding, std::size_t index, bool selected, render::Color title_color) {
  const bool clicked = titled_row(fmt::format("{} {}", finding.kind, index), title_of(finding),
                                  finding.message, selected, title_color);
  tooltip("Click to see it on the canvas");
  return clicked;
}

}  // namespace sat::ui::problems
