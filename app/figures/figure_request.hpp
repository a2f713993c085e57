// What the user asked of a figure, and what that comes to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "render/figures/world_figure.hpp"

namespace sat::app::figures {

enum class FigureTheme : std::uint8_t { dark, light, presentation };
constexpr Names<3> names_of(FigureTheme) { return {"dark", "light", "presentation"}; }

// As the user gave them.
struct FigureRequest {
  std::string layers;
  std::string show;
  std::string hide;
  std::vector<std::int64_t> pair;
  std::string size;
  std::string view;
  std::optional<double> scale;
  std::optional<FigureTheme> theme;
  std::optional<std::int64_t> steps;
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> every;
  bool walk = false;
  bool operator==(const FigureRequest&) const = default;
};

// These throw InputError, which names the flag, for a value that makes no sense.
render::Layers chosen_layers(const FigureRequest& request);
Vec2 chosen_size(const FigureRequest& request);
std::optional<Aabb> chosen_view(const FigureRequest& request);
render::Palette chosen_palette(FigureTheme theme);

}  // namespace sat::app::figures
