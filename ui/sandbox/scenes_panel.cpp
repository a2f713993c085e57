// The list of built-in scenes, with the count and seed of the one that is open.
#include <imgui.h>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

class ScenesPanel : public Feature {
 public:
  ScenesPanel(const Document& document, View& view, SceneFiles& files)
      : document_(document), view_(view), files_(files) {}

 private:
  void contribute(Contributions& to) override {
    to.tabs.push_back({TabId::scenes, [this] { draw(); }});
    to.topic = Topic::files;
    for (const BuiltinScene& scene : builtin_scenes())
      to.actions.push_back(anywhere(
          {.label = "Scene: " + std::string(scene.title), .run = [this, &scene] { open_builtin(scene); }}));
  }

  void open_builtin(const BuiltinScene& scene) {
    const std::string name(scene.name);
    files_.open(name, {.play = plays_when_opened(name)});
  }

  void scene_opened() override {
    const BuiltinScene* scene = find_builtin_scene(document_.scene().source);
    count_ = document_.scene().count.value_or(scene != nullptr && scene->count ? scene->count->usual : 0);
    seed_ = static_cast<int>(default_scene_seed);
    dragged_.reset();
    if (document_.scene().source == default_scene_name)
      view_.hint = "Drag a shape into the other; Shift-drag turns it. F1: keys. Ctrl+K: commands.";
  }

  struct Variant {
    int count = 0;
    int seed = 0;
    bool operator==(const Variant&) const = default;
  };

  void draw() {
    const BuiltinScene* open =
        view_.source().editable() ? find_builtin_scene(document_.scene().source) : nullptr;
    const int rows = open == nullptr ? 0 : int{open->count.has_value()} + int{open->seeded};
    const float footer =
        rows == 0 ? 0 : static_cast<float>(rows) * ImGui::GetFrameHeightWithSpacing() + scaled(2);
    ImGui::BeginChild("list", {0, -footer});
    draw_list(open);
    ImGui::EndChild();
    if (rows > 0) draw_variant(*open);
  }

  // Side by side, so that every scene can be seen at once.
  void draw_list(const BuiltinScene* open) {
    std::string_view group;
    for (const BuiltinScene& scene : builtin_scenes()) {
      if (scene.group != group) {
        heading(group = scene.group);
      } else {
        same_line_if_room(scene.title);
      }
      if (toggle_button(std::string(scene.title).c_str(), &scene == open, scene.description))
        open_builtin(scene);
    }
    if (open == nullptr) return;
    ImGui::Dummy({0, scaled(2)});
    const UseFace face(Face::small);
    note(open->description);
  }

  void draw_variant(const BuiltinScene& scene) {
    const Variant shown{count_, seed_};
    Variant variant = dragged_.value_or(shown);
    if (const std::optional<SceneCount>& count = scene.count) {
      slider_row(
          "Count", variant.count, count->usual,
          {static_cast<double>(count->least), static_cast<double>(count->most), true},
          "How many bodies the scene makes. It starts again when you let go. Ctrl+click to type a number.");
    }
    if (scene.seeded)
      slider_row("Seed", variant.seed, static_cast<int>(default_scene_seed), {1, 100},
                 "The same seed always gives the same scene.");
    dragged_ = ImGui::IsAnyItemActive() ? std::optional{variant} : std::nullopt;
    if (variant == shown || dragged_) return;
    // The settings come along, since the point is to see how they fare with more bodies.
    const auto make = [name = scene.name, variant, now = document_.settings()](OpenOptions& /*options*/,
                                                                               Warnings& /*warnings*/) {
      Scene made = make_builtin_scene(name, variant.count, static_cast<std::uint64_t>(variant.seed));
      made.settings = now;
      return made;
    };
    files_.open_made(make, {.source = std::string(scene.name),
                            .count = variant.count,
                            .play = view_.source().direction() > 0,
                            .then = [this, variant] { seed_ = variant.seed; }});
  }

  const Document& document_;
  View& view_;
  SceneFiles& files_;

  int count_ = 0;  // these two are what the open scene was made with
  int seed_ = 0;
  std::optional<Variant> dragged_;
};

}  // namespace

bool plays_when_opened(const std::string& source) {
  if (const std::optional<Scene> witness = witness_scene_named(source))
    return witness->bodies.front().drive->character.has_value();
  return find_builtin_scene(source) != nullptr && source != default_scene_name && source != "gallery";
}

std::unique_ptr<Feature> make_scenes_panel(const Document& document, View& view, SceneFiles& files) {
  return std::make_unique<ScenesPanel>(document, view, files);
}

}  // namespace sat::ui::sandbox
