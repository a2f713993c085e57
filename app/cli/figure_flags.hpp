#pragma once

#include "app/cli/command.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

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

// The flags of `convert` that describe a figure, and the writing of it.
class FigureFlags {
 public:
  static bool is_figure(const std::string& path);

  void declare(Arguments& arguments);
  bool any_given() const { return request_ != FigureRequest{}; }
  // Throws InputError for flags that make no sense. An interrupted run leaves `path` as it was.
  ExitStatus write(Scene scene, const std::string& path) const;

 private:
  FigureRequest request_;
};

}  // namespace sat
