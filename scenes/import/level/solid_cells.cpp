#include "scenes/import/level/solid_cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/level/vocabulary.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

struct CellGroup {
  // How likely the game's code is to make it solid.
  enum class Chance : std::uint8_t { slight, fair, good };

  Chance chance = Chance::fair;
  std::size_t cells = 0;
  std::string name;
};

std::string listed(const std::vector<CellGroup>& layers) {
  constexpr std::size_t most_listed = 4;
  std::string list;
  for (std::size_t i = 0; i < std::min(layers.size(), most_listed); ++i)
    list += fmt::format("{}{} in {}", i == 0 ? "" : ", ", layers[i].cells, excerpt(layers[i].name));
  if (layers.size() > most_listed) list += ", and those of other layers";
  return list;
}

// Where some of LDtk's values are called walls, those that are called something else may be moss or sky.
void tell_of_doubtful_values(const LevelSurvey& survey, const std::string& file, Omissions& omissions) {
  if (survey.options.solid != LevelOptions{}.solid) return;
  std::vector<CellGroup> doubtful;
  const SolidRule* wall = nullptr;  // the commonest
  for (const SolidChoice& choice : survey.choices) {
    const std::string& name = choice.rule.name;
    if (choice.rule.kind != SolidRule::Kind::value || !choice.chosen) continue;
    if (vocabulary::means_terrain(name) && !vocabulary::means_scenery(name)) {
      if (wall == nullptr) wall = &choice.rule;
    } else {
      doubtful.push_back({.cells = choice.count, .name = name});
    }
  }
  if (doubtful.empty() || wall == nullptr) return;
  omissions.add(
      Loss::shapes, file, "",
      fmt::format("values that are not named as walls are taken as solid: {}. If they are not, untick "
                  "them in the Level tab, or name the others, as in {}",
                  listed(doubtful), flag_for(*wall)),
      doubtful[0].cells);
}

}  // namespace

bool SolidCells::take_or_keep(const Lot& cells) {
  const bool solid = rules_.take(cells);
  if (solid) layers_[cells.marks.front().rule.name].taken += cells.count;
  return solid;
}

bool SolidCells::take(const Lot& cells) {
  const bool solid = take_or_keep(cells);
  if (!solid && !cells.said_not_solid) layers_[cells.marks.front().rule.name].left_out += cells.count;
  return solid;
}

void SolidCells::report(LevelSurvey& survey, Omissions& omissions, Collisions collisions) const {
  using Chance = CellGroup::Chance;
  survey.choices = rules_.choices();
  rules_.report_idle("--solid", "cell without a shape", omissions);
  tell_of_doubtful_values(survey, file_, omissions);
  std::vector<CellGroup> open;
  std::size_t total = 0;
  for (const auto& [name, tally] : layers_) {
    survey.solid_cells += tally.taken;
    total += tally.left_out;
    const Chance chance = tally.taken > 0 || vocabulary::means_scenery(name) ? Chance::slight
                          : vocabulary::means_terrain(name)                  ? Chance::good
                                                                             : Chance::fair;
    if (tally.left_out > 0) open.push_back({chance, tally.left_out, name});
  }
  const std::size_t solids = survey.solid_cells + survey.shaped_cells + survey.wall_objects;
  if (open.empty() || (solids > 0 && collisions == Collisions::by_engine)) return;

  std::ranges::stable_sort(open, std::greater{},
                           [](const CellGroup& layer) { return std::pair{layer.chance, layer.cells}; });
  const Chance chance = open[0].chance;
  // A few solid ledges do not stand for a far larger layer that is called the terrain.
  const bool lacks_floors =
      solids == 0 || (chance == Chance::good && survey.wall_objects == 0 && open[0].cells > 4 * solids);
  const Loss loss = lacks_floors ? Loss::floors : chance == Chance::slight ? Loss::detail : Loss::shapes;
  std::string cause =
      "tiles with no collision shape, which no rule makes solid, are left out: " + listed(open);
  if (loss != Loss::detail) {
    // The rules that took something must stay, since giving any replaces `auto`.
    LevelOptions advice{survey.solid_cells > 0 ? survey.options.solid : std::vector<SolidRule>{}};
    advice.solid.push_back({SolidRule::Kind::layer, open[0].name});
    cause +=
        ". If the game's code makes a layer solid, tick it in the Level tab, or add " + flags_for(advice);
  }
  omissions.add(loss, file_, "", cause, total);
}

}  // namespace sat
