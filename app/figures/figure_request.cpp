#include "app/figures/figure_request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat::app::figures {
namespace {

constexpr double longest_side = 8192;  // in pixels: what common OpenGL drivers can draw

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    words.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

// Empty unless every word is a number.
std::vector<double> numbers_in(std::string_view text, std::string_view separators) {
  std::vector<double> numbers;
  for (const std::string_view word : split(text, separators)) {
    const std::optional<double> number = parse_number(word);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

void switch_layers(render::Layers& layers, const char* flag, std::string_view names, bool on) {
  for (const std::string_view name : split(names, ",")) {
    const std::optional<render::Layer> layer = from_name<render::Layer>(name);
    if (!layer)
      throw InputError(flag, "",
                       fmt::format("there is no layer {}. The layers are {}", excerpt(name),
                                   fmt::join(names_of(render::Layer{}), ", ")));
    layers.set(*layer, on);
  }
}

}  // namespace

render::Layers chosen_layers(const FigureRequest& request) {
  render::Layers layers = request.layers.empty() ? render::Layers::standard() : render::Layers{};
  switch_layers(layers, "--layers", request.layers, true);
  switch_layers(layers, "--show", request.show, true);
  switch_layers(layers, "--hide", request.hide, false);
  return layers;
}

Vec2 chosen_size(const FigureRequest& request) {
  const std::vector<double> sides = numbers_in(request.size.empty() ? "960x600" : request.size, "xX,");
  const auto fits = [&](double side) {
    return side >= 16 && side <= longest_side && side == std::floor(side);
  };
  if (sides.size() != 2 || !fits(sides[0]) || !fits(sides[1]))
    throw InputError("--size", "",
                     fmt::format("{} is not WIDTHxHEIGHT in whole pixels from 16 to {}",
                                 excerpt(request.size), longest_side));
  if (std::max(sides[0], sides[1]) * request.scale.value_or(1) > longest_side)
    throw InputError("--scale", "", fmt::format("the picture would be over {} pixels across", longest_side));
  return {sides[0], sides[1]};
}

std::optional<Aabb> chosen_view(const FigureRequest& request) {
  if (request.view.empty()) return std::nullopt;
  const std::vector<double> edges = numbers_in(request.view, ",");
  const bool in_range =
      std::ranges::all_of(edges, [](double edge) { return std::abs(edge) <= max_coordinate; });
  if (edges.size() != 4 || !in_range || edges[0] >= edges[2] || edges[1] >= edges[3])
    throw InputError(
        "--view", "",
        excerpt(request.view) + " is not MINX,MINY,MAXX,MAXY with each minimum below its maximum");
  return Aabb{{edges[0], edges[1]}, {edges[2], edges[3]}};
}

render::Palette chosen_palette(FigureTheme theme) {
  if (theme == FigureTheme::presentation) return render::presentation_palette();
  return theme == FigureTheme::light ? render::light_palette() : render::dark_palette();
}

}  // namespace sat::app::figures
