#include "ui/problems/left_out_list.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cctype>

#include "scenes/import/level/includes.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::problems {
namespace {

// The level's own path would be half of each message, and says nothing here.
std::string without_path(std::string message, const std::string& source) {
  if (message.starts_with(source + ": ")) {
    message.erase(0, source.size() + 2);
    message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  } else if (const std::string folder = path_beside(source, ""); message.starts_with(folder)) {
    message.erase(0, folder.size());
  }
  return message;
}

}  // namespace

std::size_t count_missing_floors(const LevelSurvey& level) {
  return static_cast<std::size_t>(std::ranges::count(level.left_out, Loss::floors, &Omission::loss));
}

void draw_left_out(const LevelSurvey& level, const std::string& source, bool& show_all,
                   const render::Palette& palette) {
  constexpr std::size_t few = 3;  // which leaves lint's first finding in sight
  constexpr Names<3> titles{"Floors or walls may be missing", "Shapes may be missing, or differ", "Detail"};
  const std::vector<Omission>& all = level.left_out;
  if (all.empty() || !section(fmt::format("Left out of the level ({})###left out", all.size()).c_str(), true))
    return;
  for (std::size_t i = 0; i < (show_all ? all.size() : std::min(all.size(), few)); ++i) {
    const Loss loss = all[i].loss;
    if (i == 0 || all[i - 1].loss != loss)
      paragraph(titles[static_cast<std::size_t>(loss)], loss == Loss::floors   ? palette.error
                                                        : loss == Loss::shapes ? palette.warning
                                                                               : palette.muted);
    need_characters(all[i].message);
    ImGui::Bullet();
    paragraph(without_path(all[i].message, source));
  }
  if (all.size() > few &&
      button(show_all ? "Show fewer" : fmt::format("Show {} more", all.size() - few).c_str()))
    show_all = !show_all;
  ImGui::Separator();
}

}  // namespace sat::ui::problems
