// A toggle for each layer.
#include <imgui.h>

#include <array>

#include "ui/parts/preferences.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

struct LayerToggle {
  const char* group;
  render::Layer layer;
  const char* title;
  const char* help;
};

constexpr std::array<LayerToggle, names_of(render::Layer{}).size()> layer_toggles{{
    {"Bodies", render::Layer::polygons, "Polygons", "Every shape, coloured by the state of its body."},
    {"Bodies", render::Layer::pieces, "Pieces", "The convex pieces into which concave polygons are cut."},
    {"Bodies", render::Layer::vertices, "Vertices", "Vertex numbers and winding, as they were given."},
    {"Bodies", render::Layer::normals, "Normals", "Each edge's outward normal: the axes that SAT tries."},
    {"Bodies", render::Layer::origins, "Origins",
     "Each body's origin with its axes, and its centre of mass."},
    {"Bodies", render::Layer::velocities, "Velocities", "How far each body goes in a quarter of a second."},
    {"Bodies", render::Layer::sleeping, "Sleeping",
     "Dims the bodies that have come to rest and cost nothing."},
    {"Bodies", render::Layer::names, "Names", "The names that bodies were given."},
    {"Broad phase", render::Layer::aabbs, "AABBs", "The box around each body."},
    {"Broad phase", render::Layer::cells, "Cells and nodes",
     "Grid cells shaded by occupancy, or the chosen broad phase's own structure."},
    {"Broad phase", render::Layer::candidates, "Candidates",
     "A line between each two shapes whose boxes overlap."},
    {"Narrow phase", render::Layer::colliding, "Colliding",
     "Highlights the shapes that touch or overlap another."},
    {"Narrow phase", render::Layer::contacts, "Contacts", "Contact points. Click one to inspect its pair."},
    {"Narrow phase", render::Layer::speculative, "Speculative",
     "Rings where shapes are near enough for the solver to hear of them, but do not touch."},
    {"Narrow phase", render::Layer::mtv, "MTV arrows",
     "The shortest move that parts each overlapping pair. It moves the body that it points into."},
    {"Narrow phase", render::Layer::epsilon, "EPSILON band",
     "Half of EPSILON around each shape, once that is a pixel wide."},
    {"Narrow phase", render::Layer::sweeps, "Sweeps",
     "The swept volume and the pose at impact of bodies that the continuous pass stopped."},
    {"Aids", render::Layer::inspector, "Inspector", "The inspected pair's axes, intervals and ghost."},
    {"Aids", render::Layer::trails, "Trails", "The recent paths of watched bodies."},
    {"Aids", render::Layer::rulers, "Rulers", "The background's rulings and their coordinates."},
    {"Captures", render::Layer::rays, "Rays", "The rays that the engine cast. Click one to inspect it."},
    {"Captures", render::Layer::sprites, "Sprites", "The rectangle in which the game draws each body."},
}};

void draw_layers(View& view, Preferences& preferences) {
  const render::Layers before = view.layers;
  const float width = ImGui::GetContentRegionAvail().x;
  std::string_view group;
  bool second = false;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(2), scaled(1)});
  for (const LayerToggle& toggle : layer_toggles) {
    if (toggle.group != group) {
      heading(group = toggle.group);
      second = false;
    }
    if (second) ImGui::SameLine(width / 2 + scaled(6));
    second = width > scaled(240) && !second;
    bool on = view.layers.has(toggle.layer);
    if (ImGui::Checkbox(toggle.title, &on)) view.layers.set(toggle.layer, on);
    name_item(toggle.title);
    tooltip(toggle.help);
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, scaled(2)});
  if (button("Reset layers", "Back to the usual ones", view.layers != render::Layers::standard()))
    preferences.layers = view.layers = render::Layers::standard();
  // Only the user's own choices are remembered, not those that a lesson or the Bug Lab makes.
  for (const render::Layer layer : all_values<render::Layer>())
    if (view.layers.has(layer) != before.has(layer)) preferences.layers.set(layer, view.layers.has(layer));
}

class LayersPanel : public Feature {
 public:
  LayersPanel(View& view, Preferences& preferences) : view_(view), preferences_(preferences) {}

 private:
  void contribute(Contributions& to) override {
    to.tabs.push_back({TabId::layers, [this] { draw_layers(view_, preferences_); }});
    to.topic = Topic::view;
    for (const LayerToggle& toggle : layer_toggles)
      to.actions.push_back({.label = std::string("Layer: ") + toggle.title,
                            .run =
                                [this, layer = toggle.layer] {
                                  view_.layers.set(layer, !view_.layers.has(layer));
                                  preferences_.layers.set(layer, view_.layers.has(layer));
                                },
                            .help = toggle.help});
  }

  View& view_;
  Preferences& preferences_;
};

}  // namespace

std::unique_ptr<Feature> make_layers_panel(View& view, Preferences& preferences) {
  return std::make_unique<LayersPanel>(view, preferences);
}

}  // namespace sat::ui::sandbox
