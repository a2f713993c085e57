// The three jobs that the program is for, above the first scene.
#include <imgui.h>

#include <array>
#include <utility>

#include "scenes/builtin/builtin_scenes.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

constexpr const char* start_hidden_key = "start.hidden";

struct WayIn {
  const char* job;
  const char* label;
  const char* help;
  const char* scene;   // to open first, if any
  const char* action;  // by its label, if any
};

constexpr std::array<WayIn, 9> ways_in{{
    {"Debug", "Paste shapes",
     "Copy shapes from your code or a log, in any notation, and see why they collide or do not (Ctrl+V)",
     nullptr, "Paste shapes"},
    {"Debug", "Open a level",
     "Tiled, Godot or LDtk, or a capture of your game. You can also drop the file on the window", nullptr,
     "Open…"},
    {"Debug", "Record my game",
     "Saves a recorder for your engine. satscope plays its capture, and names what went wrong", nullptr,
     "Record my game…"},
    {"Debug", "Check my code", "Tests your own collision function, in any language", nullptr,
     "Check your own code"},
    {"Stress", "Play a swarm", "Thousands of bodies, with the time of each phase of the step", "swarm",
     nullptr},
    {"Stress", "Compare algorithms", "Times every broad phase and cell size on the swarm", "swarm",
     "Compare broad phases"},
    {"Stress", "Find this machine's limit", "The most bodies that it can step 60 times a second", nullptr,
     "Find my limit"},
    {"Learn", "Take the course",
     "From a dot product to a platformer, at the first lesson that you have not done", nullptr,
     "Go on with the course"},
    {"Learn", "See the classic bugs", "Each mistake at work, with its cause and its fix", nullptr,
     "Troubleshoot a collision bug"},
}};

class StartStrip : public Feature {
 public:
  StartStrip(const Document& document, const View& view, Shell& shell, SceneFiles& files,
             Preferences& preferences)
      : document_(document), view_(view), shell_(shell), files_(files), preferences_(preferences) {}

 private:
  void contribute(Contributions& to) override {
    to.actions.push_back({.menu = Menu::help,
                          .label = "Where to start",
                          .run = [this] { show(!shown_); },
                          .checked = [this] { return shown_; }});
  }

  void scene_opened() override {
    shown_ = document_.scene().source == default_scene_name && !preferences_.extra.contains(start_hidden_key);
  }

  void show(bool shown) {
    shown_ = shown;
    preferences_.extra.erase(start_hidden_key);
    if (!shown) preferences_.extra[start_hidden_key] = "1";
  }

  // Here, since an action may replace the panels, which must not happen while they are being drawn.
  void update() override {
    const WayIn* way = std::exchange(chosen_, nullptr);
    if (way == nullptr) return;
    const Callback act = [this, way] {
      if (way->action != nullptr) shell_.run_action(way->action);
    };
    if (way->scene == nullptr) return act();
    files_.open(way->scene, {.play = true, .then = act});
  }

  bool has_banner() const override {
    const bool roomy =
        ImGui::GetIO().DisplaySize.x >= scaled(1180) && ImGui::GetIO().DisplaySize.y >= scaled(600);
    return shown_ && roomy && view_.source().editable() && !preferences_.presentation &&
           !shell_.panels_hidden;
  }

  void banner() override {
    const ImVec2 corner = ImGui::GetCursorPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    std::string_view job;
    for (const WayIn& way : ways_in) {
      if (std::exchange(job, way.job) != way.job) {
        ImGui::AlignTextToFramePadding();
        const UseFace bold(Face::bold);
        ImGui::TextUnformatted(way.job);
        ImGui::SameLine(corner.x + scaled(56));
      } else {
        ImGui::SameLine();
      }
      if (button(way.label, way.help)) {
        chosen_ = &way;
        view_.redraw();
      }
    }
    ImGui::SetCursorPos({right - ImGui::GetFrameHeight(), corner.y});
    if (icon_button("Hide the start", Icon::close, "Help > Where to start brings this back")) show(false);
  }

  const Document& document_;
  const View& view_;
  Shell& shell_;
  SceneFiles& files_;
  Preferences& preferences_;
  bool shown_ = false;
  const WayIn* chosen_ = nullptr;
};

}  // namespace

std::unique_ptr<Feature> make_start_strip(const Document& document, const View& view, Shell& shell,
                                          SceneFiles& files, Preferences& preferences) {
  return std::make_unique<StartStrip>(document, view, shell, files, preferences);
}

}  // namespace sat::ui::sandbox
