// satscope convert IN OUT

#include "app/cli/engine_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/commands/commands.hpp"
#include "app/figures/figure_flags.hpp"
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/shape_parts.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/overwriting.hpp"

namespace sat::app::convert_command {
namespace {

Shape shape_of_convex_piece(const Convex& piece) {
  if (piece.vertices.size() == 1) return Circle{piece.vertices[0], 0};
  if (piece.vertices.size() == 2) return Segment{piece.vertices[0], piece.vertices[1]};
  return Polygon{piece.vertices, {}};
}

// Each piece keeps its polygon's overrides. A polygon that crosses itself has no pieces, and stays.
void replace_polygons_by_pieces(BodyDef& body) {
  std::vector<ShapeDef> shapes;
  for (ShapeDef& def : body.shapes) {
    const std::vector<Convex> pieces =
        filled_outline(def.shape) != nullptr ? decompose(def.shape).pieces : std::vector<Convex>{};
    for (const Convex& piece : pieces) {
      def.shape = shape_of_convex_piece(piece);
      shapes.push_back(def);
    }
    if (pieces.empty()) shapes.push_back(std::move(def));
  }
  body.shapes = std::move(shapes);
}

class ConvertCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("IN", input_, "A built-in scene, any file that satscope reads, or - for standard input",
                   Arguments::Need::required);
    arguments.text("OUT", output_,
                   "A .json scene, a .svg, .png or .gif figure, or - for a scene on standard output",
                   Arguments::Need::required);
    arguments.flag("--pieces", pieces_, "Replace each polygon by its convex pieces");
    figure_.declare(arguments);
    level_.declare(arguments);
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    const bool as_scene = output_ == "-" || ending_of(output_) == ".json";
    if (!as_scene && !figures::FigureFlags::is_figure(output_))
      throw InputError(output_, "", "its ending must be .json, .svg, .png or .gif");
    if (as_scene && figure_.any_given())
      throw InputError(output_, "",
                       "this is a scene file, and a flag for figures was given. To save a scene after some "
                       "steps, use `satscope run --out`");
    if (as_scene) {
      check_scene_output(output_, input_);
    } else {
      refuse_to_destroy(output_, Written::other, input_);
    }
    Scene scene = load_scene_and_warn(input_, level_);
    engine_.apply(scene.settings);
    if (pieces_)
      for (BodyDef& body : scene.bodies) replace_polygons_by_pieces(body);
    if (!as_scene) return figure_.write(std::move(scene), output_);
    save_scene(scene, output_);
    return ExitStatus::done;
  }

 private:
  std::string input_;
  std::string output_;
  bool pieces_ = false;
  figures::FigureFlags figure_;
  LevelFlags level_;
  EngineFlags engine_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<ConvertCommand>(); }

}  // namespace sat::app::convert_command
